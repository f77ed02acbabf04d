import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { build as esbuild } from 'esbuild';
import { build as vite } from 'vite';
import { expect, it, onTestFinished } from 'vitest';
import { describeWithChromium, launchChromium, openPage, serveFolder } from '../support/browser.ts';
import { projectWith } from '../support/install.ts';

const BUNDLERS = {
  Vite: (root) => vite({ root, configFile: false, logLevel: 'error' }),
  async esbuild(root) {
    await esbuild({ entryPoints: [join(root, 'main.js')], bundle: true, format: 'esm', outdir: join(root, 'dist') });
    cpSync(join(root, 'index.html'), join(root, 'dist/index.html'));
  },
};

async function serveGame(examples, bundler) {
  const root = join(await projectWith({}, examples), 'examples/three-game');
  await BUNDLERS[bundler](root);
  const server = await serveFolder(join(root, 'dist'));
  const browser = await launchChromium();
  onTestFinished(() => Promise.all([browser.close(), server.close()]));
  return openPage(browser, server.url, { viewport: { width: 480, height: 300 } });
}

/** The game at ten frames a second of a clock that the test moves, so that a slow machine plays the same round. */
async function startGame(bundler) {
  const { page, errors } = await serveGame('examples', bundler);
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.reload();
  await expect.poll(() => page.evaluate(() => !!window.game?.frame), { timeout: 60_000 }).toBe(true);
  const read = () =>
    page.evaluate(() => ({
      pos: window.game.player.pos.toArray(),
      health: window.game.player.health,
      seenAs: window.game.frame.agents[0],
      guard: window.game.frame.agents[1],
      status: document.querySelector('#status').textContent,
      ending: document.querySelector('#ending').textContent,
    }));
  async function play(frames, keys = []) {
    for (const key of keys) await page.keyboard.down(key);
    for (let frame = 0; frame < frames; frame++) await page.clock.fastForward(100);
    for (const key of keys) await page.keyboard.up(key);
    return read();
  }
  async function until(isSo, otherwise = async () => {}) {
    for (let frames = 0; frames < 400; frames++) {
      const state = await play(1);
      if (isSo(state)) return state;
      await otherwise(state);
    }
    throw new Error(`Not so after 40 s: ${isSo}`);
  }
  return { page, errors, play, until };
}

async function crossCrateIntoHall({ play }) {
  const blocked = await play(8, ['d']);
  expect(blocked.pos).toEqual([expect.closeTo(4.55), 0, 17.5]);
  await play(4, ['d', 'Space']);
  const { seenAs, status } = await play(8);
  expect(seenAs.pos).toEqual([expect.closeTo(5.5, 0), 1.1, 17.5]);
  expect(status).toContain('Gold 1/4');
  await play(7, ['w']);
  await play(18, ['d']);
}

describeWithChromium('the three.js game', () => {
  it('lets the player stand on a crate, be hit, heal by its own rule, be caught and start again', async () => {
    const game = await startGame('Vite');
    const { play, until } = game;
    await crossCrateIntoHall(game);

    const hurt = await until(({ health }) => health < 90);
    const healed = await play(1, ['h']);
    expect(healed.health).toBeGreaterThan(hurt.health);
    expect(healed.seenAs.health).toBeGreaterThan(hurt.health);
    expect(healed.status).toContain('Bandages 2');

    await until(({ ending }) => ending.startsWith('Caught'));
    const again = await play(1, ['r']);
    expect(again).toMatchObject({ health: 150, ending: '', seenAs: { health: 150, pos: [2.5, 0, 17.5] } });
    expect(game.errors).toEqual([]);
  });

  it('bundles with esbuild, and its own gun brings a guard down', async () => {
    const game = await startGame('esbuild');
    const { page } = game;
    await crossCrateIntoHall(game);
    await page.mouse.down();
    await game.until(
      ({ guard }) => guard.state[0] === 'KNOCK',
      async ({ guard }) => {
        const { left, top } = await page.evaluate(([x, , z]) => window.game.onScreen([x, 1.2, z]), guard.pos);
        await page.mouse.move(Number.parseFloat(left) * 4.8, Number.parseFloat(top) * 3);
      },
    );
    expect(game.errors).toEqual([]);
  });

  it('of 0.1.0 lets the player fire, take gold, draw a guard, be caught and restart', async () => {
    const { page, errors } = await serveGame('test/fixtures/format-1/manual/examples', 'Vite');
    const shows = (text) => page.locator('#status', { hasText: text }).waitFor();

    await shows(/Gold 0\/4.*Unseen/);
    await page.mouse.move(240, 150);
    await page.keyboard.press('q');
    await shows(/Suspected|Spotted/);

    await page.keyboard.press('r');
    await page.keyboard.down('d');
    await shows('Gold 1/4');
    await shows('Caught');
    await page.keyboard.up('d');

    await page.keyboard.press('r');
    await shows(/Gold 0\/4/);
    const [full] = /Ammo \d+/.exec(await page.locator('#status').textContent());
    await page.mouse.down();
    await page.locator('#status', { hasText: 'Ammo', hasNotText: full }).waitFor();
    expect(errors).toEqual([]);
  });
});
