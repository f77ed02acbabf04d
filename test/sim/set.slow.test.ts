import { expect, test } from 'vitest';
import { SCENE } from '../../soak/mutations/samples.ts';
import { InputError } from '../../src/core/errors.ts';
import { listParams, loadScene, withOverrides } from '../../src/scene/index.ts';
import { command, createWorld, hashWorld, resetWorld, step } from '../../src/sim/index.ts';
import { bake, fell, person, puppet, stage, team, WALLED } from '../support/stage.ts';

const set = (path, value) => ({ type: 'set', path, value });
/** What a world is built around. Every other parameter is live. */
const FIXED =
  /^(spawnCapacity|level\.|ammo\.|scripts\.|schedules\.|vaults\..*\.bags)|\.(goal|keys|neutral|count|role|leader|control|vitals|trigger|civilian\.tree)$/;

function anotherValue({ value, range, whole }) {
  if (typeof range[0] === 'string') return range.find((choice) => choice !== String(value));
  const more = (value ?? range[0]) + (whole ? 1 : 0.25);
  return more <= range[1] ? more : range[0];
}

test('every parameter, set in the first tick, acts as if the run had begun with it, or is refused as fixed', async () => {
  const scene = await loadScene({ ...SCENE, scripts: [] });
  const level = bake(scene);
  const world = createWorld(scene, level);
  const hashAfterPlay = (playing) => {
    for (let tick = 0; tick < 60; tick++) step(playing);
    return hashWorld(playing);
  };
  const faults = [];
  const live = [];
  for (const parameter of listParams(scene).filter(({ range }) => range)) {
    const [path, value] = [parameter.path, anotherValue(parameter)];
    resetWorld(world, 1);
    try {
      command(world, set(path, value));
    } catch (error) {
      if (!(error instanceof InputError && FIXED.test(path))) faults.push(`${path}: ${error.message}`);
      continue;
    }
    live.push(path);
    const twin = createWorld(withOverrides(scene, { [path]: value }), level);
    if (hashAfterPlay(world) !== hashAfterPlay(twin)) faults.push(`${path}=${value} plays differently`);
  }
  expect(faults).toEqual([]);
  expect(live.length).toBeGreaterThan(100);
});

test('a set keeps what has been used up: wounds, rounds and a worn shield', async () => {
  const teams = {
    us: team('defend', puppet('me', 5, 8, { magazines: 1, shield: 50 })),
    them: team('defend', puppet('foe', 9, 8)),
  };
  const play = await stage({ teams });
  play.send(
    { type: 'fire', agent: 'me', at: [5, 1, 1] },
    { type: 'fire', agent: 'foe', target: 'me' },
    { type: 'damage', agent: 'me', amount: 25 },
  );
  play.send(
    ...Object.entries({ health: 200, magazines: 2, shield: 100 }).map(([key, value]) =>
      set(`teams.us.agents.0.${key}`, value),
    ),
  );
  expect(play.agent('me')).toMatchObject({ health: expect.closeTo(150), ammo: 19, shield: 0.9 });
  expect(play.mind('me').spareRounds).toBe(40);
});

test('a set reaches agents spawned before it and after it', async () => {
  const play = await stage({ spawnCapacity: 2, teams: { us: team('defend', person('me', 5, 8)) } });
  const spawn = (id) => ({ type: 'spawn', team: 'us', role: 'medic', at: [9, 0, 9], id });
  play.send(spawn('early'), set('roles.medic.agility', 0.25), spawn('late'));
  expect([play.mind('early').traits.agility, play.mind('late').traits.agility]).toEqual([0.25, 0.25]);
});

test('a shorter delay that has already passed brings its wave at once', async () => {
  const us = {
    ...team('defend', puppet('me', 5, 8)),
    waves: [{ trigger: 'start', delay: 60, agents: [puppet('late', 9, 9)] }],
  };
  const play = await stage({ teams: { us } });
  play.wait(5);
  play.send(set('teams.us.waves.0.delay', 1));
  expect(play.agent('late').present).toBe(true);
});

test.each([set('teams.red.brain', 'squad'), { type: 'control', agent: 'bob', control: 'external' }])(
  'after the command $type, a new mind knows at once how its agent is',
  async (change) => {
    for (const ticks of [1, 2, 3, 4]) {
      const red = { ...team('eliminate', person('ann', 3, 8), person('bob', 5, 8)), brain: 'flat' };
      const play = await stage({ level: WALLED, teams: { red, blue: team('defend', person('cy', 25, 8)) } });
      play.send(fell('ann'));
      play.wait(1 + ticks / 20);
      play.send(change);
      expect(play.agent('ann').state[0]).toBe('KNOCK');
      expect(play.mind('bob').conditions).toContain('goalEliminate');
    }
  },
);
