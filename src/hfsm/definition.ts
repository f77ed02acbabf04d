/** Any other string is the reason for a failure. */
export type TaskStatus = 'running' | 'done' | (string & {});

export interface Task<Context> {
  /** As shown to people: `walkTo(door)`. */
  name: string;
  /** Called once. Unless it ends the task, `run` follows in the same think. A task with no `run` is then done. */
  start?(context: Context, id: number): TaskStatus;
  run?(context: Context, id: number): TaskStatus;
  /** Called once after every start, however the task ended. */
  stop?(context: Context, id: number): void;
}

export interface Schedule<Context, Condition extends string = string, ScheduleName extends string = string> {
  tasks: readonly Task<Context>[];
  /** `name` interrupts when that condition becomes set (an event: whenever raised), `!name` when it becomes clear. */
  interrupts?: readonly (Condition | `!${Condition}`)[];
  /** The schedule to run for each reason of failure. */
  onFail?: Readonly<Record<string, ScheduleName>>;
  /** Thinks for which rules pass over it after a failure that no `onFail` covers. 20 unless given; 5 at least if it failed at once. */
  retryAfter?: number;
  /** Thinks for which rules pass over it after it is done. */
  cooldown?: number;
}

export interface Rule<
  Condition extends string = string,
  StateName extends string = string,
  ScheduleName extends string = string,
  ActionName extends string = string,
> {
  when?: readonly Condition[];
  unless?: readonly Condition[];
  /** It matches only once its state has been active this long. A name is looked up with the machine's `durationOf`. */
  after?: number | string;
  /** Changes state, consuming the events in `when`. */
  go?: StateName | 'previous';
  run?: ScheduleName;
  /** With `go` or `run`, happens first. Alone, happens when the rule starts to match or its state is entered matching. */
  do?: ActionName;
  /** Replaces, at any time, a schedule that a later rule chose. */
  urgent?: boolean;
  /** Leaves and enters `go` again if it is active when the rule starts to match. */
  reenter?: boolean;
}

/** An enter action may return the name of a state, to pass control on. */
// biome-ignore lint/suspicious/noConfusingVoidType: most actions return nothing
export type Action<Context> = (context: Context, id: number) => string | void;

export interface State<
  Condition extends string = string,
  StateName extends string = string,
  ScheduleName extends string = string,
  ActionName extends string = string,
> {
  parent?: StateName;
  /** The child to enter; the first one defined unless given. */
  initial?: StateName;
  /** Where `previous` leads instead of back here, for a leaf that only its own cause may enter. */
  resumeIn?: StateName;
  /** Left out of reported paths. */
  hidden?: boolean;
  enter?: ActionName;
  /** The states to which `enter` may pass control, which the checker and the diagram cannot read from code. */
  redirects?: readonly (StateName | 'previous')[];
  run?: ActionName;
  exit?: ActionName;
  rules?: readonly Rule<Condition, StateName, ScheduleName, ActionName>[];
}

/** Why a state or schedule changed. The kernel reuses one of these: read it during the hook, and do not keep it. */
export interface Cause {
  /** What chose the new state or schedule; `none` when no rule offers a schedule. */
  kind: 'start' | 'rule' | 'redirect' | 'onFail' | 'none';
  /** The rule that chose, with its id `STATE.n` (from 1; `global.n` for the machine's own rules). */
  rule: (Rule & { id: string }) | null;
  /** How the old schedule ended; null for a change of state, or when there was none. */
  ended: 'done' | 'failed' | 'interrupted' | 'outranked' | 'stateChanged' | null;
  /** The reason for the failure, the interrupt as written, or the action that redirected. */
  detail: string | null;
}

export interface MachineDefinition<Context> {
  /** Given as several lists of up to 32, each list fills one word, which `setConditionWord` writes at once. */
  conditions: readonly string[] | readonly (readonly string[])[];
  /** The conditions that stay set until a think consumes them. */
  events?: readonly string[];
  initial: string;
  states: Readonly<Record<string, State>>;
  /** Global triggers, checked before any state's rules. */
  rules?: readonly Rule[];
  schedules?: Readonly<Record<string, Schedule<Context>>>;
  /** Fail schedules for every schedule that names none for that reason. */
  onFail?: Readonly<Record<string, string>>;
  actions?: Readonly<Record<string, Action<Context>>>;
  /** The time that one think stands for, in the unit of `after`. 1 unless given. */
  thinkTime?: number;
  durationOf?(context: Context, name: string): number;
  gatherConditions?(context: Context, id: number): void;
  /** The activity, as an index, that the body should show when no one-shot is playing. */
  idealActivity?(context: Context, id: number): number;
  onState?(context: Context, id: number, from: readonly string[], to: readonly string[], cause: Cause): void;
  onSchedule?(context: Context, id: number, from: string | null, to: string | null, cause: Cause): void;
  /** Redirects or rules passed control round without settling; `states` names the loop. */
  onCycle?(context: Context, id: number, states: readonly string[]): void;
}
