import { readFileSync } from 'node:fs';
import {
  bakeLevel,
  compare,
  createWorld,
  hashWorld,
  inspectSquad,
  isOver,
  loadScene,
  onEvent,
  readFrame,
  restore,
  runToEnd,
  snapshot,
  step,
  tickOf,
  withOverrides,
} from 'heistlab';
import { describe, expect, it } from 'vitest';
import overwatch from '../../examples/overwatch/overwatch.ts';
import plates from '../../examples/pressure-plate/plate.ts';
import utility from '../../examples/utility-brain/utility.ts';

const EXAMPLES = {
  overwatch: ['overwatch/overwatch.ts', 'overwatch/yard.jsonc', overwatch],
  plates: ['pressure-plate/plate.ts', 'pressure-plate/gallery.jsonc', plates],
  utility: ['utility-brain/utility.ts', 'utility-brain/duel.jsonc', utility],
};

async function open(name, overrides = {}) {
  const [, file, plugin] = EXAMPLES[name];
  const plugins = [plugin];
  const scene = withOverrides(
    await loadScene(readFileSync(`examples/${file}`, 'utf8'), { plugins }),
    overrides,
    plugins,
  );
  const level = bakeLevel(scene.level);
  function start(seed) {
    const world = createWorld(scene, level, { plugins, seed });
    const events = [];
    onEvent(world, (event) => events.push(event));
    return { world, events };
  }
  return { scene, plugins, start };
}

describe.each(Object.keys(EXAMPLES))('the example %s', (name) => {
  it('is under 150 lines, and imports only the package and bitECS', () => {
    const code = readFileSync(`examples/${EXAMPLES[name][0]}`, 'utf8');
    expect(code.split('\n').length).toBeLessThan(150);
    const imported = [...code.matchAll(/from '(.*)'/g)].map(([, from]) => from);
    expect(imported.filter((from) => from !== 'bitecs')).toEqual(['heistlab']);
  });

  it('ends the same when it is restored, at any time, into a world that has played another seed', async () => {
    const { start } = await open(name);
    const { world } = start(3);
    const saved = [];
    for (let tick = 0; !isOver(world); tick++) {
      if (tick % 60 === 30) saved.push(snapshot(world));
      step(world);
    }
    const other = start(4).world;
    runToEnd(other);
    const hashes = saved.map((each) => {
      restore(other, each);
      return runToEnd(other).hash;
    });
    expect(new Set(hashes)).toEqual(new Set([hashWorld(world)]));
  });
});

it('overwatch moves one half at a time, and only for a team that has it switched on', async () => {
  const { start } = await open('overwatch');
  const movers = { alphaMoves: new Set(), bravoMoves: new Set() };
  for (let seed = 1; seed <= 5; seed++) {
    const { world, events } = start(seed);
    while (!isOver(world)) {
      step(world);
      const [tactic, phase] = inspectSquad(world, 'raiders.rifleman.1').tactics.state;
      if (tactic !== 'overwatch') continue;
      for (const { type, to, agent } of events.filter(({ tick }) => tick === tickOf(world))) {
        if (type === 'schedule' && to === 'boundForward')
          movers[phase].add(readFrame(world).agents.find(({ id }) => id === agent).part);
      }
    }
    expect(
      events.filter(({ type, team, to }) => type === 'tactic' && team === 'watch' && to[0] === 'overwatch'),
    ).toEqual([]);
  }
  expect(movers).toEqual({ alphaMoves: new Set(['alpha']), bravoMoves: new Set(['bravo']) });
});

it('a plate holds whoever steps on it for as long as its parameter says', async () => {
  const { start } = await open('plates', { 'plugins.plates.stun': 1.5, 'weapons.rifle.damage': 0 });
  const { world, events } = start(1);
  while (!events.some(({ type }) => type === 'plateSprung')) step(world);
  const { agent, text } = events.find(({ type }) => type === 'plateSprung');
  expect(text).toBe(`${agent} steps on threshold`);
  const view = () => readFrame(world).agents.find(({ id }) => id === agent);
  expect(readFrame(world).things.find(({ id }) => id === 'threshold').components.plate.pressed).toBe(1);
  let ticks = 0;
  for (; view().components?.stunned; ticks++) {
    const { ammo } = view();
    step(world);
    if (view().components?.stunned) expect(view().ammo).toBeGreaterThanOrEqual(ammo);
  }
  // The rest of the tick in which it stepped there, and 1.5 s more.
  expect(ticks).toBe(1 + 30);
});

it('the utility brain gives its scores, and its parameter can be measured', async () => {
  const { scene, plugins, start } = await open('utility');
  const { world, events } = start(1);
  runToEnd(world);
  const decisions = events.filter(({ type }) => type === 'decision');
  expect(decisions.filter(({ doing, because }) => !because.startsWith(`${doing} `))).toEqual([]);
  expect(decisions.map(({ doing }) => doing)).toEqual(expect.arrayContaining(['advance', 'takeCover', 'shoot']));
  const { flipped } = await compare(scene, { variant: { 'plugins.utility.caution': 0 }, runs: 20, plugins });
  expect(flipped.length).toBeGreaterThan(0);
});
