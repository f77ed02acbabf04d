import { effect } from '@preact/signals';
import { homeNow } from './launch.ts';
import { opened, openedSubject } from './origins.ts';
import { linkTo, pageAddress } from './sharing.ts';
import { busy, editing, session, visit, work } from './state.ts';
import { type Bookmark, markLastOpen } from './work/store.ts';

/** Browsers limit how often the address may change. */
const DELAY_MILLISECONDS = 300;

/** What a tab keeps with its address, so that a reload comes back to the user's work and not to a link to it. */
export interface Place {
  /** The `heistlab open` that served the page. Under another, the place means nothing. */
  opening: string;
  own?: Bookmark;
  /** What is being visited meanwhile, if a reload can show that again. */
  visiting?: 'link' | 'opened';
  /** Of work that is not stored. */
  seed: number;
  tick?: number;
  agent?: string | null;
  editing: boolean;
}

const OPENING = JSON.stringify([openedSubject, opened.seed, opened.overrides, opened.tick, opened.agent]);

/** Null if the address was typed or followed, and 'stale' if this tab wrote it under another `heistlab open`. */
export function placeInTab(): Place | 'stale' | null {
  const place: Place | null = history.state;
  return place && (place.opening === OPENING ? place : 'stale');
}

function placeNow(): Place {
  const [own, current] = [homeNow(), session.value];
  const isOwn = own === work.value;
  const visiting = visit.value?.kind;
  const moment = current && isOwn && { agent: current.selected.peek(), tick: current.tick.peek() };
  return {
    opening: OPENING,
    own: own?.bookmark,
    seed: own?.step.peek().seed ?? 1,
    visiting: !isOwn && (visiting === 'link' || visiting === 'opened') ? visiting : undefined,
    editing: editing.value,
    ...moment,
    ...(current?.playing.peek() && { tick: undefined }),
  };
}

/** Keeps the address bar in step with the run. A link to a watched file would hide later changes to it. */
export function keepAddress(): void {
  // The work's key changes with its first write, which a reload must not miss.
  let lastPlace = '';
  effect(() => {
    const { own, visiting, editing } = placeNow();
    const text = JSON.stringify([own, visiting, editing]);
    if (text === lastPlace || !(work.value || session.value)) return;
    lastPlace = text;
    history.replaceState(placeNow(), '');
    if (own && homeNow() === work.value) markLastOpen(own);
  });
  effect(() => {
    const current = session.value;
    // A link that is followed must stay in the address until its run is on show.
    if (!current || busy.value) return;
    const address = location.href;
    const paused = !current.playing.value;
    void [current.commands.value, paused && current.tick.value, current.selected.value];
    const timer = setTimeout(() => {
      if (location.href !== address) return;
      const isWatched =
        opened.kind !== 'shipped' && (work.value?.subject === openedSubject || visit.value?.kind === 'opened');
      history.replaceState(placeNow(), '', (!isWatched && linkTo(current, paused)) || pageAddress());
    }, DELAY_MILLISECONDS);
    return () => clearTimeout(timer);
  });
}
