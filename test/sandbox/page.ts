import { expect, onTestFinished } from 'vitest';
import { VERSION } from '../../src/core/version.ts';
import { writeLink } from '../../src/sandbox/session/link.ts';
import { loadScene, packScene } from '../../src/scene/index.ts';
import { openPage, serveSandbox } from '../support/browser.ts';
import { downloadBy, useBrowser } from '../support/page.ts';
import { shopSource } from './fixtures.ts';

/** The `#...` of a paused moment in a scene of the test's own. */
export async function momentIn(source = shopSource(), more = {}) {
  const scene = await loadScene(source, { file: 'shop.jsonc' });
  const start = { version: VERSION, hash: scene.hash.slice(0, 8), seed: 3, overrides: {}, commands: [], tick: 0 };
  return `#${writeLink({ ...start, scene: packScene(scene), ...more })}`;
}

function withoutWebGl() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    return kind.startsWith('webgl') ? null : getContext.call(this, kind, ...rest);
  };
}

function controlsOf(page) {
  const button = (name) => page.getByRole('button', { name, exact: typeof name === 'string' }).first();
  return {
    page,
    button,
    click: (name) => button(name).click(),
    region: (name) => page.getByRole('region', { name, exact: true }),
    field: (name) => page.getByLabel(name, { exact: true }),
    /** The value of an expression over the session. */
    read: (expression) => page.evaluate(`heistlab.session?.${expression}`),
    hash: () => page.evaluate('heistlab.hashWorld(heistlab.session.live.world)'),
    settled: () => page.waitForFunction('heistlab.session?.run.complete && !document.querySelector(".busy")'),
    downloaded: (name) => downloadBy(button(name)),
    drop: (name, content) =>
      page.evaluate(
        ([name, base64]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
          document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
        },
        [name, Buffer.from(content).toString('base64')],
      ),
  };
}

/**
 * One browser and one server for a file of tests. The function returned opens the sandbox paused, and fails the test
 * on any console error. Software WebGL is slow, so a page has none unless it asks for `drawn`.
 */
export function useSandbox() {
  const site = useBrowser(serveSandbox);
  async function open(address, { drawn = false, prepare, profile = site.browser, ...options } = {}) {
    const { page, errors } = await openPage(profile, 'about:blank', { reducedMotion: 'reduce', ...options });
    onTestFinished(async () => {
      await page.close();
      expect(errors.filter((text) => drawn || !text.includes('WebGLRenderer'))).toEqual([]);
    });
    if (!drawn) await page.addInitScript(withoutWebGl);
    await prepare?.(page);
    await page.goto(new URL(address, site.server.url).href);
    const controls = controlsOf(page);
    await controls.settled();
    return controls;
  }
  /** Like `open`, but each page is a tab of one browser profile, so they share what is stored. */
  open.tabs = async (options = {}) => {
    const profile = await site.browser.newContext({ reducedMotion: 'reduce', ...options });
    onTestFinished(() => profile.close());
    return (address, more) => open(address, { profile, ...more });
  };
  return open;
}
