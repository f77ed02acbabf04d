import { signal } from '@preact/signals';
import type { TimedCommand } from '../../core/commands.ts';
import type { Totals } from '../../lab/types.ts';
import type { Snapshot } from '../../sim/index.ts';
import type { Simulation } from './simulation.ts';

export interface OddsPoint {
  tick: number;
  totals: Totals;
}

/** The chance of winning along a run. It belongs to the commands that it was drawn for. */
export const curve = signal<{ commands: readonly TimedCommand[]; points: OddsPoint[] } | null>(null);

/** Where futures start: what the user did later is left out, and an agent that they drive goes back to its brain. */
export function startOfFutures(run: Simulation, saved: Snapshot, tick: number): Snapshot {
  const driven = new Set<string>();
  for (const next of run.commands) {
    if (next.type !== 'control' || next.tick > tick) continue;
    if (next.control === 'external') driven.add(next.agent);
    else driven.delete(next.agent);
  }
  const handBacks = [...driven].map((agent): TimedCommand => ({ type: 'control', agent, control: 'ai', tick }));
  return { ...saved, pending: [...saved.pending.filter((next) => next.tick === tick), ...handBacks] };
}

/** The neighbouring points between which a team's chance moved most, if it moved at all. */
export function turningPoint(points: readonly OddsPoint[], team: string): [OddsPoint, OddsPoint] | null {
  const swing = ([a, b]: OddsPoint[]): number => Math.abs(b.totals.teams[team].winRate - a.totals.teams[team].winRate);
  const rated = points.filter(({ totals }) => totals.runs !== 0);
  const pairs = rated.slice(1).map((point, i): [OddsPoint, OddsPoint] => [rated[i], point]);
  return pairs.filter((pair) => swing(pair) > 0).sort((a, b) => swing(b) - swing(a))[0] ?? null;
}
