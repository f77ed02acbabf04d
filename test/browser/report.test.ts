import { beforeAll, expect, test } from 'vitest';
import { batch, compare, createLocalRunner, parseAxis, renderReport, sweep, tune } from '../../src/lab/index.ts';
import { room } from '../lab/fixtures.ts';
import { describeWithChromium, openPage } from '../support/browser.ts';
import { useBrowser } from '../support/page.ts';

const NAME = `<img src=x>"&'`;
const trait = (name) => `teams.${NAME}.traits.${name}`;
const vary = ['endurance', 'agility'].map((name) => parseAxis(`${trait(name)}=0:1:0.5`));

describeWithChromium('a report', () => {
  const site = useBrowser();
  let scenes;
  const options = { runner: createLocalRunner(), details: true };

  beforeAll(async () => {
    const labels = [{ text: '</svg><img>', at: [8, 0, 5] }];
    scenes = await Promise.all(['</title><img>', 'Yard'].map((name) => room(NAME, { name, labels }, `${name}.json`)));
  });

  test.each([
    ['batch', () => batch(scenes, { ...options, runs: 30 }), ['Win rates: all scenes', 'Win rates: Yard']],
    [
      'compare',
      () => compare(scenes[0], { ...options, runs: 30, variant: { [trait('endurance')]: 1 } }),
      ['Seeds that flipped'],
    ],
    [
      'sweep',
      () => sweep(scenes[0], { ...options, runs: 6, vary }),
      ['What matters', `Win rate of ${NAME}, %`, trait('agility')],
    ],
    [
      'tune',
      () => tune(scenes, { ...options, vary, maximize: NAME, maxRuns: 120, validationRuns: 20 }),
      ['Best values', 'The search'],
    ],
  ])('of a %s is whole, self-contained, fits a phone and keeps names as text', async (_, study, ownCards) => {
    const result = await study();
    const { page, errors } = await openPage(site.browser, 'about:blank', { viewport: { width: 390, height: 800 } });
    const requests = [];
    page.on('request', (request) => requests.push(request.url()));
    await page.setContent(renderReport(result));

    const everyReportHas = ['Run lengths', 'Time in each state, %', 'Roles', 'Where agents fell', 'Notable runs'];
    expect(await page.locator('h3').allTextContents()).toEqual(
      expect.arrayContaining([...ownCards, ...everyReportHas]),
    );
    expect(await page.locator('h1').textContent()).toBe(result.scene);
    expect(await page.locator('.plan circle').count()).toBe(
      result.details.reduce((total, { fallCount }) => total + fallCount, 0),
    );
    expect(await page.locator('.runs code').first().textContent()).toMatch(
      /^heistlab run '<\/title><img>.json' --seed \d+/,
    );
    expect(await page.locator('img, script').count()).toBe(0);
    expect(await page.content()).not.toMatch(/NaN|undefined|Infinity/);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    expect([requests, errors]).toEqual([[], []]);
    await page.close();
  });
});
