import type { World } from '../../components/world.ts';
import type { Schedule } from '../../hfsm/index.ts';

/** Tasks are written as they are shown: `"walkTo(door)"`, `"wait(1.5)"`, `"fireBurst"`. */
export type ScheduleData = Omit<Schedule<World>, 'tasks'> & { tasks?: readonly string[] };
export type ScheduleTable = Readonly<Record<string, ScheduleData>>;
