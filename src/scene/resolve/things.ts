import * as z from 'zod/mini';
import { type KindDescription, type Thing, type ThingLook, thingsIn } from '../../core/things.ts';
import type { Declarations } from '../../plugins/vocabulary.ts';
import { requireUnique } from '../names.ts';
import { thingSchema } from '../schema/scene.ts';
import type { Ground } from './ground.ts';
import type { Definitions } from './layers.ts';
import { placeEntries } from './markers.ts';

const PLAIN_LOOK: ThingLook = { shape: 'box', size: [0.5, 0.5, 0.5], colour: '#b08d57' };

/** The kinds that scenes list, and the others that have a look. */
export function describeKinds({ things }: Declarations): KindDescription[] {
  return [...things].flatMap(([name, { noun, about, list, listFrom, fields = {}, look }]) => {
    const kind = { name, noun, about, list, fields, look: look ?? PLAIN_LOOK };
    return !listFrom ? kind : look ? { ...kind, derived: true } : [];
  });
}

/** Each list of things, with those that only the mesh marks added. */
export function resolveThings({ setup, catalogue }: Definitions, { level, markers }: Ground): Record<string, Thing[]> {
  const kinds = [...catalogue.words.things.values()].filter(({ listFrom }) => !listFrom);
  const placed = kinds.map((kind) => {
    const entries = thingsIn(setup, kind.list);
    if (!kind.marker) return entries.map((entry, i) => ({ entry, at: entry.at, path: [kind.list, i] }));
    const create = (id: string): Thing => z.parse(thingSchema(kind), { id }) as Thing;
    return placeEntries({ entries, path: [kind.list], kind: kind.marker }, markers, create);
  });
  // Orders and scripts name any of these by id alone.
  requireUnique([
    ...level.doors.map(({ id }, i) => ({ id, path: ['level', 'doors', i] })),
    ...placed.flat().map(({ entry, path }) => ({ id: entry.id, path })),
  ]);
  return Object.fromEntries(kinds.map(({ list }, i) => [list, placed[i].map(({ entry, at }) => ({ ...entry, at }))]));
}
