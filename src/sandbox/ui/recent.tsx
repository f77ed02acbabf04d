import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { stemOf } from '../chosen-files.ts';
import { download } from '../download.ts';
import { findWork, openWork } from '../opening.ts';
import { saveScene } from '../sharing.ts';
import { attempt, dialog, visit, work } from '../state.ts';
import { type Entry, listWork, removeWork } from '../work/store.ts';
import { nameIn } from '../work/subjects.ts';

const WHEN = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'short' });

/** Work that cannot be opened here, for want of a plugin, can still be had as a file. */
async function save(entry: Entry): Promise<void> {
  const stored = await findWork(entry);
  if (!stored) return;
  try {
    saveScene(stored);
  } catch {
    download(`${stemOf(stored.draft.value.file)}.jsonc`, stored.draft.value.text);
  }
}

function Row({ entry, onRemoved }: { entry: Entry; onRemoved: () => void }): JSX.Element {
  const { key, name, summary, subject, savedAt } = entry;
  const asked = useSignal(false);
  const isOpen = [work.value, visit.value?.home].some((each) => each?.entry.value?.key === key);
  const place = nameIn(subject, 'file') ?? nameIn(subject, 'chosen') ?? nameIn(subject, 'mesh');
  function open(): void {
    dialog.value = null;
    void openWork(entry);
  }
  function remove({ detail }: MouseEvent): void {
    // The second click of a double click is no answer.
    if (asked.value && detail < 2) void attempt(() => removeWork(entry).then(onRemoved));
    asked.value = true;
  }
  return (
    <li class="row">
      <button type="button" class="quiet grow" aria-current={isOpen} title={place} onClick={open}>
        <b>{name}</b>
        <small>{[summary, place?.split(/[\\/]/).slice(-2).join('/')].filter(Boolean).join(' · ')}</small>
        <time>{WHEN.format(savedAt)}</time>
      </button>
      <button type="button" aria-label={`Download ${name}`} onClick={() => attempt(() => save(entry))}>
        Download
      </button>
      <button type="button" disabled={isOpen} onClick={remove} onBlur={() => (asked.value = false)}>
        {isOpen ? 'In use' : asked.value ? 'For good?' : 'Remove'}
      </button>
    </li>
  );
}

export function RecentList(): JSX.Element | null {
  const entries = useSignal<Entry[] | null>(null);
  function refresh(): void {
    void listWork().then((found) => (entries.value = found));
  }
  useEffect(refresh, []);
  if (!entries.value) return null;
  return (
    <>
      <p class="hint">
        This browser keeps whatever you edit, tune or study{entries.value.length ? '.' : ': nothing yet.'}
      </p>
      <ul class="recent">
        {entries.value.map((entry) => (
          <Row key={entry.key} entry={entry} onRemoved={refresh} />
        ))}
      </ul>
    </>
  );
}
