export { describeCause } from './cause.ts';
export { compile } from './compile.ts';
export { conditionIndex, hasCondition, raise, setCondition, setConditionWord } from './conditions.ts';
export { defineMachine, type TypedDefinition } from './define.ts';
export type { Action, Cause, MachineDefinition, Rule, Schedule, State, Task, TaskStatus } from './definition.ts';
export { activeConditions, scheduleName, statePath, taskName } from './inspect.ts';
export type { Machine } from './machine.ts';
export { activityOf, createMinds, type Minds, type MindsSize, playActivity, resetMind, setActivity } from './minds.ts';
export { haltMind, think } from './think.ts';
