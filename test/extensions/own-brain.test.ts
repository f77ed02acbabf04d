import { expect, test } from 'vitest';
import { hashWorld, kit, restore, snapshot } from '../../src/index.ts';
import { apart, crate, dummy, hurt, sides, soldier, yard } from '../scenarios/cast.ts';
import { playScene } from '../scenarios/play.ts';

const alone = [dummy('far', 39, 23, { sightRange: 1 })];
const blind = { sightRange: 1 };

function withBrain(think, us, them = alone, { level = yard(), brain = {}, more = {} } = {}) {
  const plugins = [{ name: 'mine', brains: { mine: { think, ...brain } } }];
  return playScene({ level, ...sides(us, them, { brain: 'mine' }), ...more }, { plugins });
}

test('it goes where it is sent, through a shut door, and kneels only on arriving', async () => {
  const walls = [{ from: [20, 0], to: [20, 24] }];
  const level = yard([], { walls, doors: [{ id: 'gate', at: [20, 0, 12], along: 'z' }] });
  const play = await withBrain(() => ({ goTo: [26, 0, 4], crouch: true }), [soldier('a', 14, 4, blind)], alone, {
    level,
  });
  play.wait(1);
  expect(play.agent('a').crouched).toBe(false);
  play.until(() => play.agent('a').crouched);
  expect(apart(play.agent('a').pos, [26, 0, 4])).toBeLessThan(0.2);
  expect(play.all('door', { agent: 'a', open: true })).toHaveLength(1);
});

test('it learns that there is no way', async () => {
  const play = await withBrain(
    (_world, _agent, { blocked }) => ({ goTo: [200, 0, 4], doing: blocked ? 'giveUp' : 'try', because: 'so' }),
    [soldier('a', 4, 4, blind)],
    alone,
    { brain: { options: ['try', 'giveUp'] } },
  );
  play.wait(1);
  expect(play.all('decision').map(({ doing }) => doing)).toEqual(['try', 'giveUp', 'giveUp', 'giveUp', 'giveUp']);
  expect(play.agent('a').schedule).toBe('giveUp');
});

test('it fires only when told, on whom it is told, and faster with no rests', async () => {
  const shots = async (decide) => {
    const them = [dummy('near', 12, 8), dummy('next', 16, 14)];
    const play = await withBrain(
      (_world, _agent, { enemies }) => (enemies.length < 2 ? {} : decide),
      [soldier('a', 4, 10)],
      them,
    );
    play.wait(4);
    return play.all('shot').map(({ target }) => target);
  };
  expect(await shots({})).toEqual([]);
  const [bursts, sustained] = [await shots({ shoot: 'next' }), await shots({ shoot: true, fire: 'sustained' })];
  expect([new Set(bursts), new Set(sustained)]).toEqual([new Set(['next']), new Set(['near'])]);
  expect(sustained.length).toBeGreaterThan(1.3 * bursts.length);
});

test('it knows nothing of an enemy behind a wall, and cannot aim at it', async () => {
  const level = yard([crate(10, 10, 3)]);
  const known = [];
  const cast = [[soldier('a', 6, 10)], [dummy('hidden', 12, 10)], { level }];
  (await withBrain((_world, _agent, { enemies }) => void known.push(...enemies), ...cast)).wait(3);
  expect(known).toEqual([]);
  const cheat = await withBrain(() => ({ shoot: 'hidden' }), ...cast);
  expect(() => cheat.wait(1)).toThrow(/brain mine, for a at tick 1: it cannot shoot hidden/);
});

test('it takes the cover that it finds', async () => {
  const think = (world, agent) => ({ cover: kit.findCover(world, agent, [30, 0, 10])[0].point });
  const play = await withBrain(think, [soldier('a', 6, 6, blind)], alone, { level: yard([crate(10, 10)]) });
  play.wait(4);
  expect(apart(play.agent('a').pos, [9, 0, 10])).toBeLessThan(1.2);
});

test('it revives its patient, and strikes by hand', async () => {
  const think = (_world, _agent, { patient }) => (patient ? { use: patient } : {});
  const medic = await withBrain(think, [soldier('a', 4, 4, { ...blind, medkits: 1 }), soldier('b', 10, 4, blind)]);
  medic.send(hurt('b', 500));
  medic.until(() => medic.all('revive', { agent: 'a', target: 'b' }).length === 1, 8);

  const brawl = (_world, _agent, { enemies }) => ({ goTo: enemies[0]?.pos, shoot: true, strike: 'kick' });
  const boxer = await withBrain(brawl, [soldier('a', 4, 4)], [dummy('bag', 8, 4)]);
  boxer.until(() => boxer.agent('bag').health === 0, 10);
  expect(boxer.all('melee', { move: 'kick' })).toHaveLength(5);
});

test('a borrowed schedule runs once to its end, and then the brain is asked again', async () => {
  const asked = [];
  const think = (world) => {
    asked.push(kit.now(world));
    return asked.length === 2 ? { doing: 'nap' } : {};
  };
  const more = { schedules: { nap: { tasks: ['say(Yawn)', 'crouch(2)'] } } };
  const play = await withBrain(think, [soldier('a', 4, 4, blind)], alone, { brain: { borrows: ['nap'] }, more });
  play.wait(1);
  expect(play.agent('a')).toMatchObject({ schedule: 'nap', crouched: true });
  play.wait(2);
  expect(play.agent('a')).toMatchObject({ schedule: 'think', crouched: false });
  expect(asked[2] - asked[1]).toBeCloseTo(2.05, 0);
  expect(play.all('callout', { text: 'Yawn' })).toHaveLength(1);
});

test('a snapshot holds what it decided', async () => {
  const think = (world, agent) => ({ goTo: [40 * kit.random(world, agent), 0, 12], shoot: true });
  const play = await withBrain(think, [soldier('a', 4, 4)], [dummy('b', 20, 20)], { brain: { every: 1.5 } });
  play.wait(2);
  const saved = snapshot(play.world);
  play.wait(3);
  const first = hashWorld(play.world);
  restore(play.world, saved);
  play.wait(3);
  expect(hashWorld(play.world)).toBe(first);
});

test.each([
  [{ goto: [1, 0, 1] }, /unknown key of a decision "goto". Did you mean "goTo"/],
  [{ goTo: [1, 1] }, /a point is \[x, y, z\]/],
  [{ pace: 'sprint' }, /unknown pace "sprint"/],
  [{ doing: 'dance' }, /unknown option "dance"/],
  [{ strike: 'bite' }, /unknown blow "bite"/],
  [{ use: 'nothing' }, /unknown agent or thing "nothing"/],
  [{ cover: 9999 }, /9999 is not a cover point/],
  ['attack', /think returned attack, not a decision/],
])('a wrong decision is named: %j', async (decision, message) => {
  const play = await withBrain(() => decision, [soldier('a', 4, 4)]);
  expect(() => play.wait(1)).toThrow(message);
});
