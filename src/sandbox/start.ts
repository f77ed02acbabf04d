import { computed, effect } from '@preact/signals';
import { InputError } from '../core/errors.ts';
import { type Change, OPENED_ELEMENT, OPENED_URLS, type Opened } from '../core/opened.ts';
import { VERSION } from '../core/version.ts';
import type { Scene } from '../scene/index.ts';
import { importPlugins } from './import-plugins.ts';
import { load } from './launch.ts';
import { followLink, launchTuned, loadShipped, playTrace, readScene } from './opening.ts';
import { rememberTuning } from './remember.ts';
import { SNAPSHOT_TICKS } from './session/simulation.ts';
import { exploreTo } from './session/slices.ts';
import { linkTo, pageAddress } from './sharing.ts';
import { attempt, extras, report, session } from './state.ts';

const ADDRESS_DELAY_MILLISECONDS = 300;
const ON_A_STATIC_HOST: Opened = {
  kind: 'shipped',
  file: 'bank',
  seed: 1,
  overrides: {},
  plugins: [],
  version: VERSION,
  replayArguments: [],
};

/** What `heistlab open` last read from disk. A link to it would hide later edits from a reload. */
let fromDisk: Scene | undefined;

async function fetchBytes(url: string): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url);
  if (!response.ok) throw new InputError(await response.text());
  return new Uint8Array(await response.arrayBuffer());
}

async function openHandedOver({ kind, file, seed, overrides }: Opened, signal: AbortSignal): Promise<void> {
  const asked = { seed, overrides, exact: seed !== ON_A_STATIC_HOST.seed || Object.keys(overrides).length > 0 };
  if (kind === 'shipped') return launchTuned({ base: await loadShipped(file), ...asked }, signal);
  const content = new File([await fetchBytes(OPENED_URLS.file)], file);
  if (kind === 'trace') {
    await playTrace(content, signal);
    fromDisk = session.value?.base;
    return;
  }
  fromDisk = await readScene(content, (path) => fetchBytes(`${OPENED_URLS.beside}?path=${encodeURIComponent(path)}`));
  await launchTuned({ base: fromDisk, ...asked }, signal);
}

function keepTuning(): void {
  let last = { current: session.value, text: '' };
  effect(() => {
    const current = session.value;
    if (!current?.live) return;
    const tuned = current.tuned.value;
    const text = JSON.stringify(tuned);
    rememberTuning('sessionStorage', current.base, tuned);
    if (current === last.current && text !== last.text) rememberTuning('localStorage', current.base, tuned);
    last = { current, text };
  });
}

/** Keeps the address bar in step with the run, so that a reload comes back to it. */
function keepAddress(): void {
  effect(() => {
    const current = session.value;
    if (!current) return;
    const paused = !current.playing.value;
    void [current.commands.value, paused && current.tick.value, current.selected.value];
    // Browsers limit how often the address may change.
    const timer = setTimeout(() => {
      const link = current.base === fromDisk ? null : linkTo(current, paused);
      history.replaceState(null, '', link ?? pageAddress());
    }, ADDRESS_DELAY_MILLISECONDS);
    return () => clearTimeout(timer);
  });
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
  const handed = document.getElementById(OPENED_ELEMENT)?.textContent;
  const opened: Opened = handed ? JSON.parse(handed) : ON_A_STATIC_HOST;
  const openLink = (): Promise<void> => load((signal) => followLink(location.hash.slice(1), signal));
  keepTuning();
  keepAddress();
  lookAhead();
  addEventListener('hashchange', () => location.hash && openLink());
  if (opened.kind === 'scene' || opened.plugins.length > 0) {
    new EventSource(OPENED_URLS.changes).onmessage = ({ data }: MessageEvent<Change>) => {
      if (data === 'plugin') location.reload();
      else void load((signal) => openHandedOver({ ...opened, seed: session.value?.run.seed ?? opened.seed }, signal));
    };
  }
  await load(async (signal) => {
    const pluginUrls = opened.plugins.map((url) => new URL(url, location.href).href);
    const { version, replayArguments } = opened;
    Object.assign(extras, { version, replayArguments, pluginUrls, plugins: await importPlugins(pluginUrls) });
    if (location.hash) await followLink(location.hash.slice(1), signal).catch(report);
    if (!session.value && !signal.aborted) await openHandedOver(opened, signal);
  });
}
