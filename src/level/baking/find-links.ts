import type { Link, LinkKind } from '../../core/geometry.ts';
import { CROUCHED_HEIGHT, STEP_HEIGHT } from '../../core/units.ts';
import { Vec3 } from '../../core/vec3.ts';
import type { Ground, Open } from '../level.ts';
import { castRay, isUnobstructed } from '../sight.ts';
import { canWalkStraight, FOOTING, locate } from '../surface.ts';
import { Neighbourhood } from './neighbourhood.ts';
import { findCrest, hasRoom, MANTLE_HEIGHT } from './place-links.ts';
import { findRuns, type Run, standOn } from './runs.ts';

// All in metres.
/** A storey, and a parapet on top of it. */
const MAX_FALL = 5;
const MAX_DROP = 4;
/** How far out from the boundary a landing is looked for: past the radius each side and a crate between. */
const REACHES = [0.75, 1, 1.25, 1.5, 1.75, 2];
const INSET = 0.05;
const HALF_SHOULDERS = 0.25;
/** Fine enough to find a window. */
const SAMPLE_SPACING = 0.4;
const LINK_SPACING = 4;
/** Links whose ends are both this near are one. */
const SAME_WAY = 1.8;

type Found = Omit<Link, 'id'>;

/** The nearest ground straight out from a place on the boundary that a body can get to, and how. */
function crossingAt(level: Ground, open: Open, run: Run, along: number, kinds: LinkKind[]): Found | undefined {
  const { at: from, polygon } = standOn(level, null, run, along, INSET);
  if (level.nav.door[polygon] >= 0) return;
  for (const reach of REACHES) {
    const to = new Vec3(from.x + run.normalX * reach, 0, from.z + run.normalZ * reach);
    const crest = findCrest(level, open, from, to, from.y);
    if (crest === undefined) return;
    to.y = crest - MAX_FALL;
    if (!castRay(level, open, new Vec3(to.x, crest + CROUCHED_HEIGHT / 2, to.z), to)) continue;
    const landing = locate(level, to, 0);
    if (landing < 0 || level.nav.door[landing] >= 0) continue;
    const isWalk = crest - Math.min(from.y, to.y) <= STEP_HEIGHT || canWalkStraight(level, null, polygon, from, to);
    const hasShoulderRoom = [-HALF_SHOULDERS, HALF_SHOULDERS].every((aside) => {
      const shift = ({ x, y, z }: Vec3): Vec3 => new Vec3(x - run.normalZ * aside, y, z + run.normalX * aside);
      return hasRoom(level, open, shift(from), shift(to), crest);
    });
    const overhead = new Vec3(from.x, crest + CROUCHED_HEIGHT - 0.05, from.z);
    if (
      isWalk ||
      !hasShoulderRoom ||
      !isUnobstructed(level, open, new Vec3(from.x, from.y + FOOTING, from.z), overhead)
    )
      return;
    const ends = { from: from.toPoint(), to: to.toPoint() };
    if (crest - to.y < MANTLE_HEIGHT + 0.01 && kinds.includes('mantle')) return { kind: 'mantle', ...ends };
    const fall = from.y - to.y;
    return fall > STEP_HEIGHT && fall <= MAX_DROP && kinds.includes('drop') ? { kind: 'drop', ...ends } : undefined;
  }
}

/** A few crossings, evenly spread, from each unbroken stretch of a run that has them. */
function crossingsOf(level: Ground, open: Open, run: Run, kinds: LinkKind[]): Found[] {
  const samples = Math.ceil(run.length / SAMPLE_SPACING);
  const stretches: Found[][] = [];
  let last: Found | undefined;
  for (let i = 0; i < samples; i++) {
    const found = crossingAt(level, open, run, ((i + 0.5) * run.length) / samples, kinds);
    if (found && (found.kind !== last?.kind || Math.abs(found.to[1] - last.to[1]) > FOOTING)) stretches.push([]);
    if (found) stretches.at(-1)?.push(found);
    last = found;
  }
  return stretches.flatMap((stretch) => {
    const count = Math.ceil((stretch.length * SAMPLE_SPACING) / LINK_SPACING);
    return Array.from({ length: count }, (_, i) => stretch[Math.floor(((i + 0.5) * stretch.length) / count)]);
  });
}

/** Whether `other` already leads where `found` does. */
function isSameWay(found: Found, other: Found): boolean {
  const isNear = (a: Link['from'], b: Link['from']): boolean =>
    Math.abs(a[1] - b[1]) <= FOOTING &&
    (a[0] - b[0]) * (a[0] - b[0]) + (a[2] - b[2]) * (a[2] - b[2]) < SAME_WAY * SAME_WAY;
  if (other.kind !== found.kind) return false;
  return (
    (isNear(found.from, other.from) && isNear(found.to, other.to)) ||
    (isNear(found.from, other.to) && isNear(found.to, other.from))
  );
}

/** Finds drops off brinks, and mantles onto and over low things, where no written link already goes. */
export function findLinks(level: Ground, kinds: LinkKind[], written: Link[]): Link[] {
  if (kinds.length === 0) return [];
  // Nobody climbs through a door; an obstacle bars a link only while it is there.
  const open = new Uint8Array(level.sight.barrierCount).fill(1, level.sight.doorCount);
  const kept = new Neighbourhood<Found>(SAME_WAY);
  const keep = (link: Found): void => {
    for (const end of [link.from, link.to]) kept.add(end, link);
  };
  written.forEach(keep);
  const ids = new Set(written.map(({ id }) => id.toLowerCase()));
  const links: Link[] = [];
  let number = 0;
  for (const found of findRuns(level, null).flatMap((run) => crossingsOf(level, open, run, kinds))) {
    if (kept.around(found.from).some((other) => isSameWay(found, other))) continue;
    keep(found);
    do number++;
    while (ids.has(`${found.kind}-${number}`));
    links.push({ id: `${found.kind}-${number}`, ...found });
  }
  return links;
}
