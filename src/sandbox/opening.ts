import { InputError } from '../core/errors.ts';
import { MESH_FILE } from '../core/geometry.ts';
import type { MeshOptions } from '../level/mesh/read-mesh.ts';
import { LIMITS } from '../scene/index.ts';
import { isTrace } from '../sim/trace-signature.ts';
import { bakeInWorker } from './bake.ts';
import { bytesIn, lastPart, readerOf } from './chosen-files.ts';
import { dropStaleRun, homeNow, load, offerUndo, switchTo, tellToo } from './launch.ts';
import { checkPlayable, followOrigin, readOrigin, takeIn, tellOfLosses } from './origins.ts';
import { attempt, editing, extras, notice, ownWork, rejectedMesh, session, tell, visit, work } from './state.ts';
import { playTrace } from './visiting.ts';
import { type Draft, draftOfText, readDraft, sceneOf } from './work/draft.ts';
import { adopt, fitValues } from './work/follow.ts';
import { forgetOldValues, oldValuesFor } from './work/format-1.ts';
import { firstStep } from './work/steps.ts';
import { type Bookmark, listWork, readWork } from './work/store.ts';
import { nameIn, subjectOf } from './work/subjects.ts';
import { Work } from './work/work.ts';

// Opening a piece of work of the user's own.

/** What this page has had open. Reading one again from the store would make a second version of it. */
const taken = new Set<Work>();

/** The stored work at a bookmark, or else the newest on its subject. */
export async function findWork({ subject, key }: Bookmark): Promise<Work | null> {
  async function read(wanted: string | undefined): Promise<Work | null> {
    if (wanted === undefined) return null;
    const own = [...taken, work.value, visit.value?.home].find((each) => each?.entry.value?.key === wanted);
    if (own?.isWritten.value) return own;
    const stored = await readWork(wanted);
    return stored ? new Work(stored.data, extras.plugins, stored.entry) : null;
  }
  const newest = async (about: string): Promise<Work | null> =>
    read((await listWork()).find((entry) => entry.subject === about)?.key);
  const found = (await read(key)) ?? (await newest(subject));
  const path = nameIn(subject, 'file');
  if (found || path === undefined) return found;
  // A file that was dropped, or edited in 0.1.0, is known only by its name.
  return (await newest(subjectOf('chosen', lastPart(path))))?.update({ subject }) ?? null;
}

function begin(subject: string, draft: Draft): Work {
  return Work.begin(subject, firstStep(draft, { seed: session.value?.live?.seed ?? 1 }), extras.plugins);
}

/** The work at a bookmark, or new work on its subject if this page can read that. */
export async function findOrBegin(bookmark: Bookmark): Promise<Work | null> {
  const found = await findWork(bookmark);
  const draft = found ? null : await readOrigin(bookmark.subject);
  return draft ? begin(bookmark.subject, draft) : found;
}

async function takeUpOldValues(next: Work): Promise<void> {
  const { draft, overrides } = next.step.value;
  const values = oldValuesFor(draft.file);
  if (Object.keys(values).length === 0) return;
  const [fitting, reasons] = fitValues(sceneOf(draft, extras.plugins), { ...values, ...overrides }, extras.plugins);
  await next.push('tuned values', { overrides: fitting }).save();
  forgetOldValues(draft.file);
  for (const reason of reasons) tellToo(reason);
}

/** Makes this the open work, up to date with its file. `chosen` is that file, if the user has just given it. */
export async function resume(next: Work, signal: AbortSignal, chosen?: Draft): Promise<void> {
  signal.throwIfAborted();
  // Work that needs a plugin which this page lacks is refused here, while the open work is still in place.
  void next.scene.value;
  for (const each of [work.value, visit.value?.home]) if (each?.isWritten.value) taken.add(each);
  switchTo(next);
  await takeUpOldValues(next);
  await (chosen ? takeIn(next, chosen) : followOrigin(next));
}

/** As `resume`, for work from an earlier time: it plays from its start, and says what it holds. */
export async function reopen(next: Work, signal: AbortSignal, chosen?: Draft): Promise<void> {
  if (next.step.value.driven === undefined) next.amend({ tick: undefined });
  await resume(next, signal, chosen);
  if (notice.value || !next.summary) return;
  const offer = canRevert(next) ? { label: 'Start afresh', take: () => revert(next) } : undefined;
  tell(`Your work on ${next.name} is back: ${next.summary}.`, offer);
}

export function canRevert({ step, isEdited, scene }: Work): boolean {
  return step.value.base !== null && (isEdited.value || Object.keys(scene.value.overrides).length > 0);
}

/** Goes back to the file or shipped scene as it is, with nothing tuned. */
export function revert(changed: Work): Promise<void> {
  return load(() => {
    const { draft, base } = changed.step.value;
    void changed.push('fresh start', { draft: base ?? draft, overrides: {}, commands: [] }).save();
    offerUndo(`${changed.name} is without your edits and tuned values.`, changed);
  });
}

export function openWork(bookmark: Bookmark): Promise<void> {
  return load(async (signal) => {
    const next = await findOrBegin(bookmark);
    if (!next) throw new InputError('That work has been removed in another tab.');
    await reopen(next, signal);
  });
}

