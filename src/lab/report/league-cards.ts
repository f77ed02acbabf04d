import type { LeagueResult, Score } from '../league/types.ts';
import { ratingRange, scoreBetween } from '../league/wording.ts';
import { count, percent, percentRange } from '../wording.ts';
import { bars } from './charts.ts';
import { type Context, NOBODY } from './context.ts';
import { type Content, card, html, keyed, type Markup, table } from './markup.ts';

/** Points of rating left free at each end of the chart. */
const MARGIN = 50;

function ratingBars({ standings }: LeagueResult): Markup[] {
  const ends = standings.flatMap(({ ratingInterval }) => ratingInterval);
  const [low, high] = [Math.min(...ends) - MARGIN, Math.max(...ends) + MARGIN];
  const place = (rating: number): number => (rating - low) / (high - low);
  return bars(
    standings.map((each, rank) => ({
      name: each.name,
      tone: rank === 0 ? 'team3' : NOBODY,
      share: place(each.rating),
      interval: [place(each.ratingInterval[0]), place(each.ratingInterval[1])],
      text: html`<b>${Math.round(each.rating)}</b> <small>${ratingRange(each)}</small>`,
    })),
  );
}

function cell(score: Score | null): Content {
  if (!score) return '–';
  const lead = score.runs && (score.wins - score.losses) / score.runs;
  const style = `--lead: ${Math.round(55 * Math.abs(lead))}%`;
  return html`<span class="score ${lead > 0 ? 'team3' : 'COMBAT'}" style="${style}"><b>${percent(score.winRate)}</b><small>${percentRange(score.interval)}</small></span>`;
}

export function leagueCards(result: LeagueResult, suffix: string): Content {
  const names = result.standings.map(({ name }) => name);
  const rows = names.map((name) => [name, ...names.map((opponent) => cell(scoreBetween(result, name, opponent)))]);
  const scale = 'The mean is 1500, and a lead of 400 is odds of ten to one. Whiskers are 95% intervals.';
  const note = `${count(result.runs, 'run')}, each pair from both sides, with 95% intervals.`;
  return [
    card(`Ratings${suffix}`, ratingBars(result), scale, true),
    card(
      `How often the row beats the column${suffix}`,
      html`<div class="matrix">${table(['', ...names], rows)}</div>`,
      note,
      true,
    ),
  ];
}

export function legsCard({ legs, scenes }: LeagueResult, { toneOf, replay }: Context): Markup {
  const rows = legs.map(({ scene, sides, teams, values, timeouts }) => [
    ...(scenes ? [scene] : []),
    ...sides.map(({ team, name, firstWin }) => [
      keyed(toneOf(team), `${name} as ${team}: ${percent(teams[team].winRate)}`),
      ' ',
      firstWin !== null && replay(scene, firstWin, values),
    ]),
    timeouts,
  ]);
  const head = [...(scenes ? ['Scene'] : []), 'One side, and its first win', 'The other', 'Timeouts'];
  return html`<details class="card wide runs"><summary>Each pair, side by side</summary>${table(head, rows)}</details>`;
}
