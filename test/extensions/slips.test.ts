import { expect, test } from 'vitest';
import * as heistlab from '../../src/index.ts';
import { searchParameters } from '../../src/scene/index.ts';
import { bake, person, sceneOf, team } from '../support/stage.ts';

const { advance, bakeLevel, batch, createWorld, generateScene, InputError, kit, loadScene, onEvent } = heistlab;
const teams = { red: team('eliminate', person('ann', 5, 8)), blue: team('eliminate', person('bob', 25, 8)) };
const scene = await sceneOf({ teams, endless: false });
const level = bake(scene);
const world = createWorld(scene, level);
const played = await batch(scene, { runs: 1 });
const withRule = (rule) => sceneOf({ teams, roles: { rifleman: { rules: { COMBAT: [rule] } } } });

test.each([
  [() => createWorld(scene, level, 7), /options go in an object, such as \{ seed/],
  [() => createWorld(scene, level, { Seed: 7 }), /unknown option "Seed". Did you mean "seed"/],
  [() => createWorld(scene), /level comes second/],
  [() => createWorld(Promise.resolve(scene), level), /await loadScene/],
  [() => bakeLevel(undefined), /await loadScene/],
  [() => bakeLevel(scene), /takes `scene.level`/],
  [() => advance(world, 0.5, () => {}), /such as \{ beforeStep/],
  [() => onEvent(world, 'hit', () => {}), /a world and a function/],
  [() => loadScene('{}', { plugin: [] }), /Did you mean "plugins"/],
  [() => generateScene(1, { storey: 1 }), /Did you mean "storeys"/],
  [() => batch(scene, 5), /such as \{ runs/],
  [() => batch(scene, { run: 5 }), /Did you mean "runs"/],
  [() => batch(scene, { runs: 5, precison: 0.1 }), /Did you mean "precision"/],
  [() => batch(scene, { runs: 5, expects: [] }), /Did you mean "expect"/],
  [() => heistlab.sweep(scene, { vary: [], samples: 5 }), /Did you mean "sample"/],
  [() => heistlab.tune(scene, { vary: [], maximise: 'red' }), /Did you mean "maximize"/],
  [() => heistlab.league(scene, { brain: ['flat'] }), /Did you mean "brains"/],
  [() => heistlab.why(scene, level, { agent: 'ann', tick: 1, Seed: 2 }), /Did you mean "seed"/],
  [() => heistlab.expectBehaviour(scene, { never: 'stuck', replayArgument: [] }), /Did you mean "replayArguments"/],
  [() => heistlab.expectBehaviour(scene, { expects: { red: [0, 1] } }), /Did you mean "expect"/],
  [() => heistlab.renderReport(played, { scenefile: {} }), /Did you mean "sceneFile"/],
  [() => heistlab.renderExplanation({}, scene, { replayArgument: [] }), /Did you mean "replayArguments"/],
  [() => batch(Promise.resolve(scene), { runs: 5 }), /await loadScene/],
  [() => sceneOf({ teams, cabinets: [] }), /"cabinets".*--plugin/],
  [() => withRule({ run: 'retreat' }), /"retreat" is a state, so use "go"/],
  [() => withRule({ go: 'fallBack' }), /"fallBack" is a schedule, so use "run"/],
  [() => heistlab.command(world, { type: 'steer', agent: 'ann', move: [1, 0, 0] }), /Leave out y/],
])('the slip %s is named', async (slip, message) => {
  const attempt = async () => slip();
  await expect(attempt()).rejects.toThrow(message);
  await expect(attempt()).rejects.toBeInstanceOf(InputError);
});

test('one object of options can serve several calls', () => {
  expect(createWorld(scene, level, { seed: 7, file: 'yard', runs: 3 }).seed).toBe(7);
});

test('the kit says how to turn an id into an entity', () => {
  expect(() => kit.applyEffect(world, 'ann', 'stunned', 1)).toThrow(/ann is not an entity. kit.entityOf/);
  expect(() => kit.heal(world, 'ann', 1)).toThrow(/kit.entityOf/);
});

const { distance: _, ...takingWorld } = { ...kit, ...heistlab.grenades };

test.each(Object.keys(takingWorld))('%s says that the world comes first', (name) => {
  for (const rest of [[], [1], ['ann'], [[5, 0, 8]], [1, [5, 0, 8]], [1, { at: [5, 0, 8], radius: 1, damage: 1 }]])
    expect(() => takingWorld[name](...rest)).toThrow(/the world comes first/);
});

test('a trace names the plugin that it needs', async () => {
  const plugins = [{ name: 'aid', things: { cabinet: { about: 'Cabinets.' } } }];
  const own = await sceneOf({ teams, cabinets: [{ id: 'wall', at: [9, 0, 9] }] }, plugins);
  const trace = { header: { scene: own, plugins: [{ name: 'aid', hash: '' }] } };
  expect(() => heistlab.replayScene(trace)).toThrow(/ran with the plugin aid/);
  expect(heistlab.replayScene(trace, plugins).hash).toBe(own.hash);
});

test("a parameter is found by its thing's id, and that path sets it", async () => {
  const casino = await loadScene(await heistlab.shippedSceneText('casino'));
  const parameters = heistlab.listParams(casino);
  const [{ id }] = heistlab.thingsIn(casino, 'cameras');
  expect(searchParameters(parameters, `cameras.${id}.range`).map(({ path }) => path)).toEqual(['cameras.0.range']);
  const firsts = parameters.filter(({ path, byId }) => byId && path.includes('.0.'));
  for (const { path, byId, value } of firsts)
    expect(Object.keys(heistlab.withOverrides(casino, { [byId]: value }).overrides)).toEqual([path]);
});
