import { compile } from './compile.ts';
import type { Action, MachineDefinition, Rule, Schedule, State } from './definition.ts';
import type { Machine } from './machine.ts';

/** Names are declared in `conditions` and as keys; every other mention must be one of those. */
export interface TypedDefinition<
  Context,
  Condition extends string,
  StateName extends string,
  ScheduleName extends string,
  ActionName extends string,
> extends MachineDefinition<Context> {
  conditions: readonly (Condition | readonly Condition[])[] & MachineDefinition<Context>['conditions'];
  events?: readonly NoInfer<Condition>[];
  initial: NoInfer<StateName>;
  states: Record<StateName, NoInfer<State<Condition, StateName, ScheduleName, ActionName>>>;
  rules?: readonly NoInfer<Rule<Condition, StateName, ScheduleName, ActionName>>[];
  schedules?: Record<ScheduleName, Schedule<Context, NoInfer<Condition>, NoInfer<ScheduleName>>>;
  onFail?: Record<string, NoInfer<ScheduleName>>;
  actions?: Record<ActionName, Action<Context>>;
}

/**
 * `compile` with every name checked by the type checker: `defineMachine<Game>()({ ... })`.
 * It takes two calls because TypeScript cannot be told one type argument and infer the rest.
 */
export function defineMachine<Context>(): <
  Condition extends string,
  StateName extends string,
  ScheduleName extends string = never,
  ActionName extends string = never,
>(
  definition: TypedDefinition<Context, Condition, StateName, ScheduleName, ActionName>,
) => Machine<Context, Condition> {
  return compile as never;
}
