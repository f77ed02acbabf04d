import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../src/core/errors.ts';
import { bakeLevel } from '../../src/level/bake.ts';
import { trips } from '../../src/sandbox/session/breakpoints.ts';
import { findKnockDowns } from '../../src/sandbox/session/knock-downs.ts';
import { startOfFutures, turningPoint } from '../../src/sandbox/session/odds.ts';
import { reasonsThrough } from '../../src/sandbox/session/revive-reasons.ts';
import { Simulation } from '../../src/sandbox/session/simulation.ts';
import { loadScene } from '../../src/scene/index.ts';
import { hashWorld, readAgent, readFrame, snapshot, tickOf } from '../../src/sim/index.ts';
import { roomSource } from '../lab/fixtures.ts';
import { knockDown, LEADER, MEDIC, playStraight, sessionOf, shopSource } from './fixtures.ts';

const AGILITY = 'roles.rifleman.agility';

function expectStraight({ live }) {
  const straight = playStraight(live, live.tick);
  expect(hashWorld(live.world)).toBe(straight.hash);
  expect(live.frames.at(-1)).toEqual(readFrame(straight.world));
  expect(live.history.events).toEqual(playStraight(live, live.horizon).events);
}

test('after any seeks, changes and undos, the run is the one that its commands give from the start', async () => {
  const action = fc.oneof(
    fc.nat(450).map((tick) => (session) => session.seek(tick)),
    fc.constantFrom(99, 100, 101, 106, 200).map((tick) => (session) => session.seek(tick)),
    fc.constantFrom(-1, 1).map((ticks) => (session) => session.stepBy(ticks)),
    fc.nat(10).map((tenths) => (session) => session.send({ type: 'set', path: AGILITY, value: tenths / 10 })),
    fc.constantFrom('hold', 'free').map((order) => (session) => session.send({ type: 'order', team: 'crew', order })),
    fc.constant((session) => session.withdraw(session.live.commands.slice(0, 1))),
  );
  const property = fc.asyncProperty(fc.array(action, { minLength: 8, maxLength: 16 }), async (actions) => {
    const session = await sessionOf();
    for (const act of actions) act(session);
    expectStraight(session);
  });
  await fc.assert(property, { numRuns: 20, seed: 1 });
});

test('a run whose plugin throws stops whole at the tick before, however often it is asked on', async () => {
  let broken = true;
  function fused(world) {
    if (broken && tickOf(world) === 130) throw new Error('blown');
    return false;
  }
  const rules = { standing: [{ when: ['fused'], run: 'stand' }] };
  const plugins = [{ name: 'fuse', conditions: { fused }, roles: { medic: { rules } } }];
  const scene = await loadScene(shopSource(), { plugins });
  const start = { scene, level: bakeLevel(scene.level), seed: 3, plugins, commands: [] };
  const [run, sound] = [new Simulation(start), new Simulation(start)];
  for (let tries = 0; tries < 2; tries++) expect(() => run.seek(200)).toThrow('blown');
  expect(run.horizon).toBe(129);
  broken = false;
  for (const each of [run, sound]) each.seek(200);
  expect(run.history.events).toEqual(sound.history.events);
});

test('a seek to a tick already played simulates at most 200 ticks', async () => {
  const session = await sessionOf();
  session.seek(1200);
  // Every step looks at the commands that are due.
  const { world } = session.live;
  let [pending, stepped] = [world.pending, new Set()];
  Object.defineProperty(world, 'pending', {
    get: () => {
      stepped.add(world.run.tick[0]);
      return pending;
    },
    set: (value) => {
      pending = value;
    },
  });
  const costs = [1199, 0, 1105, 7, 899, 900, 1200, 205].map((tick) => {
    stepped = new Set();
    session.seek(tick);
    expect(session.frame.value.tick).toBe(tick);
    return stepped.size;
  });
  expect(Math.max(...costs)).toBeGreaterThan(50);
  expect(Math.max(...costs)).toBeLessThanOrEqual(200);
  expect(session.live.horizon).toBe(1200);
});

