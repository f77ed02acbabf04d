import type { RunResult } from '../core/views.ts';
import { rateOf } from './intervals.ts';
import { sum } from './numbers.ts';
import type { BystanderHarm } from './types.ts';

/** Running totals of the harm to bystanders, over the runs that had any. */
export class HarmTally {
  runs = 0;
  present = 0;
  hurt = 0;
  down = 0;
  shares = 0;

  add({ bystanders, bystandersHurt, bystandersDown }: RunResult): void {
    if (!bystanders) return;
    this.runs++;
    this.present += bystanders;
    this.hurt += bystandersHurt;
    this.down += bystandersDown;
    this.shares += bystandersHurt / bystanders;
  }
}

export function harmOf(tallies: HarmTally[]): BystanderHarm | undefined {
  const runs = sum(tallies.map((tally) => tally.runs));
  if (runs === 0) return;
  const mean = (field: Exclude<keyof HarmTally, 'add'>): number => sum(tallies.map((tally) => tally[field])) / runs;
  const hurtShare = mean('shares');
  // People in one run are hurt together, so the run is the unit. A share varies no more than a coin with its mean.
  const { interval } = rateOf(hurtShare * runs, runs);
  return { present: mean('present'), hurt: mean('hurt'), down: mean('down'), hurtShare, interval };
}
