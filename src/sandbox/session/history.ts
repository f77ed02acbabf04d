import { isFallen } from '../../core/definitions.ts';
import { EVENT_TYPES, type SimEvent } from '../../core/events.ts';
import { OWN_MARKS } from '../depictions/index.ts';

export type EventOf<Type extends SimEvent['type']> = SimEvent & { type: Type };
export type SquadMove = EventOf<'tactic' | 'plan'>;
export type Change = EventOf<'state' | 'schedule'>;

/** How many items of a list in tick order are at or before `tick`. */
export function countUpTo(items: readonly { tick: number }[], tick: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (items[middle].tick <= tick) low = middle + 1;
    else high = middle;
  }
  return low;
}

const LANDMARKS = new Set(['wave', 'revive', 'escape', 'stuck', 'dithering', 'cycle', 'end']);
const BUILT_IN: ReadonlySet<string> = new Set(EVENT_TYPES);

/** Whether a plugin's `events` declared its type. */
export const isAdded = ({ type }: SimEvent): boolean => !BUILT_IN.has(type);

function isLandmark(event: SimEvent): boolean {
  if (event.type === 'state') return isFallen(event.to[0]);
  if (event.type === 'command') return ['set', 'order', 'control'].includes(event.command.type);
  const own = OWN_MARKS.get(event.type);
  return own ? (own.when?.(event) ?? true) : LANDMARKS.has(event.type) || isAdded(event);
}

function file<Event>(lists: Map<string, Event[]>, key: string, event: Event): void {
  if (!lists.get(key)?.push(event)) lists.set(key, [event]);
}

/** A run's events in order, filed for the questions that the panels ask. */
export class History {
  readonly events: SimEvent[] = [];
  /** The few events that deserve a mark on the timeline. */
  readonly landmarks: SimEvent[] = [];
  readonly #changes = new Map<string, Change[]>();
  readonly #moves = new Map<string, SquadMove[]>();
  readonly #decisions = new Map<string, EventOf<'decision'>[]>();
  readonly #repeats = new WeakSet<SimEvent>();

  add(event: SimEvent): void {
    this.events.push(event);
    if (event.type === 'decision') this.#addDecision(event);
    if (isLandmark(event)) this.landmarks.push(event);
    if (event.type === 'tactic' || event.type === 'plan') file(this.#moves, event.team, event);
    if (event.type === 'state' || event.type === 'schedule') file(this.#changes, event.agent, event);
  }

  forgetAfter(tick: number): void {
    const filed = [this.#changes, this.#moves, this.#decisions].flatMap((lists): SimEvent[][] => [...lists.values()]);
    for (const list of [this.events, this.landmarks, ...filed]) list.length = countUpTo(list, tick);
  }

  /** Later than `after`, and up to `last`. */
  between(after: number, last: number): SimEvent[] {
    return this.events.slice(countUpTo(this.events, after), countUpTo(this.events, last));
  }

  /** Everyone who has had a state, in order of appearance. */
  agents(): string[] {
    return [...this.#changes.keys()];
  }

  changesOf(agent: string): readonly Change[] {
    return this.#changes.get(agent) ?? [];
  }

  /** Of both machines of all its squads. */
  movesOf(team: string): readonly SquadMove[] {
    return this.#moves.get(team) ?? [];
  }

  /** The last that its own brain gave a reason for, at or before a tick. */
  decisionAt(agent: string, tick: number): EventOf<'decision'> | undefined {
    const decisions = this.#decisions.get(agent) ?? [];
    return decisions[countUpTo(decisions, tick) - 1];
  }

  /** A brain decides several times a second, mostly to go on as it was. */
  isRepeat(event: SimEvent): boolean {
    return this.#repeats.has(event);
  }

  #addDecision(event: EventOf<'decision'>): void {
    if (this.#decisions.get(event.agent)?.at(-1)?.doing === event.doing) this.#repeats.add(event);
    else this.landmarks.push(event);
    file(this.#decisions, event.agent, event);
  }

  statesOf(agent: string): EventOf<'state'>[] {
    return this.changesOf(agent).filter((change) => change.type === 'state');
  }
}
