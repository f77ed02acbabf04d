import { describe, expect, test } from 'vitest';
import { apart, dummy, put, sides, soldier } from './cast.ts';
import { playScene } from './play.ts';

const DOOR = [20, 0, 12];
// A room with one door in its east wall, and a passage that comes to that door from the north.
const level = {
  rooms: [
    { from: [6, 4], to: [20, 20] },
    { from: [20, -8], to: [23, 14] },
  ],
  gaps: [{ at: DOOR, width: 1.2 }],
};
const IDS = ['a', 'b', 'c', 'd'];

const tacticOf = (play) => play.all('tactic', { team: 'us' }).at(-1).to[0];
const whoSees = (play) => IDS.filter((id) => play.mind(id).beliefs.some(({ visible }) => visible));
const run = (move) => ({ type: 'steer', agent: 'foe', move });

/** The enemy runs for 2 s down the passage, out of sight, and stops. */
async function hearRunning({ count = 4, ...ours } = {}) {
  const us = IDS.slice(0, count).map((id, i) => soldier(id, 11, 9 + 2 * i));
  const play = await playScene({ level, ...sides(us, [dummy('foe', 21.5, -3)], ours) });
  play.send(run([0, 1]));
  play.wait(2);
  play.send(run([0, 0]));
  return play;
}

describe('a squad that hears the enemy coming', () => {
  test('waits round the door where the passage shows none of it, and all have the enemy once it is through', async () => {
    const play = await hearRunning();
    play.until(() => tacticOf(play) === 'crossfire', 3);
    play.wait(5);
    const places = IDS.map((id) => play.agent(id).pos);
    for (const place of places) expect(place[0]).toBeLessThan(DOOR[0]);
    const bearings = places.map(([x, , z]) => Math.atan2(z - DOOR[2], DOOR[0] - x));
    expect(Math.max(...bearings) - Math.min(...bearings)).toBeGreaterThan(Math.PI / 4);

    play.send(put('foe', 21.2, 10));
    play.wait(0.3);
    expect(whoSees(play)).toEqual([]);
    play.send(put('foe', 18.8, 12.3));
    play.wait(0.8);
    expect(whoSees(play)).toEqual(IDS);
    expect(new Set(play.all('shot').map(({ agent }) => agent))).toEqual(new Set(IDS));
    expect(tacticOf(play)).toBe('firefight');
  });

  test('shouts to draw it on, and goes after one that does not come', async () => {
    const play = await hearRunning();
    play.wait(10);
    expect(tacticOf(play)).toBe('crossfire');
    expect(play.all('callout', { text: 'Come and get me!' }).length).toBeGreaterThan(1);
    play.until(() => IDS.some((id) => apart(play.agent(id).pos, DOOR) < 1), 15);
  });

  test.each([
    ['as a pair', { count: 2 }],
    ['when it is switched off', { tactics: { crossfire: false } }],
  ])('lays none %s', async (_, change) => {
    const play = await hearRunning(change);
    play.wait(3);
    expect(play.all('tactic', { team: 'us' }).map(({ to }) => to[0])).not.toContain('crossfire');
  });
});
