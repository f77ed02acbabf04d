export { exportScene, formatScene } from './export.ts';
export { LIMITS } from './limits.ts';
export { type LoadOptions, loadScene } from './load.ts';
export { effectiveSource, resolveAgent, withOverrides } from './overrides.ts';
export { type PackedScene, packScene, unpackScene } from './pack.ts';
export { listParams, type Parameter } from './params.ts';
export { assertPlacement, checkPlacement, type Problem } from './placement.ts';
export type { Scene } from './scene.ts';
export type { SceneSource } from './schema/scene.ts';
