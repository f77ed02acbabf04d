import type { SimEvent } from '../../core/events.ts';
import type { Scene } from '../../scene/index.ts';

export const BREAK_KINDS = {
  state: 'enters',
  schedule: 'starts',
  failure: 'fails',
  stuck: 'is stuck',
  dithering: 'dithers',
};

export interface Breakpoint {
  kind: keyof typeof BREAK_KINDS;
  /** The state or schedule; empty for any. */
  name: string;
  /** Empty for anyone. */
  agent: string;
}

/** The states entered, or the schedule started or failed; nothing if the event is of another kind. */
function namesIn(event: SimEvent, kind: Breakpoint['kind']): readonly string[] {
  if (event.type === 'state' && kind === 'state') return event.to.filter((name) => !event.from.includes(name));
  if (event.type !== 'schedule') return event.type === kind ? [''] : [];
  const name = kind === 'schedule' ? event.to : kind === 'failure' && event.failure ? event.from : null;
  return name === null ? [] : [name];
}

export function trips({ kind, name, agent }: Breakpoint, event: SimEvent): boolean {
  if (!('agent' in event) || (agent && event.agent !== agent)) return false;
  return namesIn(event, kind).some((found) => !name || found === name);
}

export function describeBreakpoint({ kind, name, agent }: Breakpoint): string {
  const anything = kind === 'state' ? 'any state' : kind === 'schedule' || kind === 'failure' ? 'any schedule' : '';
  return `${agent || 'Anyone'} ${BREAK_KINDS[kind]} ${name || anything}`.trimEnd();
}

/** Those that can still trip in a scene, which may have lost agents since they were set. */
export function breakpointsFor({ agents }: Scene, breakpoints: readonly Breakpoint[]): Breakpoint[] {
  return breakpoints.filter(({ agent }) => !agent || agents.some(({ id }) => id === agent));
}
