import { TICKS_PER_SECOND } from '../core/units.ts';
import { HarmTally, harmOf } from './harm.ts';
import { rateOf } from './intervals.ts';
import { figureOf, MetricTally } from './metrics.ts';
import { sum } from './numbers.ts';
import { PerScene } from './per-scene.ts';
import { isFailure, type Outcome } from './runner.ts';
import type { Study } from './study.ts';
import type { Totals } from './types.ts';

const FAILURES_KEPT = 100;

/** Running totals of one scene's runs. */
export class Tally {
  runs = 0;
  ticks = 0;
  agentTicks = 0;
  timeouts = 0;
  draws = 0;
  failed = 0;
  readonly failures: Totals['failures'] = [];
  readonly harm = new HarmTally();
  readonly wins: Map<string, number>;
  readonly metrics: Map<string, MetricTally>;
  readonly #label: string;

  constructor(contenders: string[], label: string, metrics: string[] = []) {
    this.metrics = new Map(metrics.map((name) => [name, new MetricTally()]));
    this.wins = new Map(contenders.map((team) => [team, 0]));
    this.#label = label;
  }

  add(run: Outcome): void {
    if (isFailure(run)) {
      if (this.failed++ < FAILURES_KEPT) this.failures.push({ scene: this.#label, seed: run.seed, error: run.error });
      return;
    }
    this.runs++;
    this.ticks += run.ticks;
    this.agentTicks += run.agentTicks;
    this.harm.add(run);
    for (const [name, tally] of this.metrics) tally.add(run.seed, run.seen?.metrics?.[name] ?? null);
    if (run.reason === 'timeout') this.timeouts++;
    if (run.reason === 'draw') this.draws++;
    for (const team of run.winners) this.wins.set(team, this.winsOf(team) + 1);
  }

  winsOf(team: string): number {
    return this.wins.get(team) ?? 0;
  }
}

export function talliesFor(study: Study): PerScene<Tally> {
  return new PerScene(study.scenes, (scene) => new Tally(study.contenders(scene), study.label(scene), study.metrics));
}

/** A team's rate counts only the scenes that it is in. */
export function totalsOf(tallies: Tally[]): Totals {
  const total = (read: (tally: Tally) => number): number => sum(tallies.map(read));
  const runs = total((tally) => tally.runs);
  const teams = [...new Set(tallies.flatMap((tally) => [...tally.wins.keys()]))].map((team) => {
    const played = total((tally) => (tally.wins.has(team) ? tally.runs : 0));
    const wins = total((tally) => tally.winsOf(team));
    return [team, rateOf(wins, played)] as const;
  });
  const bystanders = harmOf(tallies.map(({ harm }) => harm));
  const metrics = [...tallies[0].metrics.keys()].map((name) => [
    name,
    figureOf(tallies.flatMap((tally) => tally.metrics.get(name) ?? [])),
  ]);
  return {
    runs,
    agentTicks: total((tally) => tally.agentTicks),
    timeouts: total((tally) => tally.timeouts),
    draws: total((tally) => tally.draws),
    meanSeconds: runs === 0 ? 0 : total((tally) => tally.ticks) / runs / TICKS_PER_SECOND,
    teams: Object.fromEntries(teams),
    ...(bystanders && { bystanders }),
    ...(metrics.length > 0 && { metrics: Object.fromEntries(metrics) }),
    failed: total((tally) => tally.failed),
    failures: tallies.flatMap((tally) => tally.failures).slice(0, FAILURES_KEPT),
  };
}
