import { InputError, unknownName } from '../core/errors.ts';
import { matchName } from '../core/names.ts';
import type { Opener } from './replay.ts';
import { type Study, teamNames } from './study.ts';
import type { BatchResult, Expectation, Matches, MetricExpectation } from './types.ts';
import { count, figureText, metricValue, momentText, percentRange, rateText } from './wording.ts';

const MOMENTS_LISTED = 5;

type Verdicts = Pick<BatchResult, 'expectations' | 'metricExpectations'>;

/** Whether it is of a team or of a metric goes by its name, however it was given. */
export function checkExpectation(
  study: Study,
  given: Expectation | MetricExpectation,
): Expectation | MetricExpectation {
  const { low = -Infinity, high = Infinity } = given;
  const name = 'team' in given ? given.team : given.metric;
  const metric = matchName(name, study.metrics);
  if (metric !== undefined) {
    if (low <= high) return { metric, low, high };
    throw new InputError(`The expected range of "${name}" must run upward, not ${low} to ${high}.`);
  }
  const home = study.scenes.find((scene) => matchName(name, teamNames(scene)));
  if (!home && (study.metrics.length > 0 || 'metric' in given)) {
    throw new InputError(unknownName('team or metric', name, [...study.scenes.flatMap(teamNames), ...study.metrics]));
  }
  const [from, to] = [low === -Infinity ? 0 : low, high === Infinity ? 1 : high];
  if (!(from >= 0 && from <= to && to <= 1)) {
    throw new InputError(`The expected rate of "${name}" must run upward within 0 to 1, not ${from} to ${to}.`);
  }
  return { team: study.contender(name, [home ?? study.scenes[0]]), low: from, high: to };
}

/** Each scene must meet an expectation itself: a pool would let an easy map hide a hard one. */
export function judge(result: BatchResult, expect: (Expectation | MetricExpectation)[]): Verdicts {
  const verdicts: Verdicts = {};
  for (const { scene, teams, runs, metrics = {} } of result.scenes ?? [result]) {
    for (const expectation of expect) {
      const { low = -Infinity, high = Infinity } = expectation;
      if ('metric' in expectation) {
        const figure = metrics[expectation.metric];
        const met = figure.mean !== null && figure.mean >= low && figure.mean <= high;
        verdicts.metricExpectations ??= [];
        verdicts.metricExpectations.push({ scene, metric: expectation.metric, low, high, ...figure, met });
      } else if (Object.hasOwn(teams, expectation.team)) {
        const rate = teams[expectation.team];
        const met = runs > 0 && rate.winRate >= low && rate.winRate <= high;
        verdicts.expectations ??= [];
        verdicts.expectations.push({ scene, team: expectation.team, low, high, ...rate, met });
      }
    }
  }
  return verdicts;
}

export function isUnmet({ expectations = [], metricExpectations = [], never = [] }: BatchResult): boolean {
  return [...expectations, ...metricExpectations, ...never].some(({ met }) => !met);
}

export function momentLines({ moments }: Matches, most: number, open?: Opener): string[] {
  return moments
    .slice(0, most)
    .flatMap((moment) => [`  ${momentText(moment)}`, ...(open ? [`    ${open(moment)}`] : [])]);
}

/** Whether the batch met what was asked of it. With `open`, a failure comes with the commands that show it. */
export function checkTexts(result: BatchResult, open?: Opener): string[] {
  const { expectations = [], metricExpectations = [], never = [], precision, scenes, runs } = result;
  const start = (met: boolean): string => `Expectation ${met ? 'met' : 'NOT met'}:`;
  const place = (scene: string): string => (scenes ? ` in ${scene}` : '');
  return [
    ...expectations.map(
      (each) =>
        `${start(each.met)} ${each.team} wins ${rateText(each)}${place(each.scene)}; expected ${percentRange([each.low, each.high])}.`,
    ),
    ...metricExpectations.flatMap((each) => {
      const { met, metric, scene, kind, mean, low, high } = each;
      const [from, to] = [low, high].map((end) => metricValue(kind, end));
      const range = low === -Infinity ? `at most ${to}` : high === Infinity ? `at least ${from}` : `${from} to ${to}`;
      const worst = met ? null : (mean ?? 0) < low ? each.lowest : each.highest;
      const value = worst && (kind === 'rate' ? worst.value === 1 : metricValue(kind, worst.value));
      return [
        `${start(met)} ${metric} is ${figureText(each)}${place(scene)}; expected ${range}.`,
        ...(worst ? [`  With seed ${worst.seed} it is ${value}.`] : []),
        ...(worst && open ? [`    ${open({ scene, seed: worst.seed })}`] : []),
      ];
    }),
    ...never.flatMap((each) =>
      each.met
        ? `Never happened, in ${count(runs, 'run')}: ${each.where}`
        : [
            `Must never happen, but DID, ${count(each.matches, 'time')} in ${each.matchedRuns} of ${count(runs, 'run')}: ${each.where}`,
            ...momentLines(each, MOMENTS_LISTED, open),
          ],
    ),
    ...(precision ? [`A precision of ${precision.asked} was ${precision.reached ? 'reached' : 'not reached'}.`] : []),
  ];
}
