export type Random = () => number;

export const pick = <Value>(random: Random, values: readonly Value[]): Value =>
  values[Math.floor(random() * values.length)];

const NUMBERS = [0, -1, 1, 2, 0.5, 1e-9, 13, 255, 10_000, 86_400, 99_999, 2 ** 31, 2 ** 32, 2 ** 53, -1e308, 1e308];
const TEXTS = [
  '',
  ' ',
  '__proto__',
  'constructor',
  'toString',
  'length',
  'previous',
  '1,5',
  '../..',
  'é\u0000\n',
  '((',
];
const OTHERS: unknown[] = [
  null,
  true,
  false,
  [],
  {},
  [[]],
  [null],
  [0, 0, 0],
  { length: 1e9 },
  { toString: 0 },
  'x'.repeat(5000),
];
const TOKENS = [
  '{',
  '}',
  '[',
  ']',
  '"',
  ',',
  ':',
  '\\',
  '/*',
  '//',
  '\n',
  '-',
  '.',
  'e999',
  'NaN',
  '%',
  '&',
  '\ud800',
  '['.repeat(20_000),
];

type Holder = Record<string, unknown>;

function slotsOf(value: unknown): [Holder, string][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, field]): [Holder, string][] => [
    [value as Holder, key],
    ...slotsOf(field),
  ]);
}

/** Defines, as assigning to `__proto__` would make no key. */
function put(holder: Holder, key: string, value: unknown): void {
  Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });
}

function mutateSlot(random: Random, slots: [Holder, string][]): void {
  const [holder, key] = pick(random, slots);
  const old = holder[key];
  const values = slots.map(([other, name]) => other[name]);
  const alike = values.filter((value) => typeof value === typeof old && Array.isArray(value) === Array.isArray(old));
  const roll = random();
  // Most changes keep the type, and so get past the first check.
  if (roll < 0.3) put(holder, key, structuredClone(pick(random, alike)));
  else if (roll < 0.6 && typeof old === 'number')
    put(holder, key, pick(random, [...NUMBERS, -old, old + 0.3, old * 2]));
  else if (roll < 0.6 && typeof old === 'string') put(holder, key, pick(random, TEXTS));
  else if (roll < 0.75) put(holder, key, structuredClone(pick(random, [...OTHERS, ...NUMBERS.slice(0, 3), 'text'])));
  else if (Array.isArray(holder)) holder.splice(Number(key), 1, ...(roll < 0.88 ? [] : [old, structuredClone(old)]));
  else {
    delete holder[key];
    if (roll > 0.9) put(holder, pick(random, [...TEXTS, pick(random, slots)[1]]), old);
  }
}

/** A copy with one or two values replaced, removed, doubled or renamed. */
export function mutateData<Data>(random: Random, data: Data): Data {
  const copy = JSON.parse(JSON.stringify(data));
  for (let edits = random() < 0.7 ? 1 : 2; edits > 0; edits--) {
    const slots = slotsOf(copy);
    if (slots.length > 0) mutateSlot(random, slots);
  }
  return copy;
}

export function mutateText(random: Random, text: string): string {
  const at = Math.floor(random() * text.length);
  const end = at + Math.floor(random() * random() * 40) + 1;
  const [before, middle, after] = [text.slice(0, at), text.slice(at, end), text.slice(end)];
  return pick(random, [
    () => before,
    () => before + after,
    () => before + middle + middle + after,
    () => before + pick(random, TOKENS) + middle + after,
    () => before + (middle + after).replace(/-?[\d.]+/, String(pick(random, NUMBERS))),
    () => before + (middle + after).replace(/[a-z]+/i, pick(random, TEXTS)),
  ])();
}

export function mutateBytes(random: Random, bytes: Uint8Array): Uint8Array {
  const copy = Uint8Array.from(bytes);
  // Headers are at the start.
  const at = Math.floor(random() * (random() < 0.2 ? 32 : copy.length));
  const roll = random();
  if (roll < 0.15) return copy.slice(0, at);
  if (roll < 0.5) copy[at] ^= 1 << Math.floor(random() * 8);
  else if (roll < 0.75) copy[at] = pick(random, [0, 0x39, 0x7f, 0xff]);
  else copy.fill(pick(random, [0, 0x7f, 0xff]), at & ~3, (at & ~3) + 4);
  return copy;
}
