import { describe, expect, test } from 'vitest';
import { checkPlacement } from '../../src/scene/index.ts';
import { distance, fell, goTo, person, puppet, stage, team, WALLED, WEST, withDoor, YARD } from '../support/stage.ts';

const isShut = (play) => !play.frame().doors[0].open;
const hold = (agent) => ({ type: 'order', order: 'hold', agent });

describe('a door', () => {
  test.each([
    ['one moved from outside stands', { control: 'external' }, []],
    ['an ally waits', {}, [hold('ally')]],
    ['an ally lies', {}, [fell('ally')]],
  ])('lets a mover through while %s in it', async (_, ally, commands) => {
    const teams = { us: team('defend', person('mover', 11, 8), person('ally', 15, 8, ally)) };
    const play = await stage({ level: withDoor({ open: true }), teams });
    play.send(goTo('mover', 20, 8), ...commands);
    expect(play.until(() => play.agent('mover').pos[0] > 19)).toBeLessThan(10);
  });

  test.each([
    ['standing', []],
    ['fallen', [fell('ally')]],
  ])('stays open on someone %s in it, and shuts once they are gone', async (_, commands) => {
    const play = await stage({ level: withDoor({ open: true }), teams: { us: team('defend', puppet('ally', 15, 8)) } });
    play.send(...commands, { type: 'setDoor', id: 'door', open: false });
    play.wait(5);
    expect(isShut(play)).toBe(false);
    play.send({ type: 'remove', agent: 'ally' });
    expect(isShut(play)).toBe(true);
  });

  test('that is shut has nobody start, arrive, spawn or walk on from a pose inside it', async () => {
    const us = {
      ...team('defend', puppet('first', 15, 8)),
      waves: [{ trigger: 'start', delay: 0, agents: [puppet('late', 14.9, 8)] }],
    };
    const play = await stage({ level: withDoor(), spawnCapacity: 1, teams: { us } });
    play.send({ type: 'spawn', team: 'us', role: 'scout', id: 'new', at: [15.1, 0, 8], control: 'external' });
    play.send({ type: 'setPose', agent: 'first', pos: [15.05, 0, 8] });
    play.send({ type: 'steer', agent: 'first', move: [0, 0.1] });
    const sides = play.frame().agents.map(({ pos }) => (Math.abs(pos[0] - 15) < 0.3 ? 0 : Math.sign(pos[0] - 15)));
    expect(sides).toEqual([1, -1, 1]);
  });

  test('that is shut stops an agent moved from outside until it is opened', async () => {
    const play = await stage({ level: withDoor(), teams: { us: team('defend', puppet('me', 12, 8)) } });
    play.send({ type: 'steer', agent: 'me', move: [1, 0] });
    play.wait(3);
    expect(play.agent('me').pos[0]).toBeLessThan(15);
    play.send({ type: 'use', agent: 'me' });
    play.until(() => play.agent('me').pos[0] > 17, 4);
  });

  describe.each([
    [1, true],
    [1, false],
    [6, true],
    [6, false],
  ])('met head-on by %i from each side (open: %s)', (size, open) => {
    test('has all through in 15 s, with no two staying within 0.3 m', async () => {
      const row = Array.from({ length: size }, (_, i) => ({ i, back: Math.floor(i / 3), z: 8 + ((i + 1) % 3) - 1 }));
      const agents = row.flatMap(({ i, back, z }) => [
        person(`w${i}`, 11 - back, z),
        person(`e${i}`, 19 + back, z, { facing: WEST }),
      ]);
      const play = await stage({ level: withDoor({ open }), teams: { us: team('defend', ...agents) } });
      play.send(...row.flatMap(({ i, back, z }) => [goTo(`w${i}`, 22 - back, z), goTo(`e${i}`, 8 + back, z)]));
      const [through, closeFor] = [new Set(), new Map()];
      play.until(() => {
        const now = play.frame().agents;
        for (const [index, a] of now.entries()) {
          if (a.id.startsWith('w') ? a.pos[0] > 16 : a.pos[0] < 14) through.add(a.id);
          for (const b of now.slice(0, index)) {
            const ticks = distance(a.pos, b.pos) < 0.3 ? (closeFor.get(a.id + b.id) ?? 0) + 1 : 0;
            closeFor.set(a.id + b.id, ticks);
            if (ticks > 20) throw new Error(`${a.id} and ${b.id} have overlapped for a second`);
          }
        }
        return through.size === agents.length;
      }, 15);
      expect(play.result().stuck).toBe(0);
    });
  });
});

