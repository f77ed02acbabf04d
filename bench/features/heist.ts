import { readFileSync } from 'node:fs';
import * as heistlab from '../../src/index.ts';
import { moveItem } from '../../src/sandbox/editor/changes.ts';
import type { Item } from '../../src/sandbox/editor/items.ts';
import { surveyScene } from '../../src/sandbox/editor/survey.ts';
import { Workbench } from '../../src/sandbox/editor/workbench.ts';
import { readLink, writeLink } from '../../src/sandbox/session/link.ts';
import { draftOfText } from '../../src/sandbox/work/draft.ts';
import { firstStep } from '../../src/sandbox/work/steps.ts';
import { Work } from '../../src/sandbox/work/work.ts';
import { packScene } from '../../src/scene/index.ts';
import { type Input, RUN_SECONDS } from './inputs.ts';
import { replaying } from './replaying.ts';
import type { Stopwatch } from './stopwatch.ts';

const { command, createWorld, step } = heistlab;

async function editor(text: string, level: heistlab.Level, watch: Stopwatch): Promise<void> {
  const work = Work.begin('bench', firstStep(draftOfText('heist.jsonc', text)), []);
  const bench = await watch.once('editor: open', () => {
    // The bake is a worker's, and the survey that follows it is timed apart.
    const opened = new Workbench(work, () => new Promise(() => {}));
    void opened.items.value;
    return opened;
  });
  await watch.best('editor: survey', () => surveyScene(bench.settled, level, []));
  let by = 0.25;
  for (const kind of ['agent', 'room']) {
    await watch.best(`editor: move ${kind === 'agent' ? 'an' : 'a'} ${kind}`, () => {
      by = -by;
      const item = bench.items.value.find((each) => each.kind === kind) as Item;
      if (!bench.change(moveItem(bench.settled, item, [by, 0, 0]))) throw new Error(bench.notice.value?.text);
      void bench.items.value;
    });
  }
}

async function host(scene: heistlab.Scene, level: heistlab.Level, watch: Stopwatch): Promise<void> {
  const world = createWorld(heistlab.withOverrides(scene, { endless: true }), level);
  const [from, to] = [scene.agents[0].at, scene.vaults[0].at];
  await watch.once('first findPath', () => heistlab.findPath(world, from, to));
  await watch.best('findPath', () => heistlab.findPath(world, from, to));
  const present = scene.agents.filter(({ wave }) => wave < 0);
  for (const { id } of present) command(world, { type: 'control', agent: id, control: 'external' });
  await watch.best('pose everyone, and step', () => {
    for (const { id, at } of present) command(world, { type: 'setPose', agent: id, pos: at });
    step(world);
  });
  await watch.best('advance a frame', () => heistlab.advance(world, 1 / 60));
  let isThere = true;
  await watch.best('switch an obstacle, step, findPath', () => {
    isThere = !isThere;
    command(world, { type: 'setObstacle', id: scene.level.obstacles?.[0].id as string, present: isThere });
    step(world);
    heistlab.findPath(world, from, to);
  });
}

/** A heist with every device, and a crowd. */
export async function heistTimes({ file }: Input, watch: Stopwatch): Promise<void> {
  const text = readFileSync(file('heist.jsonc'), 'utf8');
  const loaded = await watch.best('heist: load', () => heistlab.loadScene(text));
  const scene = heistlab.withOverrides(loaded, { timeLimit: RUN_SECONDS });
  const level = await watch.best('heist: bake', () => heistlab.bakeLevel(scene.level));
  await watch.best('heist: check', () => heistlab.checkPlacement(scene, level));
  const world = await watch.best('heist: createWorld', () => createWorld(scene, level));
  await watch.once('heist: first tick', () => step(world));
  await watch.once(`heist: first run of ${RUN_SECONDS} s`, () => heistlab.runToEnd(world));
  await watch.best('heist: why, at tick 1', () => heistlab.why(scene, level, { tick: 1, agent: scene.agents[0].id }));
  const options = { runs: 10, runner: replaying(level, 1) };
  await heistlab.explain(scene, { ...options, causes: false });
  await watch.best('heist: explain, less its runs', () => heistlab.explain(scene, options));
  const start = {
    version: heistlab.VERSION,
    hash: scene.hash.slice(0, 8),
    seed: 1,
    overrides: {},
    commands: [],
    tick: 0,
  };
  await watch.best('heist: link', () => {
    const link = writeLink({ ...start, scene: packScene(loaded) });
    return link && readLink(link);
  });
  await host(scene, level, watch);
  await editor(text, level, watch);
}
