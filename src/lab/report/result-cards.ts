import { mean } from '../numbers.ts';
import { teamMoved } from '../ranking.ts';
import type { LabResult } from '../results.ts';
import type { BatchResult, BystanderHarm, CompareResult, Rate, SweepResult, TuneResult } from '../types.ts';
import { count, percent, percentRange, rateText } from '../wording.ts';
import { type Bar, bars, curveChart, differenceBars, heatMap } from './charts.ts';
import { type Context, NOBODY } from './context.ts';
import { leagueCards, legsCard } from './league-cards.ts';
import { type Content, card, html, keyed, type Markup, table } from './markup.ts';

const FLIPS_SHOWN = 8;
const INTERVAL_NOTE = 'Whiskers are 95% intervals.';

function rateBar(name: string, tone: string, { winRate, interval }: Omit<Rate, 'wins'>): Bar {
  const text = html`<b>${percent(winRate)}</b> <small>${percentRange(interval)}</small>`;
  return { name, tone, share: winRate, interval, text };
}

/** The pool first, then each scene. */
function parts<Result extends { scene: string; scenes?: Result[] }>(result: Result): [suffix: string, part: Result][] {
  if (!result.scenes) return [['', result]];
  return [[': all scenes', result], ...result.scenes.map((each): [string, Result] => [`: ${each.scene}`, each])];
}

/** A bar for each of these that had bystanders. */
function harmCard(suffix: string, sides: [name: string, harm: BystanderHarm | undefined][]): Content {
  const harms = sides.flatMap(([name, harm]) => (harm ? [{ name, ...harm }] : []));
  const shares = harms.map(({ name, hurtShare, interval }) => rateBar(name, NOBODY, { winRate: hurtShare, interval }));
  const means = harms.map(
    ({ name, present, hurt, down }) =>
      `${name}: ${hurt.toFixed(2)} of ${+present.toFixed(1)} hurt in a mean run, and ${down.toFixed(2)} down. `,
  );
  return harms.length > 0 && card(`Bystanders hurt${suffix}`, bars(shares), [means, INTERVAL_NOTE]);
}

function batchCards(result: BatchResult, { toneOf }: Context): Content {
  return parts(result).map(([suffix, { teams, runs, timeouts, draws, meanSeconds, bystanders }]) => {
    const rates = bars(Object.entries(teams).map(([team, rate]) => rateBar(team, toneOf(team), rate)));
    const endings = `${count(runs, 'run')}, ${count(timeouts, 'timeout')}, ${count(draws, 'draw')}`;
    const note = `${endings}; mean length ${meanSeconds.toFixed(1)} s. ${INTERVAL_NOTE}`;
    return [
      card(`Win rates${suffix}`, rates, note, teams === result.teams),
      harmCard(suffix, [['Bystanders', bystanders]]),
    ];
  });
}

function compareCards(result: CompareResult, { toneOf, replay }: Context): Content {
  const figures = parts(result).map(([suffix, part]) => {
    const teams = Object.entries(part.teams);
    const rates = teams.flatMap(([team]) =>
      (['base', 'variant'] as const).map((side) =>
        rateBar(`${team}, ${side}`, `${toneOf(team)} ${side}`, part[side].teams[team]),
      ),
    );
    const changes = differenceBars(teams.map(([name, change]) => ({ name, tone: toneOf(name), ...change })));
    const seeds = teams.map(
      ([team, { gained, lost }]) => `Team ${team} gained ${count(gained, 'seed')} and lost ${lost}. `,
    );
    return [
      card(`Win rates${suffix}`, bars(rates), INTERVAL_NOTE),
      card(`Variant minus base, in points${suffix}`, changes, [
        seeds,
        'A whisker across the middle is no clear change.',
      ]),
      harmCard(suffix, [
        ['Base', part.base.bystanders],
        ['Variant', part.variant.bystanders],
      ]),
    ];
  });
  const rows = result.flipped
    .slice(0, FLIPS_SHOWN)
    .map(({ scene, seed, base, variant }) => [
      result.scenes ? `${scene}, ${seed}` : String(seed),
      [keyed(toneOf(base), base ?? 'no winner'), ' ', replay(scene, seed, {})],
      [keyed(toneOf(variant), variant ?? 'no winner'), ' ', replay(scene, seed, result.with)],
    ]);
  const note = `The winner changed on ${result.flips} of ${count(result.pairs, 'seed')}.`;
  const flips = rows.length > 0 && html`<div class="runs">${table(['Seed', 'Base', 'Variant'], rows)}</div>`;
  return [figures, card('Seeds that flipped', flips, note, true)];
}

