import { addComponent } from 'bitecs';
import {
  agentOf,
  definePlugin,
  entitiesWith,
  idOf,
  NOBODY,
  Spot,
  siteOf,
  thingOf,
  type World,
} from '../../api/engine.ts';
import { check, itemsOf, prepare } from './check.ts';
import { components, type Item, tuning } from './declarations.ts';
import { canTake, carryItem, dropItems, lacksKey, takeItem } from './holding.ts';
import { assignStep, dropLostJobs, seeToPrerequisites } from './prerequisites.ts';
import { cellOf, lookForItems } from './whereabouts.ts';

export * from './declarations.ts';

/** Every team starts out knowing where the scene puts each item, as it knows where the vaults are. */
function setUp(world: World): void {
  const { item: items, keyed, thing, position } = world.components;
  for (const item of entitiesWith(items)) {
    const { heldBy } = thingOf<Item>(world, item);
    if (heldBy !== undefined) items.holder[item] = agentOf(world, heldBy);
    carryItem(world, item);
    const place = new Spot().read(position, item);
    for (const team of world.scene.teams.keys()) place.write(position, cellOf(world, item, team));
  }
  for (const entity of entitiesWith(thing)) {
    const { key } = thingOf(world, entity);
    if (!['door', 'vault'].includes(world.game.kinds[thing.kind[entity]].name) || key === undefined) continue;
    addComponent(world, entity, keyed);
    keyed.key[entity] = siteOf(world, key as string);
  }
}

export default definePlugin({
  name: 'item',
  components,
  tuning,
  things: {
    item: {
      about: 'Keys, cards and whatever else a door or vault can need.',
      fields: {
        heldBy: {
          type: 'text',
          optional: true,
          fixed: true,
          about: 'The id of the agent who carries it. Then `at` is not used.',
        },
      },
      placedBy: 'heldBy',
      look: { shape: 'box', size: [0.34, 0.04, 0.22], lift: 0.8, colour: '#f2c230' },
      use: {
        isUsable: canTake,
        time: (world) => world.tuning.item.takeTime,
        finish: takeItem,
        doing: (world, _agent, item) => `Taking the ${thingOf(world, item).id}`,
      },
    },
    whereabouts: {
      about: "Each team's belief about each item.",
      listFrom: (scene) => itemsOf(scene).flatMap(({ at }) => scene.teams.map(() => ({ id: '', at }))),
    },
  },
  prepare,
  check,
  systems: {
    carryItems: { phase: 'work', before: 'work', query: ['item'], each: carryItem },
    lookForItems: {
      phase: 'review',
      query: ['item'],
      run(world) {
        const squads = entitiesWith(world.components.active);
        for (let i = 0; i < squads.length; i++) {
          lookForItems(world, squads[i]);
          dropLostJobs(world, squads[i]);
        }
      },
    },
    assignSteps: { phase: 'assign', query: ['prerequisite', 'active'], each: assignStep },
  },
  events: { item: { about: 'An item was taken or dropped.', text: '{agent} {deed} the {id}' } },
  triggers: {
    itemTaken: {
      about: 'This item is held by someone other than who had it at the start.',
      takes: 'item',
      hasFired(world, item) {
        const holder = world.components.item.holder[item];
        return holder !== NOBODY && idOf(world, holder) !== thingOf<Item>(world, item).heldBy;
      },
    },
  },
  hooks: { setUp, standDown: dropItems, letGo: dropItems, isShutOut: lacksKey, divert: seeToPrerequisites },
});
