import { describe, expect, test } from 'vitest';
import { bakeLevel, createWorld, loadScene, shippedSceneText } from '../../src/index.ts';
import { direct, fell, goTo, person, puppet, stage, team, WALLED, withDoor } from '../support/stage.ts';
import { playScene } from './play.ts';

describe.each(['squad', 'flat'])('with the %s brain', (brain) => {
  // Squads hand out jobs once in four ticks, so one of these goes to work in the very think in which it gets up.
  test.each([0, 1, 2, 3])('an agent revived at its work does not fall again when that is done (%i)', async (delay) => {
    const play = await stage({
      ammo: [{ id: 'box', at: [5, 0, 7] }],
      teams: {
        us: { ...team('defend', person('me', 5, 8, { magazines: 0 }), puppet('doc', 5, 9, { medkits: 1 })), brain },
      },
    });
    play.send(fell('me'));
    play.wait(delay / 20);
    play.send({ type: 'use', agent: 'doc' });
    play.wait(8);
    expect([play.saw('revive'), play.mind('me').spareRounds]).toEqual([true, 60]);
    expect(play.states('me').filter((state) => state === 'KNOCK')).toHaveLength(1);
  });
});

// Every step of `direct` checks that falls are real and that nobody thrashes.
test.each([
  ['bank', 12],
  ['museum', 4],
  ['skirmish', 6],
])('nobody thrashes, idles or falls falsely in %s', async (name, seeds) => {
  const scene = await loadScene(await shippedSceneText(name));
  const level = bakeLevel(scene.level);
  for (let seed = 1; seed <= seeds; seed++) {
    expect(direct(createWorld(scene, level, { seed })).toEnd()).toMatchObject({ stuck: 0, dithering: 0 });
  }
});

test('a medic with its back to a wall fights from there', async () => {
  const play = await stage({
    level: { rooms: [{ from: [0, 0], to: [20, 4] }] },
    teams: {
      us: team('defend', person('doc', 0.6, 1, { role: 'medic' }), puppet('mate', 1, 3)),
      them: team('defend', puppet('foe', 12, 2, { health: 5000 })),
    },
  });
  play.wait(5);
  expect(play.mind('doc').conditions).toContain('outOfStation');
  expect(play.all('shot', { agent: 'doc' }).length).toBeGreaterThan(5);
});

describe.each(['rifleman', 'sniper', 'scout', 'medic', 'guardian', 'sentry', 'police'])(
  'a %s that has fired its only round',
  (role) => {
    const unarmed = (more = {}) =>
      stage({
        teams: {
          us: team('eliminate', {
            id: 'me',
            role,
            at: [2, 0, 8],
            facing: [1, 0],
            magazines: 0,
            weapon: { magazine: 1 },
          }),
          them: team('defend', puppet('foe', 20, 8, { health: 1000 })),
        },
        ...more,
      });
    test('uses its fists, and does not try to fire again', async () => {
      const play = await unarmed();
      play.until(() => play.saw('melee'), 20);
      // The burst that ran dry, and its reload.
      expect(play.all('schedule', { failure: 'noAmmo' }).length).toBeLessThanOrEqual(2);
    });
    test('refills if there is a box', async () => {
      const play = await unarmed({ ammo: [{ id: 'box', at: [2, 0, 2] }] });
      play.wait(20);
      expect(play.all('shot', { agent: 'me' }).length).toBeGreaterThan(1);
    });
  },
);

test('a runner for the alarm opens a door though it is hit in every tick', async () => {
  const play = await stage({
    level: withDoor(),
    alarms: [{ id: 'panel', at: [20, 0, 8] }],
    teams: { us: team('defend', person('me', 10, 8)) },
  });
  play.send({ type: 'order', order: 'use', agent: 'me', target: 'panel' });
  play.wait(4, () => play.send({ type: 'damage', agent: 'me', amount: 0.1 }));
  expect(play.saw('door', { open: true })).toBe(true);
});

describe('thrashing', () => {
  /** A task that fails after this many ticks, in two schedules that never rest. */
  const failingAfter = (ticks) => ({
    name: 'p',
    tasks: {
      fail: () => {
        let left = 0;
        return {
          start() {
            left = ticks;
            return 'running';
          },
          run: () => (left-- > 0 ? 'running' : 'noLuck'),
        };
      },
    },
    schedules: { attempt: { tasks: ['fail'], retryAfter: 0 } },
    states: { standing: { rules: [{ run: 'attempt' }] } },
  });
  const run = async (ticks) => {
    const play = await playScene(
      { teams: { us: team('defend', person('me', 5, 8)) } },
      { plugins: [failingAfter(ticks)] },
    );
    play.wait(3);
    return play;
  };

  test('a schedule that fails at once gives way to the next rule', async () => {
    const play = await run(0);
    expect(play.agent('me').schedule).toBe('keepWatch');
    expect(play.all('schedule').length).toBeLessThan(6);
  });

  test('twenty changes in a second are not reported', async () => {
    const play = await run(1);
    expect(play.all('schedule')).toHaveLength(60);
    expect(play.all('dithering')).toEqual([]);
  });

  test('more are reported as dithering, and counted', async () => {
    const plugin = failingAfter(1);
    plugin.schedules = { attempt: { tasks: ['fail'], onFail: { noLuck: 'shrug' } }, shrug: { tasks: ['say(Oh)'] } };
    const play = await playScene({ teams: { us: team('defend', person('me', 5, 8)) } }, { plugins: [plugin] });
    play.wait(0.6);
    expect(play.all('dithering')).toMatchObject([
      { agent: 'me', tick: 11, because: expect.stringMatching(/over 20 times/) },
    ]);
    expect(play.result().dithering).toBe(1);
  });
});

describe('idleness', () => {
  const escaping = (level) => ({
    level,
    exits: [{ id: 'van', at: [28, 0, 8] }],
    teams: { us: team('escape', person('me', 5, 8)) },
  });

  test('an agent that has no way to its objective is reported once', async () => {
    const play = await stage(escaping(WALLED));
    play.wait(60);
    expect(play.all('stuck')).toMatchObject([{ because: 'it had an objective to reach and did nothing for 15 s' }]);
    expect(play.result().stuck).toBe(1);
  });

  test('picking a slow lock, or waiting for it, is not idleness', async () => {
    const source = escaping(withDoor({ locked: true }));
    source.teams.us.agents.push(person('mate', 5, 10));
    const play = await stage({ ...source, lockTime: 40 });
    play.until(() => play.all('escape').length === 2);
    expect(play.all('stuck')).toEqual([]);
  });

  test('nor is holding, or keeping a post', async () => {
    const source = escaping(WALLED);
    const play = await stage({ ...source, teams: { ...source.teams, them: team('defend', person('guard', 20, 2)) } });
    play.send({ type: 'order', order: 'hold', agent: 'me' }, goTo('guard', 22, 2));
    play.wait(60);
    expect(play.all('stuck')).toEqual([]);
  });
});