/** Of the two parameters that matter most, averaged over any others. */
function heatCard({ ranking, points }: SweepResult, team: string, suffix: string): Markup {
  const [across, up] = ranking[team];
  const key = (a: unknown, b: unknown): string => JSON.stringify([a, b]);
  const cells = new Map<string, number[]>();
  for (const { values, teams } of points) {
    const cell = key(values[across.path], values[up.path]);
    cells.set(cell, [...(cells.get(cell) ?? []), teams[team].winRate]);
  }
  const rates = up.curve.map((row) => across.curve.map(({ value }) => mean(cells.get(key(value, row.value)) ?? [])));
  const [columns, rows] = [across, up].map(({ curve }) => curve.map(({ value }) => String(value)));
  const title = `Win rate of ${team}, %${suffix}`;
  return card(title, heatMap(title, columns, rows, rates), `Across: ${across.path}. Up: ${up.path}.`);
}

function sweepCards(result: SweepResult, { toneOf }: Context): Content {
  return parts(result).map(([suffix, part]) => {
    const teams = Object.keys(part.ranking);
    const moved = teamMoved(part);
    const ranked = part.ranking[moved];
    const ranking = ranked.map(({ path, swing, clear }) => ({
      name: path,
      tone: clear ? toneOf(moved) : NOBODY,
      share: swing,
      text: html`<b>${(100 * swing).toFixed(1)}</b> <small>${clear ? 'points' : 'could be noise'}</small>`,
    }));
    const curves = ranked.map(({ path }) => {
      const lines = teams.flatMap((name) =>
        part.ranking[name]
          .filter((each) => each.path === path)
          .map(({ curve }) => ({ name, tone: toneOf(name), points: curve })),
      );
      const averaged = ranked.length > 1 ? ', averaged over the other parameters' : '';
      const note = `${part.sampled ? 'Fitted' : 'Measured'} win rate with its 95% interval${averaged}.`;
      return card(path + suffix, curveChart(`Win rate by ${path}`, lines), note);
    });
    const points = table(
      [...Object.keys(part.points[0].values), 'Runs', ...teams, 'Timeouts'],
      part.points.map((point) => [
        ...Object.values(point.values).map(String),
        point.runs,
        ...teams.map((team) => rateText(point.teams[team])),
        point.timeouts,
      ]),
    );
    return [
      card(`What matters${suffix}`, bars(ranking), `How far each parameter moves the win rate of ${moved}.`),
      !part.sampled && ranked.length > 1 && heatCard(part, moved, suffix),
      curves,
      html`<details class="card wide"><summary>${count(part.points.length, 'point')} as a table${suffix}</summary>${points}</details>`,
    ];
  });
}

function tuneCards(result: TuneResult, { toneOf }: Context): Content {
  const { team, best, validation, scenes = [], worstScene } = result;
  const [tone, rate] = [toneOf(team), result.target ?? undefined];
  // The charts of the search are drawn as a team's win rate.
  const isCharted = result.aims[0].isTeam;
  const values = Object.entries(best).map(([path, value]) => [path, html`<b>${String(value)}</b>`]);
  const rates = [
    rateBar(scenes.length > 0 ? 'All scenes' : team, tone, validation),
    ...scenes.map((each) => rateBar(each.scene + (each.scene === worstScene ? ' (worst)' : ''), tone, each.validation)),
  ];
  const rounds = result.history.map(({ runs, ...measured }) => ({ value: runs, ...measured }));
  const budget = result.budget !== null && `The traits may add up to ${result.budget}.`;
  return [
    card('Best values', table(['Parameter', 'Value'], values), budget),
    card(
      'On unused seeds',
      bars(rates),
      `${count(validation.runs, 'run')} from seed ${validation.firstSeed}. ${INTERVAL_NOTE}`,
    ),
    isCharted &&
      card(
        'The search',
        curveChart('Win rate by runs used', [{ name: team, tone, points: rounds }], { rate }),
        'The win rate of each round, by runs used.',
      ),
    isCharted &&
      result.curves.map(({ path, points }) => {
        const chart = curveChart(`Win rate by ${path}`, [{ name: team, tone, points }], { rate, value: best[path] });
        return card(
          path,
          chart,
          'Fitted, with the other parameters at their best. Least sure far from the dashed value.',
        );
      }),
  ];
}

export function resultCards(result: LabResult, context: Context): Content {
  switch (result.kind) {
    case 'batch':
      return batchCards(result, context);
    case 'compare':
      return compareCards(result, context);
    case 'sweep':
      return sweepCards(result, context);
    case 'league':
      return [parts(result).map(([suffix, part]) => leagueCards(part, suffix)), legsCard(result, context)];
    case 'tune':
      return tuneCards(result, context);
  }
}
