import { computed, effect, signal } from '@preact/signals';
import type { Plugin } from '../api/plugin.ts';
import { InputError } from '../core/errors.ts';
import type { Point } from '../core/vec3.ts';
import { VERSION } from '../core/version.ts';
import type { KnockDown } from './session/knock-downs.ts';
import type { Link } from './session/link.ts';
import type { Session } from './session/session.ts';
import type { Picture } from './view/picture.ts';
import type { CameraMode, View } from './view/types.ts';
import type { Draft } from './work/draft.ts';
import type { Conflict } from './work/follow.ts';
import type { Work } from './work/work.ts';

export const PANELS = { agents: 'Agents', tune: 'Tune', whatIf: 'What if', log: 'Log', lab: 'Lab', ask: 'Ask' };
export type Panel = keyof typeof PANELS;

/** A button on a notice. */
interface Offer {
  label: string;
  take: () => void;
}

/** A link, a trace or a study's run on show, in place of the user's work. */
export interface Visit {
  /** To follow "Visiting". */
  what: string;
  /** The work to go back to. */
  home: Work | null;
  /** `opened` is a trace, or an exact run, that `heistlab open` was asked for. */
  kind: 'link' | 'trace' | 'study' | 'opened';
}

/** The work on show; null for a recording. What is visited is a piece of work too, and is stored only if changed. */
export const work = signal<Work | null>(null);
export const visit = signal<Visit | null>(null);
/** The work that Tune, the Lab, Export and the editor act on. Watching a study's run leaves them with the user's own. */
export const ownWork = computed((): Work | null =>
  visit.value?.kind === 'study' && !work.value?.isWritten.value ? visit.value.home : work.value,
);
export const conflict = signal<Conflict | null>(null);
export const session = signal<Session | null>(null);
export const view = signal<View | null>(null);
/** The page's only code from outside, which `heistlab open --plugin` names. It is filled once, at the start. */
export const extras: { plugins: Plugin[]; pluginUrls: string[]; version: string; replayArguments: string[] } = {
  plugins: [],
  pluginUrls: [],
  version: VERSION,
  replayArguments: [],
};

/** What the page is waiting for. */
export const busy = signal('');
export const notice = signal<{ text: string; isError: boolean; offer?: Offer } | null>(null);
export const panel = signal<Panel | null>(null);
export const dialog = signal<'share' | 'keys' | 'recent' | null>(null);
export const editing = signal(false);
/** A mesh that could not be used as it is, kept so that the editor can try it at another scale. */
export const rejectedMesh = signal<{ files: Draft['files']; name: string } | null>(null);
export const lanesShown = signal(false);
/** `free` once the user has moved it. */
export const camera = signal<CameraMode | 'free'>('orbit');
export const overlays = signal<ReadonlySet<string>>(new Set());
export const labelsShown = signal(false);
/** Draws what **Ask** has found over the level. */
export const levelMap = signal<((picture: Picture) => void) | null>(null);
/** A question that came in a link, until **Ask** has taken it into its form. */
export const linkedQuestion = signal<Link['find'] | null>(null);
/** Takes the next place clicked in the view. */
export const placeWanted = signal<((point: Point) => void) | null>(null);
/** The schedule that the inspector is asked about, and the fall that prompted it. */
export const question = signal<{ agent: string; schedule: string; fall?: KnockDown } | null>(null);

/** While this agent is selected, the inspector shows its squad. */
export const squadShown = signal<string | null>(null);

export function tell(text: string, offer?: Offer): void {
  notice.value = { text, isError: false, offer };
}

/** Takes the present notice away once it is no longer true. */
export function keepNoticeWhile(holds: () => boolean): void {
  const kept = notice.peek();
  effect(function () {
    if (notice.value === kept && holds()) return;
    if (notice.value === kept) notice.value = null;
    this.dispose();
  });
}

export function report(error: unknown, offer?: Offer): void {
  if (error instanceof DOMException && error.name === 'AbortError') return;
  if (!(error instanceof InputError)) console.error(error);
  const { message } = error as Error;
  const text = error instanceof InputError ? message : `Something went wrong: ${message}`;
  notice.value = { text, isError: true, offer };
}

/** Does what the user asked, or shows why it cannot be done. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    report(error);
  }
}

export function inspect(agent: string | null): void {
  squadShown.value = null;
  session.value?.select(agent);
  if (agent !== null) panel.value = 'agents';
}

export function inspectSquadOf(agent: string): void {
  inspect(agent);
  squadShown.value = agent;
}

export function inspectThing(key: string): void {
  session.value?.select(null, key);
  panel.value = 'agents';
}

export function toggleOverlay(overlay: string): void {
  const next = new Set(overlays.value);
  if (!next.delete(overlay)) next.add(overlay);
  overlays.value = next;
}
