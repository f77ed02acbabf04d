import { addComponent, hasComponent, query, removeComponent } from 'bitecs';
import {
  command,
  createWorld,
  hashWorld,
  kit,
  listParams,
  readFrame,
  readResult,
  resetWorld,
  restore,
  snapshot,
  step,
  withOverrides,
} from 'heistlab';
import { describe, expect, it } from 'vitest';
import { alone, load, play } from './rig.ts';

const marks = { name: 'marks', components: { marked: { of: 'agent', fields: { times: 'int' } } } };
const pair = {
  endless: true,
  teams: {
    red: {
      goal: 'defend',
      agents: [
        { id: 'ann', role: 'guardian', at: [2, 0, 2] },
        { id: 'bob', role: 'medic', at: [2, 0, 4] },
        { id: 'cat', role: 'scout', at: [2, 0, 6] },
      ],
    },
  },
};
const ids = (world, entities) => [...entities].map((entity) => kit.idOf(world, entity));

describe('membership', () => {
  it("answers bitECS's own queries, and gives kit only to those who have it", async () => {
    const { world } = await play(pair, [], 0);
    const { shield, medkits, health, standing } = world.components;
    expect(ids(world, query(world, [shield]))).toEqual(['ann']);
    expect(ids(world, query(world, [medkits]))).toEqual(['bob']);
    expect(ids(world, query(world, [health, standing])).sort()).toEqual(['ann', 'bob', 'cat']);
  });

  it('is in the hash, in a snapshot and undone by a reset', async () => {
    const { world } = await play(pair, [marks], 0);
    const { marked } = world.components;
    const [clean, before] = [hashWorld(world), snapshot(world)];
    addComponent(world, 2, marked);
    expect(hashWorld(world)).not.toBe(clean);
    const after = snapshot(world);
    restore(world, before);
    expect([hasComponent(world, 2, marked), [...query(world, [marked])], hashWorld(world)]).toEqual([false, [], clean]);
    restore(world, after);
    expect([...query(world, [marked])]).toEqual([2]);
    resetWorld(world, 1);
    expect([[...query(world, [marked])], hashWorld(world)]).toEqual([[], clean]);
  });

  it('reaches a system in id order, whatever order it was given in', async () => {
    const seen = [];
    const systems = { note: { phase: 'work', query: ['marked'], each: (_, entity) => seen.push(entity) } };
    const { world } = await play(pair, [{ ...marks, systems }], 1);
    for (const entity of [3, 1, 2]) addComponent(world, entity, world.components.marked);
    removeComponent(world, 1, world.components.marked);
    addComponent(world, 1, world.components.marked);
    step(world);
    expect(seen).toEqual([1, 2, 3]);
  });
});

it('runs systems by phase, then as `before` asks, and those of squads in one tick of four', async () => {
  const log = [];
  const system = (name, phase, before) => [name, { phase, before, run: () => log.push(name) }];
  const systems = Object.fromEntries([
    system('last', 'judge'),
    system('second', 'work'),
    system('first', 'work', 'second'),
    system('squads', 'review'),
  ]);
  await play(alone(), [{ name: 'order', systems }], 2);
  expect(log).toEqual(['squads', 'first', 'second', 'last', 'first', 'second', 'last']);
});

it('lists a parameter with its unit and range, and follows a change in mid-run', async () => {
  const read = [];
  const plugin = {
    name: 'hum',
    params: { pitch: { default: 50, unit: 'Hz', range: [20, 200], about: 'How high it hums.' } },
    systems: { listen: { phase: 'work', run: (world) => read.push(world.params.hum.pitch) } },
  };
  const { world } = await play(alone(), [plugin], 1);
  const listed = listParams(world.scene, [plugin]).find(({ path }) => path === 'plugins.hum.pitch');
  expect(listed).toMatchObject({ value: 50, unit: 'Hz', range: [20, 200], about: 'How high it hums.' });
  command(world, { type: 'set', path: 'plugins.hum.pitch', value: 60 });
  step(world);
  resetWorld(world, 1);
  step(world);
  expect(read).toEqual([50, 60, 50]);
  expect(() => withOverrides(world.scene, { 'plugins.hum.pitch': 500 }, [plugin])).toThrow(/plugins\.hum\.pitch.*200/);
  expect(() => listParams(world.scene)).toThrow('was loaded with the plugin hum');
  expect(() => createWorld(world.scene, world.level)).toThrow('was loaded with the plugin hum');
});

it('hands out spare entities until there are none, and takes them back clean', async () => {
  const plugin = { name: 'sparks', components: { spark: { fields: { heat: 'float' } } }, spares: () => 2 };
  const { world } = await play(alone(), [plugin], 0);
  const { spark } = world.components;
  const made = [];
  for (let entity = kit.spawn(world, [1, 0, 1]); entity; entity = kit.spawn(world, [1, 0, 1])) made.push(entity);
  expect(made.length).toBeGreaterThanOrEqual(2);
  addComponent(world, made[0], spark);
  spark.heat[made[0]] = 9;
  kit.despawn(world, made[0]);
  expect([kit.spawn(world, [3, 0, 1]), spark.heat[made[0]], [...query(world, [spark])]]).toEqual([made[0], 0, []]);
  expect(kit.positionOf(world, made[0])).toEqual([3, 0, 1]);
});