export function goBack(): Promise<void> {
  const home = visit.value?.home;
  return home ? load((signal) => resume(home, signal)) : Promise.resolve();
}

/** Leaves a study's run first, so that a change is made to the user's own work, and in view. */
export async function onOwnWork(action: () => unknown): Promise<void> {
  if (ownWork.value !== work.value) await goBack();
  await attempt(action);
}

/** New work that could not be had again is stored at once. */
async function openNew(subject: string, draft: Draft, signal: AbortSignal): Promise<void> {
  const next = begin(subject, draft);
  await resume(next, signal);
  void next.save();
}

export function openGenerated(building: number): Promise<void> {
  return load(async (signal) => {
    const { generatedSceneText } = await import('../scene/generate/index.ts');
    await openNew(subjectOf('own'), draftOfText(`building-${building}.jsonc`, generatedSceneText(building)), signal);
  });
}

/** New work on a scene's text, whatever work there already is on that scene. */
export function openCopy(file: string, text: string): Promise<void> {
  return load((signal) => openNew(subjectOf('own'), draftOfText(file, text), signal));
}

/** A recording's scene may be one that this version refuses, so the editor then opens on other work. */
async function showEditor(signal: AbortSignal): Promise<void> {
  const next = ownWork.value ?? homeNow() ?? (await findOrBegin({ subject: subjectOf('shipped', 'bank') }));
  session.value?.rest();
  if (next && next !== work.value) await resume(next, signal);
  editing.value = true;
}

export function openEditor(): Promise<void> {
  return load(showEditor);
}

/** With `play`, the run starts from its first tick even if nothing was edited. */
export function closeEditor(play = false): Promise<void> {
  return load(async () => {
    dropStaleRun();
    editing.value = false;
    rejectedMesh.value = null;
    if (!play) return;
    session.value?.seek(0);
    session.value?.play();
  });
}

/** The open work if it uses a mesh of this name, or else the work that began with one. */
async function workOnMesh(name: string): Promise<Work | null> {
  const open = homeNow();
  const used = open?.scene.value.source.level.mesh?.file;
  return used !== undefined && lastPart(used) === name ? open : findWork({ subject: subjectOf('mesh', name) });
}

async function takeMesh(files: Draft['files'], name: string, options: MeshOptions, signal: AbortSignal): Promise<void> {
  const { draftFromMesh, draftWithMesh } = await import('./editor/meshes.ts');
  const earlier = await workOnMesh(name);
  if (!earlier) {
    await openNew(subjectOf('mesh', name), await draftFromMesh(files, name, options, bakeInWorker), signal);
    return tell(`${name} is in, with two teams to start from.`);
  }
  const draft = await draftWithMesh(earlier.draft.value, files, options, bakeInWorker, extras.plugins);
  if (earlier !== work.value) await resume(earlier, signal);
  tell(`The new ${name} is in, with all that you placed in it. Undo brings back the old one.`);
  tellOfLosses(adopt(earlier, 'new mesh', draft, earlier.step.value.base));
  void earlier.save();
}

/** Opens a bare mesh in the editor. If it is refused, the editor offers to read it at another scale. */
export function openMesh(files: Draft['files'], name: string, options: MeshOptions = {}): Promise<void> {
  return load(async (signal) => {
    try {
      await takeMesh(files, name, options, signal);
      rejectedMesh.value = null;
    } catch (error) {
      if (!signal.aborted) rejectedMesh.value = { files, name };
      throw error;
    } finally {
      if (!signal.aborted) await showEditor(signal);
    }
  });
}

async function openScene(file: File, beside: readonly File[], signal: AbortSignal): Promise<void> {
  const read = readerOf(new Map(beside.map((each) => [each.name, each])));
  // One byte past the limit is enough to be refused.
  const draft = await readDraft(file.name, await bytesIn(file.slice(0, LIMITS.fileBytes + 1)), read, extras.plugins);
  // The editor is the place to mend a scene that cannot be played.
  if (!editing.value) await checkPlayable(draft);
  const subject = subjectOf('chosen', file.name);
  const earlier = await findWork({ subject });
  if (!earlier) return openNew(subject, draft, signal);
  await reopen(earlier, signal, draft);
  void earlier.save();
}

/** Opens a trace, a scene with any files that it refers to, or a bare mesh. */
export async function openFiles(files: readonly File[]): Promise<void> {
  const file = files.find(({ name }) => !/\.(glb|gltf|obj|bin|mtl|png|jpe?g)$/i.test(name));
  const mesh = files.find(({ name }) => MESH_FILE.test(name));
  if (mesh && !file) {
    const contents = await Promise.all(files.map(async (each) => [each.name, await bytesIn(each)] as const));
    return openMesh(new Map(contents), mesh.name);
  }
  return load(async (signal) => {
    rejectedMesh.value = null;
    if (!file) throw new InputError(`${files[0].name} is not a scene, a trace or a mesh (.glb, .gltf, .obj).`);
    if (isTrace(await bytesIn(file.slice(0, 100)))) await playTrace(file, { kind: 'trace', home: homeNow() }, signal);
    else await openScene(file, files, signal);
  });
}
