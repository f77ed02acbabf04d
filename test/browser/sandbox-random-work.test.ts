import { isDeepStrictEqual } from 'node:util';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { randomStream } from '../../src/core/random.ts';
import { designer, serveFile, traitOf, YARD } from '../sandbox/designer.ts';
import { momentIn, useSandbox } from '../sandbox/page.ts';
import { describeWithChromium } from '../support/browser.ts';
import { eventually } from '../support/page.ts';

const SEEDS = (process.env.WORK_SEEDS ?? '1,2,3').split(',').map(Number);
const STEPS = 25;
const TRAITS = ['aggressiveness', 'agility', 'endurance'];
const EDITED = { lockTime: /^lock time/, timeLimit: /^time limit/ };
const commentsIn = (text) => text.match(/\/\/.*|\/\*.*?\*\//g).sort();

/** What an exported scene holds of all that the test changes. */
function contentsOf(text) {
  const { lockTime, timeLimit, bleedOutTime, teams } = parse(text);
  const traits = teams.red.roles?.rifleman ?? {};
  return { lockTime, timeLimit, bleedOutTime, ...traits, comments: commentsIn(text) };
}

describeWithChromium('work under random actions', () => {
  const open = useSandbox();

  // The test keeps its own account of what each tab should hold, and reads the page only through Export.
  // WORK_SEEDS names other seeds.
  test.each(SEEDS)('seed %i loses no edit, comment or value', { timeout: 900_000 }, async (seed) => {
    const random = randomStream(seed, 'work');
    const pick = (list) => list[Math.floor(random() * list.length)];
    const [file, newTab] = await Promise.all([serveFile(), open.tabs()]);
    const start = async (own) => ({ ...designer(await newTab(file.url)), own });
    const disk = contentsOf(YARD);
    const expected = (own) => ({ ...disk, comments: disk.comments.toSorted(), ...own });
    const tabs = [await start({})];
    /** What each tab held when it last changed, or was closed. */
    const versions = new Set([tabs[0].own]);
    const done = [];
    let count = 0;

    /** A new or reloaded page asks again if the file changed under edits that it has not yet stored. */
    async function answer(tab) {
      await tab.settled();
      if (await tab.button('Keep both').count()) await tab.click('Keep both');
      await tab.settled();
    }
    async function changeOnDisk(from, to, mark) {
      file.rewrite(from, to);
      for (const tab of tabs) {
        await eventually(async () => {
          await answer(tab);
          return tab.read('base.text');
        }).toContain(mark);
      }
    }
    /** A tab with no changes of its own shows whichever version was stored last, but always a whole one. */
    async function identify(tab) {
      await answer(tab);
      const found = contentsOf(await tab.exported());
      expect([...versions].map(expected), done.join(', ')).toContainEqual(found);
      tab.openedAt = count;
      tab.own = { ...[...versions].find((own) => isDeepStrictEqual(expected(own), found)) };
    }
    async function reload(tab) {
      await tab.reload();
      if (!tab.changedAt) await identify(tab);
    }
    const actions = {
      async edit(tab) {
        const key = pick(Object.keys(EDITED));
        await tab.openEditor();
        await tab.type(EDITED[key], 50 + count);
        tab.own[key] = 50 + count;
        tab.changedAt = count;
        if (random() < 0.3) await tab.page.reload();
        await tab.leaveEditor(pick(['Play', '← Back']));
      },
      async tune(tab) {
        const trait = pick(TRAITS);
        const value = pick([0.05, 0.15, 0.25, 0.35, 0.85, 0.95].filter((other) => other !== tab.own[trait]));
        await tab.field('Time').fill('0');
        await tab.showPanel('Tune');
        await tab.field(`red rifleman ${trait}`).fill(String(value));
        await tab.page.getByText(traitOf(trait)).first().waitFor();
        tab.own[trait] = value;
        tab.changedAt = count;
      },
      async visit(tab) {
        if (random() < 0.5) await tab.page.evaluate((hash) => location.assign(hash), await momentIn());
        else await tab.runBatch(2).then(() => tab.click(/^▶ Seed 2/));
        await tab.region('Visit').waitFor();
        if (random() < 0.3 && tab.changedAt) await tab.reload();
        if (await tab.region('Visit').count()) await tab.click('Back to Yard');
        await tab.region('Visit').waitFor({ state: 'detached' });
      },
      restart: (tab) => tab.click('Restart'),
      reload,
      async secondTab() {
        if (tabs.length > 1) await tabs.splice(pick([0, 1]), 1)[0].page.close();
        tabs.push(await start({}));
        await identify(tabs.at(-1));
      },
      async comment() {
        disk.comments.push(`/* note ${count} */`);
        await changeOnDisk('"name"', `/* note ${count} */ "name"`, `note ${count} `);
      },
      async valueOnDisk() {
        disk.bleedOutTime = 100 + count;
        await changeOnDisk(/"bleedOutTime": \d+/, `"bleedOutTime": ${100 + count}`, `: ${100 + count}`);
      },
    };

    for (count = 1; count <= STEPS; count++) {
      const [name, tab] = [pick(['edit', 'tune', 'secondTab', ...Object.keys(actions)]), pick(tabs)];
      done.push(`${name} in tab ${tabs.indexOf(tab)}`);
      await actions[name](tab);
      for (const each of tabs) {
        await answer(each);
        versions.add(each.own);
        expect(contentsOf(await each.exported()), done.join(', ')).toEqual(expected(each.own));
      }
    }

    // Whatever the open tabs hold can be had again once they are closed, unless one went on from the other's.
    const kept = tabs.filter(({ changedAt }) => changedAt && !tabs.some(({ openedAt }) => openedAt > changedAt));
    for (const { page } of tabs) await page.close();
    const after = await start({});
    await answer(after);
    const reopened = [contentsOf(await after.exported())];
    const rows = await (await after.recent()).count();
    await after.click('Close');
    for (let row = 0; row < rows; row++) {
      await (await after.recent()).last().click();
      await answer(after);
      await after.click('Restart');
      reopened.push(contentsOf(await after.exported()));
    }
    for (const { own } of kept) expect(reopened, done.join(', ')).toContainEqual(expected(own));
  });
});
