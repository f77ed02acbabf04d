import { signal } from '@preact/signals';
import { createStore, del, get, promisifyRequest, set, type UseStore } from 'idb-keyval';
import type { Draft } from './draft.ts';
import { randomKey } from './subjects.ts';
import type { Step, Study, WorkData } from './types.ts';
import { finishWrites, holdUntilWritten } from './unwritten.ts';

// A page writes only under keys that it made itself, so no tab can overwrite another, and a write waits for no read.
// Work taken up from another page is written under a new key, and covers the version that it began from. If that page
// goes on too, its entry has a new version, and both are listed.

/** A piece of work in the list. */
export interface Entry {
  key: string;
  /** New with every write. */
  version: string;
  covers?: string;
  savedAt: number;
  subject: string;
  name: string;
  /** What it holds, in a few words. */
  summary: string;
}

/** Drafts, meshes and studies are large and never change, so each is written once, and stands elsewhere as its key. */
interface Stored extends Entry {
  data: WorkData;
  parts: string[];
}

/** A piece of work, and those of its parts that the store does not have yet. */
interface Write {
  stored: Stored;
  fresh: [key: string, packed: object][];
}

/** Enough to find a piece of work again. One that was never changed has no key. */
export interface Bookmark {
  subject: string;
  key?: string;
}

/** Covered entries are not listed, but a tab that was left on one still reloads to it. */
const MOST_COVERED = 20;
const [WORK, PART, LAST] = ['work/', 'part/', 'last'];

/** A browser that blocks storage throws at once, and this turns that into a rejection like any other. */
export function openStore(database: string): UseStore {
  const use = createStore(database, 'work');
  return async (mode, action) => use(mode, action);
}

const store = openStore('heistlab');
const partKeys = new WeakMap<object, string>();
const written = new WeakSet<object>();

/** Whether the browser refused the last write. */
export const refused = signal(false);

const under = (prefix: string): IDBKeyRange => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

/** Gives `data` with each of its parts replaced by what `swap` makes of it. `within` does the same inside a part. */
type Swap = <Part extends object>(part: Part, within?: (part: Part) => Part) => Part;
function swapParts(data: WorkData, swap: Swap): WorkData {
  const draft = (outer: Draft): Draft =>
    swap(outer, (inner) => ({ ...inner, mesh: inner.mesh && swap(inner.mesh), files: swap(inner.files) }));
  const step = (each: Step): Step => ({ ...each, draft: draft(each.draft), base: each.base && draft(each.base) });
  const study = (outer: Study): Study => swap(outer, (inner) => ({ ...inner, draft: draft(inner.draft) }));
  return { ...data, steps: data.steps.map(step), studies: data.studies.map(study) };
}

function put(table: IDBObjectStore, { stored, fresh }: Write): Promise<unknown> {
  for (const [key, packed] of fresh) table.put(packed, key);
  table.put(stored, WORK + stored.key);
  table.transaction.commit();
  return promisifyRequest(table.transaction);
}

/** The store, with the last writes of pages that closed too soon. */
const upToDate: UseStore = async (mode, action) => {
  await finishWrites((write: Write) =>
    store('readwrite', async (table) => {
      const last: Stored | undefined = await promisifyRequest(table.get(WORK + write.stored.key));
      if (!last || last.savedAt <= write.stored.savedAt) await put(table, write);
    }),
  );
  return store(mode, action);
};

export async function writeWork(entry: Entry, whole: WorkData): Promise<void> {
  const parts = new Map<string, { part: object; packed: object }>();
  const data = swapParts(whole, (part, within) => {
    const key = partKeys.get(part) ?? PART + randomKey();
    partKeys.set(part, key);
    if (!parts.has(key)) parts.set(key, { part, packed: within?.(part) ?? part });
    return key as never;
  });
  const write: Write = {
    stored: { ...entry, data, parts: [...parts.keys()] },
    fresh: [...parts].filter(([, { part }]) => !written.has(part)).map(([key, { packed }]) => [key, packed]),
  };
  const release = holdUntilWritten(entry.key, write);
  try {
    await store('readwrite', (table) => put(table, write));
    release();
    for (const { part } of parts.values()) written.add(part);
    // Another tab may have removed the entry that held some of them.
    await store('readwrite', async (table) => {
      const present = new Set(await promisifyRequest(table.getAllKeys(under(PART))));
      for (const [key, { packed }] of parts) if (!present.has(key)) table.put(packed, key);
      return promisifyRequest(table.transaction);
    });
    refused.value = false;
  } catch {
    refused.value = true;
  }
}

export function readWork(key: string): Promise<{ entry: Entry; data: WorkData } | undefined> {
  return upToDate('readonly', async (table) => {
    const stored: Stored | undefined = await promisifyRequest(table.get(WORK + key));
    if (!stored) return undefined;
    const { data, parts, ...entry } = stored;
    const packed = new Map(
      await Promise.all(parts.map(async (part) => [part, await promisifyRequest(table.get(part))] as const)),
    );
    const whole = new Map<string, object>();
    const swap: Swap = (standIn, within) => {
      const partKey = standIn as unknown as string;
      const part = whole.get(partKey) ?? within?.(packed.get(partKey)) ?? packed.get(partKey);
      whole.set(partKey, part);
      partKeys.set(part, partKey);
      written.add(part);
      return part;
    };
    return { entry, data: swapParts(data, swap) };
  }).catch(() => undefined);
}

/** Newest first. It also clears out what nothing needs any more. A browser that refuses storage has none. */
export function listWork(): Promise<Entry[]> {
  return upToDate('readwrite', async (table) => {
    const all: Stored[] = await promisifyRequest(table.getAll(under(WORK)));
    all.sort((a, b) => b.savedAt - a.savedAt);
    const covered = new Set(all.map(({ covers }) => covers));
    const stale = all.filter(({ version }) => covered.has(version)).slice(MOST_COVERED);
    const needed = new Set<IDBValidKey>(all.flatMap((each) => (stale.includes(each) ? [] : each.parts)));
    for (const { key } of stale) table.delete(WORK + key);
    for (const key of await promisifyRequest(table.getAllKeys(under(PART)))) if (!needed.has(key)) table.delete(key);
    return all.filter(({ version }) => !covered.has(version));
  }).catch(() => []);
}

/** The versions that it covers go too, or they would be listed in its place. */
export async function removeWork({ key, covers }: Entry): Promise<void> {
  await del(WORK + key, store);
  const all: Stored[] = await store('readonly', (table) => promisifyRequest(table.getAll(under(WORK))));
  const earlier = all.find(({ version }) => version === covers);
  if (earlier && all.every((other) => other.covers !== covers)) await removeWork(earlier);
}

export function markLastOpen(bookmark: Bookmark): void {
  set(LAST, bookmark, store).catch(() => {});
}

export function lastOpen(): Promise<Bookmark | undefined> {
  return get<Bookmark>(LAST, store).catch(() => undefined);
}
