import { InputError } from '../../core/errors.ts';
import type { Link } from '../../core/geometry.ts';
import { CROUCHED_HEIGHT } from '../../core/units.ts';
import { Vec3 } from '../../core/vec3.ts';
import { barriersOf } from '../barriers.ts';
import type { BakedLink, Ground, NavMesh, Open } from '../level.ts';
import { faultOfLink, isOnGround, spanOf } from '../links.ts';
import { castShot, isUnobstructed } from '../sight.ts';
import { FOOTING, locate } from '../surface.ts';

// All in metres.
/** How far an end is moved to put it on the ground: one written at a wall or a brink is a radius off it. */
const SNAP_REACH = 1;
/** The most that an agent lifts itself by its arms. */
export const MANTLE_HEIGHT = 1.3;
const CREST_STEP = 0.05;
/** The heights above its feet at which a crossing body needs room. */
const BODY = [0.02, CROUCHED_HEIGHT / 2, CROUCHED_HEIGHT - 0.05];

/** Moves a link's end onto the ground and returns its polygon, or -1. */
export function groundEnd(level: Ground, end: Vec3): number {
  const moved = new Vec3().copy(end);
  const polygon = locate(level, moved, SNAP_REACH);
  if (polygon < 0 || Math.abs(moved.y - end.y) > FOOTING) return -1;
  end.copy(moved);
  return polygon;
}

/** Whether a crouched body with its feet at this height can cross between two places on the plan. */
export function hasRoom(level: Ground, open: Open, from: Vec3, to: Vec3, height: number): boolean {
  return BODY.every((up) =>
    isUnobstructed(level, open, new Vec3(from.x, height + up, from.z), new Vec3(to.x, height + up, to.z)),
  );
}

/** The least height, from `floor` to a mantle above it, at which there is room to cross. */
export function findCrest(level: Ground, open: Open, from: Vec3, to: Vec3, floor: number): number | undefined {
  for (let step = 0; step * CREST_STEP < MANTLE_HEIGHT + CREST_STEP / 2; step++) {
    if (hasRoom(level, open, from, to, floor + step * CREST_STEP)) return floor + step * CREST_STEP;
  }
}

/** The obstacles, as barriers, that a body meets on its way up, across and down. */
function barriersAcross(level: Ground, from: Vec3, to: Vec3, crest: number): number[] {
  const { doorCount, barrierCount } = level.sight;
  const met: number[] = [];
  if (barrierCount === doorCount) return met;
  const open = new Uint8Array(barrierCount).fill(1, 0, doorCount);
  const raised = ({ x, z }: Vec3, y: number): Vec3 => new Vec3(x, y, z);
  const lines = [
    ...[from, to].map((end) => [raised(end, end.y + FOOTING), raised(end, crest + CROUCHED_HEIGHT)]),
    ...BODY.map((up) => [raised(from, crest + up), raised(to, crest + up)]),
  ];
  for (const [start, end] of lines) {
    for (let hit = 0; hit >= 0; ) {
      hit = castShot(level, open, start, new Vec3().copy(end));
      if (hit < 0) continue;
      met.push(doorCount + hit);
      open[doorCount + hit] = 1;
    }
  }
  return met;
}

/** A link is taken at its word: one with no room to cross at any height goes through whatever is there. */
export function placeLink(level: Ground, link: Link): BakedLink {
  const fault = faultOfLink(link);
  if (fault) throw new InputError(`Link "${link.id}" ${fault}`);
  const [from, to] = [link.from, link.to].map((end) => new Vec3().load(end));
  const [fromPolygon, toPolygon] = [from, to].map((end) => groundEnd(level, end));
  const floor = Math.max(from.y, to.y);
  const crest = findCrest(level, null, from, to, floor) ?? floor;
  const ends = { from: from.toPoint(), to: to.toPoint() };
  const length = crest - from.y + spanOf(ends.from, ends.to) + (crest - to.y);
  const onEnds = [fromPolygon, toPolygon].flatMap((polygon) => barriersOf(level.nav, level.nav.blocker[polygon] ?? -1));
  const barriers = [...new Set([...onEnds, ...barriersAcross(level, from, to, crest)])];
  return { ...link, ...ends, fromPolygon, toPolygon, crest, length, barriers };
}

/** Islands that a link joins get one number. */
export function joinIslands({ walkIsland }: NavMesh, links: BakedLink[]): Int32Array {
  const joinedTo = new Map<number, number>();
  const rootOf = (island: number): number => {
    let root = island;
    while (joinedTo.has(root)) root = joinedTo.get(root) as number;
    return root;
  };
  for (const { fromPolygon, toPolygon } of links.filter(isOnGround)) {
    const roots = [rootOf(walkIsland[fromPolygon]), rootOf(walkIsland[toPolygon])];
    if (roots[0] !== roots[1]) joinedTo.set(Math.max(...roots), Math.min(...roots));
  }
  return walkIsland.map(rootOf);
}
