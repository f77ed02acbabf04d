import { Commanded, NOBODY, Stay } from '../components/codes.ts';
import type { Place } from '../components/contracts.ts';
import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import { Vec3 } from '../core/vec3.ts';
import { FOOTING } from '../level/surface.ts';
import { readCoverSpot } from '../mechanics/cover.ts';
import { headingBetween } from '../mechanics/places.ts';
import { bringToGround } from '../mechanics/pursuit.ts';
import { specOf } from '../mechanics/report.ts';
import { memberOf } from '../mechanics/squads.ts';
import { canGetToSpot } from '../mechanics/ways.ts';

const IN_FRONT_OF_WARD = 1.6;
/** Metres east and south of a place where a squad stays, for each of its members. */
// biome-ignore format: pairs of x and z
const STANDING_ROOM = [[0, 0], [1.5, 0], [-1.5, 0], [0, 1.5], [0, -1.5], [1.5, 1.5], [-1.5, -1.5], [1.5, -1.5], [-1.5, 1.5], [3, 0], [-3, 0], [0, 3]];

const other = new Spot();
const heading = new Vec3();

export function readEntity(world: World, entity: number, out: Spot): boolean {
  out.read(world.components.position, entity);
  return entity !== NOBODY;
}

/** Between the ward and the place that the guard watches. */
function readGuardSpot(world: World, agent: number, out: Spot): boolean {
  const { order, cover } = world.components;
  if (!readEntity(world, order.target[agent], other)) return false;
  headingBetween(other, out.read(cover.watch, agent), heading);
  out.copy(other);
  out.x += heading.x * IN_FRONT_OF_WARD;
  out.z += heading.z * IN_FRONT_OF_WARD;
  out.reachFrom(world, other);
  return true;
}

function readOrderedPlace(world: World, agent: number, out: Spot): boolean {
  const { order, role } = world.components;
  out.read(order.place, agent);
  if (order.stay[agent] === Stay.no || order.fromOutside[agent] !== Commanded.team) return true;
  let rank = 0;
  while (memberOf(world, role.squad[agent], rank) !== agent) rank++;
  out.x += STANDING_ROOM[rank][0];
  out.z += STANDING_ROOM[rank][1];
  out.reachFrom(world, other.read(order.place, agent));
  return true;
}

/** The next stop of its patrol that it can get to. */
function readPatrolStop(world: World, agent: number, out: Spot): boolean {
  const { post } = world.components;
  const { patrol } = specOf(world, agent);
  for (let tries = 0; tries < patrol.length; tries++, post.patrolStop[agent]++) {
    out.load(patrol[post.patrolStop[agent] % patrol.length]).settle(world, 2);
    if (canGetToSpot(world, agent, out)) return true;
  }
  return false;
}

export const PLACES = {
  cover: {
    about: 'The point that `findCover` claimed',
    within: 0,
    read(world, agent, out) {
      const point = world.components.cover.point[agent];
      return point >= 0 && !!readCoverSpot(world, point, out);
    },
  },
  enemy: {
    about: 'Where it believes its target to be',
    within: 1,
    moves: true,
    // The ground by a crate is a step short of whoever is on it already.
    isExact: ({ components: { beliefs, combat, route } }, agent) =>
      beliefs.y[combat.slot[agent]] - route.goal.y[agent] > FOOTING,
    read: (world, agent, out) =>
      world.components.combat.target[agent] !== NOBODY &&
      !!bringToGround(world, agent, out.read(world.components.beliefs, world.components.combat.slot[agent])),
  },
  watch: {
    about: 'The place that `expect` set',
    within: 1,
    read: (world, agent, out) => !!out.read(world.components.cover.watch, agent),
  },
  clue: {
    about: 'The noise or glimpse that made it suspicious',
    within: 1.5,
    read: (world, agent, out) => !!bringToGround(world, agent, out.read(world.components.senses.clue, agent)),
  },
  post: {
    about: 'Where it started',
    within: 0.3,
    read: (world, agent, out) => !!out.read(world.components.post.place, agent),
  },
  patrolStop: { about: 'The next point of its patrol', within: 0.5, read: readPatrolStop },
  objective: {
    about: 'Where its squad is going',
    within: 0.3,
    read: ({ components: { squad, role } }, agent, out) =>
      !!out.read(squad.objective, role.squad[agent]) && squad.hasObjective[role.squad[agent]] === 1,
  },
  job: {
    about: 'The thing that it has claimed',
    within: 0.8,
    read: (world, agent, out) => readEntity(world, world.components.duty.job[agent], out),
  },
  ward: { about: 'In front of the teammate that it guards', within: 0.5, moves: true, read: readGuardSpot },
  leader: {
    about: "Its squad's leader",
    within: 2.5,
    moves: true,
    read(world, agent, out) {
      const { squad, role } = world.components;
      return readEntity(world, squad.leader[role.squad[agent]], out);
    },
  },
  partner: {
    about: 'Its partner in a tactic',
    within: 1.2,
    moves: true,
    read: (world, agent, out) => readEntity(world, world.components.part.partner[agent], out),
  },
  orderedPlace: { about: 'Where it was told to go', within: 1, read: readOrderedPlace },
  spot: {
    about: 'The place that `findSpot`, a tactic or `kit.setSpot` set',
    within: 0.8,
    read: ({ components: { errand } }, agent, out) => errand.hasSpot[agent] === 1 && !!out.read(errand.spot, agent),
  },
} satisfies Record<string, Place>;
