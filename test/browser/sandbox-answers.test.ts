import { expect, test } from 'vitest';
import { knockDown, LEADER, MEDIC, SENTRY, shopSource } from '../sandbox/fixtures.ts';
import { momentIn, useSandbox } from '../sandbox/page.ts';
import { describeWithChromium } from '../support/browser.ts';
import { eventually } from '../support/page.ts';

const SNIPER = 'crew.sniper.1';
const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

function smallTexts() {
  const isSmall = (element) => Number.parseFloat(getComputedStyle(element).fontSize) < 12;
  const hasText = ({ childNodes }) => [...childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  return [...document.querySelectorAll('body *')]
    .filter((each) => hasText(each) && isSmall(each))
    .map((each) => each.textContent);
}

describeWithChromium("the sandbox's answers, orders and keys", () => {
  const open = useSandbox();
  const nextPicture = (page) =>
    page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

  test("every fall is offered and listed, the medic's own too, and each answer is about its own", async () => {
    const commands = [knockDown(LEADER, 10), knockDown(SNIPER, 10), knockDown(SENTRY, 10), knockDown(MEDIC, 400)];
    const { page, click, region, field } = await open(await momentIn(shopSource(), { commands, tick: 50 }));
    const now = () => page.locator('.answer[data-obstacle] > p').innerText();
    await page.locator('.prompt').getByRole('button', { name: 'sniper' }).click();
    const aboutSniper = await now();
    await page.locator('.prompt', { hasText: 'rifleman is down' }).getByRole('button').click();
    await eventually(now).toContain('for rifleman');
    const answers = [aboutSniper, await now()].map((text) => text.replace(/\s+/g, ' ')).sort();
    expect(answers.filter((text) => /for (\w+) Medic is reviving \1\.$/.test(text))).toHaveLength(1);
    expect(answers.filter((text) => /for (\w+) Medic is treating (?!\1)\w+\.$/.test(text))).toHaveLength(1);
    expect(await field('Choice of patient').innerText()).toMatch(/rifleman down.*sniper down/s);

    await field('Time').fill('420');
    await page.locator('.prompt', { hasText: 'medic is down' }).getByRole('button').click();
    await eventually(() => region('Through the fall').innerText()).toContain('only medic of its team');
    await click('All agents');
    await page.getByText('1 fall in teams with no medic').click();
    expect(await page.locator('.side .falls .agent-name').allInnerTexts()).toEqual(
      ['rifleman', 'sniper', 'medic', 'sentry'].map((name) => expect.stringContaining(name)),
    );
  });

  test('an order stays on show after Hand back, holds the leader too, and can be ended', async () => {
    const { page, click, region, read } = await open(await momentIn(shopSource(), { tick: 2 }));
    await page.evaluate((leader) => heistlab.session.takeOver(leader), LEADER);
    await page.evaluate(() => heistlab.session.send({ type: 'order', order: 'hold', team: 'crew' }));
    await page.evaluate(() => heistlab.session.visit(200));
    expect(await read('frame.value.agents[0]')).toMatchObject({ external: false, state: ['STANDBY'] });
    expect(await region('Orders in force').innerText()).toContain('crew: hold');
    await click('End the order');
    await region('Orders in force').waitFor({ state: 'detached' });
    expect(await read('frame.value.agents.filter(({ order }) => order?.commanded)')).toEqual([]);
  });

  test('keys work after a drop-down, and a breakpoint takes no agent to another scene', async () => {
    const { page, click, field, read, settled } = await open(await momentIn(shopSource(), { tick: 2 }));
    await click('Log');
    await field('Pause when').focus();
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('.');
    expect([await field('Pause when').inputValue(), await read('tick.value')]).toEqual([LEADER, 3]);
    await field('Scene').selectOption('skirmish');
    await eventually(() => read('run.scene.name')).toBe('Skirmish');
    await settled();
    await click('Add');
    expect(await read('breakpoints.value')).toEqual([{ kind: 'state', name: 'KNOCK', agent: '' }]);
  });

  test('stepping back and forward leaves the camera where it is', async () => {
    const { page } = await open(await momentIn(shopSource(), { tick: 40 }), {
      drawn: true,
      viewport: { width: 800, height: 560 },
    });
    const spot = () => nextPicture(page).then(() => page.evaluate(() => heistlab.view.project([4, 0, 6])));
    const before = await spot();
    for (const key of [',', '.', '.', ',', '<', '>']) {
      await page.keyboard.press(key);
      expect(await spot()).toEqual({ x: expect.closeTo(before.x), y: expect.closeTo(before.y) });
    }
  });

  test('on a phone the selected agent is framed above the panel, both teams are named, and no text is small', async () => {
    const { page, click, read } = await open(await momentIn(shopSource(), { tick: 40 }), { drawn: true, ...PHONE });
    await click('Agents');
    await click(SENTRY);
    await nextPicture(page);
    const { x, y } = await page.evaluate((at) => heistlab.view.project(at), await read('frame.value.agents[3].pos'));
    const stage = await page.locator('.stage').boundingBox();
    expect(Math.abs(x - stage.x - stage.width / 2)).toBeLessThan(20);
    expect(Math.abs(y - stage.y - stage.height / 2)).toBeLessThan(40);
    expect(await page.locator('.story').innerText()).toMatch(/crew.*security/s);
    await click('Timeline');
    for (const name of ['Tune', 'What if', 'Log', 'Lab', 'Agents']) {
      await click(name);
      await page.getByRole('complementary', { name }).locator('section').first().waitFor();
      expect(await page.evaluate(smallTexts)).toEqual([]);
    }
  });
});
