import { del, entries } from 'idb-keyval';
import type { Plugin } from '../../api/plugin.ts';
import type { Overrides } from '../../core/commands.ts';
import { SHIPPED_NAMES } from '../../scene/shipped.ts';
import { lastPart } from '../chosen-files.ts';
import type { Draft } from './draft.ts';
import { firstStep } from './steps.ts';
import { openStore, refused } from './store.ts';
import { subjectOf } from './subjects.ts';
import { Work } from './work.ts';

// Heistlab 0.1.0 kept the editor's histories in a database of their own, and tuned values in localStorage.

interface History {
  drafts: Draft[];
  index: number;
}

const editorStore = openStore('heistlab-editor');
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

/** Tuned again on top of the text, they would hide any later edit of them. */
function forgetWrittenValues(file: string, written: Overrides): void {
  const others = Object.entries(oldValuesFor(file)).filter(([path, value]) => written[path] !== value);
  localStorage.setItem(tunedKey(file), JSON.stringify(Object.fromEntries(others)));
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

/** A history's key is the hash of the scene that it began from, then the tuned values that were written into it. */
const valuesIn = (key: string): Overrides => JSON.parse(key.slice(key.indexOf('{')));

function workOf(key: string, { drafts, index }: History, plugins: readonly Plugin[]): Work {
  const [opened] = drafts;
  // With values written in, the first draft is not the file as it was.
  const base = Object.keys(valuesIn(key)).length === 0 ? opened : null;
  const steps = drafts.map((draft) => firstStep(draft, { label: 'edit', base }));
  return new Work({ subject: subjectFor(drafts[index], opened), steps, index, studies: [] }, plugins);
}

/** Moves each history into the store. One is deleted only once it is safely there. */
export async function moveOldEdits(plugins: readonly Plugin[]): Promise<void> {
  const old = await entries<string, { history: History }>(editorStore).catch(() => []);
  // Of two histories of one scene, the one with more values in it came later. The last written is the one that opens.
  for (const [key, { history }] of old.sort(([a], [b]) => a.length - b.length)) {
    if (history.drafts.length > 1) {
      await workOf(key, history, plugins).save();
      if (refused.peek()) return;
      const { file } = history.drafts[history.index];
      if (file === history.drafts[0].file) forgetWrittenValues(file, valuesIn(key));
    }
    await del(key, editorStore);
  }
}
