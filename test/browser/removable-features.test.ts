import { cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { shopSource } from '../sandbox/fixtures.ts';
import { describeWithChromium, openPage } from '../support/browser.ts';
import { ROOT } from '../support/build.ts';
import { folderWith, start } from '../support/command.ts';
import { eventually, useBrowser } from '../support/page.ts';

const COPIED = ['src', 'scenes', 'scripts', 'package.json', 'tsconfig.json', 'vite.config.ts'];

/** A fight over a vault, with a guardian and a wave, which have rules and defaults that name both features. */
function heist() {
  const source = shopSource({ timeLimit: 30 });
  source.level.boxes.splice(1, 1);
  source.vaults[0].crackTime = 2;
  source.teams.crew.agents.push({ role: 'guardian', at: [5, 0, 6] });
  source.teams.security.waves = [{ delay: 5, agents: [{ role: 'police', at: [22, 0, 2] }] }];
  return source;
}

describeWithChromium('a shipped feature can be deleted', () => {
  const site = useBrowser();

  test.each(['shield', 'alarm'])('without %s, the rest compiles, and runs in the lab and the sandbox', async (name) => {
    const cwd = folderWith({ 'shop.json': heist() });
    for (const path of COPIED) cpSync(join(ROOT, path), join(cwd, path), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules'), join(cwd, 'node_modules'));
    rmSync(join(cwd, 'src/features', name), { recursive: true });
    const list = join(cwd, 'src/features/index.ts');
    const lines = readFileSync(list, 'utf8').split('\n');
    writeFileSync(list, lines.filter((line) => !line.includes(`'./${name}/`)).join('\n'));

    const node = (...args) => start(process.execPath, args, { cwd, env: { NODE_ENV: 'production' } });
    async function succeeds(...args) {
      const { status, stdout, stderr } = await node(...args).ended;
      expect(status, stdout + stderr).toBe(0);
      return stdout;
    }
    await succeeds('node_modules/typescript/bin/tsc', '-p', '.', '--noEmit');
    await succeeds('--import', 'tsx', 'scripts/build.ts', 'code', 'sandbox');
    const HEISTLAB = 'dist/code/heistlab.js';
    const parameters = await succeeds(HEISTLAB, 'params', 'shop.json');
    expect(['shield', 'alarm'].filter((each) => !parameters.includes(`tuning.${each}.`))).toEqual([name]);
    await succeeds(HEISTLAB, 'batch', 'shop.json', '--runs', '4', '--workers', '1', '--out', 'runs.csv');
    const { hash, agents } = JSON.parse(await succeeds(HEISTLAB, 'run', 'shop.json', '--json'));
    expect(agents.some(({ hits }) => hits > 0)).toBe(true);
    expect(readFileSync(join(cwd, 'runs.csv'), 'utf8')).toContain(hash);

    const [url] = await node(HEISTLAB, 'open', 'shop.json', '--port', '0').printed(/http:\S+(?=\n)/);
    const small = { reducedMotion: 'reduce', viewport: { width: 900, height: 500 } };
    const { page, errors } = await openPage(site.browser, url, small);
    await page.waitForFunction('heistlab.session?.run.complete');
    await page.evaluate('heistlab.session.seek(Infinity)');
    expect(await page.evaluate('heistlab.hashWorld(heistlab.session.live.world)')).toBe(hash);
    await eventually(() => page.evaluate('heistlab.view.stats().pictures')).toBeGreaterThan(0);
    await page.getByRole('button', { name: 'Menu' }).click();
    await page.getByRole('button', { name: 'Edit the level' }).first().click();
    await page.getByRole('button', { name: 'Vault', exact: true }).waitFor();
    expect(await page.getByRole('button', { name: 'Alarm', exact: true }).count()).toBe(name === 'alarm' ? 0 : 1);
    expect(errors).toEqual([]);
    await page.close();
  });
});
