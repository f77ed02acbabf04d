import { NOBODY, StationCode } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import { toTicks } from '../core/units.ts';
import { Vec3 } from '../core/vec3.ts';
import { headingBetween, Spot } from './places.ts';
import { isStanding, memberOf, readMatesCentre } from './squads.ts';

/** Metres ahead of the squad that each station keeps on the move: point, front, middle, rear, overwatch. */
const MARCHING_LEAD = Float64Array.of(5, 2.5, 0, -3, -2.5);
/** A shield is the first thing that a sentry would see, so only the point goes ahead of a squad that sneaks. */
const SNEAKING_LEAD = Float64Array.of(5, -1, 0, -3, -2.5);
/** A squadmate that has not advanced for this long no longer sets the pace. */
const LEFT_THE_MARCH = toTicks(3);
/** The share of the marching pace gained or lost for each metre out of place. */
const PACE_PER_METRE = 0.22;
const SLOWEST = 0.2;

// In a fight: it leaves its station at the first figure, and is back at the second.
const FRONT_LOST = 1;
const FRONT_REGAINED = 3;
const REAR_LOST = -1.6;
const REAR_REGAINED = -2.8;
/** A front-liner does not walk into the enemy to get ahead. */
const CLOSE_ENOUGH = 3;

const centre = new Spot();
const threat = new Spot();
const axis = new Vec3();

/** Scales the agent's pace so that it holds its place in the file. */
export function keepPlaceInFile(world: World, agent: number): void {
  const { duty, role, route } = world;
  const now = world.run.tick[0];
  const squad = role.squad[agent];
  duty.toObjective[agent] = route.remaining[agent];
  duty.advancedAt[agent] = now;
  const lead = world.squad.sneaking[squad] ? SNEAKING_LEAD : MARCHING_LEAD;
  let sum = 0;
  let count = 0;
  for (let i = 0; i < world.squad.size[squad]; i++) {
    const mate = memberOf(world, squad, i);
    if (duty.advancedAt[mate] === 0 || now - duty.advancedAt[mate] > LEFT_THE_MARCH || !isStanding(world, mate))
      continue;
    // A distance to the stage before says nothing about this one.
    if (duty.advancedAt[mate] < world.squad.stagedAt[squad]) continue;
    sum += duty.toObjective[mate] + lead[role.station[mate]];
    count++;
  }
  const behind = route.remaining[agent] + lead[role.station[agent]] - sum / count;
  const stride = route.stride[agent] * Math.max(SLOWEST, 1 + behind * PACE_PER_METRE);
  route.stride[agent] = Math.min(stride, world.body.runStride[agent]);
}

/** Sets the centre of the agent's squadmates, and the direction from it to the threat. False if either is missing. */
export function readBattleLine(world: World, agent: number, outCentre: Spot, outAxis: Vec3): boolean {
  const squad = world.role.squad[agent];
  if (world.squad.enemy[squad] === NOBODY || !readMatesCentre(world, agent, outCentre)) return false;
  headingBetween(outCentre, threat.read(world.squad.threat, squad), outAxis);
  return true;
}

/** Notes whether an agent of the front or the rear has drifted from its station. */
export function reviewStation(world: World, agent: number): void {
  const { combat, position } = world;
  const station = world.role.station[agent];
  const wasOut = combat.outOfStation[agent];
  combat.outOfStation[agent] = 0;
  if (station !== StationCode.front && station !== StationCode.rear) return;
  if (!readBattleLine(world, agent, centre, axis)) return;
  const lead = (position.x[agent] - centre.x) * axis.x + (position.z[agent] - centre.z) * axis.z;
  const out =
    station === StationCode.rear
      ? lead > (wasOut ? REAR_REGAINED : REAR_LOST)
      : lead < (wasOut ? FRONT_REGAINED : FRONT_LOST) && combat.distance[agent] > CLOSE_ENOUGH;
  combat.outOfStation[agent] = out ? 1 : 0;
}
