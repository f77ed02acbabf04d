import { NOBODY, RouteState, StationCode } from '../components/codes.ts';
import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import { EYE_HEIGHT, toTicks } from '../core/units.ts';
import { Vec3 } from '../core/vec3.ts';
import { isClear } from '../level/sight.ts';
import { seesTarget } from './beliefs.ts';
import { findGun, headsForGun } from './dangers.ts';
import { countWatchers } from './exposure.ts';
import { headingBetween, TOWARD } from './places.ts';
import { isStanding, memberOf, readMatesCentre } from './squads.ts';
import { isFleeing } from './stance.ts';
import { readBattleLine } from './stations.ts';

// Places in the open, for when no cover point serves. Each sets `out`, or returns false.

const ELBOW_ROOM = 0.9;
const BEHIND_CENTRE = 3.6;
const BEHIND_MATES = 2;
/** A spot counts as reached from 0.8 m off, so a nearer one than this is a shuffle that ends at once. */
const WORTH_DROPPING_BACK = 1.5;
/** Metres from a corner at which each station waits: point, front, middle, rear, overwatch. */
const WAITING_RANGE = Float64Array.of(9, 3.5, 8, 10, 13);
const VANTAGE_STEP = 2.2;
/** Metres of range that a metre's walk is worth. */
const WALKING_COSTS = 0.7;
const HIDING_STEP = 1.3;
const JUST_SEEN = toTicks(1);
const DIAGONAL = Math.SQRT1_2;
// biome-ignore format: pairs of x and z
export const COMPASS = Float64Array.of(1, 0, DIAGONAL, DIAGONAL, 0, 1, -DIAGONAL, DIAGONAL, -1, 0, -DIAGONAL, -DIAGONAL, 0, -1, DIAGONAL, -DIAGONAL);

const from = new Spot();
const centre = new Spot();
const axis = new Vec3();
const eye = new Vec3();

/** Whether a squadmate stands at the spot, or is on its way there. */
function isTaken(world: World, agent: number, spot: Spot): boolean {
  const squad = world.components.role.squad[agent];
  for (let i = 0; i < world.components.squad.size[squad]; i++) {
    const mate = memberOf(world, squad, i);
    if (mate === agent || !isStanding(world, mate)) continue;
    const { x, z } =
      world.components.route.state[mate] === RouteState.following
        ? world.components.route.goal
        : world.components.position;
    if (Math.abs(x[mate] - spot.x) < ELBOW_ROOM && Math.abs(z[mate] - spot.z) < ELBOW_ROOM) return true;
  }
  return false;
}

/** A place further back than where it stands. With its back to a wall, it has none. */
export function readRear(world: World, agent: number, out: Spot): boolean {
  if (!readBehindMates(world, agent, out)) return false;
  from.read(world.components.position, agent);
  return (from.x - out.x) * axis.x + (from.z - out.z) * axis.z > WORTH_DROPPING_BACK;
}

/** Straight back until it is behind its squadmates or, if a wall is in the way, behind the rearmost of them. */
function readBehindMates(world: World, agent: number, out: Spot): boolean {
  if (!readBattleLine(world, agent, centre, axis)) return false;
  const { x, z } = world.components.position;
  const lead = (x[agent] - centre.x) * axis.x + (z[agent] - centre.z) * axis.z;
  out.copy(from.read(world.components.position, agent));
  out.x -= axis.x * (lead + BEHIND_CENTRE);
  out.z -= axis.z * (lead + BEHIND_CENTRE);
  out.reachFrom(world, from);
  if ((out.x - centre.x) * axis.x + (out.z - centre.z) * axis.z < -BEHIND_MATES) return true;
  const squad = world.components.role.squad[agent];
  let rearmost = NOBODY;
  for (let i = 0; i < world.components.squad.size[squad]; i++) {
    const mate = memberOf(world, squad, i);
    if (mate === agent || !isStanding(world, mate) || world.components.role.station[mate] === StationCode.rear)
      continue;
    if (rearmost === NOBODY || (x[mate] - x[rearmost]) * axis.x + (z[mate] - z[rearmost]) * axis.z < 0) rearmost = mate;
  }
  if (rearmost === NOBODY) return false;
  out.copy(from.read(world.components.position, rearmost));
  out.x -= axis.x * BEHIND_MATES;
  out.z -= axis.z * BEHIND_MATES;
  out.reachFrom(world, from);
  return true;
}

