import type { Plugin } from '../../api/plugin.ts';
import type { Overrides } from '../../core/commands.ts';
import { InputError } from '../../core/errors.ts';
import { listParams, type Scene, withOverrides } from '../../scene/index.ts';
import { valueAt } from '../../scene/schema/walk.ts';
import { readerOf } from '../chosen-files.ts';
import { type Draft, isSameDraft, isSameMesh, readDraft, sceneOf } from './draft.ts';
import { firstStep } from './steps.ts';
import { subjectOf } from './subjects.ts';
import { Work } from './work.ts';

// How a piece of work follows the file or shipped scene that it comes from.

/** Tuned values that were left out, and a sentence on each. */
export interface Losses {
  values: Overrides;
  reasons: string[];
}

/** The file and the user's edits have both changed. */
export interface Conflict {
  work: Work;
  theirs: Draft;
  /** Both sets of changes, if they fit together. */
  merged: Draft | null;
}

export type Choice = 'merged' | 'theirs' | 'mine';

function valuesIn(scene: Scene, plugins: readonly Plugin[]): (path: string) => unknown {
  const listed = new Map(listParams(scene, plugins).map(({ path, value }) => [path, value]));
  return (path) => listed.get(path) ?? valueAt(scene.source, path.split('.'));
}

/** Sorts values into those that a scene takes, and those that it refuses. */
export function fitValues(scene: Scene, values: Overrides, plugins: readonly Plugin[]): [Overrides, string[]] {
  let tuned = scene;
  const reasons: string[] = [];
  for (const [path, value] of Object.entries(values)) {
    try {
      tuned = withOverrides(tuned, { [path]: value }, plugins);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      reasons.push(`Your tuned ${path}=${value} no longer fits, and is left out. ${error.message}`);
    }
  }
  return [tuned.overrides, reasons];
}

/** Moves the work on to a new draft, as a step. A value changed in it is newer than the tuned one, and wins. */
export function adopt(work: Work, label: string, draft: Draft, base: Draft | null): Losses {
  const { plugins } = work;
  const [before, after] = [work.draft.peek(), draft].map((each) => sceneOf(each, plugins));
  const losses: Losses = { values: {}, reasons: [] };
  if (before.hash === after.hash) {
    const { tick, driven } = work.step.peek();
    work.push(label, { draft, base, tick, driven });
    return losses;
  }
  const [was, is] = [before, after].map((scene) => valuesIn(scene, plugins));
  const standing: Overrides = {};
  for (const [path, value] of Object.entries(work.scene.peek().overrides)) {
    if (is(path) === was(path) || is(path) === undefined) standing[path] = value;
    else if (is(path) !== value) {
      losses.values[path] = value;
      losses.reasons.push(`${draft.file} now sets ${path} to ${is(path)}, in place of your tuned ${value}.`);
    }
  }
  const [overrides, unfit] = fitValues(after, standing, plugins);
  work.push(label, { draft, base, overrides, commands: [] });
  return { ...losses, reasons: [...losses.reasons, ...unfit] };
}

async function merge(mine: Draft, base: Draft, theirs: Draft, plugins: readonly Plugin[]): Promise<Draft | null> {
  const { mergeTexts } = await import('./merge.ts');
  const text = mergeTexts(mine.text, base.text, theirs.text);
  if (text === null) return null;
  const files = new Map(isSameMesh(base, theirs) ? [...theirs.files, ...mine.files] : [...mine.files, ...theirs.files]);
  return readDraft(theirs.file, text, readerOf(files), plugins).catch((error) => {
    if (error instanceof InputError) return null;
    throw error;
  });
}

const FROM_FILE = 'change from the file';

/** Takes in the present version of the work's file, unless the user has to choose. Null if it is nothing new. */
export async function follow(work: Work, theirs: Draft): Promise<Losses | Conflict | null> {
  const { draft, base } = work.step.peek();
  if (isSameDraft(theirs, base)) return null;
  if (isSameDraft(draft, base)) return adopt(work, FROM_FILE, theirs, theirs);
  if (isSameMesh(theirs, draft) && [draft.text, work.data.peek().downloaded].includes(theirs.text)) {
    work.amend({ base: theirs }).update({ downloaded: undefined });
    return { values: {}, reasons: [] };
  }
  const merged = base && (await merge(draft, base, theirs, work.plugins));
  if (work.draft.peek() !== draft) return follow(work, theirs);
  // Only the mesh is new, and the edits are all in the text.
  if (merged && theirs.text === base.text) return adopt(work, FROM_FILE, merged, theirs);
  return { work, theirs, merged };
}

/** The version that is not chosen becomes a piece of work of its own. */
export function settle({ work, theirs, merged }: Conflict, choice: Choice): Losses {
  function setAside(draft: Draft, note: string): void {
    void Work.begin(subjectOf('own'), firstStep(draft), work.plugins, { note }).save();
  }
  if (choice === 'merged' && merged) return adopt(work, FROM_FILE, merged, theirs);
  if (choice === 'theirs') {
    setAside(work.written.peek(), 'your edits, set aside');
    return adopt(work, FROM_FILE, theirs, theirs);
  }
  setAside(theirs, 'the file’s version, set aside');
  work.amend({ base: theirs });
  return { values: {}, reasons: [] };
}
