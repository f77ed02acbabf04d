import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/core/errors.ts';
import { kit } from '../../src/index.ts';
import { command, findPath, hashWorld, restore, snapshot, step } from '../../src/sim/index.ts';
import { distance, goTo, person, puppet, stage, team, WALLED, WEST, withDoor, YARD } from '../support/stage.ts';

const player = (x, z, rest = {}) => puppet('me', x, z, { vitals: 'host', ...rest });
const duel = (me, foe, rest = {}, goal = 'eliminate') =>
  stage({ ...rest, teams: { us: team('defend', ...[me].flat()), them: team(goal, foe) } });
const alone = (agent, level = YARD) => duel(agent, puppet('foe', 29, 15), { level });
const setHealth = (agent, health) => ({ type: 'setHealth', agent, health });
const pose = (agent, ...pos) => ({ type: 'setPose', agent, pos });
const refusals = (play) => play.all('command').flatMap(({ refused }) => refused ?? []);

const CRATE = { ...YARD, props: [{ look: 'crate', at: [10, 0, 8] }] };
const PLATFORM = { ...YARD, boxes: [{ min: [12, 0, 5], max: [18, 3.6, 11] }] };
const LADDER = { ...PLATFORM, links: [{ id: 'rungs', kind: 'ladder', from: [11.4, 0, 8], to: [12.6, 3.6, 8] }] };

describe('vitals that are the host’s', () => {
  test('a shot is an event with its attacker and the weapon’s own amount, and changes nothing', async () => {
    const play = await duel(player(5, 8, { traits: { endurance: 1 } }), person('foe', 15, 8, { facing: WEST }));
    play.until(() => play.all('hit').length > 12);
    for (const hit of play.all('hit'))
      expect(hit).toMatchObject({ agent: 'foe', target: 'me', amount: 10, kind: 'shot' });
    expect(play.all('hit')).toHaveLength(play.all('shot', { struck: 'me' }).length);
    expect(play.agent('me').health).toBe(play.agent('me').maxHealth);
  });

  test('so are a blow, a blast and the damage command', async () => {
    const play = await duel(player(5, 8), person('foe', 6, 8, { facing: WEST, weapon: { damage: 0 } }));
    kit.blast(play.world, play.entity('foe'), { at: [5, 0, 8], radius: 4, damage: 500 });
    play.send({ type: 'damage', agent: 'me', amount: 1e9 });
    play.wait(20);
    expect(play.all('hit', { kind: 'blast' })).toMatchObject([{ agent: 'foe', amount: 500 }]);
    expect(play.all('hit', { kind: 'command' })).toMatchObject([{ agent: null, amount: 1e9 }]);
    expect(play.all('hit', { kind: 'blow', agent: 'foe' }).length).toBeGreaterThan(3);
    expect(play.agent('me').health).toBe(100);
  });

  test('no medic treats it, it does not bleed out, and a change of its maximum leaves it be', async () => {
    const medic = person('medic', 6, 8, { role: 'medic' });
    const play = await duel([player(5, 8), medic], puppet('foe', 25, 8), { level: WALLED, bleedOutTime: 2 });
    play.send(setHealth('me', 10), { type: 'set', path: 'teams.us.agents.0.health', value: 200 });
    play.wait(10);
    expect(play.agent('me').health).toBe(10);
    play.send(setHealth('me', 0));
    play.wait(10);
    expect(play.agent('me')).toMatchObject({ health: 0, state: ['KNOCK'] });
  });

  test('a stun still stops it', async () => {
    const play = await alone(player(5, 8));
    kit.applyEffect(play.world, play.entity('me'), 'stunned', 2);
    play.send({ type: 'fire', agent: 'me', target: 'foe' });
    expect(refusals(play)).toEqual(['me is stunned']);
  });

  test('its fall is by whoever hit it last', async () => {
    const play = await duel(player(5, 8), person('foe', 15, 8, { facing: WEST }));
    play.until(() => play.saw('hit'));
    play.send(setHealth('me', 0));
    expect(play.all('fall')).toMatchObject([{ agent: 'me', by: 'foe' }]);
  });

  test('a spawn can have them, and the next in its place does not', async () => {
    const play = await duel(player(5, 8), puppet('foe', 25, 8), { level: WALLED, spawnCapacity: 1 });
    const spawn = { type: 'spawn', team: 'us', role: 'rifleman', at: [8, 0, 8], id: 'new' };
    const hurt = { type: 'damage', agent: 'new', amount: 1e9 };
    play.send({ ...spawn, vitals: 'host' }, hurt);
    expect(play.agent('new').health).toBeGreaterThan(0);
    play.send({ type: 'remove', agent: 'new' }, spawn, hurt);
    expect(play.agent('new').health).toBe(0);
  });
});

