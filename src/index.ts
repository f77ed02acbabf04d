export type { Brain, Decision, Outlook } from './api/brain.ts';
export * as kit from './api/kit/index.ts';
export {
  type CommandKind,
  definePlugin,
  type EventKind,
  type Extensions,
  type Plugin,
  type PluginTask,
  type PluginWorld,
  type RoleData,
  type ThingKind,
} from './api/plugin.ts';
export type {
  Condition,
  Goal,
  Hooks,
  Place,
  SquadCondition,
  System,
  TriggerKind,
  Use,
} from './components/contracts.ts';
export type { Component, ComponentTable, ResourcesOf, StoresOf } from './components/definition.ts';
export type { Components, Params, Resources, Ticks, Tuning } from './components/world.ts';
export type {
  AddedCommands,
  Command,
  Order,
  Overrides,
  ParameterValue,
  TimedCommand,
  Vitals,
} from './core/commands.ts';
export type {
  Activity,
  AgentSpec,
  HighState,
  Kit,
  Station,
  Team,
  Traits,
  Weapon,
} from './core/definitions.ts';
export { InputError } from './core/errors.ts';
export type { AddedEvents, Casualty, EndReason, EventCause, HitKind, SimEvent } from './core/events.ts';
export type { Box, Door, LevelGeometry, TriangleMesh } from './core/geometry.ts';
export type { Room } from './core/rooms.ts';
export type { Setting, Settings, TicksOf, TuningOf, ValuesOf } from './core/settings.ts';
export { type KindDescription, type Thing, type ThingLists, thingsIn } from './core/things.ts';
export { TICK_SECONDS, TICKS_PER_SECOND } from './core/units.ts';
export type { Heading, Point } from './core/vec3.ts';
export { VERSION } from './core/version.ts';
export * as grenades from './features/grenade/kit.ts';
export type * as features from './features/index.ts';
export type { WhyNot } from './hfsm/explain.ts';
export type { Rule, TaskStatus } from './hfsm/index.ts';
export * from './lab/index.ts';
export { bakeLevel } from './level/bake.ts';
export type { Level } from './level/level.ts';
export { levelKey, loadLevel, saveLevel } from './level/store.ts';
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
export type { PartData, PhaseData, Tactic, TacticData } from './squad/tactic.ts';
