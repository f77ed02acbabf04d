import { CROUCHED_EYE_HEIGHT } from '../core/units.ts';
import { Vec3 } from '../core/vec3.ts';
import { EDGE_STRIDE, type Level } from './level.ts';
import { isClear } from './sight.ts';
import { dropToFloor, polygonCentre } from './surface.ts';

export const MOST_LOOKOUTS = 768;
/** Metres between two that see each other, in a level small enough to afford it. */
const SPACING = 2.5;
const MOST_POLYGONS = 8192;
/** A polygon's corners are drawn this share of the way to its centre, so that they lie inside it. */
const INSET = 0.02;

/** The places to look at in a search: corners and open ground, such that nobody can hide far from all of them. */
export interface Lookouts {
  count: number;
  /** Apart from the count, so that it has the hidden class of any other list of places. */
  places: { x: Float64Array; y: Float64Array; z: Float64Array; polygon: Int32Array };
}

interface Candidate {
  /** At the height of a crouching head. */
  head: Vec3;
  polygon: number;
}

function* candidatesOf(level: Level): Generator<Candidate> {
  const { polygonCount, firstEdge, edges, door } = level.nav;
  const centre = new Vec3();
  for (let polygon = 0; polygon < polygonCount; polygon += Math.ceil(polygonCount / MOST_POLYGONS)) {
    if (door[polygon] >= 0) continue;
    polygonCentre(level, polygon, centre);
    for (let edge = firstEdge[polygon]; edge <= firstEdge[polygon + 1]; edge++) {
      const head = new Vec3().copy(centre);
      if (edge < firstEdge[polygon + 1]) {
        head.x += (edges[edge * EDGE_STRIDE] - centre.x) * (1 - INSET);
        head.z += (edges[edge * EDGE_STRIDE + 1] - centre.z) * (1 - INSET);
        dropToFloor(level, polygon, head);
      }
      head.y += CROUCHED_EYE_HEIGHT;
      yield { head, polygon };
    }
  }
}

/** More than the cells along any level's side. */
const ROW_LENGTH = 1 << 14;
const AROUND = [0, -1, 1].flatMap((dx) => [0, -1, 1].map((dz) => dx * ROW_LENGTH + dz));

function findLookouts(level: Level): Lookouts {
  const area = level.nav.area.reduce((sum, each) => sum + each, 0);
  const spacing = Math.max(SPACING, Math.sqrt(area / MOST_LOOKOUTS));
  const cells = new Map<number, Vec3[]>();
  const found: Candidate[] = [];
  for (const candidate of candidatesOf(level)) {
    const { head } = candidate;
    const cell = Math.floor(head.x / spacing) * ROW_LENGTH + Math.floor(head.z / spacing);
    const standsFor = (other: Vec3): boolean =>
      (other.x - head.x) * (other.x - head.x) + (other.z - head.z) * (other.z - head.z) < spacing * spacing &&
      isClear(level, null, head, other);
    if (AROUND.some((offset) => cells.get(cell + offset)?.some(standsFor))) continue;
    cells.set(cell, [...(cells.get(cell) ?? []), head]);
    found.push(candidate);
  }
  const count = Math.min(found.length, MOST_LOOKOUTS);
  const kept = Array.from({ length: count }, (_, i) => found[Math.floor((i * found.length) / count)]);
  return {
    count,
    places: {
      x: Float64Array.from(kept, ({ head }) => head.x),
      y: Float64Array.from(kept, ({ head }) => head.y - CROUCHED_EYE_HEIGHT),
      z: Float64Array.from(kept, ({ head }) => head.z),
      polygon: Int32Array.from(kept, ({ polygon }) => polygon),
    },
  };
}

const known = new WeakMap<Level, Lookouts>();

export function lookoutsOf(level: Level): Lookouts {
  let lookouts = known.get(level);
  if (!lookouts) {
    lookouts = findLookouts(level);
    known.set(level, lookouts);
  }
  return lookouts;
}
