export { command } from './commands.ts';
export { createWorld, resetWorld, type WorldOptions } from './create.ts';
export { areSquadmates, explainWhyNot, inspectAgent, machineOf, readCare } from './inspect.ts';
export { readAgent, readFrame } from './read.ts';
export { readResult, runToEnd } from './result.ts';
export { hashWorld, restore, type Snapshot, snapshot } from './snapshot.ts';
export { isOver, onEvent, step, tickOf } from './step.ts';
export type * from './view-types.ts';
export type { World } from './world.ts';
