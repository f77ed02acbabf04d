import type { World } from '../../components/world.ts';
import {
  type Cause,
  type MachineDefinition,
  raise,
  type State,
  setConditionWord,
  statePath,
} from '../../hfsm/index.ts';
import { emit } from '../../mechanics/report.ts';
import { masksOf } from '../conditions.ts';
import { CONTACT_LASTS } from '../gather.ts';
import { recordCause } from '../journal.ts';
import { BREAK_CONTACT_ACTIONS, canBreakContact } from './break-contact.ts';
import { beginTactic, endTactic } from './casting.ts';
import { canFlank, FLANK_ACTIONS, isFlankOver } from './flank.ts';
import { canLure, isTrapSet, isTrapSprung, LURE_ACTIONS } from './lure.ts';
import { canSearch, SEARCH_ACTIONS } from './pair-search.ts';
import { canStalk, isStalkOver, STALK_ACTIONS } from './stalk.ts';

/** Squads take stock once in this many ticks. */
export const SQUAD_REVIEW_EVERY = 4;

export const SQUAD_CONDITIONS = {
  timeUp: 'the phase has run its time',
  inContact: 'a member has met the enemy in the last few seconds',

  sneaking: 'the squad believes that it has not been noticed',
  lostMember: 'a member has fallen since the tactic began',
  canStalk: 'an unaware enemy is in the way, and a member has a quiet weapon',
  canLure: 'the squad has heard the enemy, or the scout has seen it and has a corner to dodge behind',
  canFlank: 'the fight has bogged down, and the squad can spare a flanker',
  canBreakContact: 'the squad only has to leave',
  canSearch: 'the squad has just lost track of an enemy',
  stalkOver: 'the quarry is down or gone, or the squad has been noticed',
  trapSet: 'the sniper is in position',
  trapSprung: 'the sniper has the enemy in its sights, the trap has been found, or the bait has been caught',
  flankOver: 'the flanker has arrived, or found no way round',
};
const is = masksOf(SQUAD_CONDITIONS);
const TIME_UP = 0;

function openings(world: World, squad: number): number {
  if (canBreakContact(world, squad)) return is.canBreakContact;
  if (world.run.tick[0] < world.squad.restsUntil[squad]) return 0;
  if (canStalk(world, squad)) return is.canStalk;
  return (
    (canLure(world, squad) ? is.canLure : 0) |
    (canFlank(world, squad) ? is.canFlank : 0) |
    (canSearch(world, squad) ? is.canSearch : 0)
  );
}

function progress(world: World, squad: number): number {
  const lost = world.squad.standing[squad] < world.squad.startedWith[squad] ? is.lostMember : 0;
  switch (statePath(world.squadMachine, world.squadMinds, squad)[0]) {
    case 'stalk':
      return lost | (isStalkOver(world, squad) ? is.stalkOver : 0);
    case 'lure':
      return lost | (isTrapSet(world, squad) ? is.trapSet : 0) | (isTrapSprung(world, squad) ? is.trapSprung : 0);
    case 'flank':
      return lost | (isFlankOver(world, squad) ? is.flankOver : 0);
    default:
      return lost;
  }
}

function gatherConditions(world: World, squad: number): void {
  const now = world.run.tick[0];
  if (now % SQUAD_REVIEW_EVERY !== 1) return;
  const { contactAt, sneaking, startedWith, phaseEndsAt } = world.squad;
  // A tactic's openings are looked for only between tactics, so one that ends cannot start again in the same think.
  let bits = startedWith[squad] > 0 ? progress(world, squad) : openings(world, squad);
  if (now - contactAt[squad] < CONTACT_LASTS) bits |= is.inContact;

  if (sneaking[squad]) bits |= is.sneaking;
  setConditionWord(world.squadMinds, squad, 0, bits);
  if (phaseEndsAt[squad] > 0 && now >= phaseEndsAt[squad]) raise(world.squadMinds, squad, TIME_UP);
}

