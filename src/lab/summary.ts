import { cautionTexts } from './cautions.ts';
import { checkTexts, momentLines } from './expectations.ts';
import { explanationLines } from './explain/wording.ts';
import { leagueLines } from './league/wording.ts';
import { changeLines, profileLines } from './profile-text.ts';
import type { Opener } from './replay.ts';
import type { Answer, LabResult } from './results.ts';
import type { BatchResult, CompareResult, FindResult, SweepResult, Totals, TuneResult } from './types.ts';
import {
  columns,
  count,
  differenceText,
  figureText,
  harmText,
  metricChangeText,
  metricValue,
  percent,
  rateText,
  rounded,
  textOf,
  valuesText,
  verdictText,
} from './wording.ts';

const SEEDS_LISTED = 10;
const GROUPS_LISTED = 25;

function table(rows: string[][]): string {
  return columns(rows, '  ');
}

function listed(seeds: number[], total: number): string {
  const shown = seeds.slice(0, SEEDS_LISTED);
  return shown.join(', ') + (total > shown.length ? ` and ${total - shown.length} more` : '');
}

export function failuresOf(result: LabResult | Answer): Totals['failures'] {
  if (result.kind === 'compare') return [result.base, result.variant].flatMap(({ failures }) => failures);
  return result.kind === 'sweep' ? result.points.flatMap(({ failures }) => failures) : result.failures;
}

export function failedText(failed: number): string {
  return `${count(failed, 'run')} stopped with an error, and no rate counts ${failed === 1 ? 'it' : 'them'}`;
}

export function worstSceneTexts({ worstScene }: TuneResult): string[] {
  return worstScene === null ? [] : [`The worst map is ${worstScene}.`];
}

function metricLines(metrics: Totals['metrics'] = {}, runs: number): string[] {
  const rows = Object.entries(metrics).map(([name, figure]) => [
    name,
    figureText(figure),
    figure.runs < runs ? `over ${count(figure.runs, 'run')}` : '',
  ]);
  return rows.length > 0 ? [table(rows)] : [];
}

export function metricChangeTexts({ metrics = {}, base, variant }: CompareResult): string[] {
  return Object.entries(metrics).map(([name, difference]) => {
    const kind = base.metrics?.[name].kind === 'rate' ? (variant.metrics?.[name].kind ?? 'rate') : 'number';
    return metricChangeText(name, kind, difference);
  });
}

export function swingText({ points }: SweepResult, metric: string, swing: number): string {
  const isRate = points.every(({ metrics }) => metrics?.[metric].kind === 'rate');
  return isRate ? `${(100 * swing).toFixed(1)} points` : rounded(swing, 2);
}

/** A field's value as a person reads it. */
export function valueText(value: unknown): string {
  return value === null ? '(none)' : textOf(value);
}

export function matchesText({ matches, matchedRuns, runs, share, interval }: FindResult): string {
  return `${matches.toLocaleString('en')} ${matches === 1 ? 'match' : 'matches'} in ${matchedRuns} of ${count(runs, 'run')}: ${rateText({ winRate: share, interval })}`;
}

function findLines(result: FindResult, open?: Opener): string[] {
  const { scene, seed, by, counts, matches } = result;
  const rows = counts
    .slice(0, GROUPS_LISTED)
    .map(({ values, ...each }) => [
      ...values.map(valueText),
      String(each.matches),
      percent(each.matches / matches),
      String(each.runs),
    ]);
  const listed = Math.min(SEEDS_LISTED, result.moments.length);
  return [
    `${scene}, from seed ${seed}: ${matchesText(result)}.`,
    ...(rows.length > 0 ? [table([[...by, 'matches', 'share', 'runs'], ...rows])] : []),
    ...(counts.length > rows.length ? [`  and ${counts.length - rows.length} more, which --json has`] : []),
    ...(listed > 0 ? [listed < matches ? `The first ${listed}:` : 'They are:'] : []),
    ...momentLines(result, listed, open),
  ];
}

function batchLines(result: BatchResult): string[] {
  const length = `mean length ${result.meanSeconds.toFixed(1)} s`;
  return [
    `${result.scene}: ${count(result.runs, 'run')} from seed ${result.seed}`,
    table(Object.entries(result.teams).map(([team, rate]) => [team, count(rate.wins, 'win'), rateText(rate)])),
    `  ${count(result.timeouts, 'timeout')}, ${count(result.draws, 'draw')}, ${length}`,
    ...metricLines(result.metrics, result.runs),
    ...(result.bystanders ? [`  ${harmText(result.bystanders)}`] : []),
  ];
}

