import { readFileSync } from 'node:fs';
import { bakeLevel, createWorld, loadScene, onEvent, restore, runToEnd, snapshot, step } from 'heistlab';
import { expect, it, onTestFinished } from 'vitest';
import grenadier from '../../examples/grenadier/grenadier.js';
import { records } from '../cli/scenes.ts';
import { describeWithChromium, launchChromium, openPage } from '../support/browser.ts';
import { heistlab, openSandbox } from '../support/command.ts';
import { projectWith } from '../support/install.ts';

const FILES = ['examples/grenadier/depot.jsonc', '--plugin', 'examples/grenadier/grenadier.js'];
const plugins = [grenadier];
const scene = await loadScene(readFileSync(FILES[0]), { plugins });
const level = bakeLevel(scene.level);

function play(seed) {
  const world = createWorld(scene, level, { seed, plugins });
  const blasts = [];
  onEvent(world, (event) => event.type === 'blast' && blasts.push(event));
  return { seed, ...runToEnd(world), blasts };
}
const runs = [1, 2, 3, 4, 5, 6, 7, 8].map(play);
const loud = runs.find(({ blasts }) => blasts.some(({ hurt }) => hurt.length > 0));

it('throws no more than its three grenades, and they hurt only enemies', () => {
  expect(runs.filter(({ blasts }) => blasts.length > 0).length).toBeGreaterThanOrEqual(4);
  expect(Math.max(...runs.map(({ blasts }) => blasts.length))).toBeLessThanOrEqual(3);
  const victims = runs.flatMap(({ blasts }) => blasts.flatMap(({ hurt }) => hurt.map(({ target }) => target)));
  expect(new Set(victims.map((id) => id.split('.')[0]))).toEqual(new Set(['watch']));
});

it.each([
  ['winding up', 25],
  ['with a grenade in the air', 5],
])('ends on the same hash after a restore %s', (_, ticksBefore) => {
  const world = createWorld(scene, level, { seed: loud.seed, plugins });
  for (let tick = 0; tick < loud.blasts[0].tick - ticksBefore; tick++) step(world);
  const other = createWorld(scene, level, { seed: 99, plugins });
  restore(other, structuredClone(snapshot(world)));
  expect(runToEnd(other).hash).toBe(loud.hash);
});

it('passes check, and gives the same runs from run, its trace and two workers', async () => {
  const cwd = await projectWith();
  const call = (name, ...args) => heistlab([name, ...FILES, ...args], { cwd });
  expect(await call('check')).toMatchObject({ status: 0, stderr: '' });
  const run = await call('run', '--seed', String(loud.seed), '--json', '--trace', 'run.jsonl');
  expect(JSON.parse(run.stdout).hash).toBe(loud.hash);
  expect(readFileSync(`${cwd}/run.jsonl`, 'utf8')).toContain('"type":"blast"');
  const again = await heistlab(['run', 'run.jsonl', ...FILES.slice(1), '--json'], { cwd });
  expect(JSON.parse(again.stdout).hash).toBe(loud.hash);
  await call('batch', '--runs', '8', '--workers', '2', '--out', 'runs.csv');
  expect(records(cwd, 'runs.csv').map(({ hash }) => hash)).toEqual(runs.map(({ hash }) => hash));
});

describeWithChromium('the grenadier in the sandbox', () => {
  it('sets off the same blast as in Node', async () => {
    const { url } = await openSandbox([...FILES, '--seed', String(loud.seed)], { cwd: await projectWith() });
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const { page, errors } = await openPage(browser, url, { reducedMotion: 'reduce' });
    const [blast] = loud.blasts;
    await page.waitForFunction((tick) => window.heistlab?.session?.horizon.value >= tick, blast.tick);
    const events = await page.evaluate((tick) => {
      window.heistlab.session.visit(tick);
      return window.heistlab.session.run.history.between(tick - 1, tick);
    }, blast.tick);
    expect(events).toContainEqual(blast);
    expect(errors).toEqual([]);
  });
});
