/** Scrambles two 32-bit integers into one. Integer arithmetic only, so every engine agrees. */
export function mix(a: number, b: number): number {
  let bits = Math.imul(a ^ (a >>> 16), 0x21f0aaad) + Math.imul(b, 0x9e3779b9);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

export function hashText(text: string): number {
  let hash = text.length;
  for (let i = 0; i < text.length; i++) hash = mix(hash, text.charCodeAt(i));
  return hash;
}

/** The largest seed: streams are keyed by 32 bits. */
export const MAX_SEED = 0xffffffff;

/** A stream of numbers in [0, 1) for code outside the tick. The same seed and purpose give the same stream. */
export function randomStream(seed: number, purpose: string): () => number {
  const key = mix(seed, hashText(purpose));
  let draws = 0;
  return () => (mix(key, ++draws) >>> 0) / 0x100000000;
}
