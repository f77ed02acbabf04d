// An agent does not walk into the view of an enemy that it knows of without first choosing how.
import {
  EYE_HEIGHT,
  findGun,
  giveNews,
  isViewClear,
  isWithin,
  memberOf,
  NOBODY,
  RouteState,
  readGunEye,
  readRouteAhead,
  Spot,
  SQUAD_REVIEW_EVERY,
  Vec3,
  type World,
} from '../../api/engine.ts';
import { TRAIL } from './declarations.ts';

/** Metres between the points of a route that are tried, and how many. A runner passes one between two looks. */
const STRIDE = 0.7;
const POINTS = 3;
/** Metres between the places of a trail. */
const TRAIL_GAP = 1;

const probe = new Spot();
const head = new Vec3();
const eye = new Vec3();

export const isWarned = ({ components: { angle }, run }: World, agent: number): boolean =>
  run.tick[0] < angle.warnedUntil[agent];

/** It has a line on that place already, and nobody has shown there lately. */
function isLookedInto(world: World, agent: number, slot: number): boolean {
  if (world.run.tick[0] - world.components.guns.tick[slot] <= world.ticks.gunfight.recent) return false;
  head.copy(probe.read(world.components.position, agent)).y += EYE_HEIGHT;
  return isViewClear(world, head, readGunEye(world, slot, eye));
}

function leadsIntoView(world: World, squad: number, agent: number, firstPoint: number): boolean {
  for (let point = firstPoint; point <= POINTS; point++) {
    readRouteAhead(world, agent, point * STRIDE, probe);
    const slot = findGun(world, squad, probe, EYE_HEIGHT, world.ticks.gunfight.recent);
    if (slot >= 0) return !isLookedInto(world, agent, slot);
  }
  return false;
}

function layTrail({ components: { angle, position } }: World, agent: number): void {
  if (isWithin(position, agent, angle.trail, TRAIL * agent, TRAIL_GAP)) return;
  for (let slot = TRAIL * agent + TRAIL - 1; slot > TRAIL * agent; slot--)
    probe.read(angle.trail, slot - 1).write(angle.trail, slot);
  probe.read(position, agent).write(angle.trail, TRAIL * agent);
}

/** Tries a route as it is begun, and then its next stretch every few ticks. */
export function lookAhead(world: World, squad: number): void {
  const { angle, guns, route, duty, squad: squads } = world.components;
  const now = world.run.tick[0];
  const isDue = now % SQUAD_REVIEW_EVERY === 0;
  if (!isDue && guns.count[squad] === 0) return;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    const isNew = route.plannedAt[member] === now;
    if (route.state[member] !== RouteState.following || !(isNew || isDue)) continue;
    layTrail(world, member);
    const isWeighedStep = route.plannedAt[member] === angle.chosenAt[member] && !angle.travels[member];
    if (guns.count[squad] === 0 || isWeighedStep || duty.job[member] !== NOBODY) continue;
    if (!leadsIntoView(world, squad, member, isNew ? 1 : POINTS - 1)) continue;
    angle.warnedUntil[member] = now + world.ticks.gunfight.warned;
    giveNews(world, member);
  }
}