describe('setHealth and damage', () => {
  test('setHealth is exact, and gets up the knocked and the dead, who fight again', async () => {
    const play = await duel(player(5, 8), person('foe', 15, 8, { facing: WEST }), { bleedOutTime: 2 });
    for (const health of [37.5, 250]) {
      play.send(setHealth('foe', health));
      expect(play.agent('foe').health).toBe(health);
    }
    for (const state of ['KNOCK', 'DEAD']) {
      play.send(setHealth('foe', 0));
      play.until(() => play.isIn('foe', state));
      const shots = play.all('shot').length;
      play.send(setHealth('foe', 90));
      play.until(() => play.all('shot').length > shots, 10);
    }
  });

  test('damage takes no more from a guard who is unaware', async () => {
    const play = await duel(player(5, 8), person('foe', 25, 8), { level: WALLED }, 'defend');
    play.send({ type: 'damage', agent: 'foe', amount: 10, by: 'me' });
    expect(play.agent('foe').health).toBe(90);
  });
});

describe('a pose', () => {
  test.each([
    ['on a crate', [10, 1.1, 8]],
    ['in the air', [10.3, 6.7, 3]],
    ['against the crate', [9.3, 0, 8]],
    ['beyond the level', [-4, 2, 8]],
  ])('%s is kept, seen and shot', async (_, pos) => {
    const play = await duel(player(5, 8), person('foe', 22, 3, { facing: WEST }), { level: CRATE });
    play.send(pose('me', ...pos));
    play.until(() => play.all('hit').length > 2, 20);
    expect(play.agent('me').pos).toEqual(pos);
    for (const { to } of play.all('shot', { struck: 'me' })) expect(to[1]).toBeGreaterThan(pos[1]);
  });

  test('holds until the agent walks or falls, which it does from the ground', async () => {
    const play = await alone(puppet('me', 5, 8), CRATE);
    play.send(pose('me', 5, 4, 3));
    play.send({ type: 'steer', agent: 'me', move: [1, 0] });
    expect(play.agent('me').pos).toEqual([expect.closeTo(5.2), 0, 3]);
    play.send({ type: 'steer', agent: 'me', move: [0, 0] }, pose('me', 5000, -900, 3));
    play.send(pose('me', 7, 4, 3));
    play.send(setHealth('me', 0));
    expect(play.agent('me').pos).toEqual([7, 0, 3]);
  });

  test('stays where an obstacle appears', async () => {
    const level = { ...YARD, obstacles: [{ id: 'block', min: [9, 0, 7], max: [11, 1, 9], present: false }] };
    const play = await alone(player(5, 8), level);
    play.send(pose('me', 10, 1, 8), { type: 'setObstacle', id: 'block', present: true });
    expect(play.agent('me').pos).toEqual([10, 1, 8]);
  });

  test.each([
    ['eliminate', [15, 3.6, 8]],
    ['eliminate', [15, 4, 8]],
    ['defend', [15, 3.6, 8]],
  ])('out of sight at the foot of a platform, %s steps back to a line of fire on %j', async (goal, pos) => {
    const play = await duel(player(8, 8), person('foe', 11.4, 8, { facing: WEST }), { level: PLATFORM }, goal);
    play.until(() => play.saw('hit'));
    play.send(pose('me', ...pos));
    const hits = play.all('hit').length;
    play.send({ type: 'damage', agent: 'foe', amount: 1, by: 'me' });
    play.until(() => play.all('hit').length > hits + 1, 30);
    expect(play.saw('stuck') || play.saw('dithering')).toBe(false);
  });

  test('someone with no rounds comes to the crate and strikes', async () => {
    const foe = person('foe', 22, 8, { facing: WEST, magazines: 0, weapon: { magazine: 1 } });
    const play = await duel(player(5, 8), foe, { level: CRATE });
    play.send(pose('me', 10, 1.1, 8));
    play.until(() => play.saw('hit', { kind: 'blow' }), 20);
  });
});