function compareLines(result: CompareResult): string[] {
  const { base, variant, teams, flips, flipped } = result;
  const seeds = flipped.map(({ seed }) => seed);
  return [
    `${result.scene}: ${count(result.pairs, 'seed')}, without and with ${valuesText(result.with)}`,
    ...(result.failed > 0 ? ['Seeds on which a run threw are left out, which can skew every figure below.'] : []),
    table([
      ['team', 'base', 'variant', 'gained', 'lost'],
      ...Object.entries(teams).map(([team, { gained, lost }]) => [
        team,
        ...[base, variant].map((side) => rateText(side.teams[team])),
        String(gained),
        String(lost),
      ]),
      ...Object.entries(base.metrics ?? {}).map(([name, figure]) => [
        name,
        figureText(figure),
        figureText(variant.metrics?.[name] ?? figure),
        '',
        '',
      ]),
    ]),
    ...Object.entries(teams).map(([team, difference]) => differenceText(team, difference)),
    ...metricChangeTexts(result),
    ...Object.entries({ base, variant }).flatMap(([side, { bystanders }]) =>
      bystanders ? `In the ${side}: ${harmText(bystanders)}.` : [],
    ),
    `The winner changed on ${count(flips, 'seed')}${flips > 0 && !result.scenes ? `: ${listed(seeds, flips)}` : ''}.`,
    ...(result.behaviour ? changeLines(result.behaviour) : []),
  ];
}

function sweepLines(result: SweepResult): string[] {
  const { scene, points, ranking, metricRanking = {} } = result;
  const paths = Object.keys(points[0].values);
  const teams = Object.keys(ranking);
  const isAlwaysWon = points.every(({ timeouts, draws }) => timeouts + draws === 0);
  const anyHarm = points.some(({ bystanders }) => bystanders);
  // When one of two teams always wins, one ranking mirrors the other.
  const ranked = teams.length === 2 && isAlwaysWon ? teams.slice(0, 1) : teams;
  return [
    `${scene}: ${count(points.length, 'point')}`,
    table([
      [...paths, 'runs', ...teams, ...Object.keys(metricRanking), 'timeouts', ...(anyHarm ? ['bystanders hurt'] : [])],
      ...points.map((point) => [
        ...paths.map((path) => String(point.values[path])),
        String(point.runs),
        ...teams.map((team) => rateText(point.teams[team])),
        ...Object.values(point.metrics ?? {}).map(figureText),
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
    ...Object.entries(metricRanking).flatMap(([name, influences]) => [
      `How far each parameter moves ${name}:`,
      table(
        influences.map(({ path, swing, clear }) => [
          path,
          swingText(result, name, swing),
          clear ? '' : 'could be noise',
        ]),
      ),
    ]),
  ];
}

function tuneLines(result: TuneResult): string[] {
  const budget = result.budget === null ? '' : `, within ${count(result.budget, 'trait point')}`;
  const aims = result.aims.map(({ name, isTeam, kind, target }, index) => {
    const aim = target === null ? `its highest ${isTeam ? 'win rate' : 'value'}` : metricValue(kind, target);
    return `${name}${index === 0 ? ' tuned' : ''} toward ${aim}`;
  });
  return [
    `${result.scene}: ${aims.join(' and ')} in ${count(result.runsUsed, 'run')}${budget}`,
    table(Object.entries(result.best).map(([path, value]) => [path, String(value)])),
    verdictText(result),
    ...metricLines(result.metrics, result.validation.runs),
    ...(result.scenes ? [table(result.scenes.map(({ scene, validation }) => [scene, rateText(validation)]))] : []),
    ...worstSceneTexts(result),
  ];
}

function eachAndPool<Result extends { scenes?: Result[] }>(result: Result, lines: (one: Result) => string[]): string[] {
  return [...(result.scenes ?? []).flatMap((each) => [...lines(each), '']), ...lines(result)];
}

function linesOf(result: LabResult | Answer, open?: Opener): string[] {
  switch (result.kind) {
    case 'find':
      return findLines(result, open);
    case 'explain':
      return explanationLines(result, open);
    case 'profile':
      return profileLines(result);
    case 'batch':
      return [...eachAndPool(result, batchLines), ...checkTexts(result, open)];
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

/** A result in plain words, with no final line break. With `open`, each moment comes with the command that opens it. */
export function summarise(result: LabResult | Answer, open?: Opener): string {
  const failures = failuresOf(result).slice(0, SEEDS_LISTED);
  return [
    ...linesOf(result, open),
    ...cautionTexts(result),
    ...(result.failed > 0 ? [`${failedText(result.failed)}:`] : []),
    ...failures.map(({ scene, seed, error }) => `  ${scene}, seed ${seed}: ${error}`),
    ...(result.kind === 'profile' ? [] : ['Ranges in brackets are 95% intervals.']),
  ].join('\n');
}
