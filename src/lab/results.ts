import type { Explanation } from './explain/types.ts';
import type { LeagueResult } from './league/types.ts';
import type { ProfileResult } from './profile.ts';
import type { BatchResult, CompareResult, FindResult, SweepResult, TuneResult } from './types.ts';

export type LabResult = BatchResult | CompareResult | SweepResult | TuneResult | LeagueResult;

/** The result of a question about behaviour. */
export type Answer = FindResult | ProfileResult | Explanation;
