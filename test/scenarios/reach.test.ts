import { describe, expect, test } from 'vitest';
import { fell, person, puppet, stage, team, WALLED, withDoor, YARD } from '../support/stage.ts';

const put = (agent, x, z, y = 0) => ({ type: 'setPose', agent, pos: [x, y, z] });
const use = { type: 'use', agent: 'me' };
/** Each lies along x = 15, between an agent at 14.4 and a thing at 15.6. */
const BARRIERS = {
  'a wall': WALLED,
  'a wall with a way round': { ...YARD, walls: [{ from: [15, 0], to: [15, 13] }] },
  'a counter': { ...YARD, walls: [{ from: [15, 0], to: [15, 16], height: 1.1 }] },
  'a window': { ...WALLED, windows: [{ at: [15, 0, 8] }] },
  'a shut door': withDoor({ locked: true }),
};
const THERE = [15.6, 0, 8];
const me = (rest = {}) => puppet('me', 3, 8, rest);
const alone = (goal, ...agents) => ({ teams: { us: { ...team(goal, ...agents), keys: false } }, lockTime: 100 });

/** For each thing: the scene, the commands that prepare it, and whether it has been reached. */
const THINGS = {
  exit: [{ exits: [{ id: 'van', at: THERE }], ...alone('escape', me()) }, [], (play) => play.saw('escape')],
  vault: [
    { vaults: [{ id: 'safe', at: THERE, crackTime: 1 }], ...alone('defend', me()) },
    [],
    (play) => play.saw('vault'),
  ],
  'alarm panel': [{ alarms: [{ id: 'panel', at: THERE }], ...alone('defend', me()) }, [], (play) => play.saw('alarm')],
  'ammo box': [
    { ammo: [{ id: 'box', at: THERE }], ...alone('defend', me({ magazines: 1 })) },
    [],
    (play) => play.mind('me').spareRounds > 20,
  ],
  patient: [alone('defend', me({ medkits: 1 }), puppet('mate', 15.6, 8)), [fell('mate')], (play) => play.saw('revive')],
  'script zone': [
    {
      scripts: [{ id: 's', agent: 'actor', trigger: { zone: { at: THERE, radius: 3 } }, steps: [{ say: 'Halt' }] }],
      ...alone('defend', me(), person('actor', 28, 2)),
    },
    [],
    (play) => play.saw('callout', { text: 'Halt' }),
  ],
};

describe.each(Object.entries(THINGS))('the %s', (_, [source, commands, isReached]) => {
  const reachedIn = async (level) => {
    const play = await stage({ ...source, level });
    play.send(...commands, put('me', 14.4, 8));
    if (play.agent('me').present) play.send(use);
    play.wait(4);
    return isReached(play);
  };
  test.each(Object.entries(BARRIERS))('is not reached through %s', async (_, level) => {
    expect(await reachedIn(level)).toBe(false);
  });
  test('is reached through an open door', async () => {
    expect(await reachedIn(withDoor({ open: true }))).toBe(true);
  });
});

test('an exit behind a wall is reached by its door', async () => {
  const play = await stage({
    level: {
      rooms: [
        { from: [0, 0], to: [20, 2] },
        { from: [0, 2], to: [20, 8] },
      ],
      doors: [{ id: 'out', at: [18, 0, 2], locked: true }],
    },
    exits: [{ id: 'van', at: [8, 0, 3] }],
    teams: { us: team('escape', person('me', 2, 1)) },
  });
  play.until(() => play.saw('escape'));
  expect(play.saw('door', { id: 'out', open: true })).toBe(true);
});

test('an exit is reached round a pillar that stands inside it', async () => {
  const play = await stage({
    level: { ...YARD, boxes: [{ min: [14.8, 0, 7.8], max: [15.2, 3, 8.2] }] },
    exits: [{ id: 'van', at: [16, 0, 8], radius: 3 }],
    ...alone('escape', me()),
  });
  play.send(put('me', 14.2, 8));
  expect(play.saw('escape')).toBe(true);
});

test('an exit is not reached from a ledge above it', async () => {
  const play = await stage({
    level: { ...YARD, boxes: [{ min: [10, 0, 4], max: [15, 1.2, 12] }] },
    exits: [{ id: 'van', at: THERE }],
    ...alone('escape', me()),
  });
  play.send(put('me', 14.4, 8, 1.2));
  expect([play.agent('me').pos[1], play.saw('escape')]).toEqual([1.2, false]);
});

test('a bag is neither taken nor delivered through a wall', async () => {
  const play = await stage({
    level: BARRIERS['a wall with a way round'],
    vaults: [{ id: 'safe', at: [15.6, 0, 2], crackTime: 1, bags: 1 }],
    exits: [{ id: 'van', at: THERE }],
    ...alone('heist', me()),
  });
  const bagAfter = (x, z) => {
    play.send(put('me', x, z), use);
    play.wait(2);
    return play.all('bag').at(-1)?.action;
  };
  const places = [
    [16, 2],
    [14.4, 2],
    [16, 2],
    [14.4, 8],
    [16, 8],
  ];
  expect(places.map(([x, z]) => bagAfter(x, z))).toEqual([undefined, undefined, 'taken', 'taken', 'secured']);
});

test('a door is not worked from the room next to it', async () => {
  const level = { ...withDoor(), walls: [...WALLED.walls, { from: [0, 9], to: [15, 9] }] };
  const play = await stage({ level, ...alone('defend', me()) });
  const opensFrom = (z) => {
    play.send(put('me', 14.4, z), use);
    play.wait(1);
    return play.saw('door');
  };
  expect([opensFrom(9.6), opensFrom(8)]).toEqual([false, true]);
});

test('work stops when a door shuts between the worker and its object', async () => {
  const play = await stage({
    level: withDoor({ open: true }),
    vaults: [{ id: 'safe', at: THERE, crackTime: 3 }],
    ...alone('defend', me()),
  });
  play.send(put('me', 14.4, 8), use);
  play.send(put('me', 13.8, 8), { type: 'setDoor', id: 'door', open: false });
  play.wait(5);
  expect([play.frame().doors[0].open, play.saw('vault')]).toEqual([false, false]);
});

test('a medic opens the door that its patient lies just behind', async () => {
  const play = await stage({
    level: withDoor(),
    teams: { us: team('defend', person('me', 14.55, 8, { role: 'medic' }), puppet('mate', 15.45, 8)) },
  });
  play.send(fell('mate'));
  play.until(() => play.saw('revive'), 10);
  expect(play.saw('door', { open: true })).toBe(true);
});

test.each([
  ['lands in the open', YARD, true],
  ['does not land through a wall', WALLED, false],
])('a blow %s', async (_, level, lands) => {
  const play = await stage({
    level,
    teams: {
      us: team('defend', person('me', 14.5, 8)),
      them: team('defend', puppet('foe', 15.5, 8)),
    },
  });
  play.send({ type: 'damage', agent: 'me', amount: 1, by: 'foe' });
  play.wait(3);
  expect(play.saw('melee')).toBe(lands);
});

test.each([
  ['is found in the open', YARD, true],
  ['is not found through a wall', WALLED, false],
])('a body %s', async (_, level, found) => {
  const play = await stage({ level, ...alone('defend', person('me', 13, 8), puppet('mate', 16, 8)) });
  play.send(fell('mate'));
  play.wait(3);
  expect(play.mind('me').conditions.includes('alerted')).toBe(found);
});
