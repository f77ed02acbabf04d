import type { Place } from '../dimensions.ts';
import { wilson, Z_95 } from '../intervals.ts';
import { tidy } from '../numbers.ts';
import type { TuneResult } from '../types.ts';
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
}

interface Aim<T> {
  search: Search;
  target: number;
  /** In each scene: the most for the search, and the least for the last trial, which also gets what the search leaves. */
  runs: number;
  validationRuns: number;
  begin(place: Place): T;
}

type Verdict = NonNullable<TuneResult['verdict']>;

function isConfirmed(target: number, { wins, runs }: Evidence): boolean {
  return wilson(wins, runs).every((end) => Math.abs(end - target) <= TOLERANCE);
}

function verdictOf(target: number, seen: Evidence, fitted: number): Verdict {
  if (seen.runs === 0) return 'missed';
  if (isConfirmed(target, seen)) return 'reached';
  if (Math.abs(tidy(seen.wins / seen.runs - target)) <= TOLERANCE) return 'unconfirmed';
  // Fresh seeds must agree with the search: it fell short, and on the same side.
  const [low, high] = wilson(seen.wins, seen.runs);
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
export async function aimAt<T extends Trial>(aim: Aim<T>): Promise<{ trial: T; verdict: Verdict }> {
  const { search, target, runs, validationRuns } = aim;
  const { scenes, space, allows } = search.problem;
  const landing = new Landing(space, {
    rateAt: (place) => search.rateAt(place),
    costAt: (place, correction) => search.costOf(search.ratesAt(place).map((rate) => rate + correction)),
  });
  const freshStart = FRESH_START * runsToConfirm(target, 0);
  const isOnTarget = (): boolean => Math.abs(search.rateAt(search.best) - target) < NEAR;
  const settling = Math.min(Math.ceil(runs / 2), RUNS_TO_SETTLE[scenes === 1 ? 'oneScene' : 'several']);
  let left = runs + validationRuns - settling;
  await search.start(settling);

  async function choose(): Promise<Place> {
    const place = landing.next(search.best, 1 - left / (runs + validationRuns), search.random);
    return (await allows(place)) ? place : search.best;
  }

  function isWorthLeaving(seen: Evidence): boolean {
    const miss = (seen.wins - target * seen.runs) / (seen.runs + TRUST);
    const needed = runsToConfirm(target, miss) - seen.runs;
    return left >= validationRuns && needed > freshStart && left * scenes >= runsToConfirm(target, 0);
  }

  for (;;) {
    while (!isOnTarget() && left > validationRuns) {
      const round = Math.min(left - validationRuns, Math.ceil(runs * ROUND_SHARE));
      await search.explore(round);
      left -= round;
    }
    const trial = aim.begin(await choose());
    let seen: Evidence = { wins: 0, runs: 0 };
    for (let tried = 0; ; ) {
      const owed = validationRuns - tried;
      const count = Math.min(left, Math.ceil(BLOCK / scenes), owed > 0 ? owed : Infinity);
      const evidence = await trial.extend(count);
      [tried, left, seen] = [tried + count, left - count, totalOf([seen, ...evidence])];
      const fitted = search.rateAt(search.best);
      if (left === 0 || (tried >= validationRuns && isConfirmed(target, seen))) {
        return { trial, verdict: verdictOf(target, seen, fitted) };
      }
      landing.add(trial.place, evidence);
      await search.learn([trial.place], [evidence]);
      if (isWorthLeaving(seen) && (!isOnTarget() || String(await choose()) !== String(trial.place))) break;
    }
  }
}
