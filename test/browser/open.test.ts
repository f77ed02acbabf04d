import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { DUEL, FLOOR_OBJ, MESH_DUEL, pluginWith } from '../cli/scenes.ts';
import { describeWithChromium, openPage } from '../support/browser.ts';
import { ROOT } from '../support/build.ts';
import { folderWith, heistlab, openSandbox } from '../support/command.ts';
import { useBrowser } from '../support/page.ts';

const PAUSED = { reducedMotion: 'reduce', viewport: { width: 900, height: 600 } };
const shows = (page, name) => page.waitForFunction((wanted) => window.heistlab?.session?.base.name === wanted, name);

describeWithChromium('heistlab open', () => {
  const site = useBrowser();

  it("shows each save of a scene with a plugin, and a broken one in the command line's words", async () => {
    const scene = { ...MESH_DUEL, schedules: { fidget: { tasks: ['meddle'] } } };
    const cwd = folderWith({
      'duel.json': scene,
      'art/my floor.obj': FLOOR_OBJ,
      'p.mjs': pluginWith("return 'done';"),
    });
    const { url } = await openSandbox(['duel.json', '--plugin', 'p.mjs'], { cwd });
    const { page, errors } = await openPage(site.browser, url, PAUSED);
    await shows(page, 'Duel');

    writeFileSync(join(cwd, 'duel.json'), JSON.stringify({ ...DUEL, timeLimt: 3 }));
    const { stderr } = await heistlab(['check', 'duel.json'], { cwd });
    expect(stderr).toContain('timeLimt');
    await page.getByText(stderr.trim()).waitFor();

    writeFileSync(join(cwd, 'duel.json'), JSON.stringify({ ...scene, name: 'Rematch' }));
    await shows(page, 'Rematch');
    expect(errors).toEqual([]);
    await page.close();
  });

  it('plays a stored trace of format 1', async () => {
    const trace = readFileSync(join(ROOT, 'test/fixtures/format-1/trace.jsonl.gz'));
    const { url } = await openSandbox(['old.gz'], { cwd: folderWith({ 'old.gz': trace }) });
    const { page, errors } = await openPage(site.browser, url, PAUSED);
    await shows(page, 'Corner shop');
    expect(errors).toEqual([]);
    await page.close();
  });
});
