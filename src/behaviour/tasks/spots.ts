import { NOBODY, StationCode } from '../../components/codes.ts';
import type { World } from '../../components/world.ts';
import { Vec3 } from '../../core/vec3.ts';
import { chooseUnvisited } from '../../mechanics/explore.ts';
import { headingBetween, Spot } from '../../mechanics/places.ts';
import { isStanding, memberOf } from '../../mechanics/squads.ts';
import { readBattleLine } from '../../mechanics/stations.ts';
import { instantly } from './idle.ts';
import { type GameTask, task } from './task.ts';

const SEARCH_RADIUS = 12;
const STEP_BACK = 7;
const BEHIND_MATES = 4.5;

const from = new Spot();
const centre = new Spot();
const axis = new Vec3();

/** Behind the rearmost squadmate, as far as the walls allow. */
function readRear(world: World, agent: number, out: Spot): boolean {
  if (!readBattleLine(world, agent, centre, axis)) return false;
  const { x, z } = world.position;
  const squad = world.role.squad[agent];
  let rearmost = NOBODY;
  for (let i = 0; i < world.squad.size[squad]; i++) {
    const mate = memberOf(world, squad, i);
    if (mate === agent || !isStanding(world, mate) || world.role.station[mate] === StationCode.rear) continue;
    if (rearmost === NOBODY || (x[mate] - x[rearmost]) * axis.x + (z[mate] - z[rearmost]) * axis.z < 0) rearmost = mate;
  }
  if (rearmost === NOBODY) return false;
  out.copy(from.read(world.position, rearmost));
  out.x -= axis.x * BEHIND_MATES;
  out.z -= axis.z * BEHIND_MATES;
  out.reachFrom(world, from);
  return true;
}

function readAway(world: World, agent: number, out: Spot): boolean {
  if (world.combat.target[agent] === NOBODY) return false;
  headingBetween(out.read(world.beliefs, world.combat.slot[agent]), from.read(world.position, agent), axis);
  out.copy(from);
  out.x += axis.x * STEP_BACK;
  out.z += axis.z * STEP_BACK;
  out.reachFrom(world, from);
  return (out.x - from.x) * axis.x + (out.z - from.z) * axis.z > 2;
}

function readUnsearched(world: World, agent: number, out: Spot): boolean {
  // A search that a door interrupted goes on to the same spot.
  if (world.duty.hasSpot[agent]) return !!out.read(world.duty.spot, agent);
  return chooseUnvisited(world, agent, world.squad.threat, world.role.squad[agent], SEARCH_RADIUS, out);
}

const FINDERS = { rear: readRear, away: readAway, unsearched: readUnsearched };
export const SPOT_NAMES = Object.keys(FINDERS) as (keyof typeof FINDERS)[];

const found = new Spot();

/** Picks the place that `spot` then stands for. */
export function findSpot(name: keyof typeof FINDERS): GameTask {
  const find = FINDERS[name];
  return task(`findSpot(${name})`, {
    start(world, agent) {
      if (!find(world, agent, found)) return 'noPlace';
      found.write(world.duty.spot, agent);
      world.duty.hasSpot[agent] = 1;
      return 'done';
    },
  });
}

export const leaveSpot = (): GameTask =>
  instantly('leaveSpot', (world, agent) => {
    world.duty.hasSpot[agent] = 0;
  });
