import { differenceFromBaseline, differenceOf, type Stratum, Z_WATCHED } from './intervals.ts';
import { mean, sum, times } from './numbers.ts';
import type { Ended } from './runner.ts';
import type { TeamDifference } from './types.ts';

/** Wins are sorted into this many classes by their margin, and so are losses. More gain next to nothing. */
const CLASSES = 3;
/** An interval that rests on fewer is too narrow. Classes are then joined, and at worst only the pairs count. */
const FEWEST_FLIPS = 10;

/** A run that may have given up its agents, to save memory, and kept this of them. */
export type BaseRun = Ended & { margins?: Record<string, number> };

/** For each team, the share of its health that it kept, less the share that everyone else did. */
export function marginsOf({ agents, margins }: BaseRun): Record<string, number> {
  if (margins) return margins;
  const kept = agents.map(({ damageTaken, maxHealth }) => Math.max(0, 1 - damageTaken / maxHealth) || 0);
  const all = sum(kept);
  return Object.fromEntries(
    [...new Set(agents.map(({ team }) => team))].map((team) => {
      const own = kept.filter((_, index) => agents[index].team === team);
      return [team, mean(own) - (all - sum(own)) / Math.max(1, kept.length - own.length)];
    }),
  );
}

function merged(strata: Stratum[]): Stratum {
  const total = (key: 'runs' | 'pairs' | 'flips'): number => sum(strata.map((stratum) => stratum[key]));
  return { won: strata[0].won, runs: total('runs'), pairs: total('pairs'), flips: total('flips') };
}

/**
 * One team's runs before a change, of which some have a twin after it. A narrow result is likelier to flip than a rout,
 * so knowing how common each is, from all the runs, leaves the pairs less to find out.
 */
export class Baseline {
  readonly #team: string;
  /** Of the losses, and of the wins. `from` is the least margin of each class. */
  readonly #sides: (Stratum & { from: number })[][];

  constructor(team: string, known: readonly BaseRun[]) {
    this.#team = team;
    this.#sides = [false, true].map((won) => {
      const margins = Float64Array.from(
        known.filter((run) => this.#wins(run) === won),
        (run) => this.#marginOf(run),
      ).sort();
      const least = (index: number): number => margins[Math.floor((index * margins.length) / CLASSES)] ?? Infinity;
      return times(CLASSES, (index) => ({ won, from: index ? least(index) : -Infinity, runs: 0, pairs: 0, flips: 0 }));
    });
    for (const run of known) this.addRun(run);
  }

  #wins({ winners }: Ended): boolean {
    return winners.includes(this.#team);
  }

  #marginOf(run: BaseRun): number {
    return marginsOf(run)[this.#team] ?? 0;
  }

  #stratumOf(run: BaseRun): Stratum {
    const margin = this.#marginOf(run);
    return this.#sides[Number(this.#wins(run))].findLast(({ from }) => from <= margin) as Stratum;
  }

  addRun(run: BaseRun): void {
    this.#stratumOf(run).runs++;
  }

  /** `base` must be among its runs. */
  addPair(base: BaseRun, variant: Ended): void {
    const stratum = this.#stratumOf(base);
    stratum.pairs++;
    if (this.#wins(variant) !== stratum.won) stratum.flips++;
  }

  difference(): TeamDifference {
    const [losses, wins] = this.#sides.map(merged);
    const pairs = losses.pairs + wins.pairs;
    if (pairs === losses.runs + wins.runs || Math.min(losses.flips, wins.flips) < FEWEST_FLIPS)
      return differenceOf(losses.flips, wins.flips, pairs, Z_WATCHED);
    const strata = this.#sides.flatMap((side) => {
      const used = side.filter(({ runs }) => runs > 0);
      return used.every((stratum) => Math.min(stratum.flips, stratum.pairs - stratum.flips) >= 2 * FEWEST_FLIPS)
        ? used
        : merged(used);
    });
    return differenceFromBaseline(strata, Z_WATCHED);
  }
}
