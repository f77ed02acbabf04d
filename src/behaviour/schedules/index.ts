import type { World } from '../../components/world.ts';
import type { Schedule } from '../../hfsm/index.ts';
import type { ConditionName } from '../conditions.ts';
import { COMBAT } from './combat.ts';
import { PARTS } from './parts.ts';
import { ROUTINE } from './routine.ts';

export type ScheduleName = keyof typeof ROUTINE | keyof typeof COMBAT | keyof typeof PARTS;

export const SCHEDULES: Record<ScheduleName, Schedule<World, ConditionName, ScheduleName>> = {
  ...ROUTINE,
  ...COMBAT,
  ...PARTS,
};
