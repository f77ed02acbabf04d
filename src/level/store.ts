import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import type { LevelGeometry, TriangleMesh } from '../core/geometry.ts';
import { mix } from '../core/random.ts';
import { shapesOf } from './geometry.ts';
import type { Level } from './level.ts';

/** Raise this whenever the same geometry would bake to a different level, or the saved layout changes. */
const BAKER_VERSION = 3;

const ARRAY_TYPES = { Uint8Array, Int32Array, Float64Array };
/** A checksum, the baker's version and the length of the JSON, padded to the alignment of the arrays. */
const HEADER_BYTES = 16;

/** Stands in the JSON for a typed array, which follows it as raw bytes. */
interface ArrayPlace {
  arrayType: keyof typeof ARRAY_TYPES;
  offset: number;
  length: number;
}

export function bytesOf(view: ArrayBufferView): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

function aligned(length: number): number {
  return Math.ceil(length / 8) * 8;
}

function checksum(words: Int32Array): number {
  let sum = words.length;
  for (let i = 1; i < words.length; i++) sum = mix(sum, words[i]);
  return sum;
}

/** Names what `bakeLevel` would return for this geometry, for use as a cache key. */
export function levelKey(input: Partial<LevelGeometry> | TriangleMesh): string {
  const { mesh, ...shapes } = shapesOf(input);
  const outline = [BAKER_VERSION, shapes, mesh?.indices.length];
  const hash = sha256.create().update(new TextEncoder().encode(JSON.stringify(outline)));
  if (mesh) hash.update(bytesOf(mesh.positions)).update(bytesOf(Uint32Array.from(mesh.indices)));
  return bytesToHex(hash.digest().subarray(0, 16));
}

// Hashing a large mesh takes longer than making a world. A scene's geometry is never written, so its key can be kept.
const sceneKeys = new WeakMap<LevelGeometry, string>();

/** Whether a level was baked from a scene's geometry. */
export function isBakeOf(level: Level, geometry: LevelGeometry): boolean {
  if (!sceneKeys.has(geometry)) sceneKeys.set(geometry, levelKey(geometry));
  return level.key === sceneKeys.get(geometry);
}

export function saveLevel(level: Level): Uint8Array {
  const arrays: { offset: number; bytes: Uint8Array }[] = [];
  let size = 0;
  const json = JSON.stringify(level, (_, value: unknown) => {
    if (!(value instanceof Uint8Array || value instanceof Int32Array || value instanceof Float64Array)) return value;
    const place: ArrayPlace = { arrayType: value[Symbol.toStringTag], offset: size, length: value.length };
    arrays.push({ offset: size, bytes: bytesOf(value) });
    size += aligned(value.byteLength);
    return place;
  });
  const text = new TextEncoder().encode(json);
  const arraysStart = HEADER_BYTES + aligned(text.length);
  const saved = new Uint8Array(arraysStart + size);
  saved.set(text, HEADER_BYTES);
  for (const { offset, bytes } of arrays) saved.set(bytes, arraysStart + offset);
  const words = new Int32Array(saved.buffer);
  words.set([BAKER_VERSION, text.length], 1);
  words[0] = checksum(words);
  return saved;
}

/** The level that `saveLevel` wrote, or null if the bytes are damaged or another version of the baker wrote them. */
export function loadLevel(bytes: Uint8Array): Level | null {
  if (bytes.length < HEADER_BYTES || bytes.length % 8 !== 0) return null;
  // A copy, because the caller's bytes may be unaligned or reused.
  const { buffer } = new Uint8Array(bytes);
  const words = new Int32Array(buffer);
  const [sum, version, textLength] = words;
  if (version !== BAKER_VERSION || sum !== checksum(words)) return null;
  const arraysStart = HEADER_BYTES + aligned(textLength);
  const json = new TextDecoder().decode(new Uint8Array(buffer, HEADER_BYTES, textLength));
  return JSON.parse(json, (_, value: ArrayPlace | null) =>
    value?.arrayType ? new ARRAY_TYPES[value.arrayType](buffer, arraysStart + value.offset, value.length) : value,
  );
}
