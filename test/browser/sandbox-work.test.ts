import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { parse as words } from 'shell-quote';
import { expect, test } from 'vitest';
import { designer, serveFile, traitOf, YARD } from '../sandbox/designer.ts';
import { momentIn, useSandbox } from '../sandbox/page.ts';
import { describeWithChromium } from '../support/browser.ts';
import { folderWith, heistlab } from '../support/command.ts';
import { eventually } from '../support/page.ts';

const LOCK_TIME = /^lock time/;
const floor = (width) => `v 0 0 0\nv 0 0 12\nv ${width} 0 12\nv ${width} 0 0\nf 1 2 3 4\n`;
const commentsIn = (text) => text.match(/\/\/.*|\/\*.*?\*\//g).sort();

describeWithChromium('one piece of work', () => {
  const open = useSandbox();

  async function onFile(text) {
    const [file, newTab] = await Promise.all([serveFile(text), open.tabs()]);
    const another = async (hash = '', options = {}) => designer(await newTab(file.url + hash, options));
    return { ...file, another, tab: await another() };
  }
  async function edit(tab, label, value, how) {
    await tab.openEditor();
    await tab.type(label, value);
    await tab.leaveEditor(how);
  }

  test('edits before and after a slider are all there in a new tab, and undo goes back through them', async () => {
    const { tab, another } = await onFile();
    await edit(tab, LOCK_TIME, 5, 'Play');
    await tab.tune('agility', 0.9);
    await tab.openEditor();
    await tab.type(/^time limit/, 33);
    await tab.page.close();

    const next = await another();
    expect(await next.notice()).toContain('Your work on Yard is back');
    await next.openEditor();
    const whole = { lockTime: 5, timeLimit: 33, teams: { red: { roles: { rifleman: { agility: 0.9 } } } } };
    expect(parse(await next.saved())).toMatchObject(whole);
    for (let step = 0; step < 3; step++) await next.inEditor('Undo').click();
    expect(await next.saved()).toBe(YARD);
  });

  test.each(['reload', 'close'])(
    'an edit outlives a %s that comes while its write waits for the store',
    async (how) => {
      const { tab, another } = await onFile();
      const other = await another();
      await other.page.evaluate(async () => {
        const request = indexedDB.open('heistlab');
        await new Promise((opened) => request.addEventListener('success', opened));
        const table = request.result.transaction('work', 'readwrite').objectStore('work');
        const hold = () => window.released || table.count().addEventListener('success', hold);
        hold();
      });
      await tab.openEditor();
      await tab.type(LOCK_TIME, 7);
      await tab.page[how]();
      await other.page.evaluate('window.released = true');

      const next = how === 'close' ? await another() : tab;
      if (how === 'reload') await tab.leaveEditor();
      expect(parse(await next.exported()).lockTime).toBe(7);
      expect(await next.page.evaluate('localStorage.length')).toBe(0);
    },
  );

  test('a comment added to the file under unsaved edits is saved with them, as are those of a wave and a point', async () => {
    const { tab, rewrite } = await onFile();
    await edit(tab, LOCK_TIME, 5);
    rewrite('"lockTime": 3,', '"lockTime": 3, // Too quick?');
    await tab.click('Keep both');
    await tab.openEditor();
    await tab.select('blue.medic.1');
    await tab.inEditor('Make a wave').click();
    await tab.select('red.rifleman.1');
    await tab.type('at', '-7, 0, 1');
    const text = await tab.saved();
    expect(commentsIn(text)).toEqual(commentsIn(`${YARD}// Too quick?`));
    expect(text).toContain('"lockTime": 5, // Too quick?');
    expect(text).toContain('[-7, /* on the floor */ 0, 1]');
    expect(text).toMatch(/"waves".*The reserve.*Comes late.*unarmed/s);
  });

  test.each([
    ['Keep my edits', 5, 9, 'the file’s version'],
    ['Use the file', 9, 5, 'your edits'],
  ])('when the file and the editor change one value, "%s" keeps the other under Recent', async (choice, ...rest) => {
    const [kept, other, note] = rest;
    const { tab, rewrite } = await onFile();
    await tab.openEditor();
    await tab.type(LOCK_TIME, 5);
    rewrite('"lockTime": 3', '"lockTime": 9');
    await tab.button(choice).waitFor();
    await tab.page.keyboard.press('Escape');
    await tab.page.reload();
    await tab.button(choice).waitFor();
    expect(await tab.button('Keep both').count()).toBe(0);
    expect(await tab.page.getByRole('dialog').innerText()).toMatch(/"lockTime": 5\s+In the file\s+"lockTime": 9/);
    await tab.click(choice);
    await eventually(() => tab.field(LOCK_TIME).inputValue()).toBe(String(kept));
    await tab.leaveEditor();
    await (await tab.recent()).filter({ hasText: note }).click();
    await eventually(() => tab.read('base.source.lockTime')).toBe(other);
  });

  test('the open editor follows a file that it has not changed, and knows its own save', async () => {
    const { tab, rewrite, cwd } = await onFile();
    await tab.openEditor();
    rewrite('"lockTime": 3', '"lockTime": 9');
    await eventually(() => tab.field(LOCK_TIME).inputValue()).toBe('9');
    await tab.type(LOCK_TIME, 4);
    const text = await tab.saved();
    await tab.type(LOCK_TIME, 6);
    writeFileSync(join(cwd, 'my.jsonc'), text);
    await eventually(() => tab.page.evaluate('heistlab.work.step.value.base.text')).toBe(text);
    expect([await tab.page.getByRole('dialog').count(), await tab.field(LOCK_TIME).inputValue()]).toEqual([0, '6']);
  });

  test("watching a study's run leaves the tuned values, the export and the next study alone", async () => {
    const { tab } = await onFile();
    await tab.runBatch();
    await tab.tune('endurance', 1);
    await tab.showPanel('Lab');
    expect(await tab.region('Results').innerText()).toMatch(/Out of date.*was run with no tuned values/);
    await tab.click(/^▶ Seed 4/);
    await eventually(() => tab.read('run.seed')).toBe(4);
    expect(await tab.read('run.scene.overrides')).toEqual({});
    expect(await tab.tuned()).toEqual({ [traitOf('endurance')]: 1 });
    expect(parse(await tab.exported()).teams.red.roles.rifleman.endurance).toBe(1);

    await tab.runBatch(7);
    await eventually(() => tab.region('Results').innerText()).toContain(`was run with ${traitOf('endurance')}=1`);
    expect(await tab.region('Results').innerText()).not.toContain('Out of date');
    await tab.click('Back to Yard');
    await eventually(() => tab.read('run.seed')).toBe(1);
    expect(await tab.read('tuned.value')).toEqual({ [traitOf('endurance')]: 1 });
  });

  test('a link or a trace is a visit, which a change makes into work of its own', async () => {
    const { tab } = await onFile();
    await tab.tune('agility', 0.2);
    await tab.click('Menu');
    const trace = await tab.downloaded('Save the trace');
    await tab.drop(trace.name, trace.bytes);
    await tab.region('Visit').getByText('Visiting the trace').waitFor();
    await tab.page.evaluate((hash) => location.assign(hash), await momentIn());
    await tab.region('Visit').getByText('Visiting a link').waitFor();
    await tab.reload();
    await tab.tune('agility', 0.7, 'crew');
    await tab.click('Back to Yard');
    await eventually(tab.tuned).toEqual({ [traitOf('agility')]: 0.2 });
    await (await tab.recent()).filter({ hasText: 'from a link' }).click();
    await eventually(tab.tuned).toEqual({ [traitOf('agility', 'crew')]: 0.7 });
  });

  test('a link that is slow to open stays in the address, so a reload comes back to it', async () => {
    const { tab } = await onFile();
    const hash = await momentIn();
    // The address is about to be written for this change of moment, while the link's level waits to be baked.
    await tab.page.evaluate((hash) => {
      Worker.prototype.postMessage = () => {};
      window.heistlab.session.select('red.rifleman.1');
      location.assign(hash);
    }, hash);
    await tab.page.waitForTimeout(1000);
    await tab.reload();
    expect(await tab.read('base.name')).toBe('Shop');
  });

  test('the Lab uses a value that is set later than the playhead', async () => {
    const { tab } = await onFile();
    await tab.field('Time').fill('30');
    await tab.tune('endurance', 1);
    await tab.field('Time').fill('0');
    await tab.runBatch();
    const { stdout } = await heistlab(
      ['batch', 'y.jsonc', '--runs', '6', '--set', `${traitOf('endurance')}=1`, '--json'],
      { cwd: folderWith({ 'y.jsonc': YARD }) },
    );
    const rate = (100 * JSON.parse(stdout).teams.red.winRate).toFixed(1);
    expect(await tab.region('Results').innerText()).toMatch(new RegExp(`endurance=1.*red wins ${rate}%`, 's'));
  });

  test('a value changed in the file takes the place of the tuned one, which is offered back', async () => {
    const { tab, rewrite } = await onFile();
    await tab.tune('agility', 0.9);
    await tab.tune('endurance', 0.8);
    rewrite('"red": {', '"red": { "roles": { "rifleman": { "agility": 0.1 } },');
    await eventually(tab.notice).toBe(`my.jsonc now sets ${traitOf('agility')} to 0.1, in place of your tuned 0.9.`);
    await eventually(() => tab.read('run.scene.agents[0].agility')).toBe(0.1);
    expect(await tab.tuned()).toEqual({ [traitOf('endurance')]: 0.8 });
    await tab.click('Use the tuned value');
    await eventually(() => tab.read('run.scene.agents[0].agility')).toBe(0.9);
  });

  test('a driven run outlives a restart and a reload, however long, and the leader can still be driven', async () => {
    const newTab = await open.tabs({ viewport: { width: 480, height: 360 } });
    const tab = designer(await newTab(await momentIn(), { drawn: true }));
    const idle = () => tab.page.waitForFunction('heistlab.session && !document.querySelector(".busy")');
    await tab.page.keyboard.press('t');
    await tab.page.keyboard.press('Space');
    // A minute of aiming, which is too much for a link.
    await tab.page.evaluate(() => {
      for (let tick = 0; tick < 1200; tick++) {
        const [x, z] = [Math.random() - 0.5, Math.random() - 0.5];
        Object.assign(window.heistlab.session.driver.value, { aim: { at: [99 * x, 1, 99 * z] }, move: [x, z] });
        window.heistlab.session.stepBy(1);
      }
    });
    const state = async () => [await tab.read('tick.value'), await tab.read('commands.value.length'), await tab.hash()];
    const played = await state();
    expect(played[1]).toBeGreaterThan(1000);

    await tab.page.reload();
    await idle();
    expect(await state()).toEqual(played);
    await tab.page.keyboard.press('r');
    await eventually(() => tab.read('commands.value')).toEqual([]);
    await tab.click('Undo');
    await eventually(state).toEqual(played);

    await tab.region("Leader's controls").waitFor();
    const place = () => tab.read('frame.value.agents[0].pos');
    const before = await place();
    await tab.page.keyboard.down('KeyD');
    await tab.click('Play');
    await eventually(place).not.toEqual(before);
  });

  test('a forecast outlives its panel, results outlive a reload, and a double click runs a study', async () => {
    const { tab } = await onFile();
    await tab.tune('endurance', 1);
    await tab.showPanel('Lab');
    await tab.field('Runs').fill('60');
    await tab.button('Run').dblclick();
    await tab.button('Report').waitFor();
    const study = await tab.region('Results').innerText();
    expect(study).toContain('of 60 runs');
    await eventually(() => tab.page.evaluate('heistlab.work.data.value.forecast.update?.pairs')).toBeGreaterThan(0);

    await tab.reload();
    await tab.showPanel('Lab');
    await eventually(() => tab.region('Results').innerText()).toBe(study);
    expect(
      String((await tab.downloaded('Runs CSV')).bytes)
        .trim()
        .split('\n'),
    ).toHaveLength(61);
    await tab.showPanel('Tune');
    await eventually(() => tab.region('Forecast').innerText()).toMatch(
      /[1-9]\d* paired run.*was run with .*endurance=1/s,
    );
    await tab.click('Reset');
    await eventually(() => tab.region('Forecast').innerText()).toContain('Out of date');
  });

  test('a mesh exported again keeps what was placed in it, and Recent reopens it and a random building', async () => {
    const newTab = await open.tabs();
    const tab = designer(await newTab(''));
    await tab.drop('hall.obj', floor(20));
    await tab.select('crew.rifleman × 3');
    await tab.type('at', '3, 0, 3');
    const placed = await tab.saved();
    await tab.leaveEditor('Play');
    await tab.field('Scene').selectOption('random building');
    await eventually(() => tab.read('base.file')).toMatch(/^building/);
    const building = await tab.read('base.hash');

    await tab.drop('hall.obj', floor(30));
    await tab.page.getByText('with all that you placed').waitFor();
    expect(await tab.saved()).toBe(placed);
    await tab.leaveEditor('Play');
    await tab.page.close();

    const next = designer(await newTab(''));
    expect(await next.read('base.level.mesh.positions.includes(30)')).toBe(true);
    await (await next.recent()).filter({ hasNotText: 'hall' }).click();
    await eventually(() => next.read('base.hash')).toBe(building);
  });

  test('a link to a trace of an edited shipped scene holds the edit', async () => {
    const tab = designer(await open('#scene=ambush'));
    await edit(tab, /^time limit/, 4, 'Play');
    await tab.click('Menu');
    const trace = await tab.downloaded('Save the trace');
    await tab.drop(trace.name, trace.bytes);
    await tab.region('Visit').waitFor();
    await tab.click('Share');
    const guest = await open(await tab.field('Link').inputValue());
    expect(await guest.read('base.timeLimit')).toBe(4);
  });

  test('edits that cannot be played outlive a reload, and an offer to undo goes once it is out of date', async () => {
    const { tab } = await onFile();
    await tab.openEditor();
    await tab.select('red.rifleman.1');
    await tab.type('at', '90, 0, 0');
    await tab.inEditor('← Back').click();
    await eventually(tab.notice).toContain('cannot be played yet');
    await tab.page.reload();
    await tab.click('Edit the level');
    expect(await tab.saved()).toContain('[90,');
    await tab.inEditor('Undo').click();
    await tab.leaveEditor();

    await tab.tune('agility', 0.2);
    await tab.click('Reset');
    await tab.button('Undo').waitFor();
    await tab.settled();
    await tab.tune('agility', 0.3);
    await tab.button('Undo').waitFor({ state: 'detached' });
  });

  test('a browser that blocks storage still plays and tunes, and says that nothing is kept', async () => {
    const block = () => {
      indexedDB.open = () => {
        throw new DOMException('Access is denied.', 'SecurityError');
      };
    };
    const tab = designer(await open(await momentIn(), { prepare: (page) => page.addInitScript(block) }));
    await tab.tune('agility', 0.2, 'crew');
    await tab.page.getByText('This browser will not store your work').waitFor();
    expect(await tab.tuned()).toEqual({ [traitOf('agility', 'crew')]: 0.2 });
  });

  test('two tabs that change the same work each keep their own', async () => {
    const { tab, another } = await onFile();
    await tab.tune('agility', 0.2);
    await tab.click('Stop');
    const second = await another();
    await second.tune('agility', 0.8);
    await tab.tune('endurance', 0.3);
    await Promise.all([tab.reload(), second.reload()]);
    expect(await tab.tuned()).toEqual({ [traitOf('agility')]: 0.2, [traitOf('endurance')]: 0.3 });
    expect(await second.tuned()).toEqual({ [traitOf('agility')]: 0.8 });
    expect(await (await tab.recent()).count()).toBe(2);
  });

  test.each(['edited', 'generated', 'mesh'])(
    "a report's commands replay the runs of a scene that is %s",
    async (kind) => {
      const tab = designer(await open('#scene=ambush'));
      if (kind === 'edited') await edit(tab, /^time limit/, 9, 'Play');
      if (kind === 'generated') await tab.field('Scene').selectOption('random building');
      if (kind === 'mesh') await tab.drop('my hall.obj', floor(20)).then(() => tab.leaveEditor('Play'));
      await eventually(() => tab.read('base.file')).toMatch(
        { edited: /ambush/, generated: /building/, mesh: /hall/ }[kind],
      );
      await tab.runBatch(2);
      const [cwd, saves] = [folderWith(), []];
      tab.page.on('download', (file) => saves.push(file.saveAs(join(cwd, file.suggestedFilename()))));
      const report = String((await tab.downloaded('Report')).bytes);
      await eventually(() => saves.length).toBe(kind === 'mesh' ? 3 : 2);
      await Promise.all(saves);
      const [, seconds, command] = /([\d.]+) s<\/td><td[^>]*><code>heistlab (run [^<]*)/.exec(report);
      const { stdout, stderr } = await heistlab([...words(command), '--json'], { cwd });
      expect(JSON.parse(stdout || stderr).seconds.toFixed(1)).toBe(seconds);
      expect(report).toContain(`<a download="${words(command)[1]}"`);
    },
  );
});
