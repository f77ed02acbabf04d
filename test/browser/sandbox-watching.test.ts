import { dirname } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { bakeLevel } from '../../src/level/bake.ts';
import { loadScene } from '../../src/scene/index.ts';
import { SHIPPED_NAMES, shippedSceneText } from '../../src/scene/shipped.ts';
import { createWorld, runToEnd } from '../../src/sim/index.ts';
import { roomSource } from '../lab/fixtures.ts';
import { LEADER, MEDIC, playStraight, sessionOf } from '../sandbox/fixtures.ts';
import { momentIn, useSandbox } from '../sandbox/page.ts';
import { describeWithChromium, serveFolder } from '../support/browser.ts';
import { built } from '../support/build.ts';
import { eventually } from '../support/page.ts';

/** Frames come only when the test calls `runFrames(count, milliseconds)`. */
function holdFrames() {
  let [waiting, now, id] = [new Map(), 0, 0];
  const [request, cancel] = [requestAnimationFrame, cancelAnimationFrame];
  window.runFrames = (count, milliseconds) => {
    for (let frame = 0; frame < count; frame++) {
      now += milliseconds;
      const due = waiting;
      waiting = new Map();
      for (const callback of due.values()) callback(now);
    }
  };
  window.holdFrames = () => {
    window.requestAnimationFrame = (callback) => waiting.set(--id, callback) && id;
    window.cancelAnimationFrame = (handle) => waiting.delete(handle) || cancel(handle);
    return new Promise((resolve) => request(resolve));
  };
}
const byHand = { prepare: (page) => page.addInitScript(holdFrames) };
const SMALL = { width: 800, height: 500 };

