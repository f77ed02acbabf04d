import { NOBODY } from '../../components/codes.ts';
import { Spot } from '../../components/spot.ts';
import type { Components, World } from '../../components/world.ts';
import type { TaskStatus } from '../../hfsm/index.ts';
import { isFreeFor, takeTurn } from '../../mechanics/claims.ts';
import { isInReach, startUsing, useOf } from '../../mechanics/sites.ts';
import { lookAt, type TaskSteps } from './task.ts';

const point = new Spot();

/** Starts work on the entity, or says why not. */
function beginWork(world: World, agent: number, entity: number): TaskStatus {
  if (entity === NOBODY) return 'noPlace';
  const use = useOf(world, agent, entity);
  if (!use?.isUsable(world, agent, entity)) return 'done';
  if (!isInReach(world, agent, entity, 1)) return 'outOfReach';
  if (entity !== agent) lookAt(world, agent, point.read(world.components.position, entity));
  world.components.intent.crouch[agent] = use.crouch ? 1 : 0;
  if (use.oneAtATime) {
    if (!isFreeFor(world, agent, entity)) return 'running';
    takeTurn(world, agent, entity);
  }
  startUsing(world, agent, entity);
  return 'running';
}

export function continueWork(world: World, agent: number, entity: number): TaskStatus {
  const { intent, work } = world.components;
  if (intent.use[agent] !== NOBODY) return 'running';
  const finished = work.done[agent] < 0;
  work.done[agent] = 0;
  return finished ? 'done' : beginWork(world, agent, entity);
}

/** Works the entity that this column holds for the agent. */
export function useHeld(column: (components: Components) => Int32Array): Required<Pick<TaskSteps, 'start' | 'run'>> {
  return {
    start(world, agent) {
      world.components.work.done[agent] = 0;
      return 'running';
    },
    run: (world, agent) => continueWork(world, agent, column(world.components)[agent]),
  };
}
