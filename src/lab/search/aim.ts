import type { Place } from '../dimensions.ts';
import { Z_95 } from '../intervals.ts';
import { tidy } from '../numbers.ts';
import type { Interval, TuneResult } from '../types.ts';
import { Landing } from './landing.ts';
import type { Search } from './search.ts';
import { type Evidence, totalOf } from './surface.ts';

/** A target is reached when the whole interval of the validation is this near it. */
export const TOLERANCE = 0.03;
/** A fitted rate this near the target counts as on it. */
const NEAR = 0.02;
/** Runs on the fit before any place is put to the test. Several scenes need longer, to be brought near each other. */
const RUNS_TO_SETTLE = { oneScene: 1000, several: 2000 };
/** Runs between two looks at a validation. */
const BLOCK = 250;
/** What the search alone tells of its best place is worth about this many runs that came out on the target. */
const TRUST = 500;
/** What a fresh start usually takes to be confirmed, in units of the runs that a rate dead on the target needs. */
const FRESH_START = 2.5;
/** Of the runs, the share for each further round while the fit shows nothing on the target. */
const ROUND_SHARE = 1 / 16;

/** Runs at one place, on seeds that had no part in choosing it. */
export interface Trial {
  readonly place: Place;
  /** Runs this many more in each scene, and returns what each gave. */
  extend(runs: number): Promise<Evidence[]>;
  /** Of each aim's rate, so far. */
  intervals(): Interval[];
}

interface Aiming<T> {
  search: Search;
  targets: number[];
  /** In each scene: the most for the search, and the least for the last trial, which also gets what the search leaves. */
  runs: number;
  validationRuns: number;
  begin(place: Place): T;
}

type Verdict = NonNullable<TuneResult['verdict']>;

function isConfirmed(target: number, interval: Interval): boolean {
  return interval.every((end) => Math.abs(end - target) <= TOLERANCE);
}

function verdictOf(target: number, seen: Evidence, interval: Interval, fitted: number): Verdict {
  if (seen.runs === 0) return 'missed';
  if (isConfirmed(target, interval)) return 'reached';
  if (Math.abs(tidy(seen.wins / seen.runs - target)) <= TOLERANCE) return 'unconfirmed';
  // Fresh seeds must agree with the search: it fell short, and on the same side.
  const [low, high] = interval;
  const isBeyond = (fitted < target - NEAR && high < target) || (fitted > target + NEAR && low > target);
  return isBeyond ? 'unreachable' : 'missed';
}

/** About how many runs in all confirm a rate that is this far off the target. */
function runsToConfirm(target: number, miss: number): number {
  const rate = Math.max(TOLERANCE, Math.min(1 - TOLERANCE, target));
  const errors = Z_95 / Math.max(0, TOLERANCE - Math.abs(miss));
  return errors * errors * rate * (1 - rate);
}

/**
 * Searches until the fit is on the target, then puts the best place to the test. It stops as soon as that confirms it.
 * When starting afresh nearby promises to be quicker, the test's runs correct the fit, and the search goes on.
 */
export async function aimAt<T extends Trial>(aim: Aiming<T>): Promise<{ trial: T; verdicts: Verdict[] }> {
  const { search, targets, runs, validationRuns } = aim;
  const { scenes, space, allows } = search.problem;
  const landing = new Landing(space, {
    ratesAt: (place) => search.meansAt(place),
    costAt: (place, corrections) =>
      search.costOf(search.ratesAt(place).map((rate, at) => rate + corrections[Math.floor(at / scenes)])),
  });
  const leastRuns = Math.max(...targets.map((target) => runsToConfirm(target, 0)));
  // Every further target is another chance for a fresh start to be off.
  const freshStart = FRESH_START * leastRuns * targets.length;
  const isOnTarget = (): boolean =>
    search.meansAt(search.best).every((rate, at) => Math.abs(rate - targets[at]) < NEAR);
  const settling = Math.min(Math.ceil(runs / 2), RUNS_TO_SETTLE[scenes === 1 ? 'oneScene' : 'several']);
  let left = runs + validationRuns - settling;
  await search.start(settling);

  async function choose(): Promise<Place> {
    const place = landing.next(search.best, 1 - left / (runs + validationRuns), search.random);
    return (await allows(place)) ? place : search.best;
  }

  function isWorthLeaving(all: Evidence[]): boolean {
    const needed = all.map((seen, at) => {
      const miss = (seen.wins - targets[at] * seen.runs) / (seen.runs + TRUST);
      return runsToConfirm(targets[at], miss) - seen.runs;
    });
    return left >= validationRuns && Math.max(...needed) > freshStart && left * scenes >= leastRuns;
  }

  for (;;) {
    while (!isOnTarget() && left > validationRuns) {
      const round = Math.min(left - validationRuns, Math.ceil(runs * ROUND_SHARE));
      await search.explore(round);
      left -= round;
    }
    const trial = aim.begin(await choose());
    let seen: Evidence[] = targets.map(() => ({ wins: 0, runs: 0 }));
    for (let tried = 0; ; ) {
      const owed = validationRuns - tried;
      const count = Math.min(left, Math.ceil(BLOCK / scenes), owed > 0 ? owed : Infinity);
      const evidence = await trial.extend(count);
      const fresh = search.byAim(evidence).map(totalOf);
      [tried, left, seen] = [tried + count, left - count, seen.map((each, at) => totalOf([each, fresh[at]]))];
      const [fitted, intervals] = [search.meansAt(search.best), trial.intervals()];
      const verdicts = targets.map((target, at) => verdictOf(target, seen[at], intervals[at], fitted[at]));
      if (left === 0 || (tried >= validationRuns && verdicts.every((verdict) => verdict === 'reached'))) {
        return { trial, verdicts };
      }
      landing.add(trial.place, fresh);
      await search.learn([trial.place], [evidence]);
      if (isWorthLeaving(seen) && (!isOnTarget() || String(await choose()) !== String(trial.place))) break;
    }
  }
}
