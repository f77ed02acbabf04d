import { expect, test } from 'vitest';
import { dummy, EAST, hurt, put, sides, soldier, yard } from './cast.ts';
import { playScene } from './play.ts';

/** It can barely move, so that the distances stay as they were set. */
const me = (rest = {}) => soldier('me', 5, 12, { speed: 0.1, ...rest });
const near = (rest = {}) => dummy('near', 15, 10, rest);
const far = (rest = {}) => dummy('far', 21, 15, rest);

async function facing(us, them, ours = {}, level = yard()) {
  const play = await playScene({ level, ...sides(us, them, ours) });
  // A scratch from the nearest makes everyone wary, and so quick to recognise the rest.
  play.send(...us.map(({ id }) => hurt(id, 0.01, them[0].id)));
  play.wait(2);
  return play;
}

test.each([
  ['the nearer of two alike', [near(), far()], 'near'],
  ['a weak enemy over a nearer, fit one', [near(), far({ health: 50 })], 'far'],
  ['the nearer, if the other is only a little weaker', [near(), far({ health: 90 })], 'near'],
  ['the heavier gun', [near(), far({ weapon: { damage: 60 } })], 'far'],
  ['an open enemy over a nearer shield', [near({ shield: 400 }), far()], 'far'],
  ['a shield bearer with its back turned', [near({ shield: 400, facing: EAST }), far()], 'near'],
  [
    'an enemy at its throat over any other',
    [dummy('near', 7, 12), far({ health: 10, weapon: { damage: 60 } })],
    'near',
  ],
])('it picks %s', async (_, enemies, chosen) => {
  const play = await facing([me()], enemies);
  expect(play.mind('me').beliefs.filter(({ visible }) => visible)).toHaveLength(2);
  expect(play.mind('me').target).toBe(chosen);
  expect(play.all('shot', { agent: 'me' }).at(-1).target).toBe(chosen);
});

test('it passes over a weak enemy that is out of range', async () => {
  const play = await facing([me({ weapon: { range: 13 } })], [near(), far({ health: 50 })]);
  expect(play.mind('me').target).toBe('near');
});

test('the flat brain takes the nearest, whatever its state', async () => {
  const play = await facing([me()], [near({ shield: 400 }), far({ health: 10 })], { brain: 'flat' });
  expect(play.mind('me').target).toBe('near');
});

test('it keeps its target until another is over 3 m nearer', async () => {
  const play = await facing([me()], [dummy('first', 20, 11), dummy('second', 30, 13)]);
  const targetWithSecondAt = (x) => {
    play.send(put('second', x, 13));
    play.wait(1);
    return play.mind('me').target;
  };
  expect([18, 16, 22, 24].map(targetWithSecondAt)).toEqual(['first', 'second', 'second', 'first']);
});

test('it leaves an enemy that has ducked out of sight for a further one in view', async () => {
  const play = await facing([me()], [near(), dummy('far', 35, 15)], {}, yard([{ min: [12, 0, 4], max: [13, 3, 9] }]));
  expect(play.mind('me').target).toBe('near');
  play.send(put('near', 15, 6));
  play.wait(0.5);
  expect(
    play
      .mind('me')
      .beliefs.map(({ agent }) => agent)
      .sort(),
  ).toEqual(['far', 'near']);
  expect(play.mind('me').target).toBe('far');
});

test('it joins the fire of its squadmates', async () => {
  const mates = [8, 6, 4, 2].map((z) => soldier(`mate${z}`, 12, z, { speed: 0.1, sightRange: 12 }));
  const enemies = [dummy('mine', 20, 18), dummy('theirs', 22, 6)];
  const [alone, together] = [await facing([me()], enemies), await facing([me(), ...mates], enemies)];
  expect([alone.mind('me').target, together.mind('me').target]).toEqual(['mine', 'theirs']);
});

test('it turns to the next when its target falls', async () => {
  const play = await facing([me()], [near(), far()]);
  play.send(hurt('near', 1000));
  play.wait(0.5);
  expect(play.mind('me').target).toBe('far');
});

test('an enemy that it can fire on comes before a hidden one, however much health it has', async () => {
  const wall = { min: [14, 0, 14], max: [14.3, 3, 24] };
  const them = [dummy('giant', 25, 6, { health: 5000 }), dummy('other', 12, 12)];
  const play = await playScene({ level: yard([wall]), ...sides([soldier('me', 5, 12)], them) });
  play.wait(1);
  play.send(put('other', 16, 20));
  play.wait(1);
  expect(play.mind('me').target).toBe('giant');
});
