import { expect, test } from 'vitest';
import { apart, crate, dummy, hurt, put, sides, soldier, yard } from './cast.ts';
import { playScene } from './play.ts';

const me = (rest = {}) => soldier('me', 10, 12, rest);
const foe = () => dummy('foe', 38, 12);

async function fight(boxes, us = [me()], them = [foe()], ours = {}) {
  const tactics = { lure: false, flank: false };
  const play = await playScene({ level: yard(boxes), ...sides(us, them, { tactics, ...ours }) });
  for (const enemy of them) play.send(...us.map(({ id }) => hurt(id, 0.01, enemy.id)));
  return play;
}

const isCovered = (play, id = 'me') => play.mind(id).conditions.includes('inCover');
/** The index of the box that it stands against, once it is in cover. */
function coverTaken(play, boxes, id = 'me') {
  play.until(() => isCovered(play, id), 8);
  const [x, , z] = play.agent(id).pos;
  const gap = ({ min, max }) => Math.hypot(Math.max(min[0] - x, 0, x - max[0]), Math.max(min[2] - z, 0, z - max[2]));
  return boxes.findIndex((box) => gap(box) < 0.8);
}

test('it puts the crate between itself and the enemy, and fires over it', async () => {
  const boxes = [crate(8, 12)];
  const play = await fight(boxes);
  expect(coverTaken(play, boxes)).toBe(0);
  expect(play.agent('me').pos[0]).toBeLessThan(7.5);
  const from = play.all('shot').length;
  play.wait(2);
  expect(
    play
      .all('shot')
      .slice(from)
      .map(({ struck }) => struck),
  ).toContain('foe');
  expect(play.mind('me').cover.find(({ held }) => held).low).toBe(true);
});

test.each([
  ['the nearer of two', [crate(11, 17), crate(11, 9)], 1],
  ['of two as near, the one toward its good range', [crate(7.5, 15), crate(14.5, 15)], 1],
  ['the nearer, though the other is a little better placed', [crate(11, 8), crate(11, 18)], 0],
  ['the further, if the nearer has no shot', [crate(11, 8), crate(11, 18), { min: [24, 0, 4], max: [25, 3, 11.3] }], 1],
])('it takes %s', async (_, boxes, chosen) => {
  expect(coverTaken(await fight(boxes), boxes)).toBe(chosen);
});

test('it does not cross the yard for cover, but fights in the open', async () => {
  const play = await fight([crate(3, 22)]);
  play.wait(6);
  expect(play.all('schedule', { to: 'fireFromCover' })).toEqual([]);
  expect(apart(play.agent('me').pos, [10, 0, 12])).toBeLessThan(2);
  expect(play.agent('me').schedule).toBe('kneelAndShoot');
});

test('it avoids cover that a second enemy can see behind', async () => {
  const boxes = [crate(12, 12), crate(9, 12), { min: [6, 0, 6], max: [10, 3, 7] }];
  const coverWith = async (...others) => {
    // It is let go only once it has seen them both.
    const play = await fight(boxes, [me({ control: 'external', facing: [1, -1] })], [foe(), ...others]);
    play.wait(1);
    play.send({ type: 'control', agent: 'me', control: 'ai' });
    expect(play.mind('me').target).toBe('foe');
    return coverTaken(play, boxes);
  };
  expect(await coverWith()).toBe(0);
  expect(await coverWith(dummy('other', 11, 1, { health: 1000 }))).toBe(1);
});

test('squadmates take points at least a metre apart', async () => {
  const boxes = [{ min: [12, 0, 9], max: [13, 1.1, 15] }];
  const play = await fight(boxes, [me(), soldier('mate', 9, 12)]);
  play.until(() => isCovered(play) && isCovered(play, 'mate'), 8);
  const held = (id) => play.mind(id).cover.find((point) => point.held).pos;
  expect(apart(held('me'), held('mate'))).toBeGreaterThanOrEqual(1);
});

test('a medic takes cover behind its squad, though there is nearer in front', async () => {
  const boxes = [crate(12, 12), crate(6, 12)];
  const mate = dummy('mate', 10, 16);
  const coverOf = async (role) => coverTaken(await fight(boxes, [me({ role }), mate]), boxes);
  expect([await coverOf('rifleman'), await coverOf('medic')]).toEqual([0, 1]);
});

test('it steps round a pillar to fire', async () => {
  const boxes = [crate(12, 10, 3)];
  const play = await fight(boxes);
  expect(coverTaken(play, boxes)).toBe(0);
  expect(play.mind('me').cover.find(({ held }) => held).low).toBe(false);
  const from = play.all('shot').length;
  play.wait(2);
  expect(
    play
      .all('shot')
      .slice(from)
      .map(({ struck }) => struck),
  ).toContain('foe');
});

test('it leaves cover that the enemy has got behind', async () => {
  const boxes = [crate(12, 12)];
  const play = await fight(boxes);
  coverTaken(play, boxes);
  play.send(put('foe', 12, 22), hurt('me', 0.01, 'foe'));
  play.wait(1);
  expect(play.all('schedule', { to: 'leaveFlankedCover' })).toHaveLength(1);
});

test('the agile change cover sooner', async () => {
  const boxes = [crate(12, 12), crate(12, 16), crate(12, 8)];
  const staysFor = async (agility) => {
    const play = await fight(boxes, [me({ traits: { agility } })]);
    coverTaken(play, boxes);
    const since = play.seconds();
    play.until(() => play.agent('me').schedule === 'changeCover', 60);
    return play.seconds() - since;
  };
  const [agile, slow] = [await staysFor(0.9), await staysFor(0.1)];
  expect(agile).toBeLessThan(4);
  expect(slow).toBeGreaterThan(20);
});

test('the flat brain takes none', async () => {
  const play = await fight([crate(12, 12)], [me()], [foe()], { brain: 'flat' });
  play.wait(6);
  expect(play.all('shot').length).toBeGreaterThan(0);
  expect(play.events.filter(({ conditions }) => conditions?.includes('inCover'))).toEqual([]);
});