export function readAway(world: World, agent: number, out: Spot): boolean {
  if (world.components.combat.target[agent] === NOBODY) return false;
  headingBetween(
    out.read(world.components.beliefs, world.components.combat.slot[agent]),
    from.read(world.components.position, agent),
    axis,
  );
  out.copy(from);
  out.x += axis.x * world.tuning.movement.stepBack;
  out.z += axis.z * world.tuning.movement.stepBack;
  out.reachFrom(world, from);
  return (out.x - from.x) * axis.x + (out.z - from.z) * axis.z > 2;
}

/** The nearest spot that no enemy could see, those toward its squadmates first. It does not run at its target. */
export function readHidden(world: World, agent: number, out: Spot): boolean {
  const { position, beliefs, combat, role } = world.components;
  from.read(position, agent);
  if (readMatesCentre(world, agent, centre)) headingBetween(from, centre, axis);
  else axis.x = axis.z = 0;
  if (combat.target[agent] === NOBODY) eye.x = eye.z = 0;
  else headingBetween(from, centre.read(beliefs, combat.slot[agent]), eye);
  // One that cannot fire back has nothing to lose by a longer run.
  const answers = seesTarget(world, agent) && combat.distance[agent] < world.components.weapon.range[agent];
  const flees = isFleeing(world, agent);
  let bestCost = Number.MAX_VALUE;
  for (let i = 0; i < COMPASS.length; i += 2) {
    if ((answers || flees) && COMPASS[i] * eye.x + COMPASS[i + 1] * eye.z > TOWARD) continue;
    for (let steps = 1; steps <= (answers ? 3 : 7); steps++) {
      const cost = steps * (1.6 - (COMPASS[i] * axis.x + COMPASS[i + 1] * axis.z));
      if (cost >= bestCost) break;
      centre.copy(from);
      centre.x += COMPASS[i] * steps * HIDING_STEP;
      centre.z += COMPASS[i + 1] * steps * HIDING_STEP;
      centre.reachFrom(world, from);
      if (flees && headsForGun(world, role.squad[agent], from, centre)) continue;
      if (isTaken(world, agent, centre) || countWatchers(world, agent, centre, EYE_HEIGHT, JUST_SEEN) > 0) continue;
      if (findGun(world, role.squad[agent], centre, EYE_HEIGHT, 0) >= 0) continue;
      bestCost = cost;
      out.copy(centre).polygon = centre.polygon;
    }
  }
  return bestCost < Number.MAX_VALUE;
}

/** A spot nearby with a view of the place that it watches, at the distance that its station calls for. */
export function readVantage(world: World, agent: number, out: Spot): boolean {
  const { watch } = world.components.cover;
  const wanted = WAITING_RANGE[world.components.role.station[agent]];
  from.read(world.components.position, agent);
  eye.copy(centre.read(watch, agent)).y += EYE_HEIGHT;
  let bestCost = Number.MAX_VALUE;
  for (let i = 0; i < COMPASS.length; i += 2) {
    for (let steps = i === 0 ? 0 : 1; steps <= 2; steps++) {
      centre.copy(from);
      centre.x += COMPASS[i] * steps * VANTAGE_STEP;
      centre.z += COMPASS[i + 1] * steps * VANTAGE_STEP;
      centre.reachFrom(world, from);
      const dx = centre.x - eye.x;
      const dz = centre.z - eye.z;
      const cost = Math.abs(Math.sqrt(dx * dx + dz * dz) - wanted) + steps * VANTAGE_STEP * WALKING_COSTS;
      axis.copy(centre).y += EYE_HEIGHT;
      if (cost >= bestCost || isTaken(world, agent, centre) || !isClear(world.level, world.doorways.open, axis, eye))
        continue;
      bestCost = cost;
      out.copy(centre).polygon = centre.polygon;
    }
  }
  return bestCost < Number.MAX_VALUE;
}
