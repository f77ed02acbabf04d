import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/core/errors.ts';
import { command, hashWorld, inspectAgent, snapshot } from '../../src/sim/index.ts';
import { distance, fell, person, puppet, stage, team, withDoor } from '../support/stage.ts';

const host = (options) =>
  stage(
    {
      level: withDoor(),
      spawnCapacity: 1,
      vaults: [{ id: 'safe', at: [2, 0, 14] }],
      teams: {
        us: team('defend', puppet('player', 5, 8, { weapon: { spread: 5 } }), person('mate', 3, 3)),
        them: team('defend', puppet('foe', 25, 8)),
      },
    },
    options,
  );
const spawn = { type: 'spawn', team: 'us', role: 'medic', at: [8, 0, 8] };

describe('a bad command is refused by name, and changes nothing', () => {
  test.each([
    [null, /an object whose "type" is one of order, set/],
    [{ type: 'sapwn' }, /"sapwn". Did you mean "spawn"/],
    [{ type: 'constructor' }, /unknown type of command/],
    [{ type: 'use', agnt: 'player' }, /use command: unknown key "agnt". Did you mean "agent"/],
    [{ type: 'use' }, /needs "agent"/],
    [{ type: 'use', agent: 3 }, /agent: expected text/],
    [{ type: 'use', agent: 'playr' }, /unknown agent "playr". Did you mean "player"/],
    [{ type: 'use', agent: 'mate' }, /mate follows its own brain/],
    [{ type: 'use', agent: 'player', tick: 0 }, /tick 0 has passed/],
    [{ type: 'use', agent: 'player', tick: 1.5 }, /tick: expected a whole number/],
    [{ type: 'order', order: 'dance', team: 'us' }, /one of free, follow/],
    [{ type: 'order', order: 'hold', tick: 50 }, /needs "agent" or "team"/],
    [{ type: 'order', order: 'hold', team: 'uss' }, /unknown team "uss"/],
    [{ type: 'order', order: 'hold', team: 'us', agent: 'foe' }, /foe is not in team us/],
    [{ type: 'order', order: 'goTo', team: 'us', tick: 50 }, /needs "at"/],
    [{ type: 'order', order: 'goTo', team: 'us', at: [90, 0, 8] }, /no walkable ground/],
    [{ type: 'order', order: 'guard', agent: 'mate' }, /needs "target"/],
    [{ type: 'order', order: 'guard', agent: 'mate', target: 'foe' }, /not a teammate/],
    [{ type: 'order', order: 'guard', agent: 'mate', target: 'mate' }, /cannot guard itself/],
    [{ type: 'order', order: 'use', agent: 'mate', target: 'saf' }, /Did you mean "safe"/],
    [{ type: 'set', path: 'lockTim', value: 1 }, /lockTime/],
    [{ type: 'set', path: 'lockTime', value: -1 }, /out of range/],
    [{ type: 'set', path: 'lockTime', value: [1] }, /value: expected a number, text, true or false, not a list/],
    [{ type: 'set', path: 'teams.us.goal', value: 'eliminate' }, /cannot change during a run/],
    [{ type: 'set', path: 'level.doors.door.locked', value: true }, /cannot change during a run/],
    [{ type: 'reseed', seed: -1 }, /seed: -1 is under 0/],
    [{ type: 'reseed', seed: 2 ** 32 }, /over the limit of 4294967295/],
    [{ type: 'control', agent: 'mate', control: 'me' }, /one of ai, external, not "me"/],
    [{ type: 'steer', agent: 'player', move: [1, 0, 0] }, /move: expected \[x, z\], not 3 values/],
    [{ type: 'steer', agent: 'player', move: [Number.NaN, 0] }, /move.0: expected a number, not NaN/],
    [{ type: 'setPose', agent: 'player', pos: [1, 0] }, /pos: expected \[x, y, z\]/],
    [{ ...spawn, at: [5, 9, 8] }, /no walkable ground/],
    [{ type: 'fire', agent: 'player' }, /needs "target" or "at"/],
    [{ type: 'fire', agent: 'player', target: 'player' }, /cannot fire at itself/],
    [{ type: 'damage', agent: 'foe', amount: -5 }, /amount: -5 is under 0/],
    [{ type: 'damage', agent: 'foe', amount: 5, by: 'ghost' }, /unknown agent "ghost"/],
    [{ type: 'noise', at: [1, 0, 1], radius: Infinity }, /radius: expected a number, not Infinity/],
    [{ type: 'setDoor', id: 'safe', open: true }, /safe is not a door/],
    [{ ...spawn, role: 'medik' }, /Did you mean "medic"/],
    [{ ...spawn, team: '__proto__' }, /unknown team/],
    [{ ...spawn, id: 'mate' }, /already an agent "mate"/],
    [{ ...spawn, id: '' }, /id cannot be empty/],
    [{ type: 'remove', agent: 'ghost' }, /unknown agent/],
  ])('%j', async (input, message) => {
    const play = await host();
    play.step();
    const before = hashWorld(play.world);
    expect(() => command(play.world, input)).toThrow(InputError);
    expect(() => command(play.world, input)).toThrow(message);
    expect([hashWorld(play.world), snapshot(play.world).pending]).toEqual([before, []]);
  });
});

