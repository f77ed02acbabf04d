import type { Machine } from '../hfsm/index.ts';
import type { Goal, Hooks, PlanState, TriggerKind, Use } from './contracts.ts';
import type { World } from './world.ts';

/** One test in the order of refreshing. All have one shape, which keeps the loop over them cheap. */
export interface ConditionStep {
  /** The test, if that is all there is to the step. */
  plain: ConditionStep['test'];
  test: ((world: World, agent: number) => boolean) | null;
  staysWhile: ((world: World, agent: number) => boolean) | null;
  of: ((world: World, agent: number) => number) | null;
  /** The condition's index among an agent's bits; with `of`, one for each answer, or -1. */
  index: number;
  indices: Int32Array;
  /** The row in the membership table of the component that it needs, or -1. */
  needs: number;
  /** Where to go on when it holds, and when it does not: past the steps that are given it. */
  next: ConditionStep | null;
  otherwise: ConditionStep | null;
}

/** The tests that fill some words of an agent's conditions. */
export interface ConditionPlan {
  standing: ConditionStep | null;
  fallen: ConditionStep | null;
  firstWord: number;
  words: number;
}

/** A use with everything that it left out filled in. */
export type FullUse = Required<Omit<Use, 'standAt' | 'isNear' | 'escort' | 'activity'>> & {
  standAt: NonNullable<Use['standAt']> | null;
  isNear: NonNullable<Use['isNear']> | null;
  escort: string | null;
  /** An index into the activities. */
  activity: number;
};

export interface GameGoal extends Required<Omit<Goal, 'plan'>> {
  name: string;
  plan: Machine<World>;
  states: Readonly<Record<string, PlanState>>;
}

/** What the engine consults in a tick, put together from the plugins. It is shared between worlds, and never changes. */
export interface Game {
  hooks: { readonly [Name in keyof Hooks]: readonly Hooks[Name][] };
  /** By `thing.kind`, from 1. */
  kinds: readonly { name: string; noun: string; use: FullUse | null }[];
  /** What one agent can do to another. The first that is usable counts. */
  agentUses: readonly FullUse[];
  goals: readonly GameGoal[];
  endings: readonly (string | null)[];
  triggers: ReadonlyMap<string, TriggerKind>;
  /** The index among an agent's bits of each event. Where a plugin's has a shipped name, only `raisable` has the plugin's. */
  signals: ReadonlyMap<string, number>;
  raisable: ReadonlyMap<string, number>;
  onNews: ConditionPlan;
  /** By `part.code`. */
  parts: readonly { name: string; takesNoJobs: boolean }[];
  partCodes: ReadonlyMap<string, number>;
  /** By `tactical.tactic` less 1. */
  tactics: readonly { name: string; doing: string }[];
  squadMachine: Machine<World>;
  /** The names of the components that wear off. */
  timed: readonly string[];
  /** The place of each plugin's number among those of an agent, and of each note among those of a squad. */
  numbers: ReadonlyMap<string, number>;
  notes: ReadonlyMap<string, number>;
  /** For each event that a plugin adds, its line in a log. */
  eventTexts: ReadonlyMap<string, string>;
}
