import { describe, expect, test } from 'vitest';
import { apart, crate, dummy, hurt, sides, soldier, yard } from './cast.ts';
import { playScene } from './play.ts';

const isDown = (play, id) => ['KNOCK', 'DEAD'].includes(play.agent(id).state[0]);
const seenBy = (play, id) =>
  play
    .mind(id)
    .beliefs.filter(({ visible }) => visible)
    .map(({ agent }) => agent);
const phases = (play) => play.all('tactic', { team: 'us' }).map(({ to }) => to.join('/'));

/** A gunman who is moved from outside fires at whoever it sees, for so many seconds or until `isOver`. */
function shootOnSight(play, id, seconds, isOver = () => false) {
  for (const end = play.seconds() + seconds; play.seconds() < end && !isOver(); ) {
    const [target] = seenBy(play, id);
    play.send(...(target ? [{ type: 'fire', agent: id, target }] : []));
  }
}

test('one who has a teammate in its line steps aside before it fires', async () => {
  const us = [soldier('rear', 5, 12), soldier('front', 8, 12, { control: 'external' })];
  const play = await playScene({ level: yard(), ...sides(us, [dummy('foe', 20, 12)]) });
  play.until(() => play.all('shot', { agent: 'rear' }).length > 0, 5);
  const [{ from, to }] = play.all('shot', { agent: 'rear' });
  const passesAt = from[2] + ((to[2] - from[2]) * (8 - from[0])) / (to[0] - from[0]);
  expect(Math.abs(passesAt - play.agent('front').pos[2])).toBeGreaterThan(0.3);
});

test('it rests between bursts at an enemy behind cover, and not at one in the open', async () => {
  const shots = async (boxes) => {
    const me = soldier('me', 10, 12, { weapon: { magazine: 100 } });
    const play = await playScene({ level: yard(boxes), ...sides([me], [dummy('foe', 20, 12)]) });
    play.wait(8);
    return play.all('shot').length;
  };
  expect(await shots([])).toBeGreaterThan(34);
  expect(await shots([crate(19, 12)])).toBeLessThan(28);
});

test('under fire that it can neither return nor reach, it gets out of sight', async () => {
  const level = {
    floors: [
      { from: [0, 0], to: [14, 14] },
      { from: [44, 4], to: [50, 10] },
    ],
    props: [{ look: 'van', at: [9, 0, 4], turned: true }],
  };
  const sniper = dummy('foe', 47, 9, { sightRange: 55, weapon: { range: 55 } });
  const play = await playScene({
    level,
    ...sides([soldier('me', 7, 9, { weapon: { range: 20 } })], [sniper], { goal: 'defend' }),
  });
  play.until(() => seenBy(play, 'foe').length > 0);
  shootOnSight(play, 'foe', 5, () => seenBy(play, 'foe').length === 0);
  expect(seenBy(play, 'foe')).toEqual([]);
});

test('a shot through floors is a clue, and places nobody', async () => {
  const rooms = [0, 3.6].map((y) => ({ from: [0, 0], to: [12, 8], y }));
  const me = soldier('me', 8, 4, { at: [8, 3.6, 4] });
  const play = await playScene({ level: { rooms }, ...sides([me], [dummy('foe', 3, 4)], { goal: 'defend' }) });
  for (let tick = 0; tick < 30; tick++) play.send({ type: 'fire', agent: 'foe', at: [0, 1, 4] });
  expect(play.mind('me').beliefs).toEqual([]);
  expect(play.mind('me').conditions).toContain('suspicious');
});

describe('a room with two openings', () => {
  const level = {
    floors: [{ from: [2, 4], to: [36, 24] }],
    rooms: [{ from: [20, 10], to: [32, 20] }],
    gaps: [
      { at: [20, 0, 15], width: 1.2 },
      { at: [30, 0, 10], width: 1.2 },
    ],
  };
  const squad = [0, 1, 2, 3, 4, 5].map((i) => soldier(`s${i}`, 5 + (i % 2), 11 + i));

  test('is tried by the second after losses at the first', async () => {
    const camper = dummy('foe', 26, 12, { weapon: { damage: 60, magazine: 200 } });
    const play = await playScene({ level, ...sides(squad, [camper]) });
    const triesOther = () => squad.some(({ id }) => !isDown(play, id) && apart(play.agent(id).pos, [30, 0, 10]) < 3);
    play.send(hurt('s0', 0.01, 'foe'));
    shootOnSight(play, 'foe', 60, triesOther);
    expect(squad.some(({ id }) => isDown(play, id))).toBe(true);
    expect(triesOther()).toBe(true);
  });

  test('is entered by both at once, when an enemy is known to hold it', async () => {
    const play = await playScene({ level, ...sides(squad, [dummy('foe', 26, 12)], { tactics: { lure: false } }) });
    while (!phases(play).includes('entry/stack') && play.seconds() < 10)
      play.send({ type: 'fire', agent: 'foe', at: [26, 1, 20] });
    play.until(() => phases(play).includes('entry/goIn'), 20);
    const near = (opening) => squad.filter(({ id }) => apart(play.agent(id).pos, opening) < 8).length;
    expect([near([20, 0, 15]), near([30, 0, 10])]).toEqual([3, 3]);
    expect(play.all('shot').filter(({ target }) => target === 'foe')).toEqual([]);
  });
});

test('a search finds someone who keeps still in the far corner of the last room', async () => {
  const rooms = [0, 10, 20, 30].map((x) => ({ from: [x, 0], to: [x + 10, 10] }));
  const gaps = [0, 10, 20, 30].map((x) => ({ at: [x + 2, 0, 10], width: 1.2 }));
  const level = { floors: [{ from: [0, 10], to: [40, 13] }], rooms, gaps, boxes: [crate(37.5, 1.5, 2.2)] };
  const play = await playScene({ level, ...sides([soldier('me', 1, 12)], [dummy('foe', 39.3, 0.7)]) });
  play.until(() => seenBy(play, 'me').length > 0, 70);
  expect(seenBy(play, 'me')).toEqual(['foe']);
});

test('a shield goes in front of a squadmate who is firing, and leaves it its line', async () => {
  const weapon = { magazine: 500 };
  const us = [soldier('gun', 10, 12, { weapon }), soldier('shield', 10, 14, { role: 'guardian', weapon })];
  const them = [0, 1, 2].map((i) => dummy(`foe${i}`, 19 + i, 12, { weapon: { damage: 10 } }));
  const play = await playScene({ level: yard(), ...sides(us, them) });
  play.wait(4);
  const fired = play.all('shot', { agent: 'gun' }).length;
  for (let tick = 0; tick < 40; tick++) play.send({ type: 'fire', agent: 'foe0', target: 'gun' });
  const stopped = play.all('shot', { agent: 'foe0', shielded: true }).length;
  expect(stopped).toBeGreaterThan(2 * play.all('shot', { struck: 'gun' }).length + 2);
  expect(play.all('shot', { agent: 'gun' }).length).toBeGreaterThan(fired + 3);
});
