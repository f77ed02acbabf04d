import { InputError } from '../core/errors.ts';
import { MESH_FILE } from '../core/geometry.ts';
import { VERSION } from '../core/version.ts';
import { count } from '../lab/wording.ts';
import { type LoadOptions, loadScene, type Scene, unpackScene } from '../scene/index.ts';
import { shippedSceneText } from '../scene/shipped.ts';
import { MAX_TRACE_BYTES, readTrace } from '../sim/trace.ts';
import { isTrace } from '../sim/trace-signature.ts';
import { bakeInWorker } from './bake.ts';
import { readerOf } from './chosen-files.ts';
import { type Launch, launch, load, retune, show } from './launch.ts';
import { recallTuning } from './remember.ts';
import { readLink } from './session/link.ts';
import { Recording } from './session/recording.ts';
import { Session } from './session/session.ts';
import { resimulate } from './session/traces.ts';
import { applyInOrder, withoutOverrides } from './session/tuning.ts';
import { busy, editing, extras, inspect, notice, session, tell } from './state.ts';

const shipped = new WeakSet<Scene>();

export function isShipped(base: Scene): boolean {
  return shipped.has(base);
}

export async function loadShipped(name: string): Promise<Scene> {
  const base = await loadScene(await shippedSceneText(name), { file: name, plugins: extras.plugins });
  shipped.add(base);
  return base;
}

/**
 * Starts a scene with `overrides`, and on top of them the values last tuned for it. A run that must be `exact`, such as
 * a replay command's, takes none from an earlier visit.
 */
export async function launchTuned(
  { base, seed, overrides, exact = false }: Launch & { exact?: boolean },
  signal: AbortSignal,
): Promise<void> {
  const ofThisTab = recallTuning('sessionStorage', base);
  const recalled = ofThisTab ?? (exact ? null : recallTuning('localStorage', base)) ?? {};
  let tuned = { ...overrides, ...recalled };
  try {
    applyInOrder(base, tuned, extras.plugins);
  } catch (error) {
    if (!(error instanceof InputError) || Object.keys(recalled).length === 0) throw error;
    tell(`The values tuned earlier no longer fit this scene, and are left out. ${error.message}`);
    tuned = overrides;
  }
  await launch({ base, seed, overrides: tuned }, signal);
  const kept = Object.keys(recalled).length;
  if (ofThisTab || kept === 0 || notice.value) return;
  tell(`Playing with ${count(kept, 'value')} that you tuned earlier.`, {
    label: 'Reset',
    take: () => retune(overrides),
  });
}

const seedOnShow = (): number => session.value?.live?.seed ?? 1;

export function openShipped(name: string): Promise<void> {
  return load(async (signal) =>
    launchTuned({ base: await loadShipped(name), seed: seedOnShow(), overrides: {} }, signal),
  );
}

export function openScene(scene: Scene): Promise<void> {
  return load(async (signal) => {
    const base = withoutOverrides(scene, extras.plugins);
    await launch({ base, seed: seedOnShow(), overrides: scene.overrides }, signal);
  });
}

export function openGenerated(building: number): Promise<void> {
  return load(async (signal) => {
    const { generatedSceneText } = await import('../scene/generate/index.ts');
    const file = `building-${building}.jsonc`;
    const base = await loadScene(generatedSceneText(building), { file, plugins: extras.plugins });
    await launch({ base, seed: seedOnShow(), overrides: {} }, signal);
  });
}

export async function followLink(text: string, signal: AbortSignal): Promise<void> {
  const { scene, version = VERSION, hash = '', agent, ...start } = readLink(text);
  const { plugins } = extras;
  const base =
    typeof scene === 'string' ? await loadShipped(scene) : withoutOverrides(unpackScene(scene, plugins), plugins);
  const next = await launch({ base, ...start }, signal);
  if (agent !== undefined && next.frame.value.agents.some(({ id }) => id === agent)) inspect(agent);
  const advice = 'so the run may differ from the one that was shared. A trace would show it exactly.';
  if (version !== VERSION) tell(`This link is from Heistlab ${version}, and this is ${VERSION}, ${advice}`);
  else if (!base.hash.startsWith(hash)) tell(`The scene has changed since this link was made, ${advice}`);
}

export async function playTrace(file: File, signal: AbortSignal): Promise<void> {
  const trace = readTrace(new Uint8Array(await file.arrayBuffer()), file.name);
  busy.value = `Replaying ${file.name}…`;
  const { plugins } = extras;
  const run = await resimulate(trace, { plugins, bake: bakeInWorker, signal });
  signal.throwIfAborted();
  if (typeof run !== 'string') return show(new Session(run, withoutOverrides(run.scene, plugins)), false);
  show(new Session(new Recording(trace, file)), false);
  tell(`${run} It plays from its recorded frames, and cannot be changed.`);
}

export async function readScene(file: File, readFile: LoadOptions['readFile']): Promise<Scene> {
  return loadScene(new Uint8Array(await file.arrayBuffer()), { file: file.name, readFile, plugins: extras.plugins });
}

/** A recording's scene may be one that this version refuses, so the editor then starts from a shipped one. */
export async function openEditor(files: readonly File[] = []): Promise<void> {
  const current = session.value;
  current?.rest();
  editing.value = { scene: current?.live ? current.sceneTuned.value : await loadShipped('bank'), files };
}

/** Opens a trace, a scene with any files that it refers to, or a bare mesh in the editor. */
export function openFiles(files: File[]): Promise<void> {
  const readBeside = readerOf(new Map(files.map((file) => [file.name, file])));
  return load(async (signal) => {
    const file = files.find(({ name }) => !/\.(glb|gltf|obj|bin|mtl|png|jpe?g)$/i.test(name));
    if (!file && files.some(({ name }) => MESH_FILE.test(name))) return openEditor(files);
    if (!file) throw new InputError(`${files[0].name} is not a scene, a trace or a mesh (.glb, .gltf, .obj).`);
    if (file.size > MAX_TRACE_BYTES) {
      throw new InputError(`${file.name}: the file is larger than the limit of ${MAX_TRACE_BYTES / 1e6} MB.`);
    }
    if (isTrace(new Uint8Array(await file.slice(0, 100).arrayBuffer()))) await playTrace(file, signal);
    else await launchTuned({ base: await readScene(file, readBeside), seed: seedOnShow(), overrides: {} }, signal);
  });
}
