import { boundsOfBox, intoFrame } from '../../core/turning.ts';
import { AGENT_RADIUS } from '../../core/units.ts';
import { Vec3 } from '../../core/vec3.ts';
import { buildColumnGrid } from '../cell-grid.ts';
import { type CoverSpot, canFire, hides, isUsable } from '../cover.ts';
import type { Bounds, Cover, Ground, Open } from '../level.ts';
import { locate } from '../surface.ts';
import type { VoxelFrame } from './nav-mesh.ts';
import { Neighbourhood } from './neighbourhood.ts';
import { findRuns, pointOn, type Run, standOn } from './runs.ts';
import type { SolidSet } from './solids.ts';

// All in metres.
const SPACING = 1.2;
const MIN_SPACING = 0.75;
/** How far inside the navmesh's boundary a point stands. */
const INSET = 0.05;
/** From the end of a stretch of boundary back to where a body is hidden, and on to where it can see past. */
const CORNER_SETBACK = 0.7;
const PEEK_STEPS = [0.15, 0.5];
/** An obstacle farther from a point than its peek and its line of fire together makes no difference to it. */
const OBSTACLE_REACH = 3.5;
const LOOKUP_CELL_SIZE = 4;

/** Obstacles that are near one another are tried apart, in up to this many rounds. */
const MOST_ROUNDS = 8;

/** The spot this far along a run, if a body there is hidden. */
function hidingSpot(level: Ground, open: Open, run: Run, along: number, low: boolean): CoverSpot | undefined {
  const { at, polygon } = standOn(level, open, run, along, INSET);
  const spot = { at, peek: at, polygon, normal: new Vec3(run.normalX, 0, run.normalZ), low };
  if (level.nav.door[polygon] < 0 && hides(level, open, spot)) return spot;
}

function lowSpots(level: Ground, open: Open, run: Run): CoverSpot[] {
  const usable = Math.max(0, run.length - 2 * AGENT_RADIUS);
  const count = Math.max(1, Math.round(usable / SPACING + 1e-6));
  return Array.from({ length: count }, (_, i) => run.length / 2 + ((i + 0.5) / count - 0.5) * usable)
    .flatMap((along) => hidingSpot(level, open, run, along, true) ?? [])
    .filter((spot) => canFire(level, open, spot));
}

function highSpots(level: Ground, open: Open, run: Run): CoverSpot[] {
  const half = run.length / 2;
  return [-1, 1].flatMap((side) => {
    const spot = hidingSpot(level, open, run, half + side * Math.max(0, half - CORNER_SETBACK), false);
    if (!spot) return [];
    const peek = PEEK_STEPS.map((step) => pointOn(run, half + side * (half + step), INSET)).find((point) => {
      point.y = spot.at.y;
      const polygon = locate(level, point, 0);
      return polygon >= 0 && level.nav.door[polygon] < 0 && canFire(level, open, { ...spot, peek: point });
    });
    return peek ? [{ ...spot, peek }] : [];
  });
}

function crowds({ at }: CoverSpot, { at: other }: CoverSpot): boolean {
  const [dx, dy, dz] = [other.x - at.x, other.y - at.y, other.z - at.z];
  return dx * dx + dy * dy + dz * dz < MIN_SPACING * MIN_SPACING;
}

/** Drops spots that crowd one another. Those that fire from nearer the middle win, which mirror images agree on. */
function thin(spots: CoverSpot[], { grain, middle }: VoxelFrame): CoverSpot[] {
  const ranked = spots.map((spot) => {
    const [x, z] = intoFrame(grain ?? [1, 0], [spot.peek.x, spot.peek.z]);
    const [dx, dz] = [x - middle[0], z - middle[2]];
    return { spot, rank: Math.round((dx * dx + 1.01 * dz * dz) * 1e4 + 0.25) };
  });
  const crowd = new Neighbourhood<(typeof ranked)[number]>(MIN_SPACING);
  return ranked
    .sort((a, b) => a.rank - b.rank)
    .flatMap((entry) => {
      const at = entry.spot.at.toPoint();
      if (crowd.around(at).some(({ spot, rank }) => rank < entry.rank && crowds(spot, entry.spot))) return [];
      crowd.add(at, entry);
      return entry.spot;
    });
}

function areNear(one: Bounds, other: Bounds, reach: number): boolean {
  return [0, 1, 2].every((axis) => one.min[axis] - reach < other.max[axis] && other.min[axis] - reach < one.max[axis]);
}

/** The states to look for cover in: every obstacle present, and each present without its neighbours. */
function statesToTry(doorCount: number, obstacles: Bounds[]): Uint8Array[] {
  const rounds: number[] = [];
  for (const obstacle of obstacles) {
    const taken = new Set(rounds.filter((_, other) => areNear(obstacle, obstacles[other], OBSTACLE_REACH)));
    let round = 0;
    while (taken.has(round)) round++;
    rounds.push(round % MOST_ROUNDS);
  }
  const absences = [...new Set(rounds)].map((tried) => rounds.map((round) => Number(round !== tried)));
  if (absences.length > 1) absences.unshift(rounds.map(() => 0));
  return absences.map((absent) => Uint8Array.from([...new Array<number>(doorCount).fill(1), ...absent]));
}

/**
 * Finds the places along the navmesh's boundary that hide an agent and leave it a way to fire, with those that only do
 * so while some obstacle is there.
 */
export function findCover(level: Ground, frame: VoxelFrame, solids: SolidSet): Cover {
  const spotsWhen = (open: Open): CoverSpot[] =>
    thin(
      findRuns(level, open).flatMap((run) => [...lowSpots(level, open, run), ...highSpots(level, open, run)]),
      frame,
    );
  const obstacles = solids.obstacles.map(boundsOfBox);
  const isNearObstacle = ({ at }: CoverSpot): boolean => {
    const point = { min: at.toPoint(), max: at.toPoint() };
    return obstacles.some((obstacle) => areNear(point, obstacle, OBSTACLE_REACH));
  };
  const spots = spotsWhen(null);
  const crowd = new Neighbourhood<CoverSpot>(MIN_SPACING);
  for (const spot of spots) crowd.add(spot.at.toPoint(), spot);
  for (const open of statesToTry(solids.doors.length, obstacles)) {
    const added = spotsWhen(open).filter(
      (spot) =>
        isNearObstacle(spot) &&
        !crowd.around(spot.at.toPoint()).some((kept) => crowds(kept, spot) && isUsable(level, open, kept)),
    );
    for (const spot of added) crowd.add(spot.at.toPoint(), spot);
    spots.push(...added);
  }

  const column = (read: (spot: CoverSpot) => number): Float64Array => Float64Array.from(spots, read);
  const extents = Float64Array.from(spots.flatMap(({ at }) => [...at.toPoint(), ...at.toPoint()]));
  return {
    count: spots.length,
    x: column(({ at }) => at.x),
    y: column(({ at }) => at.y),
    z: column(({ at }) => at.z),
    polygon: Int32Array.from(spots, ({ polygon }) => polygon),
    normalX: column(({ normal }) => normal.x),
    normalZ: column(({ normal }) => normal.z),
    low: Uint8Array.from(spots, ({ low }) => Number(low)),
    peekX: column(({ peek }) => peek.x),
    peekZ: column(({ peek }) => peek.z),
    nearObstacle: Uint8Array.from(spots, (spot) => Number(isNearObstacle(spot))),
    grid: buildColumnGrid(solids.bounds, LOOKUP_CELL_SIZE, extents),
  };
}
