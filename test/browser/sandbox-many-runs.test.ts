import { expect, test } from 'vitest';
import { explain, find, profile } from '../../src/lab/index.ts';
import { offices, officesSource } from '../lab/offices.ts';
import { momentIn, useSandbox } from '../sandbox/page.ts';
import { describeWithChromium } from '../support/browser.ts';
import { eventually } from '../support/page.ts';

describeWithChromium('asking many runs in the sandbox', () => {
  const open = useSandbox();

  test('a common question needs no typing, and steps through the moments that Node finds', async () => {
    const { click, field, read, region, settled } = await open(await momentIn(officesSource()));
    await click('Ask');
    await field('Team').selectOption('blue');
    await field('Runs').fill('10');
    await click('Find');
    const { moments, matches } = await find(await offices(), { where: 'event == "fall" && team == "blue"', runs: 10 });
    expect(await region('Found').textContent()).toContain(`${matches} matches`);
    const place = async () => [await read('live.seed'), await read('tick.value'), await read('selected.value')];
    for (const { seed, tick, agent } of moments.slice(0, 4)) {
      await click('Next');
      await eventually(place).toEqual([seed, tick, agent]);
      await settled();
    }
  });

  test('a question in a link waits to be run, and is refused like any other', async () => {
    const where = 'event == "<img src=x onerror=alert(1)>"';
    const { page, click, field } = await open(await momentIn(officesSource(), { find: { where, by: ['room'] } }));
    expect(await field('Expression').inputValue()).toBe(where);
    await click('Find');
    await page.getByText('column 10: unknown event "<img').waitFor();
  });

  test('the profile is drawn on the diagram, and an explanation is the one that Node gives', async () => {
    const { page, click, field, region } = await open(
      await momentIn(officesSource(), { tick: 5, agent: 'red.medic.1' }),
    );
    await click('Measure over 100 runs');
    const scene = await offices();
    const [{ states }] = (await profile(scene, { runs: 100, team: 'red', role: 'medic' })).roles;
    expect(await page.getByTitle('Share of time in COMBAT').textContent()).toBe(
      `${Math.round(100 * states.COMBAT.share)}%`,
    );

    await click('Ask');
    await field('Explain losses').check();
    await field('Runs').fill('30');
    await click('Explain');
    await page.getByText('Testing causes').waitFor();
    await click('Stop');
    const { outline } = await explain(scene, { runs: 30, causes: false });
    const text = await region('Explanation').textContent();
    expect(outline.length).toBeGreaterThan(2);
    for (const each of outline) expect(text).toContain(each.text);
  });
});
