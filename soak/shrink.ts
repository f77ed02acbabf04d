/** Every copy of a value with one entry of a list, or one key of an object, left out. The outermost come first. */
function* smaller(value: unknown): Generator<unknown> {
  if (typeof value !== 'object' || value === null) return;
  const entries = Object.entries(value);
  const rebuilt = (parts: [string, unknown][]): unknown =>
    Array.isArray(value) ? parts.map(([, part]) => part) : Object.fromEntries(parts);
  // A point is no list.
  if (Array.isArray(value) && value.every((part) => typeof part === 'number')) return;
  for (let i = entries.length - 1; i >= 0; i--) yield rebuilt(entries.toSpliced(i, 1));
  for (const [i, [key, part]] of entries.entries()) {
    for (const less of smaller(part)) yield rebuilt(entries.with(i, [key, less]));
  }
}

/** Leaves out parts of a case for as long as it still fails, or until the time is up. */
export async function shrink<Value>(
  value: Value,
  stillFails: (candidate: Value) => Promise<boolean>,
  seconds: number,
): Promise<Value> {
  const deadline = performance.now() + seconds * 1000;
  let least = JSON.parse(JSON.stringify(value)) as Value;
  // Those before the last one that could go are tried again only in the next pass.
  for (let from = 0, changed = false; performance.now() < deadline; ) {
    let place = 0;
    let found = false;
    for (const candidate of smaller(least) as Generator<Value>) {
      if (place++ < from || performance.now() > deadline || !(await stillFails(candidate))) continue;
      [least, from, found, changed] = [candidate, place - 1, true, true];
      break;
    }
    if (found) continue;
    if (!changed) break;
    [from, changed] = [0, false];
  }
  return least;
}
