import { expect, test } from 'vitest';
import { batch, league, renderReport, summarise, wilson } from '../../src/lab/index.ts';
import { rate } from '../../src/lab/league/ratings.ts';
import { withOverrides } from '../../src/scene/index.ts';
import { logistic, luck, room, scripted } from './fixtures.ts';

const scene = await room();
const brainsOf = (values) => [values['teams.red.brain'], values['teams.blue.brain']];

test('every pair plays the same seeds from both sides', async () => {
  // Red wins the first three seeds whoever plays it, and ball wins the rest of its own.
  const runner = scripted((values, seed) => seed <= 3 || brainsOf(values)[1] !== 'ball');
  const rows = [];
  const onRow = ({ group, outcome }) => void rows.push(`${group} ${outcome.seed}`);
  const result = await league(scene, { brains: ['flat', 'Ball ', 'squad'], runs: 10, runner, onRow });
  expect(new Set(rows).size).toBe(60);
  expect(rows).toEqual(expect.arrayContaining(['flat v ball 10', 'ball v flat 10']));
  expect(result.matrix.ball.flat).toEqual({ wins: 17, losses: 3, runs: 20, winRate: 0.85, interval: wilson(17, 20) });
  expect([result.matrix.flat.ball.wins, result.matrix.flat.squad.wins]).toEqual([3, 10]);
  expect(result.standings[0]).toMatchObject({ name: 'ball', wins: 34, runs: 40 });
  expect(result.legs[0].sides).toEqual([
    { team: 'red', name: 'flat', firstWin: 1 },
    { team: 'blue', name: 'ball', firstWin: 4 },
  ]);
});

test('ratings recover known strengths, and their intervals hold them 19 times in 20', () => {
  const strengths = [-1, 0, 0.25, 0.75];
  let held = 0;
  for (let trial = 0; trial < 200; trial++) {
    const meetings = strengths.flatMap((a, first) =>
      strengths.slice(0, first).map((b, second) => {
        const wins = Array.from(
          { length: 60 },
          (_, run) => luck(trial * 60 + run, `${first}${second}`) < logistic(a - b),
        );
        return { first, second, runs: 60, points: wins.filter(Boolean).length };
      }),
    );
    held += rate(4, meetings).filter(({ ratingInterval: [low, high] }, i) => {
      const truth = 1500 + (400 * strengths[i]) / Math.LN10;
      return low < truth && truth < high;
    }).length;
  }
  expect(held / 800).toBeGreaterThan(0.925);
  expect(held / 800).toBeLessThan(0.975);
  const [ahead, behind] = rate(2, [{ first: 0, second: 1, runs: 110_000, points: 100_000 }]);
  expect([ahead.rating, behind.rating].map(Math.round)).toEqual([1700, 1300]);
  expect(rate(2, [{ first: 0, second: 1, runs: 1e6, points: 1e6 }])[0].rating).toBeLessThan(3000);
});

test('a parameter file follows its player from side to side', async () => {
  const params = {
    'teams.blue.traits.agility': 1,
    'teams.blue.brain': 'ball',
    'roles.rifleman.health': 150,
    'roles.medic.health': 1,
    'plugins.ball.spacing': 2,
  };
  const result = await league(scene, { brains: [{ name: '<mine>', params }, 'flat', 'ball'], runs: 6, details: true });
  const values = {
    'teams.red.brain': 'ball',
    'teams.red.traits.agility': 1,
    'teams.red.roles.rifleman.health': 150,
    'plugins.ball.spacing': 2,
    'teams.blue.brain': 'flat',
  };
  expect(result.legs[0].values).toEqual(values);
  expect(result.legs[0].teams).toEqual((await batch(withOverrides(scene, values), { runs: 6 })).teams);
  expect(Object.keys(result.matrix['<mine>'])).toEqual(['flat']);
  expect(summarise(result)).toContain('<mine> and ball do not meet: they differ in plugins.ball.spacing');
  const page = renderReport(result);
  expect(page).toContain('How often the row beats the column');
  expect(page).not.toContain('<mine>');
});

test("a plugin's brain enters unasked, and several scenes are pooled", async () => {
  const plugins = [{ name: 'idle', brains: { idler: { think: () => ({}) } } }];
  const scenes = [scene, await room('green', { name: 'Other' })];
  const result = await league(scenes, { plugins, runs: 1 });
  expect(result.standings.map(({ name }) => name).sort()).toEqual([
    'ball',
    'camper',
    'flat',
    'idler',
    'rusher',
    'squad',
  ]);
  expect(result.matrix.squad.idler).toMatchObject({ runs: 4, wins: 4 });
  expect(result.scenes.map(({ runs }) => runs)).toEqual([30, 30]);
});

const both = { 'teams.red.traits.agility': 1, 'teams.blue.brain': 'ball' };

test('of values for both sides, one team enters', async () => {
  const brains = [{ name: 'tuned', params: both, team: 'red' }, 'flat'];
  const { legs } = await league(scene, { brains, runs: 1, runner: scripted(() => true) });
  expect(legs[1].values).toEqual({
    'teams.red.brain': 'flat',
    'teams.blue.brain': 'squad',
    'teams.blue.traits.agility': 1,
  });
});

test.each([
  [{ brains: ['ball'] }, /from 2 to 64 players, not 1/],
  [{ brains: ['ball', 'BALL'] }, /ball is in the league twice/],
  [{ brains: ['ball', 'camp'] }, /unknown brain "camp"/],
  [{ brains: ['ball', { name: 'f', params: both }] }, /f: it has values for red and blue/],
  [{ brains: ['ball', { name: 'f', params: { 'roles.medic.agilty': 1 } }] }, /f: Unknown path/],
  [{ brains: ['ball', { name: 'f', params: { 'teams.red.traits.agility': 7 } }] }, /f: Cannot set/],
  [{ brains: ['ball', { name: 'f', params: { 'plugins.ball.spacing': 2 } }] }, /ball has nobody to play/],
  [{ teams: ['red', 'red'] }, /two different teams/],
  [{ teams: ['red', 'gold'] }, /unknown team "gold"/],
  [{ runs: 0 }, /runs must be a whole number/],
])('%j is refused before any run', async (options, message) => {
  const runner = scripted(() => true);
  await expect(league(scene, { ...options, runner })).rejects.toThrow(message);
  expect(runner.jobs).toEqual([]);
});
