export function toRecord<Value>(entries: Iterable<readonly [string, Value]>): Record<string, Value> {
  // With no prototype, a name such as `constructor` is only a name.
  return Object.setPrototypeOf(Object.fromEntries(entries), null);
}

export function mapValues<Value, Result>(
  record: Readonly<Record<string, Value>>,
  convert: (value: Value, key: string) => Result,
): Record<string, Result> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, convert(value, key)]));
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
