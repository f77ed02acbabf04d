import { parse, stringify } from 'devalue';

// A page that closes takes its unfinished IndexedDB transactions with it, even committed ones that only wait their turn.
// localStorage is written at once, so it carries them over to the next page that reads the store.

const PREFIX = 'heistlab.unwritten/';

/** By key, the last write that the store has yet to confirm. */
const pending = new Map<string, object>();
let isLeaving = false;

function forget(name: string): void {
  try {
    localStorage.removeItem(name);
  } catch {
    // A browser that blocks storage holds nothing.
  }
}

/** False if one is too large, or storage is blocked. */
function setAside(): boolean {
  try {
    for (const [key, write] of pending) localStorage.setItem(PREFIX + key, stringify(structuredClone(write)));
    return true;
  } catch {
    return false;
  }
}

/** Holds on to a write until the function that it returns is called. */
export function holdUntilWritten(key: string, write: object): () => void {
  pending.set(key, write);
  if (isLeaving) setAside();
  return () => {
    if (pending.get(key) !== write) return;
    pending.delete(key);
    forget(PREFIX + key);
  };
}

/** Hands each write that a page left unfinished to `finish`, and forgets it once that succeeds. */
export async function finishWrites<Write>(finish: (write: Write) => Promise<unknown>): Promise<void> {
  try {
    for (const [name, text] of Object.entries<string>(localStorage)) {
      if (!name.startsWith(PREFIX)) continue;
      await finish(parse(text));
      if (localStorage.getItem(name) === text) forget(name);
    }
  } catch {
    // What the store already holds can still be read.
  }
}

/** Asks the user before the page closes only if a write would be lost. */
export function guardUnwritten(): void {
  addEventListener('beforeunload', (event) => setAside() || event.preventDefault());
  addEventListener('pagehide', () => {
    isLeaving = true;
    setAside();
  });
  addEventListener('pageshow', () => (isLeaving = false));
}
