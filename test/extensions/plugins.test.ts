import { command, InputError, kit, readAgent, resetWorld, step } from 'heistlab';
import { describe, expect, it } from 'vitest';
import { DUEL } from '../cli/scenes.ts';
import { alone, load, play } from './rig.ts';

/** A plugin whose task every rifleman runs once, in its first think. */
const once = (start, more = {}) => ({
  name: 'p',
  tasks: { act: () => ({ start: (world, agent) => start(world, agent) ?? 'done' }) },
  schedules: { act: { tasks: ['act'], cooldown: 100_000 } },
  states: { standing: { rules: [{ run: 'act' }] } },
  ...more,
});
const effect = (work, more) => once((world, agent) => void work(world, agent), more);
const using = (make) => ({ name: 'p', tasks: { t: make }, schedules: { s: { tasks: ['t(3)'] } } });

it.each([
  [[null], /a plugin must be an object with a "name"/],
  [[{ name: 'p' }, { name: 'p' }], /another plugin is named "p"/],
  [[{ name: 'p', task: {} }], /^plugin p: task: unknown key "task". Did you mean "tasks"/],
  [[{ name: 'p', numbers: 'count' }], /numbers: expected a list/],
  [[{ name: 'p', actions: { a: 1 } }], /actions\.a: expected a function/],
  [[{ name: 'p', conditions: { SeeEnemy: () => true } }], /"seeEnemy" exists already/],
  [[{ name: 'p', tasks: { wait: () => ({}) } }], /tasks\.wait: "wait" exists already/],
  [['p', 'q'].map((name) => ({ name, numbers: ['n'] })), /^plugin q: numbers\.n: "n" exists already/],
  [[{ name: 'p', roles: { a: { health: Number.NaN } } }], /^plugin p: roles\.a\.health: expected a number/],
  [[{ name: 'p', roles: { a: { agility: 2 } } }], /out of range/],
  [[{ name: 'p', roles: { a: null } }], /roles\.a: expected an object/],
  [[{ name: 'p', roles: { a: { weapon: 'riffle' } } }], /Did you mean "rifle"/],
  [[{ name: 'p', states: { IDLE: { rules: [{ when: 'alarm', run: 'stand' }] } } }], /when: expected a list/],
  [[using(() => {})], /schedules\.s\.tasks\.0: .*must return an object with the function "start" or "run"/],
  [[using((text) => JSON.parse(`{${text}`))], /^plugin p: schedules\.s\.tasks\.0: .*JSON/],
])('refuses a malformed plugin %#', async (plugins, message) => {
  const error = await load({}, plugins).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

const boom = () => {
  throw new Error('boom');
};
const inIdle = (rule) => ({ IDLE: { rules: [rule] } });

it.each([
  [once(boom), 'plugin p: task act, for ann at tick 1: boom'],
  [once(() => true), 'it returned true, not "running", "done" or a reason'],
  [once(async () => 'done'), 'it cannot be async'],
  [{ name: 'p', conditions: { c: boom }, states: inIdle({ when: ['c'], run: 'stand' }) }, 'condition c, for ann'],
  [{ name: 'p', actions: { a: boom }, states: inIdle({ do: 'a' }) }, 'action a, for ann at tick 1: boom'],
  [effect((w, a) => kit.getNumber(w, a, 'cuont'), { numbers: ['count'] }), 'Did you mean "count"?'],
  [effect((w, a) => kit.setNumber(w, a, 'n', Number.NaN), { numbers: ['n'] }), 'n must be a finite number'],
  [effect((w, a) => kit.blast(w, a, { at: [1, 0, 1], radius: 2 })), 'damage must be a number'],
  [effect((w, a) => kit.lookAt(w, a, [1, 2])), 'a point is [x, y, z]'],
  [effect((w, a) => kit.play(w, a, 'cheeer', 1)), 'Did you mean "cheer"?'],
])('names the plugin, the agent and the tick of a fault %#', async (plugin, message) => {
  await expect(play(alone(), [plugin])).rejects.toThrow(message);
});

it('works out only the conditions that a role names, however many there are', async () => {
  const conditions = Object.fromEntries(Array.from({ length: 70 }, (_, i) => [`c${i}`, boom]));
  const plugin = effect((w, a) => kit.say(w, a, 'yes'), {
    conditions: { ...conditions, c31: () => 1, c69: () => 0 },
    states: inIdle({ when: ['c31'], unless: ['c69'], run: 'act' }),
  });
  expect((await play(alone(), [plugin])).said).toEqual(['yes']);
});

it("shows a task's effect to the next choice in the same think", async () => {
  const plugin = effect((w, a) => kit.setNumber(w, a, 'n', kit.getNumber(w, a, 'n') + 1), {
    numbers: ['n'],
    conditions: { more: (w, a) => kit.getNumber(w, a, 'n') < 3 },
    schedules: { act: { tasks: ['act'] } },
    states: inIdle({ when: ['more'], run: 'act' }),
  });
  const { world } = await play(alone(), [plugin]);
  expect(kit.getNumber(world, 1, 'n')).toBe(3);
});

describe('kit', () => {
  const inert = (id, x, z = 4) => ({
    id,
    role: 'rifleman',
    at: [x, 0, z],
    control: 'external',
    traits: { endurance: 0.5 },
  });

  it('reads the agent, and what it believes of its target', async () => {
    const { world } = await play({}, [], 15);
    expect(kit.readSelf(world, 1)).toMatchObject({ id: 'red.rifleman.1', pos: readAgent(world, 'red.rifleman.1').pos });
    expect(kit.readTarget(world, 1)).toMatchObject({ id: 'blue.rifleman.1', visible: true });
    resetWorld(world, 1);
    expect(kit.readTarget(world, 1)).toBeNull();
  });

  it("keeps numbers and timers apart by agent, and clears them for a reset or a slot's next owner", async () => {
    const { world } = await play({ ...alone(), spawnCapacity: 1 }, [{ name: 'p', numbers: ['a', 'b'] }], 0);
    const send = (input) => [command(world, input), step(world)];
    const spawn = { type: 'spawn', team: 'red', role: 'medic', at: [5, 0, 5], id: 'bo' };
    send(spawn);
    kit.setNumber(world, 2, 'a', 1.5);
    kit.startTimer(world, 1, 'b', 0.1);
    expect([kit.getNumber(world, 1, 'a'), kit.getNumber(world, 2, 'a'), kit.getNumber(world, 2, 'b')]).toEqual([
      0, 1.5, 0,
    ]);
    send({ type: 'remove', agent: 'bo' });
    expect(kit.isTimeUp(world, 1, 'b')).toBe(false);
    send(spawn);
    expect([kit.isTimeUp(world, 1, 'b'), kit.getNumber(world, 2, 'a')]).toEqual([true, 0]);
    resetWorld(world, 1);
    expect(kit.getNumber(world, 1, 'b')).toBe(0);
  });

  it('rolls evenly, by seed and agent', async () => {
    const { world } = await play({}, [], 0);
    const rolls = (seed, agent) => {
      resetWorld(world, seed);
      return Array.from({ length: 2000 }, () => kit.random(world, agent));
    };
    expect(rolls(1, 1)).toEqual(rolls(1, 1));
    expect(new Set([rolls(1, 1)[0], rolls(2, 1)[0], rolls(1, 2)[0]]).size).toBe(3);
    expect(rolls(1, 1).reduce((sum, roll) => sum + roll) / 2000).toBeCloseTo(0.5, 1);
  });

  it('blasts enemies by distance after its delay, but no teammate and nobody behind a wall', async () => {
    const level = { boxes: [...DUEL.level.boxes, { min: [6, 0, 5], max: [10, 3, 5.2] }] };
    const red = { goal: 'defend', agents: [{ role: 'rifleman', at: [1, 0, 1], sightRange: 0 }, inert('mate', 8, 3)] };
    const blue = { agents: [inert('near', 9), inert('far', 11), inert('hidden', 8, 6), inert('away', 2, 7)] };
    const plugin = effect((w, a) => kit.blast(w, a, { at: [8, 0, 4], radius: 4, damage: 20, delay: 1 }));
    const { world, of } = await play({ level, endless: true, teams: { red, blue } }, [plugin]);
    const [{ tick, hurt }] = of('blast');
    const lost = Object.fromEntries(hurt.map(({ target, damage }) => [target, damage]));
    expect([tick, Object.keys(lost).sort()]).toEqual([21, ['far', 'near']]);
    expect(lost.near / lost.far).toBeCloseTo(3);
    const { health, maxHealth } = readAgent(world, 'near');
    expect(maxHealth - health).toBeCloseTo(lost.near);
    expect([3, 6].map((z) => kit.isLineClear(world, [8, 1, 4], [8, 1, z]))).toEqual([true, false]);
  });

  it('lands the blasts of one tick together, and one whose maker has fallen', async () => {
    const huge = (delayOf) =>
      effect((w, a) => kit.blast(w, a, { at: [6, 0, 4], radius: 9, damage: 9999, delay: delayOf(a) }));
    expect((await play({}, [huge(() => 0)])).of('end')).toMatchObject([{ tick: 1, reason: 'draw' }]);
    const { world } = await play({ endless: true }, [huge((agent) => agent / 4)]);
    expect(['red', 'blue'].map((team) => readAgent(world, `${team}.rifleman.1`).state)).toEqual([['KNOCK'], ['KNOCK']]);
  });

  it('has room for four noises, which enemies look into', async () => {
    const accepted = [];
    const plugin = effect(
      (w, a) => a === 1 && accepted.push(...[1, 2, 3, 4, 5].map(() => kit.noise(w, a, [9, 0, 7], 20))),
    );
    const blind = (x) => ({ goal: 'defend', agents: [{ role: 'rifleman', at: [x, 0, 1], sightRange: 0 }] });
    const { world, of } = await play({ teams: { red: blind(1), blue: blind(11) } }, [plugin], 10);
    expect(accepted).toEqual([true, true, true, true, false]);
    expect(of('blast')).toEqual([]);
    expect(readAgent(world, 'blue.rifleman.1').schedule).toBe('investigate');
  });

  it('plays an activity, and sends the agent to a spot', async () => {
    const plugin = effect((w, a) => kit.setSpot(w, a, [9, 0, 2]) && kit.play(w, a, 'cheer', 9), {
      schedules: { act: { tasks: ['act', 'runTo(spot)', 'wait(60)'] } },
    });
    const { pos, activity } = readAgent((await play(alone(), [plugin], 80)).world, 'ann');
    expect(Math.hypot(pos[0] - 9, pos[2] - 2)).toBeLessThan(1.5);
    expect(activity).toBe('cheer');
  });
});