describe('the queue', () => {
  const noise = (radius, tick) => ({ type: 'noise', at: [1, 0, 1], radius, tick });

  test('carries commands out by tick, and within a tick as they came', async () => {
    const play = await host();
    play.send(noise(1, 5), noise(2, 2), noise(3, 5), noise(4));
    play.wait(1);
    expect(play.all('command').map(({ tick, command }) => [tick, command.radius])).toEqual([
      [1, 4],
      [3, 2],
      [6, 1],
      [6, 3],
    ]);
  });

  test('keeps a copy, so that the caller may reuse its object', async () => {
    const play = await host();
    const input = { type: 'setPose', agent: 'player', pos: [9, 0, 9] };
    command(play.world, input);
    input.pos[0] = 2;
    play.step();
    expect(play.agent('player').pos[0]).toBe(9);
  });

  test('lets a command count on an earlier one of its tick', async () => {
    const play = await host();
    play.send(
      { ...spawn, id: 'new' },
      { type: 'control', agent: 'new', control: 'external' },
      { type: 'steer', agent: 'new', move: [1, 0] },
    );
    expect(play.agent('new').pos[0]).toBeGreaterThan(8);
  });

  test('skips one that has turned out wrong by its tick, and says why', async () => {
    const play = await host();
    play.send(spawn, spawn, { type: 'use', agent: 'ghost', tick: 3 });
    play.wait(1);
    expect(play.all('command').map(({ refused }) => refused)).toEqual([
      undefined,
      expect.stringMatching(/spawnCapacity is 1/),
      expect.stringMatching(/unknown agent "ghost"/),
    ]);
  });
});

