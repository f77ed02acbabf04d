import type { SimEvent } from '../../core/events.ts';

export type EventOf<Type extends SimEvent['type']> = SimEvent & { type: Type };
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

const LANDMARKS = new Set(['alarm', 'wave', 'vault', 'revive', 'escape', 'stuck', 'dithering', 'cycle', 'end']);

function isLandmark(event: SimEvent): boolean {
  if (event.type === 'state') return event.to[0] === 'KNOCK' || event.to[0] === 'DEAD';
  if (event.type === 'command') return ['set', 'order', 'control'].includes(event.command.type);
  return event.type === 'bag' ? event.action === 'secured' : LANDMARKS.has(event.type);
}

/** A run's events in order, filed for the questions that the panels ask. */
export class History {
  readonly events: SimEvent[] = [];
  /** The few events that deserve a mark on the timeline. */
  readonly landmarks: SimEvent[] = [];
  readonly #changes = new Map<string, Change[]>();

  add(event: SimEvent): void {
    this.events.push(event);
    if (isLandmark(event)) this.landmarks.push(event);
    if (event.type !== 'state' && event.type !== 'schedule') return;
    if (!this.#changes.get(event.agent)?.push(event)) this.#changes.set(event.agent, [event]);
  }

  forgetAfter(tick: number): void {
    for (const list of [this.events, this.landmarks, ...this.#changes.values()]) list.length = countUpTo(list, tick);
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

  statesOf(agent: string): EventOf<'state'>[] {
    return this.changesOf(agent).filter((change) => change.type === 'state');
  }
}
