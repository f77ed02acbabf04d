import type { Component } from '../components/definition.ts';
import { ENGINE_COMPONENTS } from '../components/index.ts';
import { componentNamed, entitiesWith } from '../components/membership.ts';
import { mapValues } from '../core/records.ts';
import type { ComponentValues, FieldValue, ThingView } from '../core/views.ts';
import { type Column, type Field, typeOf } from '../ecs/component.ts';
import { pointOf } from '../mechanics/places.ts';
import type { World } from './world.ts';

function readField(world: World, column: Column, field: Field, entity: number): FieldValue {
  const one = (at: number): FieldValue => {
    if ('polygon' in column) return pointOf(column, at);
    return typeOf(field) === 'entity'
      ? (world.roster[column[at]]?.id ?? world.things[column[at]]?.id ?? null)
      : column[at];
  };
  return typeof field === 'string'
    ? one(entity)
    : Array.from({ length: field[1] }, (_, i) => one(entity * field[1] + i));
}

type Components = readonly (readonly [name: string, component: Component])[];

/** The values of those of these components that an entity has; null if it has none. */
function readComponents(world: World, entity: number, wanted: Components): ComponentValues | null {
  let values: ComponentValues | null = null;
  for (const [name, component] of wanted) {
    if (!world.registry.stores[name].has[entity]) continue;
    const store = componentNamed(world, name);
    values ??= {};
    values[name] = mapValues(component.fields ?? {}, (field, key) => readField(world, store[key], field, entity));
  }
  return values;
}

/** All but the engine's own. */
export function readOwnComponents(world: World, entity: number): ComponentValues {
  const all = [...world.catalogue.words.components];
  return (
    readComponents(
      world,
      entity,
      all.filter(([name, { shown }]) => shown || !Object.hasOwn(ENGINE_COMPONENTS, name)),
    ) ?? {}
  );
}

/** Few of the many components are shown, and every frame asks for them of every entity. */
const shownAmong = new WeakMap<object, Components>();

export function readShownComponents(world: World, entity: number): ComponentValues | null {
  const { components } = world.catalogue.words;
  if (!shownAmong.has(components))
    shownAmong.set(
      components,
      [...components].filter(([, { shown }]) => shown),
    );
  return readComponents(world, entity, shownAmong.get(components) as Components);
}

/** Every thing and spawned entity that has a component to show. */
export function viewThings(world: World): ThingView[] {
  const { thing, spawned, position } = world.components;
  return [...entitiesWith(thing), ...entitiesWith(spawned)].flatMap((entity) => {
    const components = readShownComponents(world, entity);
    if (!components) return [];
    const kind = world.game.kinds[thing.kind[entity]].name || null;
    return { entity, id: world.things[entity]?.id || null, kind, pos: pointOf(position, entity), components };
  });
}
