export type { Command, Order, Overrides, ParameterValue, TimedCommand } from './core/commands.ts';
export type {
  Activity,
  AgentSpec,
  Brain,
  Goal,
  HighState,
  Kit,
  Station,
  Team,
  Traits,
  Weapon,
} from './core/definitions.ts';
export { InputError } from './core/errors.ts';
export type { Casualty, EndReason, EventCause, SimEvent } from './core/events.ts';
export type { Box, Door, LevelGeometry, TriangleMesh } from './core/geometry.ts';
export { TICK_SECONDS, TICKS_PER_SECOND } from './core/units.ts';
export type { Heading, Point } from './core/vec3.ts';
export { VERSION } from './core/version.ts';
export type { WhyNot } from './hfsm/explain.ts';
export type { Rule, TaskStatus } from './hfsm/index.ts';
export * from './lab/index.ts';
export { bakeLevel } from './level/bake.ts';
export type { Level } from './level/level.ts';
export { levelKey, loadLevel, saveLevel } from './level/store.ts';
export type { Extensions, Plugin, PluginTask, PluginWorld } from './roles/extensions.ts';
export * as kit from './roles/toolkit.ts';
export { type GenerateOptions, generateScene } from './scene/generate/index.ts';
export {
  checkBehaviour,
  checkPlacement,
  exportScene,
  type LoadOptions,
  listParams,
  loadScene,
  type Parameter,
  type Problem,
  type Scene,
  type SceneSource,
  withOverrides,
} from './scene/index.ts';
export { SHIPPED_NAMES, shippedSceneText } from './scene/shipped.ts';
export * from './sim/index.ts';
export { readTrace, recordTrace, replayScene, streamTrace, type Trace, type TraceRecorder } from './sim/trace.ts';
export type { TraceEntry } from './sim/trace-parser.ts';
