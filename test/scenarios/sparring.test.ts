import { expect, test } from 'vitest';
import {
  bakeLevel,
  createWorld,
  hashWorld,
  kit,
  loadScene,
  restore,
  runToEnd,
  shippedSceneText,
  snapshot,
  step,
  withOverrides,
} from '../../src/index.ts';
import { apart, dummy, sides, soldier, yard } from './cast.ts';
import { playScene } from './play.ts';

const four = ['medic', 'sniper', 'scout', 'guardian'].map((role, i) => ({
  id: role,
  role,
  at: [3, 0, 6 + 3 * i],
  facing: [1, 0],
}));
const post = (x, z) => dummy('post', x, z, { health: 100_000 });
const ids = four.map(({ id }) => id);

test('a ball fights on its knees in a file behind its shield', async () => {
  const play = await playScene({
    level: yard(),
    plugins: { ball: { engage: 18, spacing: 0.9, slack: 0.8 } },
    ...sides(four, [post(32, 12)], { brain: 'ball' }),
  });
  play.until(() => ids.every((id) => play.agent(id).schedule === 'fight' && play.agent(id).crouched), 20);
  const file = ['guardian', 'scout', 'medic', 'sniper'].map((id) => play.agent(id).pos);
  const ranges = file.map((pos) => apart(pos, [32, 0, 12]));
  expect(ranges[0]).toBe(Math.min(...ranges));
  expect(Math.max(...file.map((pos) => apart(pos, file[0])))).toBeLessThan(6);
});

test('a rusher closes in', async () => {
  const source = { level: yard(), plugins: { rusher: { closeTo: 0.1, fireFrom: 1 } } };
  const play = await playScene({ ...source, ...sides([soldier('a', 2, 12)], [post(32, 12)], { brain: 'rusher' }) });
  play.wait(13);
  expect(apart(play.agent('a').pos, [32, 0, 12])).toBeLessThan(4.1);
  expect(play.all('shot').length).toBeGreaterThan(30);
});

test('a ball throws its frags at a bunch, and runs from one', async () => {
  const bunch = [0, 1].map((i) => dummy(`post${i}`, 20, 12 + i, { health: 100_000, frags: 1 }));
  const play = await playScene({
    level: yard(),
    ...sides([soldier('a', 4, 12, { frags: 1 })], bunch, { brain: 'ball' }),
  });
  play.until(() => play.all('grenade', { agent: 'a' }).length === 1, 10);
  play.wait(5);
  play.send({ type: 'throw', agent: 'post0', kind: 'frag', at: play.agent('a').pos });
  play.until(() => play.agent('a').schedule === 'dodgeGrenade', 4);
  play.wait(5);
  expect(play.agent('a')).toMatchObject({ schedule: 'fight', health: 100 });
});

const HOUSE = {
  level: {
    rooms: [
      { name: 'Hall', from: [0, 0], to: [20, 20] },
      { name: 'Store', from: [20, 0], to: [30, 20] },
      { from: [40, 0], to: [44, 4] },
    ],
    gaps: [{ at: [20, 0, 10], width: 1.5 }],
  },
  vaults: [{ id: 'safe', at: [28, 0, 10] }],
  exits: [{ id: 'gate', at: [10, 0, 18] }],
};
const camping = (camper, them = [post(42, 2)]) =>
  playScene({ ...HOUSE, plugins: { camper }, ...sides(four, them, { brain: 'camper' }) });

test.each([
  [{ place: 'Store', corner: 1 }, [20.7, 0, 0.7], 5],
  [{ place: 'Store', corner: 3 }, [29.3, 0, 19.3], 5],
  [{ place: 'vault', corner: 2 }, [29.3, 0, 0.7], 5],
  [{ place: 'van' }, [10, 0, 18], 14],
  [{ place: 'safe' }, [28, 0, 10], 14],
])('campers go to %j and stay', async (camper, near, within) => {
  const play = await camping(camper);
  play.wait(25);
  const places = ids.map((id) => play.agent(id).pos);
  for (const place of places) expect(apart(place, near)).toBeLessThan(within);
  play.wait(40);
  expect(ids.map((id) => play.agent(id).pos)).toEqual(places);
  expect(play.result().stuck).toBe(0);
});

test('campers move to watch the body of an enemy that they have shot', async () => {
  const play = await camping({ place: 'body' }, [dummy('victim', 14, 10, { health: 20 }), post(42, 2)]);
  play.until(() => play.agent('victim').health === 0);
  play.wait(15);
  expect(kit.getNote(play.world, kit.entityOf(play.world, 'medic'), 'heistlab:camper.body')).toEqual(
    play.agent('victim').pos,
  );
  for (const id of ids) expect(apart(play.agent(id).pos, [14, 0, 10])).toBeLessThan(14);
});

test('a place that the scene lacks is refused', async () => {
  await expect(camping({ place: 'Stor' })).rejects.toThrow(/plugins\.camper\.place.*Did you mean "Store"/);
});

const skirmish = await loadScene(await shippedSceneText('skirmish'));
const level = bakeLevel(skirmish.level);

test.each(['ball', 'camper', 'rusher'])('%s beats flat, is never stuck, and restores exactly', (brain) => {
  const scene = withOverrides(skirmish, { 'teams.red.brain': brain, 'teams.blue.brain': 'flat' });
  const results = Array.from({ length: 16 }, (_, seed) => runToEnd(createWorld(scene, level, { seed })));
  expect(results.filter(({ winner }) => winner === 'red').length).toBeGreaterThan(10);
  expect(results.map(({ stuck }) => stuck)).toEqual(results.map(() => 0));

  const [world, other] = [0, 1].map(() => createWorld(scene, level, { seed: 3 }));
  for (let tick = 0; tick < 150; tick++) step(world);
  restore(other, snapshot(world));
  runToEnd(other);
  expect(hashWorld(other)).toBe(results[3].hash);
});
