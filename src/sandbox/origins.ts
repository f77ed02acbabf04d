import { InputError } from '../core/errors.ts';
import { OPENED_ELEMENT, OPENED_URLS, type Opened } from '../core/opened.ts';
import { VERSION } from '../core/version.ts';
import { assertPlacement } from '../scene/index.ts';
import { shippedSceneText } from '../scene/shipped.ts';
import { bakeInWorker } from './bake.ts';
import { bytesIn } from './chosen-files.ts';
import { load, retune, tellToo } from './launch.ts';
import { attempt, conflict, extras, tell } from './state.ts';
import { type Draft, draftOfText, readDraft, sceneOf } from './work/draft.ts';
import { type Choice, follow, type Losses, settle } from './work/follow.ts';
import { nameIn, subjectOf } from './work/subjects.ts';
import type { Work } from './work/work.ts';

// The files and shipped scenes that work comes from, and what the page does when they change.

const ON_A_STATIC_HOST: Opened = {
  kind: 'shipped',
  file: 'bank',
  path: '',
  seed: 1,
  overrides: {},
  plugins: [],
  version: VERSION,
  replayArguments: [],
};

const handedOver = document.getElementById(OPENED_ELEMENT)?.textContent;
export const isServed = Boolean(handedOver);
/** What `heistlab open` was asked for. */
export const opened: Opened = handedOver ? JSON.parse(handedOver) : ON_A_STATIC_HOST;
export const openedSubject =
  opened.kind === 'shipped' ? subjectOf('shipped', opened.file) : subjectOf('file', opened.path);

export async function fetchOpened(beside?: string): Promise<Blob> {
  const url = beside === undefined ? OPENED_URLS.file : `${OPENED_URLS.beside}?path=${encodeURIComponent(beside)}`;
  const response = await fetch(url);
  if (!response.ok) throw new InputError(await response.text());
  return response.blob();
}

/** Throws what the command line would say of a scene that cannot be played. */
export async function checkPlayable(draft: Draft): Promise<Draft> {
  const scene = sceneOf(draft, extras.plugins);
  assertPlacement(scene, await bakeInWorker(scene.level), extras.plugins);
  return draft;
}

const shippedTexts = new Map<string, string>();

export async function shippedDraft(name: string): Promise<Draft> {
  const text = await shippedSceneText(name);
  shippedTexts.set(name, text);
  return draftOfText(name, text);
}

/** By its text, since an edited copy or a trace's scene may have a shipped scene's name. */
export function isShipped({ file, text }: { file: string; text: string | null }): boolean {
  return shippedTexts.get(file) === text;
}

/** The subject as it now is, if this page can read it. */
export async function readOrigin(subject: string): Promise<Draft | null> {
  const shipped = nameIn(subject, 'shipped');
  if (shipped !== undefined) return shippedDraft(shipped);
  if (subject !== openedSubject || opened.kind !== 'scene') return null;
  const read = async (beside?: string): Promise<Uint8Array<ArrayBuffer>> => bytesIn(await fetchOpened(beside));
  return checkPlayable(await readDraft(opened.file, await read(), read, extras.plugins));
}

export function tellOfLosses({ values, reasons }: Losses): void {
  if (Object.keys(values).length > 0)
    tell(reasons.join('\n'), { label: 'Use the tuned value', take: () => retune(values) });
  else for (const reason of reasons) tellToo(reason);
}

/** Brings a piece of work up to date with its file, or asks the user how. */
export async function takeIn(changed: Work, theirs: Draft): Promise<void> {
  const outcome = await follow(changed, theirs);
  conflict.value = outcome && 'theirs' in outcome ? outcome : null;
  if (!outcome || 'theirs' in outcome) return;
  // A tab that only watches the file would otherwise add its own version to the list.
  if (changed.isWritten.value) void changed.save();
  tellOfLosses(outcome);
}

let following: Promise<unknown> = Promise.resolve();

/** One reading at a time, so that an older version is never taken in last. No newer load cancels it. */
export function followOrigin(changed: Work): Promise<unknown> {
  following = following.then(() =>
    attempt(async () => {
      const theirs = await readOrigin(changed.subject);
      if (theirs) await takeIn(changed, theirs);
    }),
  );
  return following;
}

export function choose(choice: Choice): Promise<void> {
  return load(() => {
    const asked = conflict.value;
    if (!asked) return;
    conflict.value = null;
    if (choice !== 'merged') tell(`${choice === 'mine' ? 'The file’s version is' : 'Your edits are'} under Recent.`);
    tellOfLosses(settle(asked, choice));
    void asked.work.save();
  });
}
