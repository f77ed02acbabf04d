import { addComponent, removeComponent } from 'bitecs';
import { emit, idOf, NOBODY, Spot, siteOf, type ThingKind, type World } from '../../api/engine.ts';
import { BagState } from './declarations.ts';

const spot = new Spot();

/** Lets go of the agent's bag, if it has one: at an exit for good, anywhere else for the taking. */
export function putDownBag(world: World, agent: number, action: 'dropped' | 'secured'): void {
  const { carrying, bag: bags, position, role, body } = world.components;
  const bag = carrying.bag[agent];
  if (bag === NOBODY) return;
  removeComponent(world, agent, carrying);
  body.paceLeft[agent] = 1;
  bags.state[bag] = action === 'secured' ? BagState.secured : BagState.loose;
  spot.read(position, agent).write(position, bag);
  if (action === 'secured') world.resources.loot.secured[role.team[agent]]++;
  if (world.listening) emit(world, { type: 'bag', agent: idOf(world, agent), action });
}

function takeBag(world: World, agent: number, bag: number): void {
  const { carrying, bag: bags, body } = world.components;
  bags.state[bag] = BagState.carried;
  addComponent(world, agent, carrying);
  carrying.bag[agent] = bag;
  body.paceLeft[agent] = world.tuning.bag.pace;
  if (world.listening) emit(world, { type: 'bag', agent: idOf(world, agent), action: 'taken' });
}

export const BAG: ThingKind = {
  about: 'The loot of the vaults.',
  listFrom: (scene) =>
    scene.vaults.flatMap(({ id, at, bags }) => Array.from({ length: bags }, () => ({ id: '', at, vault: id }))),
  setUp(world, bag, { vault }) {
    world.components.bag.vault[bag] = siteOf(world, vault as string);
  },
  use: {
    isUsable: ({ components: { bag: bags, carrying } }, agent, bag) =>
      bags.state[bag] === BagState.loose && !carrying.has[agent],
    time: (world) => world.tuning.bag.takeTime,
    finish: takeBag,
    crouch: true,
    doing: () => 'Grabbing the loot',
  },
};