test('time plays at the chosen speed, and a minute away is not made up for', async () => {
  const session = await sessionOf();
  session.play();
  for (let frame = 0; frame < 64; frame++) session.elapse(1 / 64);
  expect(session.tick.value).toBe(20);
  session.speed.value = 4;
  for (let frame = 0; frame < 64; frame++) session.elapse(1 / 64);
  expect(session.tick.value).toBe(100);
  session.speed.value = 1;
  session.elapse(60);
  expect(session.tick.value).toBe(104);
  session.elapse(1 / 80);
  expect(session.picture()).toMatchObject({ previous: { tick: 104 }, current: { tick: 105 }, alpha: 0.25 });
  expectStraight(session);
});

test('a refused command leaves the run and its future as they were', async () => {
  const session = await sessionOf();
  session.seek(300);
  session.seek(50);
  expect(() => session.send({ type: 'set', path: AGILITY, value: 7 })).toThrow(InputError);
  expect([session.commands.value, session.horizon.value]).toEqual([[], 300]);
  session.seek(300);
  expectStraight(session);
});

test('a value holds from its tick on, and replaces later ones for the same parameter only', async () => {
  const session = await sessionOf();
  session.seek(200);
  session.send({ type: 'set', path: AGILITY, value: 0.1 });
  session.send({ type: 'set', path: 'lockTime', value: 9 });
  session.seek(100);
  session.send({ type: 'set', path: AGILITY, value: 0.9 });
  expect(session.tuned.value).toEqual({ [AGILITY]: 0.9, lockTime: 9 });
  expect(session.sceneNow.value.overrides).toEqual({ [AGILITY]: 0.9 });
  session.stepBy(-1);
  expect(session.sceneNow.value.overrides).toEqual({});
});

test('a value that the run refuses counts as no tuning', async () => {
  const session = await sessionOf(shopSource(), [{ type: 'set', path: AGILITY, value: 7, tick: 5 }]);
  session.seek(10);
  expect(session.run.history.landmarks[0].refused).toContain(AGILITY);
  expect([session.tuned.value, session.sceneNow.value.overrides]).toEqual([{}, {}]);
});

test('a value that an earlier one has come to cover counts as no tuning, as in the run', async () => {
  const session = await sessionOf();
  const covering = 'teams.crew.roles.rifleman.agility';
  session.seek(20);
  session.send({ type: 'set', path: AGILITY, value: 0.1 });
  session.seek(10);
  session.send({ type: 'set', path: covering, value: 0.9 });
  session.seek(30);
  expect(session.live.world.scene.overrides).toEqual({ [covering]: 0.9 });
  expect([session.tuned.value, session.sceneNow.value.overrides]).toEqual([{ [covering]: 0.9 }, { [covering]: 0.9 }]);
});

test('a value that cannot change during a run is refused at once, even behind another of the same tick', async () => {
  const session = await sessionOf();
  session.send({ type: 'set', path: AGILITY, value: 0.1 });
  expect(() => session.send({ type: 'set', path: 'teams.crew.agents.0.count', value: 2 })).toThrow(/cannot change/);
  expect(session.tuned.value).toEqual({ [AGILITY]: 0.1 });
});

test('playing stops on the very tick that trips a breakpoint, even at top speed, and goes on from it', async () => {
  const session = await sessionOf(shopSource(), [knockDown(LEADER, 45)]);
  session.breakpoints.value = [{ kind: 'state', name: 'KNOCK', agent: '' }];
  session.speed.value = 8;
  session.play();
  for (let frame = 0; frame < 5; frame++) session.elapse(0.2);
  const [fall] = findKnockDowns(session.run);
  expect([session.tick.value, session.playing.value, session.selected.value]).toEqual([fall.from, false, LEADER]);
  session.play();
  session.elapse(0.2);
  expect([session.tick.value, session.hit.value]).toEqual([fall.from + 32, null]);
});

