import type { Settings } from './settings.ts';
import type { Point } from './vec3.ts';

/** Something placed in a scene, with the fields of its kind. */
export interface Thing {
  id: string;
  at: Point;
  [field: string]: unknown;
}

/** A plugin in TypeScript adds its lists of things to the type of scenes here, by declaration merging. */
export interface ThingLists extends Record<never, never> {}

export const THING_SHAPES = ['box', 'disc', 'ball'] as const;

/** A plain description, from which the sandbox draws a thing that it has no finer model of. */
export interface ThingLook {
  shape: (typeof THING_SHAPES)[number];
  /** Metres in x, y and z. */
  size: Point;
  /** `#rrggbb`. */
  colour: string;
  /** The colour while this field of its component is not 0. */
  lit?: { field: string; colour: string };
  /** Metres from its place up to its underside. */
  lift?: number;
}

/** A kind of thing that scenes list. It is plain data, so a trace can be drawn without the plugin that made it. */
export interface KindDescription {
  name: string;
  /** As people call one: `alarm panel`. */
  noun: string;
  about: string;
  /** The key of the scene under which they are listed. */
  list: string;
  /** Its things follow from the rest of the scene, which has no list of them: only frames do. */
  derived?: true;
  fields: Settings;
  look: ThingLook;
}

/** The things of one kind, or none if the scene has no such kind. */
export function thingsIn(scene: object, list: string): readonly Thing[] {
  return Object.hasOwn(scene, list) ? (scene as Record<string, Thing[]>)[list] : [];
}