describe('a host’s physics on an agent with a brain', () => {
  const BLOCK = { min: [12, 0, 2], max: [14, 3, 16] };
  /** A body that is fatter than Heistlab's, and rides a little above the floor. */
  function corrected([x, , z]) {
    const near = [Math.min(Math.max(x, 12), 14), Math.max(z, 2)];
    const share = Math.max(1, 0.55 / Math.hypot(x - near[0], z - near[1]));
    return [near[0] + (x - near[0]) * share, 0.05, near[1] + (z - near[1]) * share];
  }

  test('corrected in every tick, it still rounds corners and arrives', async () => {
    const play = await alone(person('me', 5, 8), { ...YARD, boxes: [BLOCK], walls: [{ from: [25, 0], to: [25, 16] }] });
    play.send(goTo('me', 20, 8));
    while (play.agent('me').order && play.seconds < 12) play.send(pose('me', ...corrected(play.agent('me').pos)));
    expect(distance(play.agent('me').pos, [20, 0, 8])).toBeLessThan(1.5);
    expect(play.agent('me')).toMatchObject({ external: false, pos: [expect.anything(), 0.05, expect.anything()] });
  });

  test('thrown across a wall, it finds a new way', async () => {
    const play = await alone(person('me', 5, 8), { ...YARD, boxes: [BLOCK], walls: [{ from: [25, 0], to: [25, 16] }] });
    play.send(goTo('me', 5, 15));
    play.wait(0.5);
    play.send(pose('me', 16, 0, 12));
    expect(distance(play.agent('me').pos, [16, 0, 12])).toBeLessThan(0.3);
    play.until(() => distance(play.agent('me').pos, [5, 0, 15]) < 1.2, 15);
  });

  test('on a ladder, a nudge is refused, and a throw takes it off', async () => {
    const play = await alone(person('me', 5, 8), { ...LADDER, walls: [{ from: [25, 0], to: [25, 16], height: 9 }] });
    play.send({ type: 'order', order: 'goTo', agent: 'me', at: [16, 3.6, 8] });
    play.until(() => play.agent('me').pos[1] > 1);
    play.send(pose('me', ...play.agent('me').pos));
    expect(refusals(play)).toEqual(['me is on a link']);
    play.send(pose('me', 5, 0, 3));
    expect(play.agent('me').activity).not.toBe('climb');
    play.until(() => distance(play.agent('me').pos, [16, 3.6, 8]) < 1.2 && play.agent('me').pos[1] === 3.6, 20);
  });
});

