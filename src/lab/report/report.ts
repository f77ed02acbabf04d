import { checkOptions, InputError } from '../../core/errors.ts';
import type { Scene } from '../../scene/scene.ts';
import { cautionTexts } from '../cautions.ts';
import { checkTexts } from '../expectations.ts';
import type { Explanation, RunToWatch } from '../explain/types.ts';
import { leagueFindings } from '../league/wording.ts';
import { teamMoved } from '../ranking.ts';
import { commandFor, type RunAddress } from '../replay.ts';
import type { LabResult } from '../results.ts';
import { teamNames } from '../study.ts';
import { failedText, failuresOf, metricChangeTexts, worstSceneTexts } from '../summary.ts';
import type { CompareResult, SweepResult } from '../types.ts';
import { count, differenceText, rateText, valuesText, verdictText } from '../wording.ts';
import { type Context, teamTone } from './context.ts';
import { explanationBody } from './explanation.ts';
import { card, html, type Markup, table } from './markup.ts';
import { metricCards } from './metric-cards.ts';
import { resultCards } from './result-cards.ts';
import { sceneCards } from './scene-cards.ts';
import { PAGE_STYLE, REPORT_STYLE } from './style.ts';

const FAILURES_SHOWN = 20;

export interface ReportOptions {
  /** Added to every replay command, such as `['--plugin', 'grenadier.js']`. */
  replayArguments?: string[];
  /** The scene, if it is in no file yet. The replay commands name it, and the page offers it as a download. */
  sceneFile?: { name: string; text: string };
}

const OPTIONS: readonly (keyof ReportOptions)[] = ['replayArguments', 'sceneFile'];

function sweepFinding(result: SweepResult): string {
  const over = `Over ${count(result.points.length, 'point')}`;
  // Effects in opposite directions cancel in a pool.
  for (const part of [result, ...(result.scenes ?? [])]) {
    const team = teamMoved(part);
    const [{ path, swing, clear }] = part.ranking[team];
    const whose = part === result ? team : `${team} in ${part.scene}`;
    if (clear)
      return `${over}, ${path} moves the win rate of ${whose} the most: by ${(100 * swing).toFixed(1)} points.`;
  }
  return `${over}, no parameter clearly moves the win rate of ${teamMoved(result)}.`;
}

function changesText(result: CompareResult): string {
  const changes = Object.entries(result.with).map(([path, value]) => {
    const base = result.without[path] ?? null;
    return `${path}=${value} (${base === null ? 'the base has no one value' : `base: ${base}`})`;
  });
  return changes.join(', ');
}

function findings(result: LabResult): string[] {
  switch (result.kind) {
    case 'batch': {
      const [team, rate] = Object.entries(result.teams)[0];
      return [`Team ${team} wins ${rateText(rate)} of its runs.`, ...checkTexts(result)];
    }
    case 'compare':
      return [
        `With ${changesText(result)}:`,
        ...Object.entries(result.teams).map(([team, difference]) => differenceText(team, difference)),
        ...metricChangeTexts(result),
      ];
    case 'sweep':
      return [sweepFinding(result)];
    case 'league':
      return leagueFindings(result);
    case 'tune':
      return [verdictText(result), ...worstSceneTexts(result)];
  }
}

/** The findings and their charts, to go inside an element of class `lab-report`. */
export function reportBody(result: LabResult, replay: (run: RunAddress) => Markup): Markup {
  const { details } = result;
  if (!details) throw new InputError('A report needs a result made with the option details: true.');
  const teams = [...new Set(details.flatMap(({ scene }) => teamNames(scene)))];
  const context: Context = {
    toneOf: (team) => teamTone(teams, team),
    replay(label, seed, values) {
      const detail = details.find((each) => each.label === label) ?? details[0];
      return replay({ scene: detail.scene, seed, overrides: detail.overridesFor(values) });
    },
  };
  const failures = failuresOf(result)
    .slice(0, FAILURES_SHOWN)
    .map(({ scene, seed, error }) => [scene, seed, error]);
  const errors = html`<div class="runs">${table(['Scene', 'Seed', 'Error'], failures)}</div>`;
  return html`<div class="findings">${[...findings(result), ...cautionTexts(result)].map((text) => html`<p>${text}</p>`)}</div>
<div class="cards">${result.failed > 0 && card(failedText(result.failed), errors, null, true)}${resultCards(result, context)}${metricCards(result)}</div>
${details.map((detail) => sceneCards(detail, context))}`;
}

/** One page that needs no network, no script and no other file. */
export function renderReport(result: LabResult, options: ReportOptions = {}): string {
  checkOptions('renderReport', options, OPTIONS);
  const body = reportBody(result, (run) => commandIn('run', run, options));
  return pageOf(
    result,
    body,
    options,
    html`To watch a run in 3D, change <code>run</code> to <code>open</code> in its command.`,
  );
}

/** The same kind of page, for what `explain` found in this scene. */
export function renderExplanation(result: Explanation, scene: Scene, options: ReportOptions = {}): string {
  checkOptions('renderExplanation', options, OPTIONS);
  const watch = (runs: RunToWatch[]): Markup[] =>
    runs.map((run) => commandIn('open', { scene, overrides: scene.overrides, ...run }, options));
  return pageOf(result, explanationBody(result, scene, watch), options, html`Each command opens a run in 3D.`);
}

function commandIn(verb: string, run: RunAddress, { replayArguments, sceneFile }: ReportOptions): Markup {
  const scene = { ...run.scene, file: sceneFile?.name ?? run.scene.file };
  return html`<code>${commandFor(verb, { ...run, scene }, replayArguments)}</code>`;
}

function pageOf(result: LabResult | Explanation, body: Markup, { sceneFile }: ReportOptions, advice: Markup): string {
  const { kind, scene, seed, overrides, version, sceneHash } = result;
  const offer =
    sceneFile &&
    html` Run the commands in the folder of <a download="${sceneFile.name}" href="data:application/octet-stream,${encodeURIComponent(sceneFile.text)}">${sceneFile.name}</a>.`;
  const settings = valuesText(overrides);
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${scene}: Heistlab ${kind}</title><style>${REPORT_STYLE}${PAGE_STYLE}</style></head>
<body><main class="lab-report"><header><p>Heistlab ${kind}</p><h1>${scene}</h1>${settings && html`<code>${settings}</code>`}</header>
${body}
<footer><p>${advice}${offer}</p>
<p>Heistlab ${version} · from seed ${seed} · scene hash ${sceneHash}</p></footer></main></body></html>
`.text;
}
