import { expect, test } from 'vitest';
import { compare, parseAxis, renderReport, summarise, sweep, tune } from '../../src/lab/index.ts';
import { heatMap } from '../../src/lab/report/charts.ts';
import { starterSceneText } from '../../src/scene/generate/index.ts';
import { loadScene, withOverrides } from '../../src/scene/index.ts';
import { AGILITY, ENDURANCE, room, roomSource, scripted, withOdds } from './fixtures.ts';

const scene = await room();
const X = 'teams.red.agents.0.at.0';
const Z = 'teams.red.agents.0.at.2';
const few = { maximize: 'red', maxRuns: 8, validationRuns: 4, details: true };
const findings = (result) => /<div class="findings">(.*?)<\/div>/s.exec(renderReport(result))[1];

function expectSaid(result, text) {
  expect(summarise(result)).toMatch(text);
  expect(findings(result)).toMatch(text);
}

test('every study says when time ran out', async () => {
  const options = { runs: 4, details: true };
  expectSaid(
    await compare(scene, { ...options, variant: { timeLimit: 0.1 } }),
    'in 0 of 4 runs (0.0%) of the base and 4 of 4 runs (100.0%) of the variant',
  );
  expectSaid(
    await sweep(scene, { ...options, vary: [parseAxis('timeLimit=60,0.1')] }),
    'at 1 of 2 points: most with timeLimit=0.1, in 4 of 4 runs',
  );
  expectSaid(await tune(scene, { ...few, vary: [parseAxis('timeLimit=0.1,0.2')] }), /4 of 4 runs .* of the validation/);
  expect(summarise(await compare(scene, { ...options, variant: { timeLimit: 100 } }))).not.toContain('ran out');
});

test('every study says when a variant cuts the route to a vault', async () => {
  const shop = await loadScene(starterSceneText());
  const door = 'level.doors.0.width';
  const runner = withOdds(() => 0.5);
  const vary = [parseAxis(`${door}=0.5,1.5`)];
  const results = [
    await compare(shop, { variant: { [door]: 0.5 }, runs: 1, runner, details: true }),
    await sweep(shop, { vary, runs: 1, runner, details: true }),
    await tune(shop, { ...few, maximize: 'crew', vary, runner }),
  ];
  for (const result of results) {
    expectSaid(result, /Warning: with level\.doors\.\d+\.width=0\.5: .*vault .* has no route/);
    for (const { values } of result.warnings) expect(values).toEqual([{ [door]: 0.5 }]);
  }
});

test("a scene's own warning is not laid at a variant's door", async () => {
  const boxes = [...roomSource().level.boxes, { min: [30, -0.2, 0], max: [36, 0, 6] }];
  const stranded = await room('red', { level: { boxes }, ammo: [{ id: 'far', at: [33, 0, 3] }] });
  expect((await compare(stranded, { variant: { [X]: 3 }, runs: 1 })).warnings).toEqual([]);
});

test.each([
  ['compare', (runner) => compare(scene, { variant: { [X]: 40 }, runner })],
  ['sweep', (runner) => sweep(scene, { vary: [parseAxis(`${X}=2,40,3`)], runner })],
  ['tune', (runner) => tune(scene, { maximize: 'red', vary: [parseAxis(`${X}=2:40`)], runner })],
])('%s refuses a value off the ground before its first run', async (_, study) => {
  const runner = withOdds(() => 0.5);
  await expect(study(runner)).rejects.toThrow(/^Cannot run with teams\.red\.agents\.0\.at\.0=.* no walkable ground/);
  expect(runner.jobs).toEqual([]);
});

test('a search passes over values that only together put an agent in a wall', async () => {
  const boxes = [roomSource().level.boxes[0], { min: [4, 0, 4], max: [9, 3, 10] }];
  const walled = await room('red', { level: { boxes } });
  const runner = withOdds((values) => (values[X] + values[Z]) / 16);
  const vary = [parseAxis(`${X}=1:7:1`), parseAxis(`${Z}=1:7:1`)];
  const { best } = await tune(walled, { vary, maximize: 'red', maxRuns: 400, validationRuns: 5, runner });
  for (const values of [best, ...runner.jobs.map(({ overrides }) => overrides)]) {
    expect(Math.min(values[X], values[Z])).toBeLessThanOrEqual(4);
  }
});

test('one parameter under two spellings is refused as a variant', async () => {
  const variant = { [AGILITY]: 0, [AGILITY.toUpperCase()]: 1 };
  await expect(compare(scene, { variant })).rejects.toThrow(`${AGILITY} is changed twice`);
});

test("a sweep's headline names a clear effect though a noisy one swings further", async () => {
  const vary = [parseAxis(`${AGILITY}=0,1`), parseAxis(`${ENDURANCE}=0,1`)];
  // Endurance gains 1 seed in 10, evenly. Agility gains and loses whole folds of seeds, more one way than the other.
  const runner = scripted((values, seed) =>
    Math.floor(seed / 20) % 10 === 0 ? values[ENDURANCE] === 1 : seed % 20 < 12 === (values[AGILITY] === 1),
  );
  const result = await sweep(scene, { vary, runs: 200, runner, details: true });
  const [first, second] = result.ranking.red;
  expect([first.clear, second.clear, second.swing > first.swing]).toEqual([true, false, true]);
  expect(findings(result)).toContain(`${ENDURANCE} moves the win rate of red`);
});

test("a sweep's headline finds an effect on the second team, and one that cancels in a pool", async () => {
  const vary = [parseAxis('timeLimit=0.1,60')];
  const outgunned = await room('red', {
    teams: {
      ...roomSource().teams,
      blue: {
        ...roomSource().teams.blue,
        traits: { endurance: 1 },
        agents: [{ role: 'rifleman', count: 8, at: [14, 0, 5] }],
      },
    },
  });
  expect(findings(await sweep(outgunned, { vary, runs: 40, details: true }))).toContain('moves the win rate of blue');

  const runner = scripted((values, _, { name }) => (values.timeLimit === 60) === (name === 'Room'));
  const pooled = await sweep([scene, await room('red', { name: 'Yard' })], { vary, runs: 40, runner, details: true });
  expect(findings(pooled)).toContain('moves the win rate of red in Room');
});

test('a compare report gives the value that the base has', async () => {
  const options = { runs: 1, runner: withOdds(() => 0.5), details: true, variant: { LOCKTIME: 9 } };
  const other = await room('red', { name: 'Yard', lockTime: 1 });
  expect(findings(await compare(withOverrides(scene, { lockTime: 3 }), options))).toContain('LOCKTIME=9 (base: 3)');
  const pooled = await compare([scene, other], options);
  expect([pooled, ...pooled.scenes].map(({ without }) => without.LOCKTIME)).toEqual([null, 4, 1]);
});

test('a heat map too wide for figures has a key in the colours of its cells', () => {
  const columns = Array.from({ length: 41 }, (_, i) => String(i));
  const { text } = heatMap('Wide', columns, ['a'], [columns.map((i) => i / 40)]);
  const key = [...text.matchAll(/--tone:([^"]+)">(\d+)%/g)];
  expect(key.map(([, , rate]) => rate)).toEqual(['0', '25', '50', '75', '100']);
  for (const [, colour, rate] of key) expect(text).toContain(`fill:${colour}"><title>${rate * 0.4}, a: ${rate}.0%`);
});
