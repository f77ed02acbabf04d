import { InputError, unknownName } from '../core/errors.ts';
import { matchName } from '../core/names.ts';
import { rateOf } from './intervals.ts';
import { type MetricTally, numberOf } from './metrics.ts';
import type { Ended } from './runner.ts';
import { TOLERANCE } from './search/aim.ts';
import { type Study, teamNames } from './study.ts';
import type { Interval, MetricFigure, Totals, TuneOptions } from './types.ts';

/** What a search steers: a team's win rate or a metric. The search knows only rates, so a number is scaled into one. */
export class Aim {
  readonly name: string;
  readonly isTeam: boolean;
  /** Null to maximize. */
  readonly target: number | null;
  /** A rate of 0 stands for this value, and a rate of 1 for `#span` more. */
  #zero = 0;
  #span = 1;

  constructor(study: Study, name: string, target: number | null) {
    const metric = matchName(name, study.metrics);
    const teams = study.scenes.flatMap(teamNames);
    if (metric === undefined && study.metrics.length > 0 && !matchName(name, teams)) {
      throw new InputError(unknownName('team or metric', name, [...teams, ...study.metrics]));
    }
    this.target = target;
    this.isTeam = metric === undefined;
    if (this.isTeam) this.#assertRate();
    else if (target !== null && !Number.isFinite(target))
      throw new InputError(`The target of ${name} is not a number.`);
    this.name = metric ?? study.contender(name);
  }

  #assertRate(): void {
    if (this.target === null || (this.target >= 0 && this.target <= 1)) return;
    throw new InputError(`The target must be a rate from 0 to 1, such as 0.6, not ${this.target}.`);
  }

  /** Scales a number, by a first sample of the ranges, to vary from run to run about as much as a win does. */
  calibrate({ mean, isRate, highest }: MetricTally): void {
    if (isRate && mean.count > 0) this.#assertRate();
    if (isRate && (this.target === null || (this.target >= 0 && this.target <= 1))) return;
    const centre = this.target ?? mean.value;
    const off = mean.value - centre;
    const spread = Math.sqrt(mean.variance + off * off);
    const reach = (this.target === null ? Math.max(2 * spread, (highest?.value ?? 0) - centre) : spread) || 1;
    [this.#zero, this.#span] = [centre - reach, 2 * reach];
  }

  get tolerance(): number {
    return TOLERANCE * this.#span;
  }

  toRate(value: number): number {
    return (value - this.#zero) / this.#span;
  }

  toValue(rate: number): number {
    return this.#zero + rate * this.#span;
  }

  /** Null if the run has no value. */
  rateIn(run: Ended): number | null {
    const value = numberOf(this.isTeam ? run.winners.includes(this.name) : run.seen?.metrics?.[this.name]);
    return value === null ? null : this.toRate(value);
  }

  figureIn({ teams, metrics = {}, runs }: Totals): Pick<MetricFigure, 'kind' | 'runs' | 'mean' | 'interval'> {
    if (!this.isTeam) {
      const { lowest: _lowest, highest: _highest, ...figure } = metrics[this.name];
      return figure;
    }
    const { winRate, interval } = rateOf(teams[this.name].wins, runs);
    return { kind: 'rate', runs, mean: winRate, interval };
  }

  rateIntervalIn(totals: Totals): Interval {
    const [low, high] = this.figureIn(totals).interval;
    return [this.toRate(low), this.toRate(high)];
  }
}

/** Teams come first. */
export function aimsOf(study: Study, { target, maximize }: TuneOptions): Aim[] {
  const targets = [target ?? []].flat();
  if (targets.length > 0 === (maximize !== undefined)) {
    throw new InputError('Tuning needs either a target or a team to maximize, and not both.');
  }
  if (maximize !== undefined) return [new Aim(study, maximize, null)];
  const aims = targets.map((each) =>
    'team' in each ? new Aim(study, each.team, each.rate) : new Aim(study, each.metric, each.value),
  );
  const twice = aims.find(({ name }, index) => aims.findIndex((other) => other.name === name) !== index);
  if (twice) throw new InputError(`${twice.name} has two targets.`);
  return aims.sort((a, b) => Number(b.isTeam) - Number(a.isTeam));
}
