import { NOBODY, StationCode } from '../components/codes.ts';
import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import { STATIONS } from '../core/definitions.ts';
import { toTicks } from '../core/units.ts';
import { Vec3 } from '../core/vec3.ts';
import { headingBetween } from './places.ts';
import { isStanding, memberOf, readMatesCentre } from './squads.ts';

/** A squadmate that has not advanced for this long no longer sets the pace. */
const LEFT_THE_MARCH = toTicks(3);
const SLOWEST = 0.2;

/** A front-liner does not walk into the enemy to get ahead. */
const CLOSE_ENOUGH = 3;

const centre = new Spot();
const threat = new Spot();
const axis = new Vec3();

// Metres ahead of the squad that each station keeps on the move.
const lead = new Float64Array(STATIONS.length);

function readLeads({ tuning: { march } }: World, sneaking: number): void {
  lead[StationCode.point] = march.point;
  lead[StationCode.front] = sneaking ? march.frontSneaking : march.front;
  lead[StationCode.middle] = march.middle;
  lead[StationCode.rear] = march.rear;
  lead[StationCode.overwatch] = march.overwatch;
}

/** Scales the agent's pace so that it holds its place in the file. */
export function keepPlaceInFile(world: World, agent: number): void {
  const { role, route, advance } = world.components;
  const now = world.run.tick[0];
  const squad = role.squad[agent];
  advance.toObjective[agent] = route.remaining[agent];
  advance.advancedAt[agent] = now;
  readLeads(world, world.components.squad.sneaking[squad]);
  let sum = 0;
  let count = 0;
  for (let i = 0; i < world.components.squad.size[squad]; i++) {
    const mate = memberOf(world, squad, i);
    if (advance.advancedAt[mate] === 0 || now - advance.advancedAt[mate] > LEFT_THE_MARCH || !isStanding(world, mate))
      continue;
    // A distance to the stage before says nothing about this one.
    if (advance.advancedAt[mate] < world.components.squad.stagedAt[squad]) continue;
    sum += advance.toObjective[mate] + lead[role.station[mate]];
    count++;
  }
  const behind = route.remaining[agent] + lead[role.station[agent]] - sum / count;
  const stride = route.stride[agent] * Math.max(SLOWEST, 1 + behind * world.tuning.march.pacePerMetre);
  route.stride[agent] = Math.min(stride, world.components.body.runStride[agent]);
}

/** Sets the centre of the agent's squadmates, and the direction from it to the threat. False if either is missing. */
export function readBattleLine(world: World, agent: number, outCentre: Spot, outAxis: Vec3): boolean {
  const squad = world.components.role.squad[agent];
  if (world.components.squad.enemy[squad] === NOBODY || !readMatesCentre(world, agent, outCentre)) return false;
  headingBetween(outCentre, threat.read(world.components.squad.threat, squad), outAxis);
  return true;
}

/** Notes whether an agent of the front or the rear has drifted from its station. */
export function reviewStation(world: World, agent: number): void {
  const { combat, position } = world.components;
  const station = world.components.role.station[agent];
  const wasOut = combat.outOfStation[agent];
  combat.outOfStation[agent] = 0;
  if (station !== StationCode.front && station !== StationCode.rear) return;
  if (!readBattleLine(world, agent, centre, axis)) return;
  const ahead = (position.x[agent] - centre.x) * axis.x + (position.z[agent] - centre.z) * axis.z;
  const out =
    station === StationCode.rear
      ? ahead > (wasOut ? world.tuning.stations.rearRegained : world.tuning.stations.rearLost)
      : ahead < (wasOut ? world.tuning.stations.frontRegained : world.tuning.stations.frontLost) &&
        combat.distance[agent] > CLOSE_ENOUGH;
  combat.outOfStation[agent] = out ? 1 : 0;
}
