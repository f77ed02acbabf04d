import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith, openSandbox } from '../support/command.ts';
import { eventually } from '../support/page.ts';

/** A short fight, laid out and commented as a person would. */
export const YARD = `// My yard.
{
  "name": "Yard",
  "timeLimit": 40,
  "lockTime": 3,
  "bleedOutTime": 20,
  "level": { "rooms": [{ "from": [-10, -6], "to": [10, 6] }] }, // The only room.
  "teams": {
    "red": {
      "agents": [{ "role": "rifleman", "at": [-8, /* on the floor */ 0, 0] }]
    },
    "blue": {
      "agents": [
        { "role": "rifleman", "at": [8, 0, 0] },
        // The reserve.
        { "role": "medic", /* unarmed? */ "at": [8, 0, 3] } // Comes late.
      ]
    }
  }
}
`;
export const traitOf = (trait, team = 'red') => `teams.${team}.roles.rifleman.${trait}`;

/** `heistlab open` on a file of its own, and a text editor for that file. */
export async function serveFile(text = YARD, more = {}) {
  const cwd = folderWith({ 'my.jsonc': text, ...more });
  const { url } = await openSandbox(['my.jsonc'], { cwd });
  const path = join(cwd, 'my.jsonc');
  const rewrite = (from, to) => writeFileSync(path, readFileSync(path, 'utf8').replace(from, to));
  return { url, cwd, rewrite };
}

/** A designer's actions in one tab, through its controls alone. */
export function designer(tab) {
  const { page, button, click, field, settled, downloaded } = tab;
  const editor = page.getByRole('region', { name: 'Scene editor' });
  const inEditor = (name) => editor.getByRole('button', { name, exact: true });
  async function menu(item) {
    await click('Menu');
    await page.locator('.menu').getByRole('button', { name: item }).click();
  }
  async function showPanel(name) {
    if ((await button(name).getAttribute('aria-pressed')) !== 'true') await click(name);
  }
  return {
    ...tab,
    menu,
    showPanel,
    inEditor,
    notice: () => page.locator('.notice p').innerText(),
    /** What Tune lists. */
    async tuned() {
      await showPanel('Tune');
      await page.getByRole('region', { name: 'Traits' }).waitFor();
      const rows = await tab.region('Tuned values').getByRole('listitem').allInnerTexts();
      return Object.fromEntries(rows.map((row) => row.split(' ')).map(([path, value]) => [path, Number(value)]));
    },
    async tune(trait, value, team = 'red', role = 'rifleman') {
      await showPanel('Tune');
      await click(`${team} ${role}`);
      await field(`${team} ${role} ${trait}`).fill(String(value));
      await eventually(() => page.evaluate('heistlab.work.data.value.forecast?.to')).toBe(value);
    },
    openEditor: () => menu('Edit the level').then(() => editor.waitFor()),
    select: (label) => field('Selected object').selectOption({ label }),
    async type(label, text) {
      await editor.getByLabel(label, { exact: true }).fill(String(text));
      await page.keyboard.press('Enter');
    },
    async leaveEditor(how = '← Back') {
      await inEditor(how).click();
      await editor.waitFor({ state: 'detached' });
      await settled();
    },
    saved: async () => String((await downloaded('Save')).bytes),
    async exported() {
      await click('Menu');
      return String((await downloaded('Export the scene')).bytes);
    },
    async runBatch(runs = 6) {
      await showPanel('Lab');
      await field('Runs').fill(String(runs));
      await click('Run');
      await button('Report').waitFor();
    },
    async recent() {
      await menu('Recent');
      await page.getByText('This browser keeps').waitFor();
      return page.locator('.recent .grow');
    },
    async reload() {
      await page.reload();
      await settled();
    },
  };
}
