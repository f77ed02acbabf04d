import { cautionTexts } from './cautions.ts';
import { leagueLines } from './league/wording.ts';
import type { BatchResult, CompareResult, LabResult, SweepResult, Totals, TuneResult } from './types.ts';
import {
  columns,
  count,
  differenceText,
  harmText,
  percent,
  percentRange,
  rateText,
  valuesText,
  verdictText,
} from './wording.ts';

const SEEDS_LISTED = 10;

function table(rows: string[][]): string {
  return columns(rows, '  ');
}

function listed(seeds: number[], total: number): string {
  const shown = seeds.slice(0, SEEDS_LISTED);
  return shown.join(', ') + (total > shown.length ? ` and ${total - shown.length} more` : '');
}

export function failuresOf(result: LabResult): Totals['failures'] {
  if (result.kind === 'compare') return [result.base, result.variant].flatMap(({ failures }) => failures);
  return result.kind === 'sweep' ? result.points.flatMap(({ failures }) => failures) : result.failures;
}

export function failedText(failed: number): string {
  return `${count(failed, 'run')} stopped with an error, and no rate counts ${failed === 1 ? 'it' : 'them'}`;
}

/** Whether the batch met what was asked of it. */
export function checkTexts({ expectations = [], precision, scenes }: BatchResult): string[] {
  const texts = expectations.map((each) => {
    const measured = `${each.team} wins ${rateText(each)}${scenes ? ` in ${each.scene}` : ''}`;
    return `Expectation ${each.met ? 'met' : 'NOT met'}: ${measured}; expected ${percentRange([each.low, each.high])}.`;
  });
  if (!precision) return texts;
  return [...texts, `A precision of ${precision.asked} was ${precision.reached ? 'reached' : 'not reached'}.`];
}

export function worstSceneTexts({ worstScene }: TuneResult): string[] {
  return worstScene === null ? [] : [`The worst map is ${worstScene}.`];
}

function batchLines(result: BatchResult): string[] {
  const length = `mean length ${result.meanSeconds.toFixed(1)} s`;
  return [
    `${result.scene}: ${count(result.runs, 'run')} from seed ${result.seed}`,
    table(Object.entries(result.teams).map(([team, rate]) => [team, count(rate.wins, 'win'), rateText(rate)])),
    `  ${count(result.timeouts, 'timeout')}, ${count(result.draws, 'draw')}, ${length}`,
    ...(result.bystanders ? [`  ${harmText(result.bystanders)}`] : []),
  ];
}

function compareLines(result: CompareResult): string[] {
  const { base, variant, teams, flips, flipped } = result;
  const seeds = flipped.map(({ seed }) => seed);
  return [
    `${result.scene}: ${count(result.pairs, 'seed')}, without and with ${valuesText(result.with)}`,
    table([
      ['team', 'base', 'variant', 'gained', 'lost'],
      ...Object.entries(teams).map(([team, { gained, lost }]) => [
        team,
        ...[base, variant].map((side) => rateText(side.teams[team])),
        String(gained),
        String(lost),
      ]),
    ]),
    ...Object.entries(teams).map(([team, difference]) => differenceText(team, difference)),
    ...Object.entries({ base, variant }).flatMap(([side, { bystanders }]) =>
      bystanders ? `In the ${side}: ${harmText(bystanders)}.` : [],
    ),
    `The winner changed on ${count(flips, 'seed')}${flips > 0 && !result.scenes ? `: ${listed(seeds, flips)}` : ''}.`,
  ];
}

function sweepLines({ scene, points, ranking }: SweepResult): string[] {
  const paths = Object.keys(points[0].values);
  const teams = Object.keys(ranking);
  const isAlwaysWon = points.every(({ timeouts, draws }) => timeouts + draws === 0);
  const anyHarm = points.some(({ bystanders }) => bystanders);
  // When one of two teams always wins, one ranking mirrors the other.
  const ranked = teams.length === 2 && isAlwaysWon ? teams.slice(0, 1) : teams;
  return [
    `${scene}: ${count(points.length, 'point')}`,
    table([
      [...paths, 'runs', ...teams, 'timeouts', ...(anyHarm ? ['bystanders hurt'] : [])],
      ...points.map((point) => [
        ...paths.map((path) => String(point.values[path])),
        String(point.runs),
        ...teams.map((team) => rateText(point.teams[team])),
        String(point.timeouts),
        ...(anyHarm ? [percent(point.bystanders?.hurtShare ?? 0)] : []),
      ]),
    ]),
    ...ranked.flatMap((team) => [
      `How far each parameter moves the win rate of ${team}:`,
      table(
        ranking[team].map(({ path, swing, clear }) => [
          path,
          `${(100 * swing).toFixed(1)} points`,
          clear ? '' : 'could be noise',
        ]),
      ),
    ]),
  ];
}

function tuneLines(result: TuneResult): string[] {
  const budget = result.budget === null ? '' : `, within ${count(result.budget, 'trait point')}`;
  const aim = result.target === null ? 'its highest win rate' : percent(result.target);
  return [
    `${result.scene}: ${result.team} tuned toward ${aim} in ${count(result.runsUsed, 'run')}${budget}`,
    table(Object.entries(result.best).map(([path, value]) => [path, String(value)])),
    verdictText(result),
    ...(result.scenes ? [table(result.scenes.map(({ scene, validation }) => [scene, rateText(validation)]))] : []),
    ...worstSceneTexts(result),
  ];
}

function eachAndPool<Result extends { scenes?: Result[] }>(result: Result, lines: (one: Result) => string[]): string[] {
  return [...(result.scenes ?? []).flatMap((each) => [...lines(each), '']), ...lines(result)];
}

function linesOf(result: LabResult): string[] {
  switch (result.kind) {
    case 'batch':
      return [...eachAndPool(result, batchLines), ...checkTexts(result)];
    case 'compare':
      return eachAndPool(result, compareLines);
    case 'sweep':
      return eachAndPool(result, sweepLines);
    case 'league':
      return eachAndPool(result, leagueLines);
    case 'tune':
      return tuneLines(result);
  }
}

/** A result in plain words, with no final line break. */
export function summarise(result: LabResult): string {
  const failures = failuresOf(result).slice(0, SEEDS_LISTED);
  return [
    ...linesOf(result),
    ...cautionTexts(result),
    ...(result.failed > 0 ? [`${failedText(result.failed)}:`] : []),
    ...failures.map(({ scene, seed, error }) => `  ${scene}, seed ${seed}: ${error}`),
    'Ranges in brackets are 95% intervals.',
  ].join('\n');
}
