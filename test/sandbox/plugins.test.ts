import { addComponent } from 'bitecs';
import { expect, test } from 'vitest';
import { bakeLevel, inspectSquad, kit, listParams, loadScene, readTrace, recordTrace, step } from '../../src/index.ts';
import { Recording } from '../../src/sandbox/session/recording.ts';
import { Session } from '../../src/sandbox/session/session.ts';
import { Simulation } from '../../src/sandbox/session/simulation.ts';
import { whyNotTactic } from '../../src/sandbox/session/squad-reasons.ts';
import { nounOf, thingsAt } from '../../src/sandbox/session/things.ts';
import { spanOf } from '../../src/sandbox/ui/panels/slider-span.ts';
import { sentenceOf } from '../../src/sandbox/wording.ts';
import { searchParameters } from '../../src/scene/index.ts';
import { shopSource } from './fixtures.ts';

const lamps = {
  name: 'lamps',
  components: { spark: {} },
  spares: () => 2,
  things: {
    lamp: { about: 'Lamps.', look: { shape: 'ball', size: [1, 1, 1], colour: '#ffffff' } },
    beacon: {
      about: 'One over each exit.',
      listFrom: ({ exits }) => exits.map(({ at }) => ({ id: '', at })),
      look: { shape: 'box', size: [1, 1, 1], colour: '#00ff00' },
    },
  },
  hooks: {
    setUp(world) {
      for (const name of ['lamp', 'spark']) addComponent(world, kit.spawn(world, [5, 0, 5]), world.components[name]);
    },
  },
  conditions: { dazzled: { about: 'a lamp is in its eyes', not: 'no lamp is in its eyes', test: () => false } },
};

async function sessionWith(more, commands = []) {
  const plugins = [lamps];
  const scene = await loadScene(shopSource({ lamps: [{ id: 'porch', at: [6, 0, 6] }], ...more }), { plugins });
  return new Session(new Simulation({ scene, level: bakeLevel(scene.level), seed: 1, plugins, commands }));
}

async function recordingOf({ live }) {
  const [world, lines] = [live.worldAt(0), []];
  const recorder = recordTrace(world, {}, (line) => lines.push(line));
  for (let tick = 0; tick < 20; tick++) step(world);
  recorder.finish();
  return new Session(new Recording(await readTrace(new TextEncoder().encode(lines.join(''))), null));
}

test("explanations have the numbers of their time and a plugin's sentences, in a recording too", async () => {
  const set = { type: 'set', path: 'tuning.tactics.pause', value: 11, tick: 10 };
  const live = await sessionWith({ tuning: { tactics: { pause: 9 } } }, [set]);
  for (const session of [live, await recordingOf(live)]) {
    expect([9, 10].map((tick) => session.glossariesAt(tick).squads.rested.about)).toEqual(
      [9, 11].map((seconds) => `its last tactic ended at least ${seconds} s ago`),
    );
    expect(session.glossariesAt(0).agents.dazzled.not).toBe('no lamp is in its eyes');
  }
});

test('listed, derived and spawned things all have a place and a kind to be drawn by, in a recording too', async () => {
  const live = await sessionWith();
  for (const { run, frame } of [live, await recordingOf(live)]) {
    const things = thingsAt(run.scene, frame.value).map((thing) => [
      nounOf(thing),
      thing.kind?.look.colour,
      thing.at[0],
    ]);
    expect(things.filter(([noun]) => !['vault', 'exit'].includes(noun))).toEqual([
      ['lamp', '#ffffff', 6],
      ['beacon', '#00ff00', 2],
      ['lamp', '#ffffff', 5],
      ['spark', undefined, 5],
    ]);
  }
});

test("a plugin's event names each agent once, as the page does", async () => {
  const { scene } = (await sessionWith()).run;
  const said = (agent, text) => sentenceOf(scene, { type: 'wink', agent, text });
  expect(said('crew.medic.1', 'crew.medic.1 winks at crew.sniper.1, twice')).toBe('medic winks at sniper, twice');
  expect(said('crew.medic.1', 'A wink')).toBe('medic · A wink');
  expect(said(null, 'Lamp 2 goes out')).toBe('Lamp 2 goes out');
});

test("why not a tactic of the scene's own is the condition that it lacks", async () => {
  const session = await sessionWith({
    tactics: { huddle: { from: ['formation'], when: ['inContact'], rules: [{ after: 1, go: 'formation' }] } },
  });
  session.seek(400);
  const { world } = session.live;
  const why = (name) =>
    whyNotTactic(
      name,
      world.catalogue.words.tactics.get(name),
      inspectSquad(world, 'crew.medic.1'),
      session.glossariesAt(400).squads,
    );
  expect(why('huddle').toLowerCase()).toBe(`${session.glossariesAt(400).squads.inContact.not}.`);
  expect(why('flank')).toBe('It begins only from firefight, and the squad is in formation.');
});

test("every number's slider holds its value, stays in its range, and has stops enough", async () => {
  const parameters = listParams(await loadScene(shopSource()));
  const amounts = parameters.filter(({ value, range }) => typeof value === 'number' && typeof range?.[0] === 'number');
  expect(amounts.length).toBeGreaterThan(230);
  const wrong = amounts.filter(({ value, range, whole }) => {
    const { min, max, step } = spanOf(range, value, whole);
    const stops = (max - min) / step;
    return !(
      range[0] <= min &&
      min <= value &&
      value <= max &&
      max <= range[1] &&
      stops >= (whole ? 1 : 25) &&
      stops <= 400
    );
  });
  expect(wrong).toEqual([]);
  expect(searchParameters(parameters, ' DRILL  heard').map(({ path }) => path)).toContain('tuning.vault.drillNoise');
});
