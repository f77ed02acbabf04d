import type { World } from '../../components/world.ts';
import type { Schedule } from '../../hfsm/index.ts';
import type { ConditionName } from '../conditions.ts';

/** Keeps the names in `onFail` as types, so that the list of all schedules can check them. */
export function schedule<const Fallback extends string = never>(
  definition: Schedule<World, ConditionName, Fallback>,
): Schedule<World, ConditionName, NoInfer<Fallback>> {
  return definition;
}
