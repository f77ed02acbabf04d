import { TICKS_PER_SECOND } from '../../core/units.ts';
import type { Opener } from '../replay.ts';
import { columns, count, percent, percentRange, quote, rateText, signed } from '../wording.ts';
import type { Explanation, Finding, Pattern, RunToWatch, Share, Trial, TurningPoint } from './types.ts';

export const KIND_NAMES = { cause: 'Cause', sign: 'Warning sign', association: 'Association' };
export const OUTLINE_TITLE = 'How the losses most often go';
export const ASSOCIATION_NOTE = 'These are associations: they go with losing, and need not cause it.';
export const SIGN_NOTE =
  'These look amiss in themselves, whether or not the wins have them too. They are not tested causes.';

function effectText({ difference, interval: [low, high] }: Trial): string {
  return `${signed(difference)} points (${signed(low)} to ${signed(high)})`;
}

export function causeText(team: string, trial: Trial): string {
  const what = trial.subject === 'setting' && !trial.name.startsWith('the ') ? `the setting ${trial.name}` : trial.name;
  return `Team ${team} wins more often without ${what}`;
}

function shareText({ share, interval }: Share): string {
  return `${percent(share)} (${percentRange(interval)})`;
}

/** The figures behind a finding. */
export function evidenceText(finding: Finding, { rate }: Explanation): string {
  if (finding.kind === 'cause') return `${effectText(finding)}, over ${count(finding.pairs, 'pair')} of runs.`;
  const wins = rate.wins > 0 ? ` and ${shareText(finding.wins)} of wins` : '';
  const random =
    finding.topic === 'route' ? ' The seed picks the approach at random, so it does cause the difference.' : '';
  return `In ${shareText(finding.losses)} of losses${wins}.${random}`;
}

export function headline({ team, twin, rate, runs, losses, endings }: Explanation): string {
  if (runs === 0) return 'No run came to its end.';
  const ways = Object.entries(endings).map(([reason, times]) =>
    times === losses ? `as "${reason}"` : `as "${reason}" (${times})`,
  );
  const lost = losses === 0 ? 'There is no loss to explain.' : `The others end ${ways.join(', ')}.`;
  const alike =
    twin === null ? '' : ` Team ${twin} is set up just the same, so no rule or tactic is why one loses to the other.`;
  return `Team ${team} wins ${rateText(rate)} of ${count(runs, 'run')}. ${lost}${alike}`;
}

export function noAssociationText({ rate }: Explanation): string {
  return rate.wins === 0
    ? 'It never wins, so there is nothing to set the losses against.'
    : 'Nothing clearly sets the losses apart.';
}

export function verdictOf({ clear, difference }: Trial): string {
  return clear ? (difference > 0 ? 'harms' : 'helps') : 'not clear';
}

export function turningText({ before, after, clear }: TurningPoint): string {
  if (!clear) return 'no one moment stands out';
  const [from, to] = [before, after].map(({ tick }) => +(tick / TICKS_PER_SECOND).toFixed(1));
  return `from ${from} s to ${to} s, the odds fall from ${rateText(before)} to ${rateText(after)}`;
}

export function turningMoment({ seed, before, clear, events }: TurningPoint): RunToWatch {
  if (!clear) return { seed };
  return { seed, tick: before.tick, agent: events.find(({ agent }) => agent)?.agent };
}

function checkCommand({ with: values }: Trial): string | null {
  return (
    values &&
    Object.entries(values)
      .map(([path, value]) => `--with ${quote(`${path}=${value}`)}`)
      .join(' ')
  );
}

function watchLines(watch: RunToWatch[], indent: string, open?: Opener): string[] {
  if (watch.length === 0) return [];
  const seeds = `${watch.length > 1 ? 'seeds' : 'seed'} ${watch.map(({ seed }) => seed).join(', ')}`;
  return [`${indent}Watch ${seeds}${open ? `: ${open(watch[0])}` : '.'}`];
}

function patternLines(patterns: Pattern[], result: Explanation, open?: Opener): string[] {
  return patterns.flatMap((each) => [
    `  - ${each.text}.`,
    `    ${evidenceText(each, result)}`,
    ...watchLines(each.watch, '    ', open),
  ]);
}

/** The text of a result so far. It only ever grows at its end, so it can be printed as it comes. */
export function explanationLines(result: Explanation, open?: Opener): string[] {
  const { scene, seed, team, associations, signs, questions, trials, untested, turningPoints, findings, complete } =
    result;
  const lines = [`${scene}, from seed ${seed}. ${headline(result)}`];
  if (result.losses === 0) return lines;
  const outline = result.outline.map(({ text, losses, wins }) => [
    text,
    percent(losses.share),
    result.rate.wins > 0 ? percent(wins.share) : '',
  ]);
  if (outline.length > 0)
    lines.push(
      '',
      ...columns([
        [OUTLINE_TITLE, 'of losses', 'of wins'],
        ...outline.map(([text, ...rest]) => [`  ${text}`, ...rest]),
      ]).split('\n'),
    );
  lines.push('', `What sets the losses apart, of ${count(questions.facts, 'thing')} compared. ${ASSOCIATION_NOTE}`);
  lines.push(
    ...(associations.length > 0 ? patternLines(associations, result, open) : [`  ${noAssociationText(result)}`]),
  );
  if (signs.length > 0) lines.push('', `Warning signs. ${SIGN_NOTE}`, ...patternLines(signs, result, open));
  if (questions.trials > 0) {
    lines.push(
      '',
      `Tests of causes: how the win rate of ${team} changes on the same seeds without each thing. The intervals allow for ${count(questions.trials, 'test')}.`,
    );
    if (untested.length > 0) lines.push(`  ${untested.length} more are not tested. --all-rules tests every one.`);
  }
  for (const trial of trials) {
    lines.push(
      `  ${verdictOf(trial).padEnd(9)}  ${effectText(trial).padEnd(32)} ${String(trial.pairs).padStart(5)} pairs  ${trial.name}`,
    );
  }
  if (turningPoints.length > 0)
    lines.push('', 'Turning points of the first losses, found by playing on from them with fresh luck:');
  for (const point of turningPoints) {
    lines.push(`  - Seed ${point.seed}: ${turningText(point)}.`);
    lines.push(...point.events.map(({ tick, text }) => `    ${(tick / TICKS_PER_SECOND).toFixed(1)} s: ${text}.`));
    if (open) lines.push(`    ${open(turningMoment(point))}`);
  }
  if (!complete) return lines;
  lines.push('', 'Findings, the most important first:');
  if (questions.trials > 0 && result.causes.length === 0)
    lines.push('  No test showed a cause. More --runs make every test sharper.');
  for (const [index, finding] of findings.entries()) {
    const check = finding.kind === 'cause' && checkCommand(finding);
    lines.push(
      `${String(index + 1).padStart(3)}. ${KIND_NAMES[finding.kind]}: ${finding.text}.`,
      `     ${evidenceText(finding, result)}`,
    );
    if (finding.kind === 'cause') lines.push(...watchLines(finding.watch, '     ', open));
    if (check) lines.push(`     To check it on other seeds, compare ${check}`);
  }
  return lines;
}
