/**
 * An object with these entries. Engines keep one that is filled by key as a hash table, which is slow to read; defined
 * this way, all with the same keys share one hidden class, so the tick stays compiled from one world to the next.
 */
export function shaped<Value>(entries: Iterable<readonly [string, Value]>): Record<string, Value> {
  const object = {};
  for (const [key, value] of entries) {
    Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
  }
  return object;
}
