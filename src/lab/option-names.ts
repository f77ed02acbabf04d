import type { ExplainOptions } from './explain/types.ts';
import type { LeagueOptions } from './league/types.ts';
import type { BatchOptions, CompareOptions, FindOptions, SweepOptions, TuneOptions } from './types.ts';

type AnyOptions = BatchOptions &
  CompareOptions &
  FindOptions &
  SweepOptions &
  TuneOptions &
  ExplainOptions &
  LeagueOptions;

/** Every study's options in one list, since one object may serve several. A new option does not compile until it is here. */
export const LAB_OPTIONS = Object.keys({
  runs: 0,
  seed: 0,
  runner: 0,
  plugins: 0,
  signal: 0,
  onProgress: 0,
  onRow: 0,
  details: 0,
  metrics: 0,
  precision: 0,
  expect: 0,
  never: 0,
  events: 0,
  done: 0,
  doneVersion: 0,
  variant: 0,
  profile: 0,
  where: 0,
  by: 0,
  limit: 0,
  vary: 0,
  sample: 0,
  target: 0,
  maximize: 0,
  budget: 0,
  maxRuns: 0,
  validationRuns: 0,
  team: 0,
  role: 0,
  causes: 0,
  allRules: 0,
  onUpdate: 0,
  brains: 0,
  teams: 0,
} satisfies Record<keyof AnyOptions | 'role', 0>);