test.each([
  ['state', 'fight', { type: 'state', from: ['ALERT'], to: ['COMBAT', 'fight'] }, true],
  ['state', 'COMBAT', { type: 'state', from: ['COMBAT', 'melee'], to: ['COMBAT', 'fight'] }, false],
  ['schedule', 'reload', { type: 'schedule', from: 'shoot', to: 'reload', failure: 'noAmmo' }, true],
  ['schedule', '', { type: 'schedule', from: 'shoot', to: null, failure: null }, false],
  ['failure', 'shoot', { type: 'schedule', from: 'shoot', to: 'reload', failure: 'noAmmo' }, true],
  ['failure', '', { type: 'schedule', from: 'shoot', to: 'reload', failure: null }, false],
  ['stuck', '', { type: 'stuck' }, true],
  ['dithering', '', { type: 'dithering' }, true],
  ['dithering', '', { type: 'stuck' }, false],
])('a %s breakpoint named "%s" on %j trips: %s', (kind, name, event, expected) => {
  expect(trips({ kind, name, agent: 'a' }, { ...event, agent: 'a' })).toBe(expected);
  expect(trips({ kind, name, agent: 'b' }, { ...event, agent: 'a' })).toBe(false);
});

test('leading by hand moves and fires through commands, which replay', async () => {
  const session = await sessionOf();
  session.takeOver(LEADER);
  const [driver, before] = [session.driver.value, readAgent(session.live.world, LEADER)];
  driver.move = [0, 1];
  for (let tick = 0; tick < 15; tick++) session.stepBy(1);
  expect(session.commands.value.map(({ type }) => type)).toEqual(['control', 'steer']);
  driver.trigger(true);
  for (let tick = 0; tick < 15; tick++) session.stepBy(1);
  const after = readAgent(session.live.world, LEADER);
  expect(after.pos[2]).toBeGreaterThan(before.pos[2] + 2);
  expect(after.ammo).toBeLessThan(before.ammo);

  const start = startOfFutures(session.live, snapshot(session.live.world), 30);
  expect(start.pending).toEqual([{ type: 'control', agent: LEADER, control: 'ai', tick: 30 }]);
  session.seek(60);
  expect([session.driver.value, readAgent(session.live.world, LEADER).external]).toEqual([null, false]);
  expectStraight(session);
});

test('a run pauses at its end, and plays again from its start', async () => {
  const session = await sessionOf(roomSource());
  session.speed.value = 8;
  session.play();
  while (session.playing.value) session.elapse(0.2);
  expect([session.atEnd.value, session.ending().tick]).toEqual([true, session.tick.value]);
  session.play();
  expect([session.tick.value, session.atEnd.value]).toEqual([0, false]);
});

test.each([
  [{ roles: { medic: { medkits: 0 } } }, [], 'died', 'noMedkit'],
  [{}, [knockDown(MEDIC, 20)], 'died', 'down'],
  [{}, [], 'revived', 'reviving'],
])('a fall is explained by what held for longest (%j, %j)', async (more, commands, outcome, reason) => {
  const session = await sessionOf(shopSource(more), [knockDown(LEADER, 10), ...commands]);
  session.seek(600);
  const [fall] = findKnockDowns(session.run);
  expect(fall).toMatchObject({ agent: LEADER, outcome });
  expect((await reasonsThrough(session.live, fall, MEDIC))[0].reason.kind).toBe(reason);
  expectStraight(session);
});

test('the turning point is the largest swing either way', () => {
  const curve = (...rates) => rates.map((winRate, tick) => ({ tick, totals: { teams: { crew: { winRate } } } }));
  expect(turningPoint(curve(0.5, 0.8, 0.2, 0), 'crew').map(({ tick }) => tick)).toEqual([1, 2]);
  expect(turningPoint(curve(1, 1), 'crew')).toBeNull();
});
