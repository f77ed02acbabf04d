import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/core/errors.ts';
import { withOverrides } from '../../src/scene/index.ts';
import * as sim from '../../src/sim/index.ts';
import { bake, puppet, sceneOf, team, withDoor } from '../support/stage.ts';

const fours = (x) => ['scout', 'sniper', 'medic', 'guardian'].map((role, i) => ({ role, at: [x, 0, 5 + 2 * i] }));
const source = {
  level: { ...withDoor({ locked: true }), props: [{ look: 'crate', at: [9, 0, 5], count: 4, step: [4, 2] }] },
  endless: false,
  timeLimit: 25,
  lockTime: 1,
  spawnCapacity: 2,
  vaults: [{ id: 'safe', at: [20, 0, 3], crackTime: 2 }],
  exits: [{ id: 'van', at: [2, 0, 2] }],
  teams: {
    crew: team('heist', ...fours(11)),
    guards: {
      ...team('defend', { role: 'sentry', count: 3, at: [26, 0, 10] }),
      waves: [{ trigger: 'start', delay: 24, agents: fours(28) }],
    },
  },
};
const COMMANDS = [
  { tick: 10, type: 'set', path: 'roles.medic.agility', value: 1 },
  { tick: 30, type: 'spawn', team: 'guards', role: 'medic', at: [25, 0, 3], id: 'extra' },
  { tick: 90, type: 'control', agent: 'crew.scout.1', control: 'external' },
  { tick: 91, type: 'steer', agent: 'crew.scout.1', move: [0, 1] },
  { tick: 110, type: 'set', path: 'teams.guards.brain', value: 'flat' },
  { tick: 130, type: 'remove', agent: 'extra' },
  { tick: 130, type: 'spawn', team: 'crew', role: 'guardian', at: [12, 0, 8], id: 'other' },
  { tick: 150, type: 'control', agent: 'crew.scout.1', control: 'ai' },
  { tick: 170, type: 'set', path: 'teams.guards.brain', value: 'squad' },
  { tick: 190, type: 'reseed', seed: 99 },
  { tick: 200, type: 'noise', at: [20, 0, 8], radius: 30 },
];
const scene = await sceneOf(source);

function start(seed, world = sim.createWorld(scene, bake(scene))) {
  sim.resetWorld(world, seed);
  for (const input of COMMANDS) sim.command(world, input);
  return world;
}
const solo = (seed) => sim.runToEnd(start(seed));

describe('a run ends the same', () => {
  test('for the same seed, and otherwise for another', () => {
    expect(solo(1)).toEqual(solo(1));
    expect(solo(1).agents).not.toEqual(solo(2).agents);
  });

  test('after a restore at any tick, into another world, across every kind of amendment', () => {
    const [world, other] = [start(1), start(2)];
    const snapshots = [];
    const seen = { interrupted: 0, remembering: 0 };
    sim.onEvent(world, (event) => {
      if (event.type === 'schedule' && /interrupt/i.test(event.because)) seen.interrupted++;
      if (event.type === 'state' && event.from[0] === 'INTERACTING') seen.remembering++;
    });
    while (!sim.isOver(world)) {
      snapshots.push({ saved: structuredClone(sim.snapshot(world)), frame: sim.readFrame(world) });
      sim.step(world);
    }
    expect(sim.tickOf(world)).toBeGreaterThan(200);
    expect(Math.min(seen.interrupted, seen.remembering)).toBeGreaterThan(0);
    // Last first, so that the other world always has a different past to shed.
    for (const [tick, { saved, frame }] of [...snapshots.entries()].reverse()) {
      sim.restore(other, saved);
      expect(sim.readFrame(other)).toEqual(frame);
      if (tick % 50 === 0) expect(sim.runToEnd(other)).toEqual(sim.readResult(world));
      else if (snapshots[tick + 8]) {
        for (let ahead = 0; ahead < 8; ahead++) sim.step(other);
        expect(Buffer.compare(other.memory, snapshots[tick + 8].saved.memory), `from tick ${tick}`).toBe(0);
      }
    }
  });

  test('in a world that is reset, at its end or midway, as in a new one', () => {
    const world = start(5);
    sim.runToEnd(world);
    start(6, world);
    for (let tick = 0; tick < 120; tick++) sim.step(world);
    expect(sim.runToEnd(start(1, world))).toEqual(solo(1));
    sim.resetWorld(world, 3);
    expect(sim.runToEnd(world)).toEqual(sim.runToEnd(sim.createWorld(scene, bake(scene), { seed: 3 })));
  });

  test('when it is stepped in turn with another world on the same level, and a panel reads it all', () => {
    const worlds = [start(1), start(2)];
    sim.onEvent(worlds[0], () => {});
    while (!worlds.every(sim.isOver)) {
      for (const world of worlds) sim.step(world);
      const { agents } = sim.readFrame(worlds[0]);
      for (const { id } of agents) sim.inspectAgent(worlds[0], id);
      sim.explainWhyNot(worlds[0], agents[sim.tickOf(worlds[0]) % agents.length].id, 'takeCover');
      sim.readResult(worlds[0]);
    }
    expect(worlds.map(sim.readResult)).toEqual([solo(1), solo(2)]);
  });
});

