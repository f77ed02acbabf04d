import { BagState, NOBODY } from '../components/codes.ts';
import { signal } from '../components/signals.ts';
import type { World } from '../components/world.ts';
import { toTicks } from '../core/units.ts';
import { makeNoise, Sound } from '../mechanics/noise.ts';
import { Spot } from '../mechanics/places.ts';
import { announce, emit, idOf } from '../mechanics/report.ts';

const DRILL_CARRIES = 22;
const DRILL_HEARD_EVERY = toTicks(2);

const spot = new Spot();

export function drill(world: World, agent: number, vault: number): void {
  if (++world.vault.drilled[vault] % DRILL_HEARD_EVERY === 0) makeNoise(world, agent, DRILL_CARRIES, Sound.ordinary);
}

export function openVault(world: World, agent: number, vault: number): void {
  world.vault.open[vault] = 1;
  for (const bag of world.bags) if (world.bag.vault[bag] === vault) world.bag.state[bag] = BagState.loose;
  // With a vault open, there is no passing as a visitor.
  world.senses.evidence[agent] = 1;
  signal(world, agent, 'vaultOpened');
  announce(world, agent, 'Vault is open. Grab the bags');
  if (world.listening)
    emit(world, {
      type: 'vault',
      agent: idOf(world, agent),
      id: world.scene.vaults[world.entity.index[vault]].id,
      open: true,
    });
}

export function takeBag(world: World, agent: number, bag: number): void {
  world.bag.state[bag] = BagState.carried;
  world.body.bag[agent] = bag;
  if (world.listening) emit(world, { type: 'bag', agent: idOf(world, agent), action: 'taken' });
}

/** Lets go of the agent's bag, if it has one: at an exit for good, anywhere else for the taking. */
export function putDownBag(world: World, agent: number, action: 'dropped' | 'secured'): void {
  const bag = world.body.bag[agent];
  if (bag === NOBODY) return;
  world.body.bag[agent] = NOBODY;
  world.bag.state[bag] = action === 'secured' ? BagState.secured : BagState.loose;
  spot.read(world.position, agent).write(world.position, bag);
  if (action === 'secured') world.team.secured[world.role.team[agent]]++;
  if (world.listening) emit(world, { type: 'bag', agent: idOf(world, agent), action });
}