const actions = {
  beginTactic,
  endTactic,
  ...STALK_ACTIONS,
  ...LURE_ACTIONS,
  ...FLANK_ACTIONS,
  ...BREAK_CONTACT_ACTIONS,
  ...SEARCH_ACTIONS,
};

type Phase = 'setUp' | 'draw' | 'pin' | 'outflank' | 'split' | 'withdrawByTurns' | 'regroup';
type SquadState =
  'formation' | 'firefight' | 'tactic' | 'stalk' | 'lure' | 'flank' | 'breakContact' | 'pairSearch' | Phase;

const CALL_OFF = { when: ['lostMember'], go: 'formation' } as const;

const states: Record<SquadState, State<keyof typeof SQUAD_CONDITIONS, SquadState, never, keyof typeof actions>> = {
  formation: {
    rules: [
      { when: ['canStalk'], go: 'stalk' },
      { when: ['canLure'], unless: ['sneaking'], go: 'lure' },
      { when: ['inContact'], unless: ['sneaking'], go: 'firefight' },
      { when: ['canSearch'], go: 'pairSearch' },
    ],
  },
  firefight: {
    rules: [
      { unless: ['inContact'], go: 'formation' },
      { when: ['canBreakContact'], go: 'breakContact' },
      { when: ['canLure'], go: 'lure' },
      { when: ['canFlank'], go: 'flank' },
    ],
  },
  tactic: { hidden: true, enter: 'beginTactic', exit: 'endTactic' },

  stalk: {
    parent: 'tactic',
    enter: 'sendStalker',
    rules: [CALL_OFF, { when: ['stalkOver'], go: 'formation' }, { when: ['timeUp'], go: 'formation' }],
  },

  lure: {
    parent: 'tactic',
    rules: [CALL_OFF, { when: ['trapSprung'], go: 'firefight' }],
  },
  setUp: {
    parent: 'lure',
    enter: 'layTrap',
    rules: [
      { when: ['trapSet'], go: 'draw' },
      { when: ['timeUp'], go: 'draw' },
    ],
  },
  draw: { parent: 'lure', enter: 'sendBait', rules: [{ when: ['timeUp'], go: 'formation' }] },

  flank: { parent: 'tactic', rules: [CALL_OFF, { unless: ['inContact'], go: 'formation' }] },
  pin: { parent: 'flank', enter: 'pinEnemy', rules: [{ when: ['timeUp'], go: 'outflank' }] },
  outflank: {
    parent: 'flank',
    enter: 'sendFlanker',
    rules: [
      { when: ['flankOver'], go: 'firefight' },
      { when: ['timeUp'], go: 'firefight' },
    ],
  },

  breakContact: { parent: 'tactic', rules: [{ when: ['lostMember'], go: 'breakContact', reenter: true }] },
  split: { parent: 'breakContact', enter: 'splitUp', rules: [{ when: ['timeUp'], go: 'withdrawByTurns' }] },
  withdrawByTurns: {
    parent: 'breakContact',
    enter: 'swapTurns',
    rules: [
      { unless: ['inContact'], go: 'regroup' },
      { when: ['timeUp'], do: 'swapTurns' },
    ],
  },
  regroup: { parent: 'breakContact', enter: 'callRegroup', rules: [{ when: ['timeUp'], go: 'formation' }] },

  pairSearch: {
    parent: 'tactic',
    enter: 'pairUp',
    rules: [CALL_OFF, { when: ['inContact'], go: 'firefight' }, { when: ['timeUp'], go: 'formation' }],
  },
};

/** The machine of a whole squad. It hands its members parts, which are states of their own machines. */
export const squadDefinition: MachineDefinition<World> = {
  conditions: Object.keys(SQUAD_CONDITIONS),
  events: ['timeUp'],
  initial: 'formation',
  states,
  actions,
  gatherConditions,
  onState(world: World, squad: number, from: readonly string[], to: readonly string[], cause: Cause): void {
    if (!world.listening) return;
    const team = world.scene.teams[world.squad.team[squad]].name;
    emit(world, { type: 'tactic', team, from, to, ...recordCause(cause, null) });
  },
};
