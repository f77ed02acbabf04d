/** Hands out typed arrays that all lie in one buffer, so that a snapshot is one copy. */
export interface Arena {
  floats(length: number): Float64Array;
  ints(length: number): Int32Array;
  bytes(length: number): Uint8Array;
}

/** Runs `build` twice: once to measure, once on a buffer of that size. */
export function buildInArena<Stores>(build: (arena: Arena) => Stores): { stores: Stores; memory: Uint8Array } {
  let used = 0;
  let buffer: ArrayBuffer | null = null;
  const carve =
    <View>(Type: { new (buffer: ArrayBuffer, offset?: number, length?: number): View; BYTES_PER_ELEMENT: number }) =>
    (length: number): View => {
      const offset = used;
      used += Math.ceil((length * Type.BYTES_PER_ELEMENT) / 8) * 8;
      return buffer ? new Type(buffer, offset, length) : new Type(new ArrayBuffer(0));
    };
  const arena: Arena = { floats: carve(Float64Array), ints: carve(Int32Array), bytes: carve(Uint8Array) };
  build(arena);
  buffer = new ArrayBuffer(used);
  used = 0;
  return { stores: build(arena), memory: new Uint8Array(buffer) };
}
