import { afterEach, beforeAll, expect, test } from 'vitest';
import { bakeLevel } from '../../src/level/bake.ts';
import { OVERLAYS } from '../../src/sandbox/session/moment.ts';
import { loadScene } from '../../src/scene/index.ts';
import { shippedSceneText } from '../../src/scene/shipped.ts';
import { createWorld, inspectAgent, onEvent, readFrame, step } from '../../src/sim/index.ts';
import { describeWithChromium, openPage } from '../support/browser.ts';
import { servePage, useBrowser } from '../support/page.ts';

const YARD = {
  level: {
    rooms: [
      { from: [0, 0], to: [20, 14] },
      { from: [0, 0], to: [8, 14], y: 3.6 },
    ],
    walls: [{ from: [8, 0], to: [8, 14] }],
    doors: [{ id: 'gate', at: [8, 0, 7] }],
    props: [{ look: 'crate', at: [12, 0, 5], count: 2, step: [4, 4] }],
  },
  teams: {
    red: { agents: [{ role: 'rifleman', at: [10, 0, 2], facing: [1, 1], count: 2 }] },
    blue: { agents: [{ role: 'rifleman', at: [18, 0, 12], facing: [-1, -1], count: 2 }] },
  },
};

/** The first moment of a real run at which a shot is fired. */
function firstShot(scene) {
  const world = createWorld(scene, bakeLevel(scene.level), { seed: 1 });
  const [events, frames] = [[], [readFrame(world)]];
  onEvent(world, (event) => events.push(event));
  while (!events.some(({ type }) => type === 'shot')) {
    step(world);
    frames.push(readFrame(world));
    expect(frames.length).toBeLessThan(2000);
  }
  const insight = inspectAgent(world, 'red.rifleman.1');
  return { previous: frames.at(-2), current: frames.at(-1), earlier: frames.slice(-7, -2), events, insight };
}

