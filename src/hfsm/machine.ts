import type { Action, MachineDefinition, Rule, Task } from './definition.ts';

export interface CompiledRule<Context> {
  source: Rule & { id: string };
  /** Of the state that owns it; 0 for a global rule. */
  depth: number;
  /** For each word that it tests: the word, the bits required, the bits forbidden. */
  masks: number[];
  action: Action<Context> | undefined;
  /** Null for `previous`, and for a rule with no `go`. */
  target: CompiledState<Context> | null;
  schedule: CompiledSchedule | null;
  urgent: boolean;
}

export interface CompiledState<Context> {
  index: number;
  name: string;
  /** From the root, at depth 0, to this state. */
  lineage: CompiledState<Context>[];
  depth: number;
  path: readonly string[];
  initial: CompiledState<Context> | null;
  resumeIn: CompiledState<Context> | null;
  enter: Action<Context> | undefined;
  exit: Action<Context> | undefined;
  /** These four include what the state inherits, in the order of checking. */
  runActions: Action<Context>[];
  goRules: CompiledRule<Context>[];
  runRules: CompiledRule<Context>[];
  doRules: CompiledRule<Context>[];
  /** For each word, the bits that those go and do rules test. */
  watched: number[];
  /** Each `after` that applies, inherited ones first. The kernel sets a condition for each, in the machine's last word. */
  timers: (number | string)[];
}

export interface CompiledSchedule {
  index: number;
  name: string;
  firstStep: number;
  lastStep: number;
  interrupts: { text: string; condition: number; whenSet: boolean }[];
  onFail: Map<string, CompiledSchedule>;
  retryAfter: number;
  cooldown: number;
}

/** A task at its place in a schedule. Every step has one shape, which keeps the calls in a think cheap. */
export interface Step<Context> extends Omit<Task<Context>, 'name'> {
  task: Task<Context>;
  schedule: CompiledSchedule;
}

export interface Machine<Context, Condition extends string = string> {
  readonly definition: MachineDefinition<Context>;
  /** The 32-bit words that its conditions fill. */
  readonly words: number;
  readonly conditions: ReadonlyMap<Condition, number>;
  readonly eventMasks: readonly number[];
  /** The first is the nameless root, where a mind that has not started rests. */
  readonly states: readonly CompiledState<Context>[];
  readonly statesByName: ReadonlyMap<string, CompiledState<Context>>;
  readonly initial: CompiledState<Context>;
  readonly schedules: ReadonlyMap<string, CompiledSchedule>;
  /** The first is null: no schedule. */
  readonly steps: readonly (Step<Context> | null)[];
  readonly gatherConditions: MachineDefinition<Context>['gatherConditions'];
  readonly idealActivity: MachineDefinition<Context>['idealActivity'];
}