test('a snapshot is left as it was by what follows', () => {
  const world = start(1);
  const saved = sim.snapshot(world);
  const copy = structuredClone(saved);
  sim.runToEnd(world);
  sim.restore(world, saved);
  sim.runToEnd(world);
  expect(Buffer.compare(saved.memory, copy.memory)).toBe(0);
  expect({ ...saved, memory: null }).toEqual({ ...copy, memory: null });
});

test('a snapshot of another scene, or of other overrides, is refused', async () => {
  const saved = sim.snapshot(start(1));
  const into = (other) => () => sim.restore(sim.createWorld(other, bake(other)), saved);
  expect(into(await sceneOf({ ...source, lockTime: 2 }))).toThrow(/another scene/);
  expect(into(withOverrides(scene, { lockTime: 2 }))).toThrow(/another value of lockTime/);
});

test.each([-1, 1.5, 2 ** 32, Number.NaN])('a seed of %s is refused', (seed) => {
  expect(() => sim.createWorld(scene, bake(scene), { seed })).toThrow(InputError);
});

test('a listener hears each event once, in order of tick, until it stops', () => {
  const world = start(1);
  const [early, all] = [[], []];
  const stop = sim.onEvent(world, (event) => early.push(event));
  sim.onEvent(world, (event) => all.push(event));
  for (let tick = 0; tick < 100; tick++) sim.step(world);
  stop();
  sim.runToEnd(world);
  expect(early).toEqual(all.filter(({ tick }) => tick <= 100));
  expect(all).toEqual(all.toSorted((a, b) => a.tick - b.tick));
  expect(all.filter(({ type }) => type === 'end')).toEqual([all.at(-1)]);
});

test.each([
  ['no doors', { doors: [] }],
  ['a wider door', { doors: source.level.doors.map((door) => ({ ...door, width: 2.5 })) }],
  ['a prop moved by a centimetre', { props: [{ ...source.level.props[0], at: [9.01, 0, 5] }] }],
])('a bake with %s is refused, and so is a snapshot taken on it', async (_, change) => {
  const { level } = await sceneOf({ ...source, level: { ...source.level, ...change } });
  expect(() => sim.createWorld(scene, bake({ level }))).toThrow(/bake it from scene.level/);
  const saved = sim.snapshot(sim.createWorld({ ...scene, level }, bake({ level })));
  expect(() => sim.restore(start(1), saved)).toThrow(/this snapshot is of/);
});

test('a bake serves a scene whose doors differ only in their locks', () => {
  const unlocked = withOverrides(scene, { 'level.doors.0.locked': false });
  expect(sim.readFrame(sim.createWorld(unlocked, bake(scene))).doors[0].locked).toBe(false);
});

test('a spawned enemy is seen after a restore, though its slot last held a friend in the same place', async () => {
  const teams = { us: team('defend', puppet('me', 5, 8)), them: team('defend') };
  const yard = await sceneOf({ spawnCapacity: 1, teams });
  const [withFoe, withFriend] = ['them', 'us'].map((side) => {
    const world = sim.createWorld(yard, bake(yard));
    sim.command(world, { type: 'spawn', team: side, role: 'rifleman', at: [9, 0, 8], control: 'external' });
    sim.step(world);
    sim.step(world);
    return world;
  });
  sim.restore(withFriend, sim.snapshot(withFoe));
  for (let tick = 0; tick < 20; tick++) for (const world of [withFoe, withFriend]) sim.step(world);
  expect(withFoe.components.beliefs.visible.includes(1)).toBe(true);
  expect(sim.hashWorld(withFriend)).toBe(sim.hashWorld(withFoe));
});