describeWithChromium('the 3D view', () => {
  const site = useBrowser(() => servePage('test/view/page'));
  let page, errors, bank, yard;
  const show = (scene) =>
    page.evaluate((shown) => {
      Object.assign(window, { scene: shown, frame: stillFrame(shown) });
      view.setScene(shown, null);
      view.setStorey('auto');
      view.setCamera('orbit');
      view.draw(moment(frame));
      heard.length = 0;
    }, scene);

  beforeAll(async () => {
    [bank, yard] = await Promise.all([loadScene(await shippedSceneText('bank')), loadScene(YARD)]);
    ({ page, errors } = await openPage(site.browser, site.server.url, { viewport: { width: 480, height: 300 } }));
    await page.evaluate(() => mount());
  });
  afterEach(() => expect(errors).toEqual([]));

  test('the bank takes under 150 draw calls, and 500 agents at most 20 more than 10', async () => {
    await show(bank);
    const [few, many] = await page.evaluate(() =>
      [10, 500].map((count) => {
        const agents = Array.from({ length: count }, (_, i) => ({
          ...frame.agents[i % frame.agents.length],
          id: `agent ${i}`,
          pos: [10 + (i % 25), 0, 16 + Math.floor(i / 25)],
        }));
        view.lookAt([22, 0, 26], 20);
        view.draw(moment({ ...frame, agents }));
        const stats = view.stats();
        view.setScene({ ...scene }, null);
        return stats;
      }),
    );
    expect(few.drawCalls).toBeLessThan(150);
    expect(many.drawCalls - few.drawCalls).toBeLessThanOrEqual(20);
    expect(many.triangles - few.triangles).toBeGreaterThan(490 * 500);
  });

  test('no text is written where the page covers the picture, or for a speaker who has fallen', async () => {
    await show(yard);
    const [inTheOpen, underACard, fallen] = await page.evaluate(() => {
      const [speaker, ...others] = frame.agents;
      const events = [{ type: 'callout', agent: speaker.id, text: 'Over here', tick: frame.tick }];
      const bubble = (shown) => changedPixels(snap(moment(shown)), snap(moment(shown, { events })));
      view.lookAt(speaker.pos, 8);
      const open = bubble(frame);
      covered.push(view.canvas.getBoundingClientRect());
      const hidden = bubble(frame);
      covered.pop();
      return [
        open,
        hidden,
        bubble({ ...frame, agents: [{ ...speaker, state: ['KNOCK'], activity: 'down' }, ...others] }),
      ];
    });
    expect(inTheOpen).toBeGreaterThan(500);
    expect([underACard, fallen]).toEqual([0, 0]);
  });

  test('fifty restarts, on a new level each time, leave the GPU holding no more than one', async () => {
    await show(yard);
    const [first, last] = await page.evaluate(() => {
      const prototype = WebGL2RenderingContext.prototype;
      const { createBuffer, deleteBuffer } = prototype;
      const buffers = new Set();
      prototype.createBuffer = function () {
        const buffer = createBuffer.call(this);
        buffers.add(buffer);
        return buffer;
      };
      prototype.deleteBuffer = function (buffer) {
        buffers.delete(buffer);
        deleteBuffer.call(this, buffer);
      };
      const mesh = { positions: Float32Array.of(0, 0, 0, 9, 0, 0, 0, 0, 9), indices: Uint32Array.of(0, 1, 2) };
      // Looking away keeps fifty pictures cheap to draw in software.
      const counts = Array.from({ length: 51 }, () => {
        view.setScene(structuredClone({ ...scene, level: { ...scene.level, mesh } }), null);
        view.lookAt([0, 0, 0], 150);
        view.draw(moment(frame));
        const { geometries, textures, programs } = view.stats();
        return { geometries, textures, programs, buffers: buffers.size };
      });
      Object.assign(prototype, { createBuffer, deleteBuffer });
      return [counts[0], counts[50]];
    });
    expect(first.buffers).toBeGreaterThan(0);
    expect(last).toEqual(first);
  });

  test('drawing resumes by itself after a lost context, with the same picture', async () => {
    await show(yard);
    const changed = await page.evaluate(async () => {
      const before = snap(moment(frame));
      const extension = view.canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
      const next = () => new Promise(requestAnimationFrame);
      extension.loseContext();
      await new Promise((resolve) => view.canvas.addEventListener('webglcontextlost', resolve));
      await next();
      view.draw(moment(frame));
      const { pictures } = view.stats();
      extension.restoreContext();
      while (view.stats().pictures === pictures) await next();
      return changedPixels(before, snap(moment(frame)));
    });
    expect(changed).toBe(0);
  });

  test('a moment looks the same however it was reached, and its shots and each overlay show', async () => {
    await show(yard);
    const changes = await page.evaluate(
      ([{ insight, ...fight }, overlays]) => {
        view.setScene(scene, window.bakeLevel(scene.level));
        view.lookAt([14, 0, 7], 9);
        const selected = 'red.rifleman.1';
        // What an agent plans at this instant is up to the AI, so those parts are given here.
        const cover = [{ pos: [12, 0, 4], low: true, score: 1, factors: { near: 1 }, held: true }];
        const beliefs = [{ agent: 'blue.rifleman.1', pos: [14, 0, 9], source: 'heard', age: 2, awareness: 1 }];
        fight.current.agents[0].part = 'flank';
        const insights = new Map([[selected, { ...insight, cover, beliefs, route: [[15, 0, 3]] }]]);
        const base = moment(fight.current, { ...fight, selected, insights });
        const first = snap(base);
        const differs = (extras) => changedPixels(first, snap({ ...base, ...extras }));
        const callout = { type: 'callout', agent: selected, text: 'Contact!', tick: fight.current.tick };
        return {
          ...Object.fromEntries(overlays.map((name) => [name, differs({ overlays: new Set([name]) })])),
          shots: differs({ events: fight.events.filter(({ type }) => type !== 'shot') }),
          speech: differs({ events: [...fight.events.filter(({ type }) => type !== 'callout'), callout] }),
          labels: differs({ labels: true }),
          start: differs(moment(frame)),
          again: differs({}),
        };
      },
      [firstShot(yard), [...OVERLAYS]],
    );
    const { again, ...others } = changes;
    expect(again).toBe(0);
    for (const [name, pixels] of Object.entries(others)) expect(pixels, name).toBeGreaterThan(20);
  });

  test('a door swings over several ticks', async () => {
    await show(yard);
    const [toShut, toOpen] = await page.evaluate(() => {
      view.lookAt([8, 1, 7], 3);
      const at = (open, events) => snap(moment({ ...frame, tick: 50, doors: [{ open, locked: false }] }, { events }));
      const swinging = at(true, [{ type: 'door', id: 'gate', open: true, tick: 47 }]);
      return [changedPixels(swinging, at(false, [])), changedPixels(swinging, at(true, []))];
    });
    expect(Math.min(toShut, toOpen)).toBeGreaterThan(200);
  });

  test('an upper floor is cut away until the action or the user goes up to it', async () => {
    await show(yard);
    const heights = await page.evaluate(() => {
      view.setCamera('top');
      view.lookAt([4, 0, 7], 9);
      function heightSeen(shown) {
        view.draw(shown);
        const { x, y } = view.project([4, 0, 7]);
        return Math.round(view.pick(x, y).point[1] * 10) / 10 + 0;
      }
      const upstairs = { ...frame, agents: frame.agents.map((agent) => ({ ...agent, pos: [2, 3.6, 2] })) };
      const automatic = [heightSeen(moment(frame)), heightSeen(moment(upstairs))];
      view.setStorey(1);
      return [view.storeys(), automatic, heightSeen(moment(frame))];
    });
    expect(heights).toEqual([[0, 3.6], [0, 3.6], 3.6]);
  });

  test('a mesh loses the roof over its floor, and keeps the ramp beside it', async () => {
    const quad = (x0, y0, x1, y1) => [x0, y0, 0, x1, y1, 0, x1, y1, 8, x0, y0, 0, x1, y1, 8, x0, y0, 8];
    const positions = [...quad(0, 0, 14, 0), ...quad(0, 3, 8, 3), ...quad(14, 0, 30, 8)];
    await show(yard);
    const heights = await page.evaluate((corners) => {
      const mesh = { positions: Float32Array.from(corners), indices: Uint32Array.from({ length: 18 }, (_, i) => i) };
      const level = { boxes: [], doors: [], mesh };
      view.setScene({ ...scene, level }, window.bakeLevel(level));
      view.setCamera('top');
      return [4, 28].map((east) => {
        view.lookAt([east, 0, 4], 9);
        view.draw(moment(frame));
        const { x, y } = view.project([east, 0, 4]);
        return view.pick(x, y).point[1];
      });
    }, positions);
    expect(heights).toEqual([expect.closeTo(0), expect.closeTo(7)]);
  });

  test('a click picks an agent, and the camera keeps up with the action until a drag takes it over', async () => {
    await show(yard);
    const moveCrew = (tick, pos) =>
      page.evaluate(
        ([tick, pos]) => {
          view.draw(moment({ ...frame, tick, agents: [{ ...frame.agents[0], pos }] }));
          return view.project([pos[0], 1, pos[2]]);
        },
        [tick, pos],
      );
    const fromMiddle = ({ x, y }) => Math.hypot(x - 240, y - 150);

    const { x, y } = await moveCrew(200, [10, 0, 2]);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 2, y);
    await page.mouse.up();
    expect(await page.evaluate(() => heard)).toMatchObject([{ agent: 'red.rifleman.1' }]);
    expect(fromMiddle(await moveCrew(260, [19, 0, 13]))).toBeLessThan(50);

    await page.mouse.down();
    await page.mouse.move(x + 20, y);
    await page.mouse.up();
    expect(await page.evaluate(() => heard.slice(1))).toEqual(['taken']);
    expect(fromMiddle(await moveCrew(320, [9, 0, 1]))).toBeGreaterThan(120);
  });

  test('another scene at the same tick brings the camera with it', async () => {
    await show(yard);
    const { x, y } = await page.evaluate((other) => {
      view.setScene(other, null);
      view.draw(moment(stillFrame(other)));
      return view.project(other.agents[0].at);
    }, bank);
    expect(Math.max(Math.abs(x / 240 - 1), Math.abs(y / 150 - 1))).toBeLessThan(1);
  });

  test('a browser with no WebGL gets an error that says what to do', async () => {
    const bare = await openPage(site.browser, site.server.url);
    const mounting = bare.page.evaluate(() => {
      HTMLCanvasElement.prototype.getContext = () => null;
      mount();
    });
    await expect(mounting).rejects.toThrow(/needs WebGL 2.*hardware acceleration/);
    await bare.page.close();
  });
});