describe('a good command', () => {
  async function distanceInASecond(steering) {
    const play = await host();
    play.send({ type: 'steer', agent: 'player', ...steering });
    play.wait(0.95);
    return play.agent('player').pos[0] - 5;
  }

  test('steer moves at a share of a run, and never faster', async () => {
    const run = await distanceInASecond({ move: [1, 0] });
    expect(run).toBeGreaterThan(3);
    expect(await distanceInASecond({ move: [0.5, 0] })).toBeCloseTo(run / 2);
    expect(await distanceInASecond({ move: [50, 0] })).toBeCloseTo(run);
    expect(await distanceInASecond({ move: [1, 0], crouch: true })).toBeLessThan(run);
  });

  test('steer and setPose set the facing and the posture', async () => {
    const play = await host();
    play.send({ type: 'setPose', agent: 'player', pos: [9, 0.5, 9], facing: [0, -7], crouch: true });
    expect(play.agent('player')).toMatchObject({ pos: [9, 0.5, 9], facing: [0, -1], crouched: true });
    play.send({ type: 'steer', agent: 'player', move: [0, 0], facing: [0, 2] });
    play.wait(2);
    expect(play.agent('player')).toMatchObject({ facing: [0, 1], crouched: false });
  });

  test('control takes an agent from its brain, and hands it back', async () => {
    const play = await host();
    play.send(
      { type: 'control', agent: 'mate', control: 'external' },
      { type: 'setPose', agent: 'mate', pos: [12, 0, 3] },
    );
    play.wait(5);
    expect(play.agent('mate')).toMatchObject({ external: true, schedule: null, pos: [12, expect.closeTo(0), 3] });
    play.send({ type: 'control', agent: 'mate', control: 'ai' });
    play.until(() => distance(play.agent('mate').pos, [3, 0, 3]) < 2);
  });

  test('damage is credited to whoever dealt it, and gives an enemy away', async () => {
    const play = await host();
    play.send({ type: 'damage', agent: 'player', amount: 30, by: 'foe' });
    expect(play.agent('player').health).toBeCloseTo(70);
    expect(play.result().agents[2].damageDealt).toBe(30);
    expect(play.mind('player').beliefs).toMatchObject([{ agent: 'foe' }]);
  });

  test("an agent's noise is heard by its enemies, and not by its own team", async () => {
    for (const [agent, alerted] of [
      ['foe', true],
      ['player', false],
    ]) {
      const play = await host();
      play.send({ type: 'noise', at: [4, 0, 4], radius: 20, agent });
      expect(play.isIn('mate', 'ALERT')).toBe(alerted);
    }
  });

  test('setDoor opens, shuts, locks and unlocks', async () => {
    const play = await host();
    let expected = { id: 'door', open: false, locked: false };
    for (const change of [{ open: true }, { locked: true }, { open: false }, { locked: false }]) {
      play.send({ type: 'setDoor', id: 'door', ...change });
      expected = { ...expected, ...change };
      expect(play.frame().doors).toEqual([expected]);
    }
  });

  test('reseed changes the rolls from then on, as that seed would', async () => {
    async function shotWith(seed, ...commands) {
      const play = await host({ seed });
      play.send(...commands, { type: 'fire', agent: 'player', at: [14, 1, 4] });
      return play.all('shot')[0].to;
    }
    expect(await shotWith(1, { type: 'reseed', seed: 2 })).toEqual(await shotWith(2));
    expect(await shotWith(1)).not.toEqual(await shotWith(2));
  });

  test('spawn names an agent after its team and role, and remove takes one away', async () => {
    const play = await host();
    play.send(spawn, { type: 'remove', agent: 'mate' });
    expect(play.agent('us.medic.1')).toMatchObject({ role: 'medic', present: true, state: ['IDLE'] });
    expect(play.agent('mate')).toMatchObject({ present: false, state: [] });
  });

  test("an attacker removed in the tick of its blow is in nobody's mind", async () => {
    const play = await host();
    play.send({ type: 'damage', agent: 'mate', amount: 5, by: 'foe' }, { type: 'remove', agent: 'foe' });
    expect(play.agent('mate').health).toBeLessThan(play.agent('mate').maxHealth);
    expect(inspectAgent(play.world, 'mate').beliefs).toEqual([]);
  });

  test('does nothing through an agent that has fallen', async () => {
    const play = await host();
    play.send({ type: 'setPose', agent: 'player', pos: [14, 0, 8] }, fell('player'));
    const { pos } = play.agent('player');
    const asked = [
      { type: 'use' },
      { type: 'fire', target: 'foe' },
      { type: 'steer', move: [0, 1] },
      { type: 'setPose', pos: [2, 0, 2] },
    ];
    play.send(...asked.map((input) => ({ ...input, agent: 'player' })));
    play.wait(2);
    expect([play.agent('player').pos, play.saw('shot'), play.saw('door')]).toEqual([pos, false, false]);
  });
});
