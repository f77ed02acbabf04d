import {
  bakeLevel,
  checkBehaviour,
  createWorld,
  kit,
  loadScene,
  onEvent,
  readAgent,
  runToEnd,
  shippedSceneText,
} from 'heistlab';
import { parse } from 'jsonc-parser';
import { describe, expect, it } from 'vitest';
import { vocabularyOf } from '../../src/plugins/read-extensions.ts';
import { RESERVED_NAMES } from '../../src/plugins/reserved-names.ts';
import { alone, play } from '../extensions/rig.ts';

const laterNames = (kind) =>
  [...vocabularyOf()[kind].keys()].filter(
    (name) => /^\w+$/.test(name) && !RESERVED_NAMES[kind].split(/\s+/).includes(name),
  );
const each = (kind, value) => Object.fromEntries(laterNames(kind).map((name) => [name, value]));

const DATA = {
  weapons: each('weapons', { extends: 'sniperRifle' }),
  roles: each('roles', { extends: 'sniper' }),
  schedules: each('schedules', { tasks: ['wait(60)'] }),
  states: each('states', { parent: 'GUARD', rules: [{ run: 'stand' }] }),
};
const CODE = {
  conditions: each('conditions', () => true),
  tasks: each('tasks', () => ({ run: () => 'running' })),
  actions: each('actions', () => {
    throw new Error('the game ran an action of the plugin');
  }),
};

describe.each([
  ['casino', {}],
  ['depot', {}],
  ['casino', { crew: 'rusher', security: 'flat' }],
])('%s, with the brains %o', async (name, brains) => {
  const source = parse(await shippedSceneText(name));
  for (const [team, brain] of Object.entries(brains)) source.teams[team].brain = brain;
  let level;

  /** What happened, with the names that the shipped definitions had before they made way. */
  async function story(scene, plugins = []) {
    const loaded = await loadScene({ ...scene, timeLimit: 90 }, { plugins });
    level ??= bakeLevel(loaded.level);
    const world = createWorld(loaded, level, { plugins, seed: 3 });
    const lines = [];
    onEvent(world, ({ tick, type, agent, to, at }) => lines.push(JSON.stringify([tick, type, agent, to, at])));
    runToEnd(world);
    return lines.join('\n').replace(/shipped([A-Z])/g, (_, letter) => letter.toLowerCase());
  }

  it('plays the same when a scene or a plugin has taken every name that it can', async () => {
    const usual = await story(source);
    // An agent's id holds its role's name, and its luck goes by its id.
    const { roles: _roles, ...data } = DATA;
    // A state that no role leads to would be every role's.
    const rules = Object.fromEntries(laterNames('states').map((state) => [state, []]));
    const claiming = { hermit: { extends: 'rifleman', rules } };
    expect(await story({ ...source, ...data, roles: { ...source.roles, ...claiming } })).toBe(usual);
    expect(await story(source, [{ name: 'grenade', ...data, ...CODE, roles: claiming }])).toBe(usual);
  });
});

it("gives a scene its own role, weapon, state and schedule, in the scene's spelling", async () => {
  const { world, said } = await play({
    ...alone('Civilian'),
    weapons: { Unarmed: { extends: 'pistol', magazine: 7 } },
    schedules: { Mingle: { tasks: ['say(Mine)', 'wait(9)'] } },
    states: { hiding: { parent: 'IDLE', rules: [{ run: 'mingle', urgent: true }] } },
    roles: { Civilian: { extends: 'scout', weapon: 'unarmed', rules: { IDLE: [{ run: 'mingle' }], hiding: [] } } },
  });
  expect(readAgent(world, 'ann')).toMatchObject({
    role: 'Civilian',
    ammo: 7,
    state: ['IDLE', 'hiding'],
    schedule: 'Mingle',
  });
  expect(said).toEqual(['Mine']);
});

it("gives a plugin its own condition, event, task and action, and a role that starts from the rifleman's", async () => {
  const plugin = {
    name: 'old',
    conditions: { stunned: () => true, sawMenace: { event: true } },
    tasks: {
      comb: () => ({
        start(world, agent) {
          kit.raise(world, agent, 'sawMenace');
          return 'running';
        },
        run: () => 'running',
      }),
    },
    actions: { slipAway: (world, agent) => kit.say(world, agent, 'Mine') },
    schedules: { stackUp: { tasks: ['comb'] } },
    roles: {
      civilian: {
        rules: {
          IDLE: [
            { when: ['sawMenace'], do: 'slipAway' },
            { when: ['stunned'], run: 'stackUp' },
          ],
        },
      },
    },
  };
  const { world, said } = await play(alone('civilian'), [plugin]);
  expect(readAgent(world, 'ann')).toMatchObject({
    ammo: vocabularyOf().weapons.get('rifle').magazine,
    schedule: 'stackUp',
    task: 'comb',
  });
  expect(said).toEqual(['Mine']);
  expect(checkBehaviour(world.scene, [plugin])).toEqual([]);
});

it('keeps the shipped role and its weapon under their other names', async () => {
  const { world } = await play({ ...alone('shippedCivilian'), weapons: DATA.weapons, roles: DATA.roles });
  expect(world.scene.agents[0]).toMatchObject({ civilian: 1, weapon: { name: 'shippedUnarmed' } });
});

it('takes an entry that defines nothing for a change to the shipped one', async () => {
  const plugin = { name: 'brisk', roles: { civilian: { extends: 'civilian', speed: 9 } } };
  const { world } = await play({ ...alone('civilian'), schedules: { mingle: { cooldown: 77 } } }, [plugin]);
  expect(world.scene.agents[0]).toMatchObject({ civilian: 1, speed: 9 });
  expect(world.catalogue.words.schedules.get('mingle').cooldown).toBe(77);
  expect(world.catalogue.words.aside.size).toBe(0);
});

it("refuses a plugin whose parameters would replace a shipped brain's", async () => {
  const plugin = { name: 'ball', params: { size: { default: 1, about: 'Its size.' } } };
  await expect(play({}, [plugin])).rejects.toThrow('plugin ball: name: "ball" exists already.');
});

it('leaves every plain name of a number or a note to plugins', async () => {
  const { numbers, blackboard } = vocabularyOf();
  expect([...numbers.keys(), ...blackboard.keys()].filter((name) => !name.startsWith('heistlab:'))).toEqual([]);
  const { world } = await play(alone('rifleman'), [{ name: 'old', numbers: ['ballHoldsUntil', 'ballWaitsUntil'] }]);
  expect(kit.getNumber(world, kit.entityOf(world, 'ann'), 'ballHoldsUntil')).toBe(0);
});
