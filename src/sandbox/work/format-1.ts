import { createStore, del, entries } from 'idb-keyval';
import type { Overrides } from '../../core/commands.ts';
import type { Plugin } from '../../roles/extensions.ts';
import { SHIPPED_NAMES } from '../../scene/shipped.ts';
import { lastPart } from '../chosen-files.ts';
import type { Draft } from './draft.ts';
import { firstStep } from './steps.ts';
import { refused } from './store.ts';
import { subjectOf } from './subjects.ts';
import { Work } from './work.ts';

// Heistlab 0.1.0 kept the editor's histories in a database of their own, and tuned values in localStorage.

interface History {
  drafts: Draft[];
  index: number;
}

const editorStore = createStore('heistlab-editor', 'work');
const tunedKey = (file: string): string => `heistlab.tuned.${file}`;

/** The values that 0.1.0 kept for a scene file, until `forgetOldValues`. */
export function oldValuesFor(file: string): Overrides {
  try {
    return JSON.parse(localStorage.getItem(tunedKey(file)) ?? '{}');
  } catch {
    return {};
  }
}

export function forgetOldValues(file: string): void {
  if (!refused.peek()) localStorage.removeItem(tunedKey(file));
}

function subjectFor({ file, generated, files }: Draft, opened: Draft): string {
  if (generated !== undefined)
    return subjectOf(
      'mesh',
      [...files.keys()].find((name) => generated.includes(name)),
    );
  if (file !== opened.file) return subjectOf('own');
  return SHIPPED_NAMES.includes(file) ? subjectOf('shipped', file) : subjectOf('chosen', lastPart(file));
}

/** Its key is the hash of the scene that the editor was opened on, then the tuned values that were written into it. */
function workOf(key: string, { drafts, index }: History, plugins: readonly Plugin[]): Work {
  const [opened] = drafts;
  // With values written in, the first draft is not the file as it was.
  const base = key.endsWith('{}') ? opened : null;
  const steps = drafts.map((draft) => firstStep(draft, { label: 'edit', base }));
  return new Work({ subject: subjectFor(drafts[index], opened), steps, index, studies: [] }, plugins);
}

/** Moves each history into the store. One is deleted only once it is safely there. */
export async function moveOldEdits(plugins: readonly Plugin[]): Promise<void> {
  const old = await entries<string, { history: History }>(editorStore).catch(() => []);
  // Of two histories of one scene, the longer is written later, and so is the one that opens.
  for (const [key, { history }] of old.sort(([, a], [, b]) => a.history.index - b.history.index)) {
    if (history.drafts.length > 1) await workOf(key, history, plugins).save();
    if (!refused.peek()) await del(key, editorStore);
  }
}
