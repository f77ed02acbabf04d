import { columns, count, percent, rateText } from '../wording.ts';
import type { LeagueResult, Score, Standing } from './types.ts';

export const ratingRange = ({ ratingInterval }: Standing): string => ratingInterval.map(Math.round).join(' to ');

/** Null where the two did not meet. */
export function scoreBetween({ matrix }: LeagueResult, name: string, opponent: string): Score | null {
  return Object.hasOwn(matrix[name], opponent) ? matrix[name][opponent] : null;
}

/** Who leads, and anyone who beats it all the same: a rating alone would hide that. */
export function leagueFindings(result: LeagueResult): string[] {
  const [top, next, ...others] = result.standings;
  const isClear = top.ratingInterval[0] > next.ratingInterval[1];
  const lead = `${top.name} is rated highest, and wins ${percent(top.winRate)} of its runs`;
  const upsets = [next, ...others].flatMap(({ name }) => {
    const score = scoreBetween(result, name, top.name);
    return score && score.interval[0] > 0.5
      ? [`${name} beats it all the same, in ${rateText(score)} of their runs.`]
      : [];
  });
  return [isClear ? `${lead}.` : `${lead}; its interval overlaps that of ${next.name}.`, ...upsets];
}

export function leagueLines(result: LeagueResult): string[] {
  const { scene, runs, seed, standings } = result;
  const names = standings.map(({ name }) => name);
  const ranks = standings.map((each) => [
    each.name,
    `${Math.round(each.rating)} (${ratingRange(each)})`,
    rateText(each),
  ]);
  const cells = names.map((name) => [
    name,
    ...names.map((opponent) => {
      const score = scoreBetween(result, name, opponent);
      return score ? rateText(score) : '-';
    }),
  ]);
  return [
    `${scene}: ${count(runs, 'run')} from seed ${seed}, each pair from both sides`,
    columns([['', 'rating', 'wins'], ...ranks], '  '),
    'How often the row beats the column:',
    columns([['', ...names], ...cells], '  '),
    ...leagueFindings(result),
  ];
}
