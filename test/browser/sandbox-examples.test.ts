import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { shopSource } from '../sandbox/fixtures.ts';
import { useSandbox } from '../sandbox/page.ts';
import { describeWithChromium } from '../support/browser.ts';
import { ROOT } from '../support/build.ts';
import { folderWith, heistlab, openSandbox } from '../support/command.ts';
import { eventually } from '../support/page.ts';

const example = (folder, scene, plugin) => [
  `examples/${folder}/${scene}.jsonc`,
  '--plugin',
  `examples/${folder}/${plugin}.ts`,
];
const PLATE = example('pressure-plate', 'gallery', 'plate');

describeWithChromium('what a plugin defines, in the sandbox', () => {
  const openAt = useSandbox();
  const open = async (subject, options, cwd = ROOT) => openAt((await openSandbox(subject, { cwd })).url, options);

  test('a thing is drawn, picked, inspected, logged, marked and placed', async () => {
    const { page, click, read, field, region, downloaded } = await open(PLATE, {
      drawn: true,
      viewport: { width: 1000, height: 600 },
    });
    const sprung = await read(`run.history.events.find(({ type }) => type === 'plateSprung')`);
    await field('Time').fill('2');
    await page.evaluate('heistlab.view.lookAt([10.5, 0, 7], 5)');
    const { x, y } = await page.evaluate('heistlab.view.project([11, 0, 7])');
    await page.mouse.click(x, y);
    expect(await region('Selected thing').innerText()).toMatch(
      /threshold\s+pressure plate.*radius\s+1 m\s+spares\s+watch/s,
    );
    expect(await region('Components').innerText()).toMatch(/pressed 0.*armed/s);
    await field('Time').fill(String(sprung.tick));
    await eventually(() => region('Components').innerText()).toContain('pressed 1');
    expect(await page.locator('.mark-plateSprung').first().getAttribute('title')).toMatch(
      /^\S+ (raiders )?rifleman \d steps on threshold$/,
    );

    await click('Log');
    expect(await region('Events').innerText()).toContain('steps on threshold');
    await click('plateSprung');
    expect(await region('Events').innerText()).not.toContain('steps on threshold');

    await click('Menu');
    await click('Edit the level');
    await click('Pressure plate');
    await page.keyboard.press('Enter');
    await field('radius (m)').fill('2.5');
    await page.keyboard.press('Enter');
    const { plates } = parse(String((await downloaded('Save')).bytes));
    expect(plates[1]).toEqual({ id: 'pressure-plate-1', at: expect.any(Array), radius: 2.5 });
  });

  test('any parameter is found and slid, with a forecast, and one that a run cannot take starts it again', async () => {
    const { page, click, read, field, region } = await open(PLATE);
    await field('Time').fill('20');
    await click('Tune');
    await field('Search parameters').fill('plate stuns');
    expect(await region('Any parameter').innerText()).toContain('whoever steps on it. From 0 to 20 s.');
    await field('plugins.plates.stun').fill('7.5');
    await eventually(() => read('commands.value')).toMatchObject([
      { tick: 20, path: 'plugins.plates.stun', value: 7.5 },
    ]);
    await eventually(() => region('Forecast').innerText()).toMatch(/[1-9]\d* paired run/);

    await field('plugins.plates.stun value').fill('21');
    await page.keyboard.press('Enter');
    await page
      .getByRole('alert')
      .getByText(/must be from 0 to 20 s/)
      .waitFor();
    expect(await field('plugins.plates.stun value').inputValue()).toBe('7.5');

    await field('Search parameters').fill('backAway cooldown');
    await field('schedules.backAway.cooldown').fill('20');
    await eventually(() => read('run.scene.overrides')).toEqual({
      'plugins.plates.stun': 7.5,
      'schedules.backAway.cooldown': 20,
    });
    await region('schedules.backAway.cooldown 10 → 20')
      .getByText(/[1-9]\d* paired run/)
      .waitFor();
  });

  test("a tactic shows in its squad's machine, with why, why not and its switch", async () => {
    const { click, read, field, region } = await open(example('overwatch', 'yard', 'overwatch'));
    const uses = `run.history.movesOf('raiders').filter(({ to }) => to[0] === 'overwatch')`;
    const [, turn] = await read(uses);
    await field('Time').fill(String(turn.tick));
    await click('Agents');
    await click('Tactics and plan of raiders');
    await eventually(() => region('Tactics').innerText()).toMatch(
      /Why overwatch › bravoMoves\? It had been in its state for 3 s/,
    );
    expect(await region('Tactics').innerText()).toMatch(
      /flank\s+It begins only from firefight.*overwatch\s+Running now/s,
    );
    expect(await region('Tactics: states').locator('.node[aria-current=true]').allInnerTexts()).toEqual(turn.to);

    await field('Time').fill('0');
    await field('Use overwatch').click();
    await eventually(() => region('Tactics').innerText()).toMatch(/overwatch\s+Switched off/);
    await eventually(() => read('run.complete')).toBe(true);
    expect(await read(uses)).toEqual([]);
  });

  test("a brain's decision is its why, and a rule can be looked up", async () => {
    const { page, click, read, field, region } = await open(example('utility-brain', 'duel', 'utility'));
    const turn = await read(`run.history.landmarks.find(({ doing }) => doing === 'shoot')`);
    await field('Time').fill(String(turn.tick));
    await click('Agents');
    await click(turn.agent);
    expect(await page.locator('.because').innerText()).toBe(`Why shoot? ${turn.because}`);
    await field('Look up a rule: States').fill('Rule idle.1');
    expect(await region('States').locator('.rule').innerText()).toMatch(/^IDLE\.1\s+Go to COMBAT when /);
    await click('Log');
    expect(await region('Events').innerText()).toContain(`decides on shoot: ${turn.because}`);
  });

  test('a plugin in several TypeScript files shares bitECS and Heistlab with the page and its workers', async () => {
    const cwd = folderWith({
      'shop.json': shopSource({ timeLimit: 2 }),
      'marker.ts': `import { definePlugin, InputError } from 'heistlab';
        import { mark } from './parts/mark.ts';
        export default definePlugin({
          name: 'marker',
          components: { marked: { of: 'agent', fields: { peers: 'int' } } },
          systems: { mark: { phase: 'work', query: ['standing'], each: mark } },
          commands: { sulk: { plan() { throw new InputError('It will not.'); } } },
        });`,
      'parts/mark.ts': `import { addComponent, query } from 'bitecs';
        import type { PluginWorld } from 'heistlab';
        export function mark(world: PluginWorld, agent: number): void {
          const { marked, standing } = world.components;
          addComponent(world, agent, marked);
          marked.peers[agent] = query(world, [standing]).length;
        }`,
    });
    const subject = ['shop.json', '--plugin', 'marker.ts'];
    const requested = [];
    const prepare = (page) => page.on('request', (request) => requested.push(request.url()));
    const { page, click, read, field, downloaded } = await open(subject, { prepare }, cwd);
    await field('Time').fill('5');
    expect(await read('frame.value.agents[0].components')).toEqual({ marked: { peers: 4 } });
    expect(requested.filter((url) => /bitecs|library/.test(url))).toEqual([]);
    const isOneClass = await page.evaluate(() => {
      const classOf = (command) => {
        try {
          heistlab.session.send(command);
        } catch (error) {
          return error.constructor;
        }
      };
      const own = classOf({ type: 'remove', agent: 'nobody' });
      return own !== undefined && classOf({ type: 'sulk' }) === own;
    });
    expect(isOneClass).toBe(true);

    await click('Lab');
    await field('Runs').fill('4');
    await page.keyboard.press('Enter');
    await heistlab(['batch', ...subject, '--runs', '4', '--workers', '1', '--out', 'runs.csv'], { cwd });
    expect(String((await downloaded('Runs CSV')).bytes)).toBe(readFileSync(join(cwd, 'runs.csv'), 'utf8'));
  });
});
