import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { isRecord } from '../core/records.ts';
import type { MarkedMesh } from '../level/mesh/markers.ts';
import { bytesOf } from '../level/store.ts';
import type { SceneSource } from './schema/scene.ts';

function sortKeys(_key: string, value: unknown): unknown {
  return isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}

export function hashScene({ $schema: _schema, ...source }: SceneSource, marked: MarkedMesh | null): string {
  // The order of teams, states and tactics has a meaning, unlike that of other keys.
  const ordered = [Object.keys(source.teams), Object.keys(source.states ?? {})];
  const orders = Object.entries(source.tactics ?? {}).map(([name, { parts = {}, phases = {} }]) => [
    name,
    ...Object.keys(parts),
    ...Object.keys(phases),
  ]);
  const text = JSON.stringify([source, [...ordered, ...orders], marked?.markers], sortKeys).normalize();
  const hash = sha256.create().update(utf8ToBytes(text));
  if (marked) hash.update(bytesOf(marked.mesh.positions)).update(bytesOf(marked.mesh.indices));
  return bytesToHex(hash.digest()).slice(0, 16);
}