describeWithChromium('watching a run in the sandbox', () => {
  const open = useSandbox();

  test('under any base path the bank heist plays at once, baked in a worker, from under 500 kB', async () => {
    const folder = await built('sandbox');
    const host = await serveFolder(dirname(folder));
    onTestFinished(() => host.close());
    const [bodies, workers] = [[], []];
    const { page, read } = await open(`${host.url}sandbox/`, {
      reducedMotion: 'no-preference',
      prepare(page) {
        page.on('worker', (worker) => workers.push(worker.url()));
        // Asked again from here, since a worker's responses have gone by the time that it ends.
        page.on('request', (request) => bodies.push(fetch(request.url()).then((response) => response.arrayBuffer())));
      },
    });
    await eventually(() => read('tick.value')).toBeGreaterThan(0);
    await page.keyboard.press('Space');
    expect([await read('run.scene.file'), await read('playing.value')]).toEqual(['bank', false]);
    expect(await page.locator('.story p').innerText()).toBe(await read('frame.value.teams[0].doing'));
    expect(await page.getByRole('complementary').count()).toBe(0);
    expect(workers).toEqual([expect.stringContaining('bake-worker')]);
    const sizes = (await Promise.all(bodies)).map((body) => gzipSync(body).length);
    expect(sizes.length).toBeGreaterThan(3);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(500_000);
  });

  test('every shipped scene, baked and run in Chromium, ends on the hash that Node gives', async () => {
    const { field, read, hash, settled } = await open('#scene=skirmish&seed=7');
    for (const name of SHIPPED_NAMES) {
      await field('Scene').selectOption(name);
      const scene = await loadScene(await shippedSceneText(name));
      const result = runToEnd(createWorld(scene, bakeLevel(scene.level), { seed: 7 }));
      await eventually(() => read('base.file')).toBe(name);
      await settled();
      await field('Time').press('End');
      expect([await read('tick.value'), await hash()], name).toEqual([result.ticks, result.hash]);
    }
  });

  test('a heist is drawn and played to its end, shows its outcome, and goes on to the next seed', async () => {
    const { page, read, click, field, region } = await open('', { drawn: true, viewport: SMALL });
    // Between two pictures, half a minute is played without drawing.
    await click('Play');
    await page.evaluate(async () => {
      const { session } = heistlab;
      while (session.playing.value) {
        for (let frame = 0; frame < 150; frame++) session.elapse(0.2);
        await new Promise(requestAnimationFrame);
      }
    });
    const { winner, tick } = await read('ending()');
    expect(await read('tick.value')).toBe(tick);
    expect(await page.evaluate('heistlab.view.stats().pictures')).toBeGreaterThan(2);
    expect(await region('Outcome').getByRole('heading').textContent()).toBe(
      winner ? `A win for ${winner}` : 'Nobody wins',
    );
    await click('Next seed');
    await eventually(() => field('Seed').inputValue()).toBe('2');
    expect([await read('run.seed'), await read('tick.value'), await region('Outcome').count()]).toEqual([2, 0, 0]);
  });

  test('a minute in the background brings no burst of catch-up, and leaves the run unchanged', async () => {
    const { page, read, hash, field } = await open(await momentIn(), byHand);
    await page.evaluate('holdFrames()');
    await page.keyboard.press('Space');
    await page.evaluate('runFrames(17, 62.5)');
    expect(await read('tick.value')).toBe(20);
    await page.evaluate('runFrames(1, 60_000)');
    expect(await read('tick.value')).toBe(24);
    await field('Speed').selectOption('4');
    await page.evaluate('runFrames(16, 62.5)');
    expect(await read('tick.value')).toBe(104);
    expect(await hash()).toBe(playStraight((await sessionOf()).live, 104).hash);
  });

  test('buttons and keys step both ways, and a new seed starts again', async () => {
    const { page, read, click, field, hash } = await open(await momentIn(undefined, { tick: 100 }));
    const first = await hash();
    await click('Step back');
    expect(await page.locator('.clock').innerText()).toBe('0:04.95');
    await click('Step forward');
    expect(await hash()).toBe(first);
    for (const key of ['.', '.', ',', '>', ']', 'n', 'n']) await page.keyboard.press(key);
    expect([await read('tick.value'), await read('speed.value'), await read('selected.value')]).toEqual([
      121,
      2,
      MEDIC,
    ]);
    await field('Seed').fill('41');
    await page.keyboard.press('Enter');
    await eventually(() => read('run.seed')).toBe(41);
    expect(await read('tick.value')).toBe(0);
  });

  test('a figure can be picked, cameras and overlays work, a new scene takes the camera back, and the editor opens', async () => {
    const { page, read, click, drop, field, region } = await open(await momentIn(undefined, { tick: 30 }), {
      drawn: true,
      viewport: SMALL,
    });
    const where = () => page.evaluate('heistlab.view.project(heistlab.session.frame.value.agents[1].pos)');
    const triangles = () => page.evaluate('heistlab.view.stats().triangles');
    await eventually(triangles).toBeGreaterThan(0);
    const seen = await where();
    await page.mouse.click(seen.x, seen.y - 8);
    expect(await read('selected.value')).toBe(MEDIC);
    expect(await region('Selected agent').innerText()).toContain('medic');
    await page.keyboard.press('Escape');
    await page.keyboard.press('Escape');
    await click('View');
    // The side panel changes what is in view, so this is counted once the picture has settled without it.
    await page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');
    const plain = await triangles();
    await field('Sight cones').check();
    await eventually(triangles).toBeGreaterThan(plain);
    await click('Top');
    await eventually(where).not.toEqual(seen);
    await page.keyboard.press('Escape');
    await page.getByRole('application').press('ArrowLeft');
    const cameras = () => page.locator('.view-controls .menu [aria-pressed=true]').allTextContents();
    await eventually(cameras).toEqual([]);
    await drop('room.json', JSON.stringify(roomSource()));
    await eventually(cameras).toEqual(['Orbit']);
    await click('Menu');
    await click('Edit the level');
    await page.locator('.editor').waitFor();
  });

  test('the leader moves, fires and gives orders by hand, and the run replays from its commands', async () => {
    const { page, read, hash } = await open(await momentIn(undefined, { tick: 5 }), {
      drawn: true,
      viewport: SMALL,
      ...byHand,
    });
    const leader = () => read('frame.value.agents[0]');
    const before = await leader();
    await page.evaluate('holdFrames()');
    await page.keyboard.press('t');
    await page.evaluate('runFrames(1, 0)');
    await page.getByRole('region', { name: "Leader's controls" }).waitFor();
    await page.keyboard.down('d');
    await page.keyboard.press('2');
    await page.evaluate('runFrames(3, 200)');
    await page.keyboard.up('d');
    await page.mouse.move(600, 200);
    await page.mouse.down();
    await page.evaluate('runFrames(2, 200)');
    await page.mouse.up();
    await page.keyboard.press('e');
    await page.evaluate('runFrames(1, 200)');
    const after = await leader();
    expect(Math.hypot(after.pos[0] - before.pos[0], after.pos[2] - before.pos[2])).toBeGreaterThan(1);
    expect([after.id, after.external, after.ammo < before.ammo]).toEqual([LEADER, true, true]);
    expect(await read('frame.value.agents[1].state')).toEqual(['STANDBY']);
    await page.keyboard.press('t');
    await page.keyboard.press('.');
    const commands = await read('commands.value');
    expect(new Set(commands.map(({ type }) => type))).toEqual(new Set(['control', 'order', 'steer', 'fire', 'use']));
    const { live } = await sessionOf(undefined, commands);
    expect(await hash()).toBe(playStraight(live, await read('tick.value')).hash);
  });

  test('on a phone the leader is steered with a stick, and sent orders with taps', async () => {
    const phone = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
    const { page, read, button } = await open(await momentIn(undefined, { tick: 5 }), { drawn: true, ...phone });
    await button('Take over the leader').tap();
    await button('Pause').tap();
    const { x, y, width } = await page.getByLabel('Drag to move').boundingBox();
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => screen.send('Input.dispatchTouchEvent', { type, touchPoints });
    const pace = async () => Math.hypot(...(await read('driver.value.move')));
    await touch('touchStart', { x: x + width / 2, y: y + 4 });
    await eventually(pace).toBeCloseTo(1);
    await touch('touchEnd');
    await eventually(pace).toBe(0);
    await button('Follow').tap();
    await eventually(() => read('commands.value.at(-1)')).toMatchObject({
      type: 'order',
      order: 'follow',
      team: 'crew',
    });
  });

  test('with no WebGL the page says so, and the rest works', async () => {
    const { page, click, region } = await open(await momentIn(undefined, { tick: 30 }));
    expect(await page.getByRole('alert').innerText()).toContain('needs WebGL 2');
    await click(`Inspect ${MEDIC}`);
    await region('Memory').waitFor();
  });

  test.each([
    [1280, 720, false],
    [1920, 1080, false],
    [375, 667, true],
  ])('at %i x %i every panel fits, and every control has a name', async (width, height, touch) => {
    const { page, button } = await open('#scene=bank&tick=900', {
      viewport: { width, height },
      hasTouch: touch,
      isMobile: touch,
    });
    for (const name of ['Timeline', 'Agents', MEDIC, 'Tune', 'What if', 'Log', 'Lab']) {
      await (touch ? button(name).tap() : button(name).click());
      if (name === 'Lab') await page.locator('.lab').waitFor();
      const spilling = await page
        .locator('.app, .side, .top-start, .tabs')
        .evaluateAll((boxes) =>
          boxes.filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.className),
        );
      expect(spilling, name).toEqual([]);
      expect((await page.locator('.stage').boundingBox()).height, name).toBeGreaterThan(height / 6);
      const nameless = /^\s*- (button|combobox|slider|textbox|searchbox|spinbutton|checkbox)( \[.*|:.*)?$/m;
      expect(await page.locator('.app').ariaSnapshot(), name).not.toMatch(nameless);
    }
  });
});
