import { TRAITS } from '../../core/definitions.ts';
import type { Entry } from '../../lab/league/types.ts';
import { tidy } from '../../lab/numbers.ts';
import type { LabResult } from '../../lab/results.ts';
import { DEFAULT_RUNS } from '../../lab/study.ts';
import { DEFAULT_SEARCH_RUNS } from '../../lab/tune.ts';
import type { Parameter } from '../../scene/params.ts';

export type Kind = LabResult['kind'];
export type VaryingKind = Exclude<Kind, 'batch' | 'league'>;

export interface Change {
  path: string;
  /** A value, a list or a range, as on the command line. */
  text: string;
}

/** The form, as typed. */
export interface Setup {
  kind: Kind;
  seed: string;
  runs: Record<Kind, string>;
  changes: Record<VaryingKind, Change[]>;
  sample: string;
  team: string;
  maximize: boolean;
  percent: string;
  budget: string;
  /** The brains left out of a league, and the parameter files that enter it. */
  benched: string[];
  entries: Entry[];
}

/** Something sensible to try for a parameter, so that the form runs as soon as one is picked. */
export function suggest(kind: VaryingKind, { path, value, range, whole }: Parameter): Change {
  if (range === null) return { path, text: String(value ?? '') };
  const [least, most] = range;
  if (typeof least === 'string' || typeof most !== 'number') {
    const choices = range.map(String);
    return {
      path,
      text: kind === 'compare' ? (choices.find((choice) => choice !== String(value)) ?? '') : choices.join(),
    };
  }
  const now = Number(value ?? least);
  const round = (number: number): number => Math.max(least, Math.min(most, whole ? Math.round(number) : tidy(number)));
  const isShare = least === 0 && most === 1;
  const [from, to] = isShare ? [0, 1] : [round(now / 2), round(Math.max(1.5 * now, now + 1))];
  if (kind === 'compare') return { path, text: String(isShare && now > 0.6 ? 0.2 : isShare ? 0.9 : to) };
  const step = whole ? Math.ceil((to - from) / 4) : tidy((to - from) / 4);
  return { path, text: kind === 'sweep' ? `${from}:${to}:${step}` : `${from}:${to}` };
}

/** A first change for a team: the next of its traits that is not yet in the form. */
export function nextChange(kind: VaryingKind, parameters: Parameter[], team: string, taken: Change[]): Change {
  const free = parameters.filter(({ path }) => taken.every((change) => change.path !== path));
  const wanted = TRAITS.toReversed().map((trait) => free.find(({ path }) => path === `teams.${team}.traits.${trait}`));
  return suggest(kind, wanted.find(Boolean) ?? free[0]);
}

export function firstSetup(parameters: Parameter[], team: string): Setup {
  const first = (kind: VaryingKind): Change[] => [nextChange(kind, parameters, team, [])];
  return {
    kind: 'batch',
    seed: '1',
    runs: {
      batch: String(DEFAULT_RUNS),
      compare: String(DEFAULT_RUNS),
      sweep: '100',
      tune: String(DEFAULT_SEARCH_RUNS.target),
      league: '25',
    },
    changes: { compare: first('compare'), sweep: first('sweep'), tune: first('tune') },
    sample: '',
    team,
    maximize: false,
    percent: '60',
    budget: '',
    benched: [],
    entries: [],
  };
}

/** The brains that a team can have. */
export function brainsIn(parameters: Parameter[]): string[] {
  return parameters.find(({ path }) => /^teams\..+\.brain$/.test(path))?.range?.map(String) ?? [];
}

/** Each aim has its own usual number of runs, as on the command line. One that the user typed is kept. */
export function withAim({ runs }: Setup, maximize: boolean): Partial<Setup> {
  const isUsual = Object.values(DEFAULT_SEARCH_RUNS).includes(Number(runs.tune));
  return {
    maximize,
    runs: isUsual ? { ...runs, tune: String(DEFAULT_SEARCH_RUNS[maximize ? 'maximize' : 'target']) } : runs,
  };
}
