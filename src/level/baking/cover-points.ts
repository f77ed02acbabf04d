import { AGENT_RADIUS, CROUCHED_EYE_HEIGHT, EYE_HEIGHT } from '../../core/units.ts';
import { Vec3 } from '../../core/vec3.ts';
import { buildColumnGrid } from '../cell-grid.ts';
import { type Bounds, type Cover, EDGE_STRIDE, type Ground, type NavMesh, nextEdge } from '../level.ts';
import { isClear } from '../sight.ts';
import { canWalkStraight, FOOTING, locate, slide } from '../surface.ts';
import { middleOf } from './tiles.ts';

// All in metres.
const SPACING = 1.2;
const MIN_SPACING = 0.75;
/** How far inside the navmesh's boundary a point stands. */
const INSET = 0.05;
/** An obstacle must be this near to hide anyone, and this wide each side of them. */
const OBSTACLE_REACH = 1;
const HALF_WIDTH = 0.12;
/** A line of fire must be open for this far. */
const FIRING_REACH = 2.5;
/** From the end of a stretch of boundary back to where a body is hidden, and on to where it can see past. */
const CORNER_SETBACK = 0.7;
const PEEK_STEPS = [0.15, 0.5];
const LOOKUP_CELL_SIZE = 4;

/** A straight stretch of the navmesh's boundary. */
interface Run {
  length: number;
  normalX: number;
  normalZ: number;
  /** Each edge's polygon, with the distance along the run at which it ends. */
  parts: { polygon: number; end: number }[];
  startX: number;
  startZ: number;
}

interface Spot {
  at: Vec3;
  peek: Vec3;
  polygon: number;
  run: Run;
  low: boolean;
}

function findRuns(nav: NavMesh): Run[] {
  const { edges, neighbour, twin } = nav;
  const walls = new Map<number, { polygon: number; next: number }>();
  for (let polygon = 0; polygon < nav.polygonCount; polygon++) {
    for (let edge = nav.firstEdge[polygon]; edge < nav.firstEdge[polygon + 1]; edge++) {
      if (neighbour[edge] >= 0) continue;
      let next = nextEdge(nav, polygon, edge);
      while (neighbour[next] >= 0) next = nextEdge(nav, neighbour[next], twin[next]);
      const [at, then] = [edge * EDGE_STRIDE, next * EDGE_STRIDE];
      const isStraight = edges[at + 4] * edges[then + 4] + edges[at + 5] * edges[then + 5] > 1 - 1e-9;
      walls.set(edge, { polygon, next: isStraight ? next : -1 });
    }
  }
  const continuations = new Set(Array.from(walls.values(), ({ next }) => next));
  return [...walls.keys()]
    .filter((first) => !continuations.has(first))
    .map((first) => {
      const [startX, startZ, , , normalX, normalZ] = edges.subarray(first * EDGE_STRIDE, (first + 1) * EDGE_STRIDE);
      const run: Run = { length: 0, normalX, normalZ, parts: [], startX, startZ };
      for (let edge = first, wall = walls.get(edge); wall; edge = wall.next, wall = walls.get(edge)) {
        run.length =
          (edges[edge * EDGE_STRIDE + 3] - startZ) * normalX - (edges[edge * EDGE_STRIDE + 2] - startX) * normalZ;
        run.parts.push({ polygon: wall.polygon, end: run.length });
      }
      return run;
    });
}

function pointOn({ startX, startZ, normalX, normalZ }: Run, along: number, inset: number): Vec3 {
  return new Vec3(startX - normalZ * along - normalX * inset, 0, startZ + normalX * along - normalZ * inset);
}

function isOpenAhead(level: Ground, run: Run, from: Vec3, height: number, reach: number, aside = 0): boolean {
  const eye = new Vec3(from.x - run.normalZ * aside, from.y + height, from.z + run.normalX * aside);
  return isClear(level, null, eye, new Vec3(eye.x + run.normalX * reach, eye.y, eye.z + run.normalZ * reach));
}

/** The spot this far along a run, if a body there is hidden up to `height`. */
function hidingSpot(level: Ground, run: Run, along: number, height: number): Spot | undefined {
  const part = run.parts.find(({ end }) => along <= end) ?? run.parts[0];
  const at = pointOn(run, along, INSET);
  const polygon = slide(level, null, part.polygon, pointOn(run, along, 0), at);
  const isHidden = [FOOTING, CROUCHED_EYE_HEIGHT, height].every((y) =>
    [-HALF_WIDTH, HALF_WIDTH].every((aside) => !isOpenAhead(level, run, at, y, OBSTACLE_REACH, aside)),
  );
  if (isHidden && level.nav.door[polygon] < 0) return { at, peek: at, polygon, run, low: height < EYE_HEIGHT };
}

