import { strToU8 } from 'fflate';
import type { TimedCommand } from '../../src/core/commands.ts';
import { ACTIVITIES } from '../../src/core/definitions.ts';
import { InputError } from '../../src/core/errors.ts';
import type { LevelGeometry } from '../../src/core/geometry.ts';
import { randomStream } from '../../src/core/random.ts';
import { VERSION } from '../../src/core/version.ts';
import { bakeLevel } from '../../src/level/bake.ts';
import type { Level } from '../../src/level/level.ts';
import { levelKey } from '../../src/level/store.ts';
import { History } from '../../src/sandbox/session/history.ts';
import { type Link, readLink, writeLink } from '../../src/sandbox/session/link.ts';
import { heroTeam } from '../../src/sandbox/session/names.ts';
import { applyInOrder } from '../../src/sandbox/session/tuning.ts';
import { sentenceOf } from '../../src/sandbox/wording.ts';
import { checkPlacement, listParams, loadScene, type Scene, unpackScene } from '../../src/scene/index.ts';
import { shippedSceneText } from '../../src/scene/shipped.ts';
import * as sim from '../../src/sim/index.ts';
import { readTrace, replayScene, type Trace } from '../../src/sim/trace.ts';
import { count, type Report } from '../report.ts';
import { mutateBytes, mutateData, mutateText, pick, type Random } from './mutate.ts';
import { COMMANDS, createSamples, type Samples, SCENE, sceneOnMesh } from './samples.ts';

const TICKS = 30;
const LEVELS_KEPT = 8;
/** What an engine's own error, or a value put carelessly into a message, looks like. */
const UNCLEAR =
  /\n\s+at |\[object |Cannot read prop|Cannot convert|is not a function|is not iterable|call stack|Invalid input/;

const levels = new Map<string, Level>();

function bake(geometry: LevelGeometry): Level {
  const key = levelKey(geometry);
  const level = levels.get(key) ?? bakeLevel(geometry);
  levels.delete(key);
  levels.set(key, level);
  if (levels.size > LEVELS_KEPT) levels.delete([...levels.keys()][0]);
  return level;
}

function play(scene: Scene, seed = 1, commands: readonly TimedCommand[] = []): void {
  const world = sim.createWorld(scene, bake(scene.level), { seed });
  sim.onEvent(world, () => {});
  for (const input of commands) sim.command(world, input);
  for (let tick = 0; tick < TICKS; tick++) sim.step(world);
  const lost = sim.readFrame(world).agents.find(({ pos, health }) => ![...pos, health].every(Number.isFinite));
  if (lost) throw new Error(`${lost.id} has a number that is not finite`);
  sim.readResult(world);
}

async function openScene(random: Random): Promise<void> {
  const text = JSON.stringify(random() < 0.75 ? mutateData(random, SCENE) : SCENE, null, 1);
  const untouched = text === JSON.stringify(SCENE, null, 1);
  const asText = random() < 0.7;
  const scene = await loadScene(
    !untouched ? text : asText ? mutateText(random, text) : mutateBytes(random, strToU8(text)),
  );
  listParams(scene);
  checkPlacement(scene, bake(scene.level));
  play(scene);
}

/** What the sandbox does with a trace, short of drawing it. */
function view({ header, events, frames }: Trace): void {
  const history = new History();
  heroTeam(header.scene);
  for (const event of events) {
    history.add(event);
    sentenceOf(header.scene, event);
  }
  for (const { activity } of frames.flatMap(({ agents }) => agents)) {
    if (!ACTIVITIES.includes(activity)) throw new Error(`there is no pose for "${activity}"`);
  }
}

function openTrace(random: Random, { trace: text, gzippedTrace }: Samples): void {
  function mutateLine(): string {
    const lines = text.trimEnd().split('\n');
    const at = random() < 0.4 ? 0 : Math.floor(random() * lines.length);
    return lines.with(at, JSON.stringify(mutateData(random, JSON.parse(lines[at])))).join('\n');
  }
  const roll = random();
  const trace = readTrace(
    roll < 0.1 ? mutateBytes(random, gzippedTrace) : strToU8(roll < 0.3 ? mutateText(random, text) : mutateLine()),
  );
  view(trace);
  play(replayScene(trace), trace.header.seed, trace.commands);
}

async function openLink(random: Random): Promise<void> {
  const rest = { overrides: { 'teams.guards.brain': 'squad', 'weapons.shotgun.damage': 20 }, commands: COMMANDS };
  const packed = { file: 'shop.jsonc', source: SCENE, overrides: {} };
  const good: Link = { version: VERSION, hash: '01234567', seed: 7, tick: 12, agent: 'guard', scene: packed, ...rest };
  const changes = pick(random, [
    () => ({}),
    () => ({ scene: 'skirmish', overrides: {}, commands: [] }),
    () => ({ scene: mutateData(random, packed) }),
    () => ({ overrides: mutateData(random, rest.overrides) }),
    () => ({ commands: mutateData(random, COMMANDS) }),
    () => ({ commands: mutateData(random, COMMANDS) }),
  ])();
  const text = writeLink({ ...good, ...changes }) ?? '';
  const mutated = Object.keys(changes).length === 1;
  const { scene, seed, overrides, commands } = readLink(mutated ? text : mutateText(random, text));
  const base = typeof scene === 'string' ? await loadScene(await shippedSceneText(scene)) : unpackScene(scene);
  play(applyInOrder(base, overrides, []), seed, commands);
}

async function openMesh(random: Random, { obj, glb, gltf, bin }: Samples): Promise<void> {
  const [file, bytes, buffer = bin] = pick<() => [string, Uint8Array, Uint8Array?]>(random, [
    () => ['shop.obj', strToU8(mutateText(random, obj))],
    () => ['shop.glb', mutateBytes(random, glb)],
    () => ['shop.gltf', strToU8(JSON.stringify(mutateData(random, gltf)))],
    () => ['shop.gltf', strToU8(JSON.stringify(mutateData(random, gltf)))],
    () => ['shop.gltf', strToU8(JSON.stringify(gltf)), mutateBytes(random, bin)],
  ])();
  play(await loadScene(sceneOnMesh(file), { readFile: async (path) => (path === file ? bytes : buffer) }));
}

const OPENERS = Object.entries({ scene: openScene, trace: openTrace, link: openLink, mesh: openMesh });

let samples: Samples | undefined;

/** Damages a scene, trace, link or mesh in the way that this number decides, and opens it as a user would. */
export async function checkMutation(number: number): Promise<Report> {
  samples ??= await createSamples();
  const report: Report = { counts: {}, failures: [] };
  const [kind, open] = OPENERS[number % OPENERS.length];
  try {
    await open(randomStream(number, 'mutation'), samples);
    count(report, `${kind} opened`);
  } catch (error) {
    if (error instanceof InputError && !UNCLEAR.test(error.message)) count(report, `${kind} refused`);
    else report.failures.push(`${kind}: ${(error as Error).stack}`);
  }
  return report;
}
