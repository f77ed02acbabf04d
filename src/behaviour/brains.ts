import type { World } from '../components/world.ts';
import { TICK_SECONDS } from '../core/units.ts';
import type { MachineDefinition, Rule } from '../hfsm/index.ts';
import { assessAsFlat } from './assess.ts';
import { FLAT_STATES } from './flat.ts';
import { noteCycle, noteSchedule, noteState } from './journal.ts';
import { FALL_OR_WORK, KNOCK_OUT } from './rules.ts';

export type AgentDefinition = MachineDefinition<World>;
export type BrainTree = Pick<AgentDefinition, 'states' | 'rules' | 'gatherConditions'>;

export const DIE: Rule = { when: ['dead'], go: 'DEAD' };

/** Gives the seconds that a rule's `after` names by the path of a parameter. */
export function durationOf(world: World, path: string): number {
  const [section, group, name] = path.split('.');
  return (section === 'tuning' ? world.scene.tuning : world.scene.params)[group][name] as number;
}

/** What every agent's machine has, whatever its brain. */
export const EVERY_BRAIN = {
  initial: 'IDLE',
  thinkTime: TICK_SECONDS,
  durationOf,
  onState: noteState,
  onSchedule: noteSchedule,
  onCycle: noteCycle,
} satisfies Partial<AgentDefinition>;

/** An agent that is moved from outside decides nothing, but still falls and gets up. */
export const PUPPET: BrainTree = {
  states: { IDLE: {}, KNOCK: { rules: [{ unless: ['knocked', 'dead'], go: 'IDLE' }] }, DEAD: {} },
  rules: [DIE, KNOCK_OUT],
  gatherConditions: assessAsFlat,
};

export const FLAT: BrainTree = { states: FLAT_STATES, rules: [DIE, ...FALL_OR_WORK], gatherConditions: assessAsFlat };
