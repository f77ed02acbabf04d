import { addComponent, removeComponent } from 'bitecs';
import { unknownName } from '../core/errors.ts';
import type { Column, Membership } from '../ecs/component.ts';
import { Life } from './codes.ts';
import type { World } from './world.ts';

/** The entities that have a component, in id order. The list is shared: do not change it. */
export function entitiesWith(component: Membership): readonly number[] {
  return component.query.ids;
}

/** Adds or removes a component, at next to no cost if the entity is already as asked. */
export function setMembership(world: World, entity: number, component: Membership, has: boolean): void {
  if (component.has[entity] === (has ? 1 : 0)) return;
  if (has) addComponent(world, entity, component);
  else removeComponent(world, entity, component);
}

export function setLife(world: World, agent: number, life: number): void {
  const { health, present, standing } = world.components;
  health.life[agent] = life;
  setMembership(world, agent, present, life !== Life.absent && life !== Life.escaped);
  setMembership(world, agent, standing, life === Life.standing);
}

/** A component by a name that is only known in a run. */
export function componentNamed(world: World, name: string): Membership & Record<string, Column> {
  const { stores } = world.registry;
  if (Object.hasOwn(stores, name)) return stores[name] as Membership & Record<string, Column>;
  throw new Error(unknownName('component', name, Object.keys(stores)));
}
