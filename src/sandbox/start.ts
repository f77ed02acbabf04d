import { computed, effect } from '@preact/signals';
import { type Change, OPENED_URLS } from '../core/opened.ts';
import { valuesText } from '../lab/wording.ts';
import { keepAddress, type Place, placeInTab } from './address.ts';
import { importPlugins } from './import-plugins.ts';
import { enter, homeNow, load } from './launch.ts';
import { findOrBegin, findWork, goBack, openWork, reopen, resume } from './opening.ts';
import { fetchOpened, followOrigin, isServed, opened, openedSubject, readOrigin } from './origins.ts';
import { SNAPSHOT_TICKS } from './session/simulation.ts';
import { exploreTo } from './session/slices.ts';
import { attempt, editing, extras, inspect, notice, report, session, tell, visit, work } from './state.ts';
import { followLink, playTrace } from './visiting.ts';
import type { Draft } from './work/draft.ts';
import { moveOldEdits } from './work/format-1.ts';
import { firstStep } from './work/steps.ts';
import { lastOpen, listWork, refused } from './work/store.ts';
import { guardUnwritten } from './work/unwritten.ts';
import { Work } from './work/work.ts';

/** A replay command asks for one very run, so it takes up none of the user's work. */
const isExact =
  opened.kind === 'trace' || opened.seed !== 1 || opened.tick !== undefined || Object.keys(opened.overrides).length > 0;

async function visitOpened(home: Work | null, signal: AbortSignal): Promise<void> {
  const { kind, file, seed, overrides, tick } = opened;
  if (kind === 'trace') return playTrace(new File([await fetchOpened()], file), { kind: 'opened', home }, signal);
  const step = firstStep((await readOrigin(openedSubject)) as Draft, { seed, overrides, tick });
  const what = [`${file} with seed ${seed}`, valuesText(overrides)].filter(Boolean).join(', ');
  await enter(Work.begin(openedSubject, step, extras.plugins), { what, kind: 'opened', home }, signal);
}

/** Comes back to the moment at which the tab was left. */
async function returnTo(own: Work, place: Place, signal: AbortSignal): Promise<void> {
  if (own.step.value.driven === undefined) own.amend({ tick: place.tick });
  if (!own.entry.value) own.amend({ seed: place.seed });
  await resume(own, signal);
  editing.value = place.editing;
  const later = (await listWork()).find(({ covers }) => covers && covers === own.entry.value?.version);
  if (later && !notice.value) {
    tell('Another tab has taken this work further.', { label: 'Open its version', take: () => openWork(later) });
  }
}

/** A new tab opens what `heistlab open` names, or on a static site the work that was open last. */
async function openFirst(signal: AbortSignal): Promise<void> {
  const inTab = placeInTab();
  const place = inTab === 'stale' ? null : inTab;
  const last = await lastOpen();
  const usual = last && (!isServed || opened.kind === 'trace') ? last : { subject: openedSubject };
  // The newest version, since another tab may have gone on with it.
  const bookmark = place?.own ?? { subject: usual.subject };
  if (place ? place.visiting === 'link' : location.hash && !inTab) {
    const home = await (opened.kind === 'scene' ? findOrBegin(bookmark) : findWork(bookmark)).catch(() => null);
    await followLink(location.hash.slice(1), home, signal).catch(report);
    if (home && home === work.value) await resume(home, signal);
    if (session.value || signal.aborted) return;
  }
  if (isExact && (!place?.own || place.visiting)) return visitOpened(await findWork(bookmark), signal);
  const own = await findOrBegin(bookmark);
  if (own) await (place ? returnTo(own, place, signal) : reopen(own, signal)).catch(report);
  if (!work.value && !signal.aborted) {
    const step = firstStep((await readOrigin(openedSubject)) as Draft);
    await resume(Work.begin(openedSubject, step, extras.plugins), signal);
  }
  const other = (await listWork()).find(({ subject }) => subject === last?.subject && subject !== own?.subject);
  if (other && !place && !notice.value) {
    tell(`You last worked on ${other.name}.`, { label: 'Open it', take: () => openWork(other) });
  }
}

/** Other work than that on the file takes in the change when it is next opened. */
function onFileChanged(): void {
  const open = work.value;
  if (opened.kind !== 'scene' || (open ? open.subject !== openedSubject : visit.value)) return;
  void load((signal) => (open ? followOrigin(open) : openFirst(signal)));
}

function watchFiles(): void {
  const changes = new EventSource(OPENED_URLS.changes);
  changes.onmessage = ({ data }: MessageEvent<Change>) => (data === 'plugin' ? location.reload() : onFileChanged());
  // The file may have changed while `heistlab open` was stopped.
  changes.onerror = () => {
    changes.onopen = onFileChanged;
  };
}

function onAddressChanged(): void {
  const place = placeInTab();
  const own = place && place !== 'stale' && !place.visiting && place.own;
  // The browser's Back button leads out of a visit.
  if (own) void (visit.value?.home ? goBack() : openWork(own));
  else if (location.hash) void load((signal) => followLink(location.hash.slice(1), homeNow(), signal));
}

/** Simulates what is still to come while the page has nothing better to do. */
function lookAhead(): void {
  const stretch = computed(() => Math.floor((session.value?.tick.value ?? 0) / SNAPSHOT_TICKS));
  effect(() => {
    const current = session.value;
    if (!current?.live || current.driver.value) return;
    void [current.commands.value, stretch.value];
    const stop = new AbortController();
    const { live } = current;
    void attempt(() => exploreTo(live, live.lookAheadTo, stop.signal, () => current.publish()));
    return () => stop.abort();
  });
}

export async function start(): Promise<void> {
  const place = placeInTab();
  lookAhead();
  guardUnwritten();
  addEventListener('beforeunload', (event) => refused.value && event.preventDefault());
  await load(async (signal) => {
    const pluginUrls = opened.plugins.map((url) => new URL(url, location.href).href);
    const { version, replayArguments } = opened;
    if (opened.kind === 'scene' || pluginUrls.length > 0) watchFiles();
    Object.assign(extras, { version, replayArguments, pluginUrls, plugins: await importPlugins(pluginUrls) });
    await moveOldEdits(extras.plugins);
    addEventListener('hashchange', onAddressChanged);
    await openFirst(signal);
  });
  const agent = place && place !== 'stale' ? place.agent : opened.agent;
  if (agent && session.value?.frame.value.agents.some(({ id }) => id === agent) && !session.value.driver.value)
    inspect(agent);
  keepAddress();
}
