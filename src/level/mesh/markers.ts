import { InputError } from '../../core/errors.ts';
import type { TriangleMesh } from '../../core/geometry.ts';
import type { Point } from '../../core/vec3.ts';
import { boundsOf } from '../limits.ts';
import type { Part } from './part.ts';

export const MARKER_KINDS = ['door', 'vault', 'exit', 'spawn'] as const;

/** A named node of a mesh. `at` is the middle of its base. */
export interface Marker {
  kind: (typeof MARKER_KINDS)[number];
  name: string;
  at: Point;
  size: Point;
}

export interface MarkedMesh {
  mesh: TriangleMesh;
  markers: Marker[];
}

/** The prefix keeps scenery such as "Door_Frame" or "Exit sign" from turning into markers. */
const MARKER_NAME = /^hl[-_ ]([a-z]+)[-_ .]*(.*)$/is;
/** Metres, for a door that is given no width, such as one marked by an empty node. */
export const DOOR_WIDTH = 1.2;

export function isMarkerName(name: string): boolean {
  return MARKER_NAME.test(name);
}

function measure({ corners, pose }: Part, kind: Marker['kind']): Pick<Marker, 'at' | 'size'> {
  if (pose && corners.length === 0) {
    const [x, , z] = pose.xAxis.map(Math.abs);
    const perUnit = kind === 'door' ? DOOR_WIDTH / Math.max(x, z) : 0;
    return { at: pose.origin, size: [x * perUnit, 0, z * perUnit] };
  }
  const { min, max } = boundsOf(corners);
  return {
    at: [(min[0] + max[0]) / 2, min[1], (min[2] + max[2]) / 2],
    size: [max[0] - min[0], max[1] - min[1], max[2] - min[2]],
  };
}

function toMillimetres([x, y, z]: Point): Point {
  const round = (value: number): number => Math.round(value * 1000) / 1000 + 0;
  return [round(x), round(y), round(z)];
}

/** Turns the parts that are named as markers, already in metres with y up, into markers. */
export function toMarkers(file: string, parts: Part[]): Marker[] {
  const seen = new Set<string>();
  return parts.map((part) => {
    const [, word, rest] = MARKER_NAME.exec(part.name) ?? [];
    const place = `${file}: node "${part.name}"`;
    const kind = MARKER_KINDS.find((known) => known === word.toLowerCase());
    if (!kind)
      throw new InputError(`${place} starts with "hl", so its next word must be one of ${MARKER_KINDS.join(', ')}.`);
    const name = rest.trim() || kind;
    const key = `${kind} ${name.toLowerCase()}`;
    if (seen.has(key)) throw new InputError(`${place} marks a second ${kind} named "${name}". Rename one.`);
    seen.add(key);
    const { at, size } = measure(part, kind);
    if (kind === 'door' && !(Math.min(size[0], size[2]) < 0.6 * Math.max(size[0], size[2]))) {
      throw new InputError(`${place} is not a flat door that runs along x or z. Turn it to line up with one of them.`);
    }
    return { kind, name, at: toMillimetres(at), size: toMillimetres(size) };
  });
}
