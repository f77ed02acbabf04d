import { InputError } from '../../core/errors.ts';
import { LINK_KINDS, type TriangleMesh } from '../../core/geometry.ts';
import { intoFrame, outOfFrame } from '../../core/turning.ts';
import type { Heading, Point } from '../../core/vec3.ts';
import { Grain } from '../grain.ts';
import { boundsOf } from '../limits.ts';
import { cross } from '../vectors.ts';
import type { Part } from './part.ts';

/** A link starts at a marker of its kind, and ends at the `to` marker of the same name. */
export const MARKER_KINDS = ['door', 'vault', 'exit', 'spawn', 'obstacle', 'glass', ...LINK_KINDS, 'to'] as const;
/** The kinds whose shape matters, and not only their place. */
const SHAPED: readonly string[] = ['door', 'obstacle', 'glass'];

/** A named node of a mesh. `at` is the middle of its base. */
export interface Marker {
  kind: (typeof MARKER_KINDS)[number];
  name: string;
  at: Point;
  size: Point;
  /** Where the x of `size` points, if the node is turned. */
  along?: Heading;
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

function grainOf({ corners, pose }: Part): Heading | null {
  const grain = new Grain();
  if (pose && corners.length === 0) grain.add(pose.xAxis[0], pose.xAxis[2], 1);
  for (let at = 0; at < corners.length; at += 9) {
    const side = (corner: number): number[] =>
      [0, 1, 2].map((axis) => corners[at + corner * 3 + axis] - corners[at + axis]);
    grain.addTriangle(...cross(side(1), side(2)));
  }
  return grain.heading();
}

/** The place and size of a part, measured in a frame whose x axis is `along`. */
function measure({ corners, pose }: Part, kind: Marker['kind'], along: Heading): Pick<Marker, 'at' | 'size'> {
  if (pose && corners.length === 0) {
    const [x, z] = intoFrame(along, [pose.xAxis[0], pose.xAxis[2]]).map(Math.abs);
    const perUnit = kind === 'door' ? DOOR_WIDTH / Math.max(x, z) : 0;
    return { at: pose.origin, size: [x * perUnit, 0, z * perUnit] };
  }
  const turned = [...corners];
  for (let at = 0; at < turned.length; at += 3)
    [turned[at], turned[at + 2]] = intoFrame(along, [turned[at], turned[at + 2]]);
  const { min, max } = boundsOf(turned);
  const [x, z] = outOfFrame(along, [(min[0] + max[0]) / 2, (min[2] + max[2]) / 2]);
  return { at: [x, min[1], z], size: [max[0] - min[0], max[1] - min[1], max[2] - min[2]] };
}

function toMillimetres([x, y, z]: Point): Point {
  const round = (value: number): number => Math.round(value * 1000) / 1000 + 0;
  return [round(x), round(y), round(z)];
}

function readName(file: string, part: Part): Pick<Marker, 'kind' | 'name'> {
  const [, word, rest] = MARKER_NAME.exec(part.name) ?? [];
  const kind = MARKER_KINDS.find((known) => known === word.toLowerCase());
  if (kind) return { kind, name: rest.trim() || kind };
  throw new InputError(
    `${file}: node "${part.name}" starts with "hl", so its next word must be one of ${MARKER_KINDS.join(', ')}.`,
  );
}

/** Instances of one object share its name. The later ones are numbered as Blender numbers copies. */
function numberRepeats(named: Pick<Marker, 'kind' | 'name'>[]): string[] {
  const keyOf = (kind: string, name: string): string => `${kind} ${name.toLowerCase()}`;
  const written = new Set(named.map(({ kind, name }) => keyOf(kind, name)));
  const lastNumber = new Map<string, number>();
  return named.map(({ kind, name }) => {
    const numbered = (number: number): string => (number === 0 ? name : `${name}.${String(number).padStart(3, '0')}`);
    let number = (lastNumber.get(keyOf(kind, name)) ?? -1) + 1;
    while (number > 0 && written.has(keyOf(kind, numbered(number)))) number++;
    lastNumber.set(keyOf(kind, name), number);
    return numbered(number);
  });
}

/** Turns the parts that are named as markers, already in metres with y up, into markers. */
export function toMarkers(file: string, parts: Part[]): Marker[] {
  const named = parts.map((part) => readName(file, part));
  const names = numberRepeats(named);
  return parts.map((part, i) => {
    const { kind } = named[i];
    const place = `${file}: node "${part.name}"`;
    const along = SHAPED.includes(kind) ? grainOf(part) : null;
    const { at, size } = measure(part, kind, along ?? [1, 0]);
    if (kind === 'door' && !(Math.min(size[0], size[2]) < 0.6 * Math.max(size[0], size[2]))) {
      throw new InputError(`${place} is not a flat, upright door. Mark the leaf alone, or use an empty node.`);
    }
    if (kind !== 'door' && SHAPED.includes(kind) && !(size[1] > 0 && size[0] + size[2] > 0)) {
      throw new InputError(`${place} has no height or no width. An obstacle is marked by a mesh of its size.`);
    }
    return { kind, name: names[i], at: toMillimetres(at), size: toMillimetres(size), ...(along && { along }) };
  });
}
