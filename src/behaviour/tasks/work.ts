import { Kind, NOBODY } from '../../components/codes.ts';
import type { World } from '../../components/world.ts';
import type { TaskStatus } from '../../hfsm/index.ts';
import { isFreeFor, setDoorClaim } from '../../mechanics/claims.ts';
import { Spot } from '../../mechanics/places.ts';
import { isInReach, isUsable, needsPicking, startUsing } from '../../mechanics/sites.ts';
import { type GameTask, lookAt, task } from './task.ts';

const point = new Spot();

/** Starts work on the entity, or says why not. */
function beginWork(world: World, agent: number, entity: number): TaskStatus {
  if (entity === NOBODY) return 'noPlace';
  if (!isUsable(world, agent, entity)) return 'done';
  if (!isInReach(world, agent, entity, 1)) return 'outOfReach';
  const kind = world.entity.kind[entity];
  if (entity !== agent) lookAt(world, agent, point.read(world.position, entity));
  world.intent.crouch[agent] = kind === Kind.agent || kind === Kind.bag || kind === Kind.ammoBox ? 1 : 0;
  if (kind === Kind.door) {
    // One agent works a door; the others wait their turn.
    if (!isFreeFor(world, agent, entity)) return 'running';
    setDoorClaim(world, agent, entity);
  }
  startUsing(world, agent, entity);
  return 'running';
}

export function continueWork(world: World, agent: number, entity: number): TaskStatus {
  if (world.intent.use[agent] !== NOBODY) return 'running';
  const finished = world.work.done[agent] < 0;
  world.work.done[agent] = 0;
  return finished ? 'done' : beginWork(world, agent, entity);
}

const USABLE = {
  door: (world: World): Int32Array => world.route.door,
  lock: (world: World): Int32Array => world.duty.lock,
  job: (world: World): Int32Array => world.duty.job,
  patient: (world: World): Int32Array => world.duty.patient,
};
export const USABLE_NAMES = Object.keys(USABLE) as (keyof typeof USABLE)[];

export function use(name: keyof typeof USABLE): GameTask {
  const held = USABLE[name];
  return task(`use(${name})`, {
    start(world, agent) {
      const entity = held(world)[agent];
      world.work.done[agent] = 0;
      if (name !== 'door' || !needsPicking(world, agent, entity) || !isFreeFor(world, agent, entity)) return 'running';
      // Picking is work of its own, done in INTERACTING.
      world.duty.lock[agent] = entity;
      return 'done';
    },
    run: (world, agent) => continueWork(world, agent, held(world)[agent]),
    stop(world, agent) {
      if (name === 'lock') world.duty.lock[agent] = NOBODY;
    },
  });
}
