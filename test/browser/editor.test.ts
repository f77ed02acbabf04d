import { parse } from 'jsonc-parser';
import { afterEach, expect, test } from 'vitest';
import { describeWithChromium, openPage } from '../support/browser.ts';
import { folderWith, heistlab } from '../support/command.ts';
import { downloadBy, eventually, servePage, useBrowser } from '../support/page.ts';

const SHOP = `// My shop.
{
  "name": "Shop",
  "timeLimit": 5,
  "level": {
    "rooms": [{ "from": [-10, -6], "to": [10, 6] }] // The only room.
  },
  "teams": {
    "crew": { "agents": [{ "role": "rifleman", "at": [-8, 0, 0] }] },
    "security": { "goal": "defend", "agents": [{ "role": "sentry", "at": [-4, 0, 4] }] }
  }
}
`;

/** A floor of 20 by 12 m, drawn in millimetres with z up. */
const HALL = 'v 0 0 0\nv 20000 0 0\nv 20000 12000 0\nv 0 12000 0\nf 1 2 3 4\n';

describeWithChromium('the editor', () => {
  const site = useBrowser(() => servePage('test/editor/page'));
  let page, errors;
  const button = (name) => page.getByRole('button', { name, exact: true });
  const status = () => page.getByRole('status').textContent();
  const problems = () => page.locator('[aria-label=Problems][aria-busy=false]').textContent();
  const choose = (label) => page.getByLabel('Selected object').selectOption({ label });

  async function edit() {
    await page.evaluate((text) => edit(text), SHOP);
    await problems();
  }
  async function open() {
    ({ page, errors } = await openPage(site.browser, site.server.url, { viewport: { width: 900, height: 480 } }));
    await edit();
  }
  async function press(...keys) {
    for (const key of keys) await page.keyboard.press(key);
  }
  async function type(label, text) {
    await page.getByLabel(label, { exact: true }).fill(text);
    await press('Enter');
  }
  const saved = async () => String((await downloadBy(button('Save'))).bytes);

  /** Finds where the ground is on the screen by placing a crate and reading back its position. */
  async function pointer() {
    const { x, y, width, height } = await page.getByRole('application').boundingBox();
    const [middleX, middleY, reach] = [x + width / 2, y + height / 2, 180];
    await button('Crate').click();
    await page.keyboard.down('Alt');
    await page.mouse.click(middleX + reach, middleY);
    await page.keyboard.up('Alt');
    const scale = reach / Number.parseFloat(await page.getByLabel('at', { exact: true }).inputValue());
    await press('Control+z');
    const move = ([east, south]) => page.mouse.move(middleX + east * scale, middleY + south * scale);
    return async (tool, from, to) => {
      await button(tool).click();
      await move(from);
      await page.mouse.down();
      if (to) await move(to);
      await page.mouse.up();
    };
  }

  afterEach(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });

  test("shows every tool and the whole of an agent's buttons in a laptop's window", async () => {
    await open();
    await page.setViewportSize({ width: 1280, height: 720 });
    await choose('crew.rifleman.1');
    const clipped = await page
      .locator('.editor-tools, .editor-actions button')
      .evaluateAll((all) =>
        all
          .filter((each) => each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight)
          .map((each) => each.textContent),
      );
    expect(clipped).toEqual([]);
  });

  test('a heist built with the mouse shows its problems as it grows, and runs on the command line', async () => {
    await open();
    const use = await pointer();
    await use('Wall', [2, -6], [2.5, 6]);
    expect(await problems()).toMatch(/\d\d m² of ground cannot be reached/);
    await use('Vault', [8, -5]);
    await use('Exit', [-8, -3]);
    expect((await problems()).match(/nobody robs|set its goal to heist/g)).toEqual(['nobody robs']);
    await choose('team crew');
    await page.getByLabel('goal').selectOption('eliminate');
    expect(await problems()).toContain('set its goal to heist');
    await page.getByLabel('goal').selectOption('heist');
    expect(await problems()).toContain('vault "vault-1" at [8, 0, -5] has no route');
    await use('Door', [2.5, 0]);
    expect(await problems()).toContain('No problems');

    await use('Crate', [-2, -3]);
    await use('Select', [-2, -3], [-1, -4]);
    await use('Select', [2, -3], [3, -3]);
    await button('Agent').click();
    await page.getByLabel('New team').selectOption('security');
    await page.getByLabel('New role').selectOption('medic');
    await use('Agent', [6, 2]);
    await use('Patrol', [8, 4]);
    await use('Select', [8, 4], [8, 0]);

    const text = await saved();
    const { level, teams } = parse(text);
    expect(level).toMatchObject({
      walls: [{ from: [3, -6], to: [3, 6] }],
      doors: [{ at: [3, 0, 0] }],
      props: [{ look: 'crate', at: [-1, 0, -4] }],
    });
    expect(teams.security.agents[1]).toEqual({
      role: 'medic',
      at: [6, 0, 2],
      patrol: [
        [6, 0, 2],
        [8, 0, 0],
      ],
    });
    expect(text).toMatch(/^\/\/ My shop\.\n.*\}\], \/\/ The only room\.\n/s);
    const run = await heistlab(['run', 'shop.jsonc', '--json'], { cwd: folderWith({ 'shop.jsonc': text }) });
    expect(JSON.parse(run.stdout).agents).toHaveLength(3);
    await button('Play').click();
    await eventually(() => page.evaluate(() => window.played?.hash)).toBe(JSON.parse(run.stdout).sceneHash);
  });

  test('the keyboard places, moves, deletes, undoes and redoes, and the work survives a reload', async () => {
    await open();
    await press('w', 'Enter', 'Shift+ArrowRight', 'Enter', 'd', 'ArrowLeft', 'ArrowLeft', 'Enter');
    await press('c', 'Shift+ArrowUp', 'Enter', 'Escape', 'ArrowDown', 'Control+d');
    const built = await saved();
    expect(parse(built).level).toMatchObject({
      walls: [{ from: [0, 0], to: [2, 0] }],
      doors: [{ at: [1, 0, 0] }],
      props: [{ at: [1, 0, -1.5] }, { at: [3, 0, -1.5] }],
    });
    await choose('wall 1');
    await button('Delete').press('Enter');
    expect(parse(await saved()).level).toMatchObject({ walls: [], doors: [] });

    await page.reload();
    await edit();
    expect(await status()).toContain('Your work on Shop is back: edited');
    await press(...Array(6).fill('Control+z'));
    expect(await saved()).toBe(SHOP);
    await press(...Array(5).fill('Control+Shift+z'));
    expect(await saved()).toBe(built);

    await press('Control+Enter');
    await page.waitForFunction(() => window.played);
    await button('Undo').click();
    expect(parse(await saved()).level.props).toHaveLength(1);
  });

  test('an exit and a vault are named through the floor of a higher storey', async () => {
    await open();
    await press('x', 'Enter', 'u', 'Shift+ArrowRight', 'Enter');
    await page.evaluate(() => {
      const { fillText } = CanvasRenderingContext2D.prototype;
      window.written = new Set();
      CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
        if (text.startsWith('↓')) written.add(text);
        fillText.call(this, text, ...place);
      };
    });
    await page.getByLabel('Storey').selectOption('1');
    await eventually(() => page.evaluate(() => [...written].sort())).toEqual(['↓ exit exit-1', '↓ vault vault-1']);
  });

  test('a bad value is refused with its reason, and a scene with an error does not play', async () => {
    await open();
    await choose('crew.rifleman.1');
    await type('agility', '0,5');
    expect(await status()).toMatch(/Not changed: crew\.rifleman\.1, agility: .*decimal comma/);
    expect(await saved()).toBe(SHOP);
    await type('agility', '0.9');
    await type('at', '40, 0, 0');
    expect(parse(await saved()).teams.crew.agents[0]).toMatchObject({ at: [40, 0, 0], traits: { agility: 0.9 } });
    await button('Play').click();
    await eventually(status).toMatch(/cannot be played.*no walkable ground/);
    expect(await page.evaluate(() => window.played)).toBeUndefined();
  });

  test('a dropped mesh in the wrong units can be read again, and gives a scene that runs', async () => {
    await open();
    async function drop(name, text) {
      const dataTransfer = await page.evaluateHandle(
        ([name, text]) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([text], name));
          return transfer;
        },
        [name, text],
      );
      await page.getByRole('application').dispatchEvent('drop', { dataTransfer });
    }
    await drop('notes.txt', 'hello');
    await eventually(status).toMatch(/notes.txt:1: syntax error/);
    await drop('große halle.obj', HALL);
    await eventually(status).toMatch(/⚠.*scale/);
    await page.getByLabel('up axis').selectOption('z');
    await type('metres in one unit', '0.001');
    await eventually(status).toContain('große halle.obj is in');
    expect(await problems()).toContain('No problems');
    const cwd = folderWith({ 'hall.jsonc': await saved(), 'große halle.obj': HALL });
    expect(await heistlab(['run', 'hall.jsonc'], { cwd })).toMatchObject({ status: 0 });
    expect(parse(await saved()).level.mesh).toEqual({ file: 'große halle.obj', scale: 0.001, up: 'z' });

    await choose('team crew');
    await type('name', 'hunters');
    const [{ at }] = parse(await saved()).teams.hunters.agents;
    await choose('scene');
    await type('metres in one unit', '0.002');
    await eventually(async () => parse(await saved()).teams.hunters.agents[0].at).toEqual(
      at.map((metres) => 2 * metres),
    );
    expect(await problems()).toContain('No problems');

    await page.getByLabel('Selected object').focus();
    await press('w');
    expect(await button('Wall').getAttribute('aria-pressed')).toBe('true');

    await page.getByLabel('Start from another scene').selectOption('starter');
    await eventually(() => page.getByRole('heading', { level: 1 }).textContent()).not.toBe('große halle');
  });
});