describe('twenty agents on one point spread out', () => {
  const room = { rooms: [{ from: [0, 0], to: [10, 10] }] };
  function expectSpread(play) {
    play.wait(5);
    const places = play.frame().agents.map(({ pos }) => pos);
    expect(places).toHaveLength(20);
    expect(Math.min(...places.flatMap((a, i) => places.slice(0, i).map((b) => distance(a, b))))).toBeGreaterThan(0.3);
  }

  test.each([
    ['in the open', [5, 0, 5]],
    ['in a corner', [0.5, 0, 0.5]],
  ])('when the scene starts them %s', async (_, at) => {
    expectSpread(await stage({ level: room, teams: { us: team('defend', { role: 'rifleman', at, count: 20 }) } }));
  });

  test('when they are spawned there', async () => {
    const play = await stage({ level: room, spawnCapacity: 19, teams: { us: team('defend', person('first', 5, 5)) } });
    play.send(...Array(19).fill({ type: 'spawn', team: 'us', role: 'rifleman', at: [5, 0, 5] }));
    expectSpread(play);
  });
});

describe('a goal that cannot be reached', () => {
  const failures = (play) => play.all('schedule', { agent: 'me' }).flatMap(({ failure }) => failure ?? []);

  test('is named by the check, and the agent turns to one that can', async () => {
    const vault = (id, at) => ({ id, at, crackTime: 1 });
    const play = await stage({
      level: WALLED,
      vaults: [vault('beyond', [16, 0, 8]), vault('here', [2, 0, 14])],
      exits: [{ id: 'van', at: [2, 0, 2] }],
      teams: { us: team('heist', person('me', 13, 8)) },
    });
    const { scene, level } = play.world;
    expect(checkPlacement(scene, level)).toMatchObject([{ message: expect.stringMatching(/vaults/) }]);
    play.until(() => play.saw('bag', { action: 'secured' }));
    play.wait(15);
    expect(play.all('vault')).toMatchObject([{ id: 'here' }]);
    expect(play.result()).toMatchObject({ stuck: 0, dithering: 0 });
  });

  test('fails an order with a reason, and frees the agent', async () => {
    const play = await stage({ level: WALLED, teams: { us: team('defend', person('me', 5, 8)) } });
    play.send(goTo('me', 25, 8));
    play.until(() => play.mind('me').order === null, 5);
    expect(failures(play)).toContain('noPath');
  });

  test('is left out of a patrol', async () => {
    const patrol = [
      [25, 0, 8],
      [5, 0, 14],
    ];
    const play = await stage({ level: WALLED, teams: { us: team('defend', person('me', 5, 2, { patrol })) } });
    play.until(() => distance(play.agent('me').pos, patrol[1]) < 1, 30);
    play.wait(15);
    expect(play.result()).toMatchObject({ stuck: 0, dithering: 0 });
  });
});

test('an agent climbs stairs to another storey', async () => {
  const level = {
    floors: [...YARD.floors, { from: [16, 0], to: [30, 16], y: 3 }],
    stairs: [{ from: [11, 0, 8], to: [16, 3, 8] }],
  };
  const play = await stage({ level, teams: { us: team('defend', person('me', 25, 3)) } });
  play.send({ type: 'order', order: 'goTo', agent: 'me', at: [25, 3, 3] });
  play.until(() => play.mind('me').order === null);
  expect(play.agent('me').pos[1]).toBeCloseTo(3);
});
