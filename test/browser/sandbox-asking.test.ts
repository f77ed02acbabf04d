import { expect, test } from 'vitest';
import { createCatalogue } from '../../src/plugins/catalogue.ts';
import { glossariesOf } from '../../src/plugins/glossary.ts';
import { plainCause } from '../../src/sandbox/session/reasons.ts';
import { loadScene } from '../../src/scene/index.ts';
import { roomSource } from '../lab/fixtures.ts';
import { knockDown, LEADER, MEDIC, shopSource } from '../sandbox/fixtures.ts';
import { momentIn, useSandbox } from '../sandbox/page.ts';
import { describeWithChromium } from '../support/browser.ts';
import { eventually } from '../support/page.ts';

const withAFall = (more) => momentIn(shopSource(more), { commands: [knockDown(LEADER, 100)] });

describeWithChromium('asking questions of a run in the sandbox', () => {
  const open = useSandbox();

  test('two clicks say why the medic did not revive someone', async () => {
    const { page, click, region, read } = await open(await withAFall({ roles: { medic: { medkits: 0 } } }));
    await click('Agents');
    await click('Why no revive?');
    await eventually(() => region('Through the fall').innerText()).toMatch(
      /[Rr]ifleman was down .* died.*Medic has no medkit\./s,
    );
    expect([await read('selected.value'), await read('frame.value.agents[0].state')]).toEqual([MEDIC, ['KNOCK']]);
    expect(await page.locator('.answer .unmet').allInnerTexts()).toContain('✕ hasMedkit');
  });

  test('the inspector follows an agent: its diagram, causes, conditions, memory and cover', async () => {
    const { page, region, read, field, click } = await open(await momentIn(roomSource(), { agent: 'red.rifleman.1' }));
    const entry = await read(`run.history.statesOf('red.rifleman.1').find(({ to }) => to[0] === 'COMBAT')`);
    await field('Time').fill(String(entry.tick));
    const lit = () => region('States').locator('.node[aria-current=true]').allInnerTexts();
    await eventually(lit).toEqual(entry.to);
    expect(await region('Why').innerText()).toContain(plainCause(entry, glossariesOf(createCatalogue())));
    expect(await region('Why').textContent()).toContain(entry.because);
    expect(await page.locator('.because').innerText()).toMatch(/^Why \w+\? [A-Z][^()]+\.$/);
    expect(await region('Selected agent').innerText()).toContain(await read('frame.value.agents[0].schedule'));
    expect(await region('Conditions').innerText()).toContain('inContact');
    expect(await region('Memory').innerText()).toMatch(/rifleman \d/);
    expect(await region('Cover').innerText()).toMatch(/#1.*score\s+-?\d/s);
    await field('Why not').selectOption('patrol');
    expect(await region('Why not…').innerText()).toMatch(/patrol is offered only in .*IDLE.*✕ hasPatrol/s);
    await click('KNOCK');
    expect(await page.locator('details[open]').innerText()).toMatch(/Rules in KNOCK.*→ ALERT/s);
    await click('Step back');
    await eventually(lit).not.toEqual(entry.to);
  });

  test('the timeline has a lane for each agent, and its marks and lanes move the playhead', async () => {
    const { page, click, region, read } = await open(await withAFall());
    await click('Timeline');
    const lanes = region('States over time').locator('.strip');
    expect(await lanes.count()).toBe(4);
    expect(await lanes.first().innerText()).toContain('KNOCK');
    await click(/\d rifleman is knocked down/);
    expect([await read('frame.value.agents[0].state'), await read('selected.value')]).toEqual([['KNOCK'], LEADER]);
    await lanes.nth(1).click();
    expect(Math.abs((await read('tick.value')) - (await read('run.horizon')) / 2)).toBeLessThan(5);
    expect(await page.evaluate('heistlab.session.selected.value')).toBe(MEDIC);
  });

  test('the log filters by kind, agent and words, and a breakpoint stops the run', async () => {
    const { page, click, field, read } = await open(await withAFall());
    await click('Log');
    await click('Add');
    await field('Speed').selectOption('8');
    await click('Play');
    await page.getByText('Breakpoint rifleman is knocked down').waitFor();
    expect(await read('playing.value')).toBe(false);
    await field('Event').selectOption('schedule');
    await field('Schedule').selectOption('reviveAlly');
    await click('Add');
    await field('Time').fill('50');
    await click('Remove: Anyone enters KNOCK');
    await click('Skip to the next hit');
    expect(await read('frame.value.agents[1].schedule')).toBe('reviveAlly');

    const rows = () => page.locator('.log li').allInnerTexts();
    await field('Search events').fill('reviveally');
    await eventually(rows).toEqual([]);
    await click('Schedules');
    await eventually(rows).toEqual([expect.stringContaining('medic starts reviveAlly')]);
    await field('Events of').selectOption(LEADER);
    await eventually(rows).toEqual([]);
  });

  test("a custom role's slider changes the run, brings a forecast, survives a reload and exports", async () => {
    const source = roomSource('red', { roles: { 'brute é': { extends: 'rifleman' } } });
    source.teams.red.agents[0].role = 'brute é';
    const path = 'teams.red.roles.brute é.endurance';
    const { page, click, field, region, read, settled, downloaded } = await open(await momentIn(source, { tick: 5 }));
    const before = await read('frame.value.agents[0].maxHealth');
    await click('Tune');
    await click('red brute é');
    await field('red brute é endurance').press('End');
    expect(await read('commands.value')).toEqual([{ type: 'set', path, value: 1, tick: 5 }]);
    await click('Step forward');
    expect(await read('frame.value.agents[0].maxHealth')).toBeGreaterThan(before);
    await eventually(() => region('Forecast').innerText()).toContain('red wins more often');
    await eventually(() => page.url()).toContain('tick=6');

    await page.reload();
    await settled();
    await click('Tune');
    expect(await field('red brute é endurance').inputValue()).toBe('1');
    expect((await loadScene((await downloaded('Export scene')).bytes)).agents[0].endurance).toBe(1);
    await click('Restart with these');
    await eventually(() => read('run.scene.overrides')).toEqual({ [path]: 1 });
    await click('Reset');
    await eventually(() => read('tuned.value')).toEqual({});
  });

  test('every panel opens on a scene whose agents are all still to be spawned', async () => {
    const teams = { red: { agents: [] }, blue: { agents: [] } };
    const source = { level: shopSource().level, teams, spawnCapacity: 2 };
    const { page, click, read } = await open(await momentIn(source));
    for (const name of ['Agents', 'Tune', 'What if', 'Log', 'Lab']) {
      await click(name);
      await page.getByRole('complementary', { name }).locator('section').first().waitFor();
    }
    expect(await read('run.scene.spawnCapacity')).toBe(2);
  });

  test('an order or a value given in the past branches the run, and can be undone', async () => {
    const { page, click, field, read, hash, settled } = await open(await momentIn(undefined, { tick: 200 }));
    const original = await hash();
    await field('Time').fill('20');
    await click('What if');
    await click('Give');
    await field('Parameter').fill('lockTime');
    await field('Value').fill('-4');
    await click('Set');
    await page
      .getByRole('alert')
      .getByText(/Cannot set lockTime=-4/)
      .waitFor();
    await field('Value').fill('4');
    await click('Set');
    expect(await read('commands.value')).toEqual([
      { type: 'order', order: 'hold', team: 'crew', tick: 20 },
      { type: 'set', path: 'lockTime', value: 4, tick: 20 },
    ]);
    await settled();
    await field('Time').fill('200');
    expect(await read('frame.value.agents[1].state')).toEqual(['STANDBY']);
    await click('Undo: Order crew: hold');
    await click('Undo: Set lockTime to 4');
    expect(await hash()).toBe(original);
  });

  test('200 futures give the odds from a tick, and the curve ends on the result', async () => {
    const { click, region, read } = await open(await momentIn(roomSource(), { tick: 2 }));
    await click('What if');
    await click('Play 200 futures from here');
    await eventually(() => region('The odds').innerText()).toMatch(
      /200 futures.*red\s+[1-9]\d\.\d%.*blue\s+[1-9]\d\.\d%/s,
    );
    await click('Chart the chances');
    const last = (await read('ending().winner')) === 'red' ? 100 : 0;
    const curve = () => region('Chance of winning').getByRole('img').getAttribute('aria-label');
    await eventually(curve).toMatch(new RegExp(`^0:00 [1-9]\\d%.* ${last}%$`));
    expect(await region('The odds').innerText()).toContain('Turning point');
    const band = region('Chance of winning').locator('polygon');
    expect(await band.evaluate((shape) => getComputedStyle(shape).fill)).toMatch(/^rgba/);
    await click('Give');
    await region('Chance of winning').waitFor({ state: 'detached' });
    await click('Play 200 futures from here');
    await eventually(() => region('The odds').getByLabel('Changes').allInnerTexts()).toEqual([
      '0:00 Order red: hold',
      'Unchanged',
    ]);
  });

  test("a run of the lab's plays in the sandbox", async () => {
    const { page, click, field, read } = await open(await momentIn(roomSource(), { seed: 900 }));
    await click('Lab');
    await field('Runs').fill('10');
    await page.keyboard.press('Enter');
    await page.locator('.lab').getByRole('button', { name: /seed/i }).first().click();
    await eventually(() => read('run.seed')).toBeLessThanOrEqual(10);
  });
});