function lowSpots(level: Ground, run: Run): Spot[] {
  const usable = Math.max(0, run.length - 2 * AGENT_RADIUS);
  const count = Math.max(1, Math.round(usable / SPACING + 1e-6));
  return Array.from({ length: count }, (_, i) => run.length / 2 + ((i + 0.5) / count - 0.5) * usable)
    .flatMap((along) => hidingSpot(level, run, along, CROUCHED_EYE_HEIGHT) ?? [])
    .filter(({ at }) => isOpenAhead(level, run, at, EYE_HEIGHT, FIRING_REACH));
}

function highSpots(level: Ground, run: Run): Spot[] {
  const half = run.length / 2;
  return [-1, 1].flatMap((side) => {
    const spot = hidingSpot(level, run, half + side * Math.max(0, half - CORNER_SETBACK), EYE_HEIGHT);
    if (!spot) return [];
    const peek = PEEK_STEPS.map((step) => pointOn(run, half + side * (half + step), INSET)).find((point) => {
      point.y = spot.at.y;
      if (!canWalkStraight(level, null, spot.polygon, spot.at, point)) return false;
      const polygon = locate(level, point, 0);
      return polygon >= 0 && level.nav.door[polygon] < 0 && isOpenAhead(level, run, point, EYE_HEIGHT, FIRING_REACH);
    });
    return peek ? [{ ...spot, peek }] : [];
  });
}

/** Drops spots that crowd one another. Those that fire from nearer the middle win, which mirror images agree on. */
function thin(spots: Spot[], bounds: Bounds): Spot[] {
  const [middleX, , middleZ] = middleOf(bounds);
  const ranked = spots.map((spot) => {
    const dx = spot.peek.x - middleX;
    const dz = spot.peek.z - middleZ;
    return { spot, rank: Math.round((dx * dx + 1.01 * dz * dz) * 1e4 + 0.25) };
  });
  const cells = new Map<string, typeof ranked>();
  const keyOf = ({ x, z }: Vec3, dx: number, dz: number): string => `${Math.floor(x) + dx} ${Math.floor(z) + dz}`;
  const kept: Spot[] = [];
  for (const entry of ranked.sort((a, b) => a.rank - b.rank)) {
    const { at } = entry.spot;
    const nearby = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].flatMap((dz) => cells.get(keyOf(at, dx, dz)) ?? []));
    const isCrowded = nearby.some(({ spot: { at: other }, rank }) => {
      const [dx, dy, dz] = [other.x - at.x, other.y - at.y, other.z - at.z];
      return rank < entry.rank && dx * dx + dy * dy + dz * dz < MIN_SPACING * MIN_SPACING;
    });
    if (isCrowded) continue;
    cells.set(keyOf(at, 0, 0), [...(cells.get(keyOf(at, 0, 0)) ?? []), entry]);
    kept.push(entry.spot);
  }
  return kept;
}

/** Finds the places along the navmesh's boundary that hide an agent and leave it a way to fire. */
export function findCover(level: Ground, bounds: Bounds): Cover {
  const candidates = findRuns(level.nav).flatMap((run) => [...lowSpots(level, run), ...highSpots(level, run)]);
  const spots = thin(candidates, bounds);
  const column = (read: (spot: Spot) => number): Float64Array => Float64Array.from(spots, read);
  const extents = Float64Array.from(spots.flatMap(({ at }) => [...at.toPoint(), ...at.toPoint()]));
  return {
    count: spots.length,
    x: column(({ at }) => at.x),
    y: column(({ at }) => at.y),
    z: column(({ at }) => at.z),
    polygon: Int32Array.from(spots, ({ polygon }) => polygon),
    normalX: column(({ run }) => run.normalX),
    normalZ: column(({ run }) => run.normalZ),
    low: Uint8Array.from(spots, ({ low }) => Number(low)),
    peekX: column(({ peek }) => peek.x),
    peekZ: column(({ peek }) => peek.z),
    grid: buildColumnGrid(bounds, LOOKUP_CELL_SIZE, extents),
  };
}
