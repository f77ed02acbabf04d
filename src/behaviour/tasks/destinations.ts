import { Commanded, NOBODY, Stay } from '../../components/codes.ts';
import type { World } from '../../components/world.ts';
import { Vec3 } from '../../core/vec3.ts';
import { readCoverSpot } from '../../mechanics/cover.ts';
import { readDoorstep } from '../../mechanics/doorsteps.ts';
import { areConnected, headingBetween, Spot } from '../../mechanics/places.ts';
import { specOf } from '../../mechanics/report.ts';
import { memberOf } from '../../mechanics/squads.ts';

export interface Destination {
  /** Sets `out` to the place. False if the agent has none of this kind. */
  read(world: World, agent: number, out: Spot): boolean;
  /** Metres short of it that count as arriving. */
  within: number;
  /** It may move while the agent is on its way. */
  moves: boolean;
}

const IN_FRONT_OF_WARD = 1.6;
/** Metres east and south of a place where a squad stays, for each of its members. */
const STANDING_ROOM = [
  [0, 0],
  [1.5, 0],
  [-1.5, 0],
  [0, 1.5],
  [0, -1.5],
  [1.5, 1.5],
  [-1.5, -1.5],
  [1.5, -1.5],
  [-1.5, 1.5],
  [3, 0],
  [-3, 0],
  [0, 3],
];

const other = new Spot();
const heading = new Vec3();

function readEntity(world: World, entity: number, out: Spot): boolean {
  out.read(world.position, entity);
  return entity !== NOBODY;
}

/** Between the ward and the place that the guard watches. */
function readGuardSpot(world: World, agent: number, out: Spot): boolean {
  if (!readEntity(world, world.order.target[agent], other)) return false;
  headingBetween(other, out.read(world.cover.watch, agent), heading);
  out.copy(other);
  out.x += heading.x * IN_FRONT_OF_WARD;
  out.z += heading.z * IN_FRONT_OF_WARD;
  out.reachFrom(world, other);
  return true;
}

function readOrderedPlace(world: World, agent: number, out: Spot): boolean {
  out.read(world.order.place, agent);
  if (world.order.stay[agent] === Stay.no || world.order.fromOutside[agent] !== Commanded.team) return true;
  let rank = 0;
  while (memberOf(world, world.role.squad[agent], rank) !== agent) rank++;
  out.x += STANDING_ROOM[rank][0];
  out.z += STANDING_ROOM[rank][1];
  out.reachFrom(world, other.read(world.order.place, agent));
  return true;
}

/** The next stop of its patrol that it can get to. */
function readPatrolStop(world: World, agent: number, out: Spot): boolean {
  const { patrol } = specOf(world, agent);
  for (let tries = 0; tries < patrol.length; tries++, world.duty.patrolStop[agent]++) {
    out.load(patrol[world.duty.patrolStop[agent] % patrol.length]).settle(world, 2);
    if (areConnected(world, world.position.polygon[agent], out.polygon)) return true;
  }
  return false;
}

const place = (within: number, read: Destination['read']): Destination => ({ within, moves: false, read });
const mover = (within: number, read: Destination['read']): Destination => ({ within, moves: true, read });

/** The places that tasks can go to and face. */
export const DESTINATIONS = {
  door: place(0.5, (world, agent, out) => readDoorstep(world, agent, world.route.door[agent], out)),
  cover: place(
    0,
    (world, agent, out) => world.cover.point[agent] >= 0 && !!readCoverSpot(world, world.cover.point[agent], out),
  ),
  enemy: mover(
    1,
    (world, agent, out) => world.combat.target[agent] !== NOBODY && !!out.read(world.beliefs, world.combat.slot[agent]),
  ),
  watch: place(1, (world, agent, out) => !!out.read(world.cover.watch, agent)),
  clue: place(1.5, (world, agent, out) => !!out.read(world.senses.clue, agent)),
  post: place(0.3, (world, agent, out) => !!out.read(world.duty.post, agent)),
  patrolStop: place(0.5, readPatrolStop),
  objective: place(0.3, (world, agent, out) => {
    out.read(world.squad.objective, world.role.squad[agent]);
    return world.squad.hasObjective[world.role.squad[agent]] === 1;
  }),
  job: place(0.8, (world, agent, out) => readEntity(world, world.duty.job[agent], out)),
  patient: mover(1, (world, agent, out) => readEntity(world, world.duty.patient[agent], out)),
  ward: mover(0.5, readGuardSpot),
  leader: mover(2.5, (world, agent, out) => readEntity(world, world.squad.leader[world.role.squad[agent]], out)),
  partner: mover(1.2, (world, agent, out) => readEntity(world, world.duty.partner[agent], out)),
  orderedPlace: place(1, readOrderedPlace),
  spot: place(0.8, (world, agent, out) => world.duty.hasSpot[agent] === 1 && !!out.read(world.duty.spot, agent)),
};
export type DestinationName = keyof typeof DESTINATIONS;
