import { strFromU8, strToU8 } from 'fflate';
import * as z from 'zod/mini';
import type { Plugin } from '../api/plugin.ts';
import type { Overrides } from '../core/commands.ts';
import { InputError } from '../core/errors.ts';
import { MARKER_KINDS, type MarkedMesh, type Marker } from '../level/mesh/markers.ts';
import { bytesOf } from '../level/store.ts';
import { assemble, checkSource } from './load.ts';
import { editsOf, withEdits } from './overrides.ts';
import type { Scene } from './scene.ts';
import { name, point, spot } from './schema/fields.ts';
import type { SceneSource } from './schema/scene.ts';

/** A whole scene as JSON, for traces, links and queue jobs. It holds no code. */
interface PackedScene {
  file: string;
  source: SceneSource;
  overrides: Overrides;
  /** The arrays' bytes, in base 64. */
  mesh?: { positions: string; indices: string; markers: Marker[] };
}

export function packScene({ file, source, overrides, level: { mesh }, markers }: Scene): PackedScene {
  if (!mesh) return { file, source, overrides };
  const [positions, indices] = [mesh.positions, mesh.indices].map((array) => btoa(strFromU8(bytesOf(array), true)));
  return { file, source, overrides, mesh: { positions, indices, markers } };
}

function damaged(what: string): InputError {
  return new InputError(`The packed scene is damaged: ${what}.`);
}

/** Three numbers of four bytes: a corner, or a triangle. */
const TRIPLE_BYTES = 12;

function unpackMesh({ markers, ...arrays }: NonNullable<PackedScene['mesh']>): MarkedMesh {
  const [corners, triangles] = [arrays.positions, arrays.indices].map((text) => strToU8(atob(text), true));
  if (corners.length % TRIPLE_BYTES || triangles.length % TRIPLE_BYTES) throw damaged('its mesh is cut short');
  const positions = new Float32Array(corners.buffer);
  const indices = new Uint32Array(triangles.buffer);
  if (!positions.every(Number.isFinite) || indices.some((index) => index * 3 >= positions.length)) {
    throw damaged('its mesh has a triangle with no valid corner');
  }
  return { mesh: { positions, indices }, markers };
}

export function unpackScene(data: unknown, plugins: readonly Plugin[] = []): Scene {
  const marker = z.object({ kind: z.enum(MARKER_KINDS), name, at: point, size: point, along: z.optional(spot) });
  const { data: packed, error } = z
    .object({
      file: z.string(),
      source: z.looseObject({}),
      overrides: z.record(z.string(), z.union([z.number(), z.string(), z.boolean()])),
      mesh: z.optional(z.object({ positions: z.base64(), indices: z.base64(), markers: z.array(marker) })),
    })
    .safeParse(data);
  if (!packed) throw damaged(`${error.issues[0].path.join('.') || 'it'} is missing or of the wrong kind`);
  const checked = checkSource(packed.source, packed.file, plugins);
  if (checked.level.mesh && !packed.mesh) throw damaged('its mesh and its level do not agree');
  const scene = assemble(checked, packed.mesh ? unpackMesh(packed.mesh) : null, plugins);
  // An override that reached agents when it was set may since have been covered by a later one.
  return withEdits(scene, editsOf(scene, packed.overrides, plugins), [], plugins);
}
