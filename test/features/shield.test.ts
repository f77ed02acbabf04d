import { expect, test } from 'vitest';
import { dummy, EAST, hurt, sides, yard } from '../scenarios/cast.ts';
import { playScene } from '../scenarios/play.ts';

/** Two at a bearer's front, with a light and a heavy weapon. Nobody does anything untold. */
async function facing(bearer = {}) {
  const guns = [dummy('light', 20, 10, { weapon: { damage: 10 } }), dummy('heavy', 20, 11, { weapon: { damage: 40 } })];
  const play = await playScene({
    level: yard(),
    ...sides([dummy('bearer', 10, 10, { facing: EAST, shield: 450, ...bearer })], guns),
  });
  play.wait(1);
  const isStopped = (agent) => {
    play.send({ type: 'fire', agent, target: 'bearer' });
    return play.all('shot').at(-1).shielded;
  };
  return { ...play, isStopped };
}

test('a heavy shot is stopped, and opens the shield to others for a moment', async () => {
  const play = await facing();
  expect([play.isStopped('light'), play.isStopped('heavy')]).toEqual([true, true]);
  play.wait(1);
  expect([play.isStopped('light'), play.agent('bearer').health]).toEqual([false, 90]);
  play.wait(0.6);
  expect(play.isStopped('light')).toBe(true);
});

test.each([
  [5, true],
  [30, false],
])('after a wound of %d, the shield is up: %s', async (amount, isUp) => {
  const play = await facing();
  play.send(hurt('bearer', amount));
  play.wait(0.2);
  expect(play.isStopped('light')).toBe(isUp);
});

test('it is down for a reload', async () => {
  const play = await facing({ weapon: { magazine: 1 } });
  for (const _ of [0, 1]) play.send({ type: 'fire', agent: 'bearer', target: 'light' });
  expect(play.isStopped('light')).toBe(false);
  play.wait(1.1);
  expect(play.isStopped('light')).toBe(true);
});

test('its bearer hits less often until it breaks', async () => {
  const play = await facing({ shield: 10, weapon: { spread: 3, magazine: 1000, shotsPerSecond: 20 } });
  const hits = () => {
    for (let i = 0; i < 300; i++) play.send({ type: 'fire', agent: 'bearer', target: 'light' });
    return play
      .all('shot')
      .slice(-300)
      .filter(({ struck }) => struck === 'light').length;
  };
  const behindIt = hits();
  play.isStopped('light');
  expect(hits()).toBeGreaterThan(1.3 * behindIt);
});

test.each([
  [0.55, true],
  [0.1, false],
])('from 35 degrees off, a shield %d m to each side stops a shot, and is taken to: %s', async (halfWidth, covers) => {
  const play = await playScene({
    level: yard(),
    tuning: { shield: { halfWidth } },
    ...sides([dummy('bearer', 10, 10, { facing: EAST, shield: 450 })], [dummy('gun', 15, 13.5, { facing: [-1, 0] })]),
  });
  play.wait(2);
  expect(play.mind('gun').conditions.includes('enemyShielded')).toBe(covers);
  play.send({ type: 'fire', agent: 'gun', target: 'bearer' });
  expect(play.all('shot').at(-1).shielded).toBe(covers);
});
