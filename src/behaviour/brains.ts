import { SIGNALS } from '../components/signals.ts';
import type { World } from '../components/world.ts';
import type { Brain } from '../core/definitions.ts';
import type { MachineDefinition } from '../hfsm/index.ts';
import { ACTIONS } from './actions.ts';
import { idealActivity } from './activity.ts';
import { assessAsFlat, assessAsSquad } from './assess.ts';
import { CONDITION_WORDS } from './conditions.ts';
import { FLAT_STATES } from './flat.ts';
import { noteCycle, noteSchedule, noteState } from './journal.ts';
import { FALL_OR_WORK, type GameRule } from './rules.ts';
import { SCHEDULES } from './schedules/index.ts';
import { STATES } from './states.ts';

const DIE: GameRule = { when: ['dead'], go: 'DEAD' };

const common = {
  conditions: CONDITION_WORDS,
  events: Object.keys(SIGNALS),
  initial: 'IDLE',
  schedules: SCHEDULES,
  onFail: { doorShut: 'openDoor' },
  actions: ACTIONS,
  idealActivity,
  onState: noteState,
  onSchedule: noteSchedule,
  onCycle: noteCycle,
};

/** An agent that is moved from outside decides nothing, but still falls and gets up. */
export const PUPPET: MachineDefinition<World> = {
  ...common,
  states: { IDLE: {}, KNOCK: { rules: [{ unless: ['knocked', 'dead'], go: 'IDLE' }] }, DEAD: {} },
  rules: [DIE, { when: ['knocked'], go: 'KNOCK' }],
  gatherConditions: assessAsFlat,
};

/** Each brain before a role has added its rules. */
export const BRAIN_DEFINITIONS: Record<Brain, MachineDefinition<World>> = {
  squad: { ...common, states: STATES, rules: [DIE], gatherConditions: assessAsSquad },
  flat: { ...common, states: FLAT_STATES, rules: [DIE, ...FALL_OR_WORK], gatherConditions: assessAsFlat },
};