describe('an external agent that is sent to a point', () => {
  const send = (...at) => ({ type: 'order', order: 'goTo', agent: 'me', at });

  test.each([
    ['through a shut door', withDoor(), [20, 0, 3]],
    ['through a wide locked door', withDoor({ locked: true, width: 5 }), [20, 0, 3]],
    ['up a ladder', LADDER, [16, 3.6, 8]],
  ])('gets there %s, and stops', async (_, level, at) => {
    const play = await alone(player(5, 3), level);
    play.send(send(...at));
    expect(play.agent('me').order).toMatchObject({ kind: 'goTo', at });
    play.until(() => !play.agent('me').order, 20);
    play.wait(1);
    expect(play.agent('me')).toMatchObject({ external: true, pos: at.map((value) => expect.closeTo(value, 0)) });
  });

  test.each([
    { type: 'order', order: 'free', agent: 'me' },
    { type: 'steer', agent: 'me', move: [0, 0.01] },
    setHealth('me', 0),
  ])('is stopped by %j', async (input) => {
    const play = await alone(player(5, 3));
    play.send(send(25, 0, 3));
    play.send(input);
    play.send(setHealth('me', 50));
    play.wait(3);
    expect(play.agent('me').order).toBeNull();
    expect(play.agent('me').pos[0]).toBeLessThan(6);
  });

  test('is refused a place that it has no way to', async () => {
    const play = await alone(player(5, 3), WALLED);
    play.send(send(20, 0, 3));
    expect(refusals(play)).toEqual(['me has no way to [20, 0, 3]']);
  });
});

describe('findPath', () => {
  const [from, to] = [
    [5, 0, 8],
    [25, 0, 8],
  ];

  test('follows locks and obstacles as they change, and changes nothing', async () => {
    const obstacles = [{ id: 'shutter', min: [18, 0, 0], max: [18.3, 3, 14], present: false }];
    const play = await alone(player(5, 3), { ...withDoor(), obstacles });
    const hash = hashWorld(play.world);
    expect(findPath(play.world, from, to)).toEqual({
      complete: true,
      points: [from, to],
      length: 20,
      doors: ['door'],
      links: [],
    });
    expect(hashWorld(play.world)).toBe(hash);
    play.send({ type: 'setObstacle', id: 'shutter', present: true });
    expect(findPath(play.world, from, to).points.some(([, , z]) => z > 14)).toBe(true);
    play.send({ type: 'setDoor', id: 'door', locked: true });
    expect(findPath(play.world, from, to)).toMatchObject({ complete: false, points: [] });
    expect(findPath(play.world, from, to, { agent: 'me' }).complete).toBe(true);
  });

  test('takes links, and finds no way to where there is no ground', async () => {
    const { world } = await alone(player(5, 3), LADDER);
    expect(findPath(world, from, [16, 3.6, 8])).toMatchObject({ complete: true, links: ['rungs'] });
    expect(findPath(world, from, [90, 0, 8]).complete).toBe(false);
    expect(() => findPath(world, from, [1, Number.NaN, 2])).toThrow(/"to" must be three numbers/);
  });
});

test.each([
  [pose('me', 1, Number.NaN, 2), /pos\.1: /],
  [pose('me', Infinity, 0, 2), /pos\.0: /],
  [pose('me', '1', 0, 2), /pos\.0: /],
  [{ ...pose('me', 1, 0, 2), facing: [Number.NaN, 1] }, /facing\.0: /],
  [setHealth('me', Number.NaN), /health: /],
  [setHealth('me', -1), /-1 is under 0/],
  [setHealth('nobody', 1), /nobody/],
])('%j is an error, and changes nothing', async (input, message) => {
  const { world } = await alone(player(5, 3));
  const before = snapshot(world);
  expect(() => command(world, input)).toThrow(InputError);
  expect(() => command(world, input)).toThrow(message);
  expect(snapshot(world)).toEqual(before);
});

test('a snapshot holds a pose and a sending', async () => {
  const play = await duel([player(5, 8), puppet('mate', 3, 3)], person('foe', 22, 3), { level: CRATE });
  play.send(pose('me', 10, 1.1, 8), goTo('mate', 25, 14));
  const saved = snapshot(play.world);
  play.wait(8);
  const other = await duel([player(5, 8), puppet('mate', 3, 3)], person('foe', 22, 3), { level: CRATE });
  restore(other.world, saved);
  for (let tick = 0; tick < 160; tick++) step(other.world);
  expect(hashWorld(other.world)).toBe(hashWorld(play.world));
});
