import {
  amount,
  announce,
  count,
  countEach,
  definePlugin,
  emit,
  entitiesWith,
  type Frame,
  idOf,
  isWithin,
  makeNoise,
  onNews,
  pointOf,
  Sound,
  signal,
  thingOf,
  toTicks,
  type Vault,
  type World,
} from '../../api/engine.ts';
import { isAtExit } from '../exit/index.ts';
import { BAG, putDownBag } from './bags.ts';
import { BagState, components, resources, tuning } from './declarations.ts';

export * from './declarations.ts';

export function nameVault(world: World, vault: number): string {
  return world.scene.vaults.length > 1 ? `the vault “${thingOf(world, vault).id}”` : 'the vault';
}

const crackTimeOf = (world: World, vault: number): number => thingOf<Vault>(world, vault).crackTime;

function drill(world: World, agent: number, vault: number): void {
  if (++world.components.vault.drilled[vault] % world.ticks.vault.drillEvery !== 0) return;
  makeNoise(world, agent, world.tuning.vault.drillNoise, Sound.ordinary);
}

function openVault(world: World, agent: number, vault: number): void {
  const { vault: vaults, bag: bags, senses } = world.components;
  vaults.open[vault] = 1;
  for (const bag of entitiesWith(bags)) if (bags.vault[bag] === vault) bags.state[bag] = BagState.loose;
  // With a vault open, there is no passing as a visitor.
  senses.evidence[agent] = 1;
  signal(world, agent, 'vaultOpened');
  announce(world, agent, 'Vault is open. Grab the bags');
  if (world.listening)
    emit(world, { type: 'vault', agent: idOf(world, agent), id: thingOf(world, vault).id, open: true });
}

function viewFrame(world: World, frame: Frame): void {
  const { vault: vaults, bag: bags, position } = world.components;
  const untouched = (bag: number): boolean =>
    bags.state[bag] <= BagState.loose && isWithin(position, bag, position, bags.vault[bag], 0);
  const inVaults = countEach(
    entitiesWith(bags)
      .filter(untouched)
      .map((bag) => bags.vault[bag]),
  );
  frame.vaults = entitiesWith(vaults).map((vault) => ({
    id: thingOf(world, vault).id,
    open: vaults.open[vault] === 1,
    progress: Math.min(1, vaults.drilled[vault] / Math.max(1, toTicks(crackTimeOf(world, vault)))),
    bags: inVaults.get(vault) ?? 0,
  }));
  frame.bags = entitiesWith(bags)
    .filter((bag) => bags.state[bag] === BagState.loose && !untouched(bag))
    .map((bag) => pointOf(position, bag));
  for (const [team, view] of frame.teams.entries()) view.secured = world.resources.loot.secured[team];
}

export default definePlugin({
  name: 'vault',
  components,
  resources,
  tuning,
  things: {
    vault: {
      about: 'Each `at` is where an agent stands to crack it.',
      fields: {
        crackTime: amount(15, 's', 0, 86_400, 'Time to open it.'),
        bags: { ...count(1, 'bags', 0, 100, 'How many it holds.'), fixed: true },
      },
      look: { shape: 'box', size: [1.2, 2, 0.4], colour: '#8a8f98' },
      marker: 'vault',
      guarded: true,
      use: {
        isUsable: (world, _agent, vault) => !world.components.vault.open[vault],
        time: (world, _agent, vault) => crackTimeOf(world, vault),
        progress: (world, vault) => world.components.vault.drilled[vault],
        during: drill,
        finish: openVault,
        escort: 'Shield on the drill until it is through',
        doing: (world, _agent, vault) => `Cracking ${nameVault(world, vault)}`,
      },
    },
    bag: BAG,
  },
  systems: {
    deliverBags: {
      phase: 'leave',
      before: 'escape',
      query: ['carrying'],
      each(world, agent) {
        if (isAtExit(world, agent)) putDownBag(world, agent, 'secured');
      },
    },
  },
  conditions: onNews({
    vaultOpened: { about: 'it has just opened a vault', not: 'it has not just opened a vault', event: true },
    carrying: { about: 'it carries a bag', not: 'it carries no bag', needs: 'carrying', test: () => true },
  }),
  triggers: {
    vaultOpened: {
      about: 'This vault is open.',
      takes: 'vault',
      hasFired: (world, vault) => world.components.vault.open[vault] === 1,
    },
  },
  hooks: {
    equip({ components: { carrying, body }, tuning: { bag } }, agent) {
      if (carrying.has[agent]) body.paceLeft[agent] = bag.pace;
    },
    standDown: (world, agent) => putDownBag(world, agent, 'dropped'),
    viewAgent(world, agent, view) {
      view.carrying = world.components.carrying.has[agent] === 1;
    },
    viewFrame,
  },
});
