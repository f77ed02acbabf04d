import { describe, expect, test } from 'vitest';
import { randomStream } from '../../src/core/random.ts';
import { EAST, puppet, stage, team, WEST, withDoor, YARD } from '../support/stage.ts';

async function shoot({ level = YARD, from = [5, 8], foes, friends = [], weapon, before = [], target = 'foe' }) {
  const us = team('eliminate', puppet('me', ...from, { weapon }), ...friends);
  const play = await stage({ level, teams: { us, them: team('defend', ...foes) } });
  play.send(...before);
  play.send({ type: 'fire', agent: 'me', target });
  return { play, shot: play.all('shot')[0] };
}

describe('a shot', () => {
  const foes = [puppet('foe', 20, 8)];

  test('hits the first enemy in its way, and passes teammates', async () => {
    const { shot, play } = await shoot({ foes: [...foes, puppet('near', 15, 8)], friends: [puppet('mate', 10, 8)] });
    expect(shot).toMatchObject({ target: 'foe', struck: 'near', damage: expect.closeTo(10) });
    expect(play.frame().agents.map(({ health }) => Math.round(health))).toEqual([100, 100, 100, 90]);
  });

  test('carries no further than its range', async () => {
    expect((await shoot({ foes, weapon: { range: 14 } })).shot.struck).toBeNull();
    expect((await shoot({ foes, weapon: { range: 15 } })).shot.struck).toBe('foe');
  });

  test('is stopped by a shut door, and not by an open one', async () => {
    expect((await shoot({ foes, level: withDoor() })).shot.to[0]).toBeCloseTo(15, 1);
    expect((await shoot({ foes, level: withDoor({ open: true }) })).shot.struck).toBe('foe');
  });

  test('goes over low cover to one who stands, and not to one who crouches', async () => {
    const level = { ...YARD, props: [{ look: 'crate', at: [18.8, 0, 8] }] };
    const crouch = { type: 'steer', agent: 'foe', move: [0, 0], crouch: true };
    expect((await shoot({ foes, level })).shot.struck).toBe('foe');
    expect((await shoot({ foes, level, before: [crouch] })).shot.struck).toBeNull();
  });

  // The stage checks every shot and sighting against each box in turn.
  test('agrees with brute force among thin walls, seams, diagonal gaps, floors and doors', async () => {
    const box = (min, max) => ({ min, max });
    const level = {
      ...withDoor(),
      floors: [...YARD.floors, { from: [0, 0], to: [15, 8], y: 3, thickness: 0.02 }],
      boxes: [
        box([8, 0, 2], [8.002, 2.5, 6]),
        box([8, 0, 6], [8.002, 2.5, 10]),
        box([20, 0, 4], [22, 2.5, 6]),
        box([22, 0, 6], [24, 2.5, 8]),
      ],
    };
    const gun = { weapon: { shotsPerSecond: 20, magazine: 10_000, spread: 1 }, health: 1e6 };
    const teams = { a: team('eliminate', puppet('a', 2, 2, gun)), b: team('eliminate', puppet('b', 4, 2, gun)) };
    const play = await stage({ level, teams });
    const random = randomStream(1, 'places');
    const anywhere = () =>
      random() < 0.2
        ? [1 + 13 * random(), 3, 1 + 6 * random()]
        : [1 + Math.floor(28 * random()), 0, 1 + Math.floor(14 * random())];
    for (let round = 0; round < 500; round++) {
      const door = { type: 'setDoor', id: 'door', open: random() < 0.5 };
      play.send(door, ...['a', 'b'].map((agent) => ({ type: 'setPose', agent, pos: anywhere() })));
      play.send({ type: 'fire', agent: 'a', target: 'b' }, { type: 'fire', agent: 'b', at: anywhere() });
    }
    expect(play.all('shot', { struck: 'b' }).length).toBeGreaterThan(50);
    expect(play.all('shot', { agent: 'a', struck: null }).length).toBeGreaterThan(150);
  });
});

describe('a shield', () => {
  const bearer = (changes) => puppet('foe', 15, 8, { facing: WEST, shield: 100, ...changes });

  test('stops a frontal shot, and wears by its damage', async () => {
    const { shot, play } = await shoot({ foes: [bearer()] });
    expect(shot).toMatchObject({ struck: 'foe', shielded: true, damage: 0 });
    expect(play.agent('foe')).toMatchObject({ health: expect.closeTo(100), shield: 0.9 });
  });

  test('stops one meant for someone behind it, even a little to one side', async () => {
    const foes = [bearer(), puppet('ward', 16, 8.45)];
    expect((await shoot({ foes, target: 'ward' })).shot).toMatchObject({ struck: 'foe', shielded: true });
    expect((await shoot({ foes: foes.with(0, bearer({ shield: 0 })), target: 'ward' })).shot.struck).toBe('ward');
  });

  test.each([
    ['the left', [15, 1]],
    ['the right', [15, 15]],
    ['behind', [25, 8]],
  ])('stops nothing from %s', async (_, from) => {
    expect((await shoot({ foes: [bearer()], from })).shot).toMatchObject({
      shielded: false,
      damage: expect.closeTo(10),
    });
  });

  test('turns with its bearer', async () => {
    const before = [{ type: 'setPose', agent: 'foe', pos: [15, 0, 8], facing: EAST }];
    expect((await shoot({ foes: [bearer()], from: [25, 8], before })).shot.shielded).toBe(true);
  });

  test('breaks, and then stops nothing', async () => {
    const { play } = await shoot({ foes: [bearer({ shield: 10 })] });
    play.wait(1);
    play.send({ type: 'fire', agent: 'me', target: 'foe' });
    expect(play.all('shot').map(({ shielded }) => shielded)).toEqual([true, false]);
  });
});

test('a weapon keeps to its rate of fire, and an empty one reloads from its spare rounds', async () => {
  const me = puppet('me', 5, 8, { magazines: 1, weapon: { magazine: 3, shotsPerSecond: 4, reloadTime: 2 } });
  const play = await stage({ teams: { us: team('defend', me) } });
  for (let tick = 0; tick < 200; tick++) play.send({ type: 'fire', agent: 'me', at: [20, 1, 8] });
  const ticks = play.all('shot').map(({ tick }) => tick);
  expect(ticks.slice(1).map((tick, i) => tick - ticks[i])).toEqual([5, 5, 41, 5, 5]);
});
