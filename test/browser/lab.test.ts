import { afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { batch, league, runTable, tune } from '../../src/lab/index.ts';
import { withOverrides } from '../../src/scene/index.ts';
import { AGILITY, ENDURANCE, room } from '../lab/fixtures.ts';
import { describeWithChromium, openPage } from '../support/browser.ts';
import { downloadBy, eventually, servePage, useBrowser } from '../support/page.ts';

describeWithChromium('the lab in a browser', () => {
  const site = useBrowser(() => servePage('test/lab/page'));
  let page, errors, scene;
  const button = (name) => page.getByRole('button', { name, exact: true });
  const calls = () => page.evaluate(() => lab.calls);
  const downloaded = async (name) => String((await downloadBy(button(name))).bytes);

  beforeAll(async () => {
    scene = withOverrides(await room(), { timeLimit: 50 });
  });
  beforeEach(async () => {
    ({ page, errors } = await openPage(site.browser, site.server.url));
    await page.waitForFunction(() => window.lab);
    await page.evaluate(() => lab.showPanel());
  });
  afterEach(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });

  test('a batch started from the keyboard gives the rows that Node does, and any run plays', async () => {
    await page.getByLabel('Runs', { exact: true }).fill('40');
    await page.keyboard.press('Enter');
    const table = runTable();
    const csv = [table.header];
    await batch(scene, { runs: 40, onRow: (row) => void csv.push(table.lines(row)) });
    expect(await downloaded('Runs CSV')).toBe(csv.join(''));
    expect((await downloaded('Agents CSV')).trim().split('\n')).toHaveLength(161);
    expect(await downloaded('Report')).toContain('--set timeLimit=50');

    await button('Later').click();
    await page.getByRole('button', { name: /^▶ Seed 17/ }).click();
    const notable = page.getByRole('button', { name: /^Play seed/ }).first();
    await notable.press('Enter');
    const seeds = [17, Number((await notable.textContent()).slice(2))];
    expect(await calls()).toEqual(seeds.map((seed) => ({ seed, overrides: { timeLimit: 50 } })));
  });

  test('compare, sweep and tune run from the form', async () => {
    await page.getByLabel('Compare').check();
    await page.getByLabel('New value').fill('1');
    await button('Run').click();
    await page.getByText('red wins more often').waitFor();
    await page.getByRole('button', { name: /^▶ Seed 1\D.*variant/ }).click();
    expect(await calls()).toEqual([{ seed: 1, overrides: { timeLimit: 50, [ENDURANCE]: 1 } }]);

    await page.getByLabel('Sweep').check();
    await button('Add a parameter').click();
    await page.getByLabel('Runs a point').fill('8');
    await button('Run').click();
    await eventually(() => page.getByRole('img', { name: 'Win rate of red, %' }).locator('rect').count()).toBe(25);

    await page.getByLabel('Tune').check();
    await button('Add a parameter').click();
    await page.getByLabel('Search runs').fill('240');
    await button('Run').click();
    await button('Apply these values').click();
    const vary = [ENDURANCE, AGILITY].map((path) => ({ path, from: 0, to: 1 }));
    const inNode = await tune(scene, { vary, target: { team: 'red', rate: 0.6 }, maxRuns: 240, validationRuns: 120 });
    expect((await calls()).at(-1)).toEqual(inNode.best);
  });

  test('a league takes the ticked brains and a parameter file, and its runs play', async () => {
    await page.getByLabel('League').check();
    for (const brain of ['squad', 'camper', 'rusher']) await page.getByLabel(brain, { exact: true }).uncheck();
    const params = { [ENDURANCE]: 1, 'teams.blue.brain': 'ball' };
    const file = { name: 'tough.json', mimeType: 'application/json', buffer: Buffer.from(JSON.stringify(params)) };
    await page.getByLabel('Enter a parameter file').setInputFiles(file);
    await page.getByLabel('Whose values in tough.json').selectOption('red');
    await page.getByLabel('Runs a side').fill('5');
    await button('Run').click();
    await page.getByText('How often the row beats the column').waitFor();
    const inNode = await league(scene, {
      runs: 5,
      brains: ['flat', 'ball', { name: 'tough.json', params, team: 'red' }],
    });
    const rates = await page.locator('.matrix tbody tr').first().locator('b').allTextContents();
    const [top, ...rest] = inNode.standings.map(({ name }) => name);
    expect(rates).toEqual(rest.map((name) => `${(100 * inNode.matrix[top][name].winRate).toFixed(1)}%`));
    await page.getByRole('button', { name: /^▶ Seed 2\D.*flat v ball/ }).click();
    expect(await calls()).toEqual([{ seed: 2, overrides: { timeLimit: 50, ...inNode.legs[0].values } }]);
  });

  test('bad input is explained, and a cancelled study keeps its runs', async () => {
    const alert = () => page.getByRole('alert').textContent();
    await page.getByLabel('Compare').check();
    await page.getByLabel('Parameter').fill('teams.red.traits.agilty');
    await button('Run').click();
    await eventually(alert).toContain('Did you mean "agility"');

    await page.getByLabel('Batch').check();
    await page.getByLabel('Runs', { exact: true }).fill('100000');
    await button('Run').click();
    await page.waitForFunction(() => document.querySelector('progress')?.value > 20);
    await button('Cancel').click();
    await eventually(alert).toMatch(/^Cancelled after/);
    const kept = Number((await alert()).replace(/\D/g, ''));
    expect((await downloaded('Runs CSV')).trim().split('\n')).toHaveLength(kept + 1);
  });

  test('a forecast finds a real change, and none where there is none', async () => {
    const verdict = () => page.getByRole('status').textContent();
    await page.evaluate((change) => lab.showForecast(change), { [ENDURANCE]: 1 });
    await eventually(verdict).toBe('Team red wins more often');
    await page.evaluate((change) => lab.showForecast(change), { lockTime: 9 });
    await eventually(verdict).toBe('No clear change');
    // It stops by itself, but not before it could have shown 3 points.
    await button('Stop').waitFor({ state: 'detached' });
    const reaches = (await page.locator('.bar small').allTextContents()).map((text) => Number(text.split(' to ')[1]));
    expect(reaches.map((reach) => reach > 0 && reach <= 3)).toEqual([true, true]);
    expect(await page.locator('.bar b').allTextContents()).toEqual(['0.0', '0.0']);
  });

  test('once a forecast has settled, idle workers play a large baseline, on which the next one draws', async () => {
    const settle = async (endurance) => {
      await page.evaluate((change) => lab.showForecast(change), { [ENDURANCE]: endurance });
      await button('Stop').waitFor({ state: 'detached' });
    };
    await settle(1);
    await page.waitForFunction(() => lab.areWorkersBusy());
    await page.waitForFunction(() => !lab.areWorkersBusy(), null, { timeout: 100_000 });
    await settle(0.9);
    expect(await page.evaluate(() => lab.lastForecast().before.runs)).toBe(12_000);
  });

  test('the chance of winning shows the turning point', async () => {
    const points = await page.evaluate(async () => {
      const { sim, scene, level } = lab;
      const world = sim.createWorld(scene, level);
      sim.command(world, { type: 'damage', agent: 'blue.rifleman.1', amount: 1000, tick: 0 });
      const calm = sim.createWorld(scene, level);
      const snapshots = [calm, calm, world].map((each, tick) => ({ tick, snapshot: sim.snapshot(each) }));
      const found = [];
      const onPoint = ({ tick, totals }) => found.push([tick, totals.teams.red.winRate]);
      await lab.chanceCurve({ scene, level, snapshots, runs: 60, onPoint });
      return found;
    });
    expect(points.map(([tick]) => tick)).toEqual([0, 2, 1]);
    expect(points[1][1]).toBeGreaterThan(points[0][1] + 0.2);
  });

  test('over many batches, some cancelled, memory levels off and the workers end', async () => {
    const devtools = await page.context().newCDPSession(page);
    async function heapAfter(batches) {
      await page.evaluate(async (count) => {
        window.runner ??= lab.createWorkerRunner({ size: 2, bake: () => lab.level });
        for (let index = 0; index < count; index++) {
          const control = new AbortController();
          const onRow = () => index % 2 && control.abort();
          const scene = lab.withOverrides(lab.scene, { lockTime: 1 + Math.random() });
          const options = { runner, runs: index % 2 ? 1000 : 6, details: true, signal: control.signal, onRow };
          await lab.batch(scene, options).catch((error) => error.name === 'AbortError' || Promise.reject(error));
        }
      }, batches);
      await devtools.send('HeapProfiler.collectGarbage');
      return (await devtools.send('Runtime.getHeapUsage')).usedSize;
    }
    await page.clock.install();
    const warm = await heapAfter(40);
    expect((await heapAfter(40)) - warm).toBeLessThan(400_000);
    expect(page.workers()).toHaveLength(2);

    await eventually(async () => {
      await page.clock.fastForward(30_000);
      return page.workers().length;
    }).toBe(0);

    const ending = await page.evaluate(async () => {
      const onRow = () => runner.close();
      return lab.batch(lab.scene, { runner, runs: 1000, onRow }).catch((error) => error.message);
    });
    expect(ending).toBe('The runner was closed.');
    await eventually(() => page.workers().length).toBe(0);
  });
});
