import { addComponents } from 'bitecs';
import { Spot } from '../components/spot.ts';
import type { ResolvedScene } from '../core/definitions.ts';
import { type Thing, thingsIn } from '../core/things.ts';
import { locate } from '../level/surface.ts';
import type { Declarations, KnownKind } from '../plugins/vocabulary.ts';
import type { World } from './world.ts';

/** Every thing of a scene, in the order of their entities. */
export function listThings(
  scene: ResolvedScene,
  { things }: Declarations,
): { kind: string; index: number; thing: Thing }[] {
  return [...things].flatMap(([kind, { list, listFrom }]) =>
    (listFrom?.(scene) ?? thingsIn(scene, list)).map((thing, index) => ({ kind, index, thing })),
  );
}

/** Points each thing's entity at what the scene now says of it. */
export function noteThings(world: World): void {
  for (const [at, { thing }] of listThings(world.scene, world.catalogue.words).entries())
    world.things[world.lastSquad + 1 + at] = thing;
}

export function furnish(world: World): void {
  const { things: kinds } = world.catalogue.words;
  const { position, thing: things, guarded } = world.components;
  const names = [...kinds.keys()];
  const spot = new Spot();
  const listed = listThings(world.scene, world.catalogue.words).map((each, at) => ({
    ...each,
    entity: world.lastSquad + 1 + at,
  }));
  noteThings(world);
  for (const { kind, index, thing, entity } of listed) {
    const { mounted, guarded: isGuarded } = kinds.get(kind) as KnownKind;
    addComponents(world, entity, [position, things, world.registry.stores[kind], ...(isGuarded ? [guarded] : [])]);
    things.kind[entity] = names.indexOf(kind) + 1;
    things.index[entity] = index;
    // One that starts under an obstacle stays there, to be reached when that goes.
    spot.polygon = locate(world.level, spot.load(thing.at), 2);
    if (mounted) spot.load(thing.at);
    spot.write(position, entity);
    if (thing.id) world.sites.set(thing.id, entity);
  }
  for (const { kind, thing, entity } of listed) kinds.get(kind)?.setUp?.(world, entity, thing);
}
