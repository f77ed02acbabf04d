// All that the sparring brains use of the rest. Beside the functions that declare settings, it is what `heistlab` exports.
export type { Decision, Outlook } from '../api/brain.ts';
export type { Believed, Self } from '../api/kit/index.ts';
export * as kit from '../api/kit/index.ts';
export { definePlugin, type PluginWorld as World } from '../api/plugin.ts';
export { unknownName } from '../core/errors.ts';
export type { Room } from '../core/rooms.ts';
export { amount, count, type Settings, type ValuesOf } from '../core/settings.ts';
export { thingsIn } from '../core/things.ts';
export { CROUCHED_EYE_HEIGHT, EYE_HEIGHT } from '../core/units.ts';
export type { Heading, Point } from '../core/vec3.ts';
