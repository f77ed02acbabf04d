import { describe, expect, test } from 'vitest';
import { distance, EAST, fell, person, puppet, stage, team, WALLED, WEST, YARD } from '../support/stage.ts';

const knows = (play, id, whom) =>
  play.mind(id).beliefs.find(({ agent, awareness }) => agent === whom && awareness >= 1);

describe('a guard at ease', () => {
  // A script that only waits keeps the guard from turning or walking up to what it has glimpsed.
  const scripts = [{ id: 'still', agent: 'guard', trigger: { time: 0 }, steps: [{ wait: 1000 }] }];
  async function watching(thief, { level = YARD, crouch = false, ...guard } = {}) {
    const teams = { guards: team('defend', person('guard', 5, 8, guard)), crew: team('eliminate', thief) };
    const play = await stage({ level, scripts, teams });
    play.send({ type: 'steer', agent: 'thief', move: [0, 0], crouch });
    return play;
  }
  async function timeToNotice(...setup) {
    const play = await watching(...setup);
    return play.until(() => knows(play, 'guard', 'thief'));
  }

  test('notices by degrees', async () => {
    const play = await watching(puppet('thief', 20, 8));
    const steps = [];
    play.until(() => steps.push(play.agent('guard').detection) && steps.at(-1) === 1);
    expect(new Set(steps).size).toBeGreaterThan(4);
    expect(steps).toEqual(steps.toSorted((a, b) => a - b));
  });

  test.each([
    ['further off', puppet('thief', 28, 8), {}],
    ['crouching', puppet('thief', 13, 8), { crouch: true }],
    ['stealthy', puppet('thief', 13, 8, { stealth: 0.6 }), {}],
    ['at the corner of its eye', puppet('thief', 10.2, 14.1), {}],
  ])('takes longer over someone %s', async (_, ...setup) => {
    expect(await timeToNotice(...setup)).toBeGreaterThan(await timeToNotice(puppet('thief', 13, 8)));
  });

  test.each([
    ['behind it', { facing: WEST }],
    ['beyond its sight', { sightRange: 10 }],
    ['behind a wall', { level: WALLED }],
  ])('never notices someone %s', async (_, options) => {
    const play = await watching(puppet('thief', 20, 8), options);
    play.wait(10);
    expect(play.mind('guard').beliefs).toEqual([]);
  });

  test('forgets a glimpse', async () => {
    const play = await watching(puppet('thief', 20, 8));
    play.until(() => play.agent('guard').detection > 0);
    play.send({ type: 'setPose', agent: 'thief', pos: [1, 0, 8] });
    play.until(() => play.agent('guard').detection === 0);
    expect(play.mind('guard').target).toBeNull();
  });
});

describe('hearing', () => {
  const guards = team('defend', person('guard', 12, 8, { facing: WEST }));
  async function hears(level, radius) {
    const play = await stage({ level, teams: { guards } });
    play.send({ type: 'noise', at: [18, 0, 8], radius });
    play.wait(0.5);
    return play.isIn('guard', 'ALERT');
  }
  async function faintestHeard(level) {
    for (let radius = 1; radius < 100; radius++) if (await hears(level, radius)) return radius;
    throw new Error('it is deaf');
  }

  test('reaches no further than the noise, and a wall muffles it without stopping it', async () => {
    const inTheOpen = await faintestHeard(YARD);
    expect(inTheOpen).toBeGreaterThanOrEqual(6);
    expect(await faintestHeard(WALLED)).toBeGreaterThan(inTheOpen * 1.2);
  });

  test('sends a guard to look, and back to IDLE and its post when it finds nothing', async () => {
    const play = await stage({ teams: { guards } });
    play.send({ type: 'noise', at: [22, 0, 8], radius: 100 });
    play.until(() => distance(play.agent('guard').pos, [22, 0, 8]) < 3);
    play.until(() => play.isIn('guard', 'IDLE') && distance(play.agent('guard').pos, [12, 0, 8]) < 2);
    expect(play.states('guard')).not.toContain('COMBAT');
  });

  test('places a hidden shooter where it fired, and not where it has crept to since', async () => {
    const play = await stage({ level: WALLED, teams: { guards, crew: team('eliminate', puppet('thief', 18, 8)) } });
    play.send({ type: 'fire', agent: 'thief', at: [29, 1, 8] });
    play.send({ type: 'steer', agent: 'thief', move: [0.2, 0], crouch: true });
    play.wait(3);
    expect(play.agent('thief').pos[0]).toBeGreaterThan(18.5);
    expect(knows(play, 'guard', 'thief')).toMatchObject({
      source: 'heard',
      visible: false,
      pos: [18, expect.closeTo(0), 8],
    });
  });
});

test.each([
  ['in view', YARD, true],
  ['behind a wall', WALLED, false],
])('a body is evidence only when it is seen: %s', async (_, level, found) => {
  const guards = team('defend', person('guard', 12, 8, { facing: EAST }), person('victim', 17, 8));
  const play = await stage({ level, teams: { guards } });
  play.send(fell('victim'));
  play.wait(3);
  expect(play.mind('guard').conditions.includes('alerted')).toBe(found);
});

test('a sighting is passed to teammates who cannot see it, and ages until it is forgotten', async () => {
  const us = team('eliminate', puppet('spotter', 17, 8), puppet('mate', 5, 8));
  const play = await stage({ level: WALLED, teams: { us, them: team('defend', puppet('foe', 25, 8)) } });
  play.until(() => knows(play, 'mate', 'foe'), 5);
  expect(knows(play, 'mate', 'foe')).toMatchObject({ source: 'told', visible: false });
  play.send(fell('spotter'));
  play.wait(2);
  expect(knows(play, 'mate', 'foe').age).toBeGreaterThanOrEqual(2);
  play.until(() => !knows(play, 'mate', 'foe'));
});

test('a thief shot from behind by a guard that it last saw at ease stops sneaking', async () => {
  const play = await stage({
    vaults: [{ id: 'safe', at: [29, 0, 8] }],
    exits: [{ id: 'van', at: [29, 0, 1] }],
    teams: {
      crew: team('heist', puppet('thief', 5, 8)),
      guards: team('defend', person('guard', 15, 8, { facing: EAST })),
    },
    scripts: [{ id: 'still', agent: 'guard', trigger: { time: 0 }, steps: [{ wait: 1000 }] }],
  });
  const isSneaking = () => play.mind('thief').conditions.includes('sneaking');
  play.until(() => knows(play, 'thief', 'guard'), 5);
  play.send({ type: 'setPose', agent: 'thief', pos: [5, 0, 8], facing: WEST });
  play.wait(1);
  expect(knows(play, 'thief', 'guard').visible).toBe(false);
  expect(isSneaking()).toBe(true);

  play.send({ type: 'control', agent: 'guard', control: 'external' });
  play.send({ type: 'setPose', agent: 'guard', pos: [15, 0, 8], facing: WEST });
  play.send({ type: 'fire', agent: 'guard', target: 'thief' });
  play.wait(1);
  expect(play.saw('shot', { agent: 'guard' })).toBe(true);
  expect(isSneaking()).toBe(false);
});
