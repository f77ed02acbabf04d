import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import grenadier from '../../examples/grenadier/grenadier.js';
import { futures } from '../../src/lab/futures.ts';
import { percent } from '../../src/lab/wording.ts';
import { bakeLevel } from '../../src/level/bake.ts';
import { ROLES } from '../../src/roles/index.ts';
import { loadScene } from '../../src/scene/index.ts';
import { createWorld, snapshot, step } from '../../src/sim/index.ts';
import { shopSource } from '../sandbox/fixtures.ts';
import { useSandbox } from '../sandbox/page.ts';
import { describeWithChromium } from '../support/browser.ts';
import { folderWith, heistlab, openSandbox } from '../support/command.ts';
import { projectWith } from '../support/install.ts';
import { eventually } from '../support/page.ts';

const [DEPOT, GRENADIER] = ['depot.jsonc', 'grenadier.js'].map((file) => `examples/grenadier/${file}`);

describeWithChromium('a plugin in the sandbox', () => {
  const open = useSandbox();

  test("the lab, the futures and a forecast run a plugin's code, with the results that Node gives", async () => {
    const cwd = await projectWith();
    const subject = [DEPOT, '--plugin', GRENADIER];
    const { page, click, field, region, read, downloaded } = await open((await openSandbox(subject, { cwd })).url);
    expect(await read(`run.history.events.some(({ type }) => type === 'blast')`)).toBe(true);

    await click('Lab');
    await field('Runs').fill('12');
    await page.keyboard.press('Enter');
    await heistlab(['batch', ...subject, '--runs', '12', '--workers', '1', '--out', 'runs.csv'], { cwd });
    expect(String((await downloaded('Runs CSV')).bytes)).toBe(readFileSync(join(cwd, 'runs.csv'), 'utf8'));
    expect(String((await downloaded('Report')).bytes)).toMatch(/<code>heistlab run .* --plugin .*grenadier\.js/);

    await field('Time').fill('40');
    await click('What if');
    await click('Play 200 futures from here');
    const plugins = [grenadier];
    const scene = await loadScene(readFileSync(join(cwd, DEPOT)), { plugins });
    const world = createWorld(scene, bakeLevel(scene.level), { plugins });
    for (let tick = 0; tick < 40; tick++) step(world);
    const { teams } = await futures(scene, snapshot(world), { plugins });
    await eventually(() => page.locator('.chance b').allInnerTexts()).toEqual(
      Object.values(teams).map(({ winRate }) => percent(winRate)),
    );

    await click('Tune');
    await click('raiders grenadier');
    await field('raiders grenadier endurance').fill('1');
    await eventually(() => region('Forecast').innerText()).toMatch(/[1-9]\d* paired run.*raiders: \d/s);
    expect(await region('Forecast').getByRole('alert').count()).toBe(0);
  });

  test('futures that fail give their reason, and no rate', async () => {
    const task = `() => ({ run() { if (typeof document === 'undefined') throw new Error('No page to draw on'); return 'running'; } })`;
    const rules = `{ standing: [{ run: 'sketch', urgent: true }] }`;
    const parts = `tasks: { draw: ${task} }, schedules: { sketch: { tasks: ['draw'] } }, roles: { rifleman: { rules: ${rules} } }`;
    const cwd = folderWith({
      'artist.mjs': `export default { name: 'artist', ${parts} };`,
      'shop.json': JSON.stringify(shopSource({ timeLimit: 2 })),
    });
    const { click, region } = await open((await openSandbox(['shop.json', '--plugin', 'artist.mjs'], { cwd })).url);
    await click('What if');
    await click('Play 200 futures from here');
    await eventually(() => region('The odds').innerText()).toMatch(/200 futures failed.*No page to draw on/s);
    expect(await region('The odds').innerText()).not.toContain('%');
  });

  test('a random building takes its changes, and one that cannot load says why', async () => {
    const roles = Object.fromEntries(Object.keys(ROLES).map((role) => [role, { speed: 1.25 }]));
    const plugin = `export default ${JSON.stringify({ name: 'slow', roles })};`;
    const cwd = folderWith({ 'slow.mjs': plugin });
    const { page, field, read } = await open((await openSandbox(['ambush', '--plugin', 'slow.mjs'], { cwd })).url);
    await field('Scene').selectOption('random building');
    await eventually(() => read('base.file')).toMatch(/^building-/);
    expect(await read('base.agents[0].speed')).toBe(1.25);

    writeFileSync(join(cwd, 'slow.mjs'), `import 'lodash';\n${plugin}`);
    await page
      .getByRole('alert')
      .getByText(/^Cannot load plugin 1: .*lodash/)
      .waitFor();
  });

  test('a plugin of several TypeScript files runs, and the page reloads when one of them changes', async () => {
    const cwd = folderWith({
      'slow.ts': `import { createWorld } from 'bitecs';
        import { half } from 'halves';
        import { PACE } from './pace.ts';
        const speed: number = createWorld({ speed: half(PACE) }).speed;
        export default { name: 'slow', roles: Object.fromEntries(${JSON.stringify(Object.keys(ROLES))}.map((role) => [role, { speed }])) };`,
      'pace.ts': 'export const PACE = 3;',
      'node_modules/halves/index.js': 'exports.half = (x) => x / 2;',
    });
    const { read } = await open((await openSandbox(['ambush', '--plugin', 'slow.ts'], { cwd })).url);
    const speed = () => read('run.scene.agents[0].speed').catch(() => 'loading');
    expect(await speed()).toBe(1.5);
    writeFileSync(join(cwd, 'pace.ts'), 'export const PACE = 5;');
    await eventually(speed).toBe(2.5);
  });
});
