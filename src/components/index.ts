import { BODY_COMPONENTS } from './body.ts';
import type { ComponentTable } from './definition.ts';
import { MIND_COMPONENTS } from './mind.ts';
import { RECORD_COMPONENTS } from './record.ts';
import { SQUAD_COMPONENTS } from './squad.ts';

export const ENGINE_COMPONENTS = {
  ...BODY_COMPONENTS,
  ...MIND_COMPONENTS,
  ...RECORD_COMPONENTS,
  ...SQUAD_COMPONENTS,
  /** Its kind, from 1, and its place among those of that kind. */
  thing: { of: 'any', fields: { kind: 'int', index: 'int' } },
  /** A thing that defenders look in on. */
  guarded: { of: 'any' },
  /** One of the spare entities, between `kit.spawn` and `kit.despawn`. */
  spawned: { of: 'any' },
} as const satisfies ComponentTable;
