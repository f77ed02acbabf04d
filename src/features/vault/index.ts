import {
  amount,
  count,
  countEach,
  definePlugin,
  entitiesWith,
  type Frame,
  isWithin,
  onNews,
  pointOf,
  thingOf,
  toTicks,
  type World,
} from '../../api/engine.ts';
import { isAtExit } from '../exit/index.ts';
import { BAG, putDownBag } from './bags.ts';
import { BagState, components, resources, tuning } from './declarations.ts';
import { CRACK, crackTimeOf, runDrill } from './drill.ts';

export * from './declarations.ts';
export { nameVault } from './drill.ts';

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
        key: {
          type: 'text',
          optional: true,
          fixed: true,
          about: 'The id of an item without which nobody can start on it.',
        },
        unattended: { default: false, about: 'Its drill is set up and left to run. One that can jam always is.' },
        jams: amount(0, 'jams', 0, 100, 'How many times its drill jams, on average.'),
        setUpTime: amount(3, 's', 0, 86_400, 'Time to set up a drill that is left to run.'),
        fixTime: amount(3, 's', 0, 86_400, 'Time to clear a jam.'),
      },
      look: { shape: 'box', size: [1.2, 2, 0.4], colour: '#8a8f98' },
      marker: 'vault',
      guarded: true,
      use: CRACK,
    },
    bag: BAG,
  },
  events: {
    drill: {
      about: 'A drill that runs by itself was started or restarted, or jammed.',
      text: '{news}',
    },
  },
  systems: {
    runDrills: { phase: 'work', query: ['drill'], each: runDrill },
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
    linkPace: (world, agent, kind) =>
      kind !== 'drop' && world.components.carrying.has[agent]
        ? world.tuning.bag[kind === 'ladder' ? 'ladderPace' : 'mantlePace']
        : 1,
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
