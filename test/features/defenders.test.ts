import { expect, test } from 'vitest';
import { apart, EAST, hurt, put, WEST } from '../scenarios/cast.ts';
import { playScene } from '../scenarios/play.ts';

/** Three rooms in a row, and a shed far off for whoever must be out of the way. */
const level = {
  rooms: [
    { from: [0, 0], to: [12, 10] },
    { from: [12, 0], to: [24, 10] },
    { from: [24, 0], to: [40, 10] },
    { from: [0, 80], to: [6, 86] },
  ],
  gaps: [{ at: [24, 0, 8.5], width: 1.5 }],
  doors: [{ id: 'cage', at: [12, 0, 5], along: 'z', locked: true }],
};
const SHED = [3, 83];
const sentry = (id, x, z, more = {}) => ({ id, role: 'sentry', at: [x, 0, z], ...more });

function guarded(agents, more = {}, guards = {}) {
  const thief = { id: 'thief', role: 'rifleman', at: [SHED[0], 0, SHED[1]], control: 'external', health: 100_000 };
  return playScene({
    level,
    lockTime: 1,
    vaults: [{ id: 'safe', at: [3, 0, 5], crackTime: 0.5 }],
    exits: [{ id: 'van', at: [38, 0, 2] }],
    alarms: [{ id: 'panel', at: [23, 0, 1] }],
    tuning: { vault: { drillNoise: 0 }, door: { creak: 0 } },
    teams: { crew: { goal: 'heist', agents: [thief] }, guards: { goal: 'defend', agents, ...guards } },
    ...more,
  });
}

/** The thief works what is there and is gone, while the sentry is kept away. */
function unseen(play, x, z) {
  play.send(put('thief', x, z));
  play.send({ type: 'use', agent: 'thief' });
  play.wait(2);
  play.send(put('thief', ...SHED));
}
const signs = (play) => play.all('notice').map(({ agent, sign }) => `${agent}: ${sign}`);

test('a patrol that comes on an open vault raises the alarm, and one behind a wall knows nothing', async () => {
  const patrol = [
    [36, 0, 5],
    [8, 0, 5],
  ];
  const [passing, walled] = [
    await guarded([sentry('a', 36, 5, { patrol })]),
    await guarded([sentry('a', 13.5, 5, { facing: WEST })]),
  ];
  for (const play of [passing, walled]) {
    unseen(play, 3, 5);
    expect(play.frame().vaults[0].open).toBe(true);
  }
  passing.until(() => passing.frame().alarm, 60);
  expect(signs(passing)).toEqual(['a: an open vault']);
  walled.wait(60);
  expect([signs(walled), walled.agent('a').state[0]]).toEqual([[], 'IDLE']);
});

test('a picked door is looked into, and its lock is proof', async () => {
  const play = await guarded([
    sentry('a', 36, 5, {
      patrol: [
        [36, 0, 5],
        [18, 0, 5],
      ],
    }),
  ]);
  unseen(play, 11, 5);
  play.until(() => play.frame().alarm, 60);
  expect(signs(play)).toEqual(['a: an open door', 'a: a forced lock']);
});

test('a door left open with its lock whole gets one look each time, and no alarm', async () => {
  const play = await guarded([sentry('a', 18, 5, { facing: WEST })]);
  for (const times of [1, 2]) {
    play.send({ type: 'setDoor', id: 'cage', open: true });
    play.until(() => apart(play.agent('a').pos, [12, 0, 5]) < 2, 15);
    play.wait(30);
    expect([signs(play).length, play.agent('a').state[0], play.frame().alarm]).toEqual([times, 'IDLE', false]);
    play.send({ type: 'setDoor', id: 'cage', open: false });
    play.wait(1);
  }
});

test("staff think nothing of a colleague's coming and going through a locked door", async () => {
  const play = await guarded([
    sentry('a', 18, 3, { facing: WEST }),
    sentry('b', 20, 7, {
      patrol: [
        [20, 0, 7],
        [6, 0, 7],
      ],
    }),
  ]);
  play.wait(150);
  expect(play.all('door', { open: true }).length).toBeGreaterThan(5);
  expect(signs(play)).toEqual([]);
});

test('a silent colleague is looked for by the nearest, who finds the body', async () => {
  const play = await guarded([
    sentry('far', 38, 5, { facing: EAST }),
    sentry('near', 26, 2, { facing: EAST }),
    sentry('lost', 3, 8),
  ]);
  play.wait(1);
  play.send(hurt('lost', 1000));
  play.wait(40);
  expect(signs(play)).toEqual([]);
  play.until(() => play.frame().alarm, 50);
  expect(signs(play)).toEqual(['near: a missing colleague']);
});

test('an empty post is noticed at once, and a colleague who is never found is proof in the end', async () => {
  const play = await guarded([sentry('a', 30, 5, { facing: EAST }), sentry('b', 35, 5)]);
  play.wait(1);
  play.send({ type: 'control', agent: 'b', control: 'external' });
  play.send(put('b', 3, 8), hurt('b', 1000));
  play.wait(1);
  expect(signs(play)).toEqual(['a: a missing colleague']);
  play.wait(90);
  expect(play.frame().alarm).toBe(false);
  play.until(() => play.frame().alarm, 30);
});

const police = {
  waves: [{ trigger: 'start', delay: 5, agents: [{ id: 'cop', role: 'police', count: 3, at: [20, 0, 5] }] }],
};
const fromVan = (play) => Math.max(...[1, 2, 3].map((n) => apart(play.agent(`cop.${n}`).pos, [38, 0, 2])));
const cutsOff = (play) => play.all('plan', { team: 'guards' }).some(({ to }) => to.includes('cutOff'));

test('police who find the vault open go and hold the way out, and not before they have seen it', async () => {
  const play = await guarded([], {}, police);
  unseen(play, 3, 5);
  play.until(() => cutsOff(play));
  expect(play.all('door', { open: true })).toHaveLength(1);
  play.until(() => fromVan(play) < 10);
  play.wait(25);
  expect(fromVan(play)).toBeLessThan(10);
  play.until(() => fromVan(play) > 20, 70);
});

test('they stay inside while another vault may still be shut', async () => {
  const vaults = [
    { id: 'safe', at: [3, 0, 5], crackTime: 0.5 },
    { id: 'other', at: [20, 0, 2] },
  ];
  const play = await guarded([], { vaults }, police);
  unseen(play, 3, 5);
  play.wait(60);
  expect([play.world.resources.theft.until[1] > 0, cutsOff(play)]).toEqual([true, false]);
});