it('shares a blackboard within a squad, and keeps it in snapshots', async () => {
  const { world } = await play(pair, [{ name: 'notes', blackboard: ['rally'] }], 0);
  const saved = snapshot(world);
  kit.setNote(world, 1, 'rally', [4, 0, 5]);
  expect(kit.getNote(world, 3, 'rally')).toEqual([4, 0, 5]);
  restore(world, saved);
  expect(kit.getNote(world, 3, 'rally')).toBeNull();
});

it('lets a goal send a squad to work a thing, and win by it', async () => {
  const isPulled = (world) => world.components.lever.pulled.includes(1);
  const plugin = {
    name: 'levers',
    components: { lever: { fields: { pulled: 'byte' } } },
    things: {
      lever: {
        about: 'Levers to pull.',
        use: {
          isUsable: (world, _agent, entity) => !world.components.lever.pulled[entity],
          time: () => 1,
          finish(world, _agent, entity) {
            world.components.lever.pulled[entity] = 1;
          },
        },
      },
    },
    goals: {
      sabotage: {
        about: 'to pull a lever',
        reaches: ['levers'],
        endings: ['sabotaged'],
        hasWon: (world) => (isPulled(world) ? 'sabotaged' : null),
        plan: {
          actions: {
            send(world, squad) {
              const lever = kit.entityOf(world, 'main');
              kit.sendSquad(world, squad, lever);
              kit.giveJob(world, kit.readSquad(world, squad).leader, lever);
            },
          },
          states: { goToLever: { run: 'send' } },
        },
      },
    },
  };
  const teams = { red: { goal: 'sabotage', agents: [{ role: 'scout', at: [2, 0, 4] }] } };
  const { world, of } = await play({ teams, levers: [{ id: 'main', at: [8, 0, 2] }] }, [plugin], 200);
  expect(readResult(world)).toMatchObject({ winner: 'red', reason: 'sabotaged' });
  expect(of('plan').at(-1).to).toEqual(['goToLever']);
  expect(readFrame(world).things).toContainEqual(expect.objectContaining({ id: 'main', kind: 'lever' }));
});

it.each([
  [{ systems: { a: { phase: 'wrok', run() {} } } }, /systems\.a\.phase.*work/s],
  [{ systems: { a: { phase: 'work', query: ['helth'], run() {} } } }, /systems\.a\.query.*health/s],
  [{ systems: { a: { phase: 'work', each() {} } } }, /systems\.a.*needs a "query"/s],
  [{ systems: { a: { phase: 'work', before: 'sense', run() {} } } }, /systems\.a\.before/],
  [{ components: { health: {} } }, /components\.health.*exists/s],
  [{ components: { heat: { fields: { level: 'double' } } } }, /components\.heat\.fields\.level/],
  [{ components: { heat: { fields: { has: 'int' } } } }, /components\.heat\.fields.*has/s],
  [{ params: { a: { default: 5, range: [0, 1], about: 'A.' } } }, /params\.a/],
  [{ params: { a: { about: 'A.' } } }, /params\.a/],
  [{ things: { vault: { about: 'A.' } } }, /vault.*exists/s],
  [{ things: { team: { about: 'A.' } } }, /things\.team.*teams/s],
  [{ events: { shot: { text: 'Bang' } } }, /events\.shot.*exists/s],
  [{ brains: { clever: {} } }, /brains\.clever\.think/],
  [{ goals: { idle: { about: 'to rest', endings: [] } } }, /goals\.idle\.hasWon/],
  [{ tactics: { rush: { when: ['seeEnemy'], rules: [{ go: 'formation' }] } } }, /tactics\.rush.*any:seeEnemy/s],
  [{ tactics: { rush: {} } }, /tactics\.rush.*never end/s],
  [{ sytems: {} }, /sytems.*systems/s],
])('refuses the plugin %j by its name and key, before any run', async (wrong, message) => {
  const loading = load(alone(), [{ name: 'wrong', ...wrong }]);
  await expect(loading).rejects.toThrow(/plugin wrong/);
  await expect(loading).rejects.toThrow(message);
});

it('heals up to the maximum, and nobody who is down', async () => {
  const { world } = await play(alone(), [], 1);
  const ann = kit.entityOf(world, 'ann');
  kit.hurt(world, ann, 30);
  expect([kit.heal(world, ann, 20), kit.heal(world, ann, 20), kit.readSelf(world, ann).health]).toEqual([20, 10, 100]);
  kit.hurt(world, ann, 100);
  step(world);
  expect([kit.heal(world, ann, 20), kit.readSelf(world, ann).health]).toEqual([0, 0]);
});

it('names the plugin, the system, the agent and the tick when a system throws', async () => {
  const systems = { burn: { phase: 'work', query: ['standing'], each: (world, agent) => kit.hurt(world, agent, NaN) } };
  await expect(play(alone(), [{ name: 'fire', systems }])).rejects.toThrow(
    /plugin fire: system burn, for ann at tick 1/,
  );
});
