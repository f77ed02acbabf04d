import type { Scene } from '../../scene/index.ts';
import type { Explanation, Finding, Pattern, RunToWatch } from '../explain/types.ts';
import * as words from '../explain/wording.ts';
import { failedText } from '../summary.ts';
import { count, percent, percentRange } from '../wording.ts';
import { bars, differenceBars } from './charts.ts';
import { fallMaps } from './fall-map.ts';
import { type Content, card, html, legend, type Markup, table } from './markup.ts';

const TONES = { losses: 'team0', wins: 'team1' };

/** The findings and their charts, to go inside an element of class `lab-report`. `watch` gives a way to see runs. */
export function explanationBody(result: Explanation, scene: Scene, watch: (runs: RunToWatch[]) => Content): Markup {
  const { team, findings, associations, signs, trials, turningPoints, firstFalls, questions, untested } = result;
  const findingItem = (finding: Finding): Markup =>
    html`<li><b>${words.KIND_NAMES[finding.kind]}.</b> ${finding.text}.<p class="note">${words.evidenceText(finding, result)}</p><p class="watch">${watch(finding.watch)}</p></li>`;
  const patternBars = (pattern: Pattern): Markup => {
    const sides = (['losses', 'wins'] as const).filter((side) => side === 'losses' || result.rate.wins > 0);
    const rows = sides.map((side) => {
      const { share, interval } = pattern[side];
      return {
        name: `Of ${side}`,
        tone: TONES[side],
        share,
        interval,
        text: html`<b>${percent(share)}</b> <small>${percentRange(interval)}</small>`,
      };
    });
    return html`<div class="pattern"><p>${pattern.text}.</p>${bars(rows)}</div>`;
  };
  const worth = differenceBars(
    trials
      .toSorted((a, b) => b.difference - a.difference)
      .map((trial) => ({ ...trial, tone: trial.difference > 0 ? TONES.losses : TONES.wins })),
  );
  const turns = turningPoints.map(
    (point) =>
      html`<li>Seed ${point.seed}: ${words.turningText(point)}.<p class="note">${point.events.map(({ text }) => text).join('; ')}</p><p class="watch">${watch([words.turningMoment(point)])}</p></li>`,
  );
  const falls = firstFalls.map(({ won, at }) => ({ team: won ? 'wins' : 'losses', at }));
  const maps = fallMaps({ scene, falls }, (side) => TONES[side as keyof typeof TONES]);
  const key = legend(Object.entries(TONES).map(([name, tone]) => ({ name: `In ${name}`, tone })));
  const tested = `The change in the win rate of ${team}, in points. Right of the middle, it does better without. The intervals allow for ${count(questions.trials, 'test')}.`;
  const cards = result.losses > 0 && [
    findings.length > 0 &&
      card(
        'Findings, the most important first',
        html`<ol class="ranked">${findings.map(findingItem)}</ol>`,
        null,
        true,
      ),
    result.outline.length > 0 &&
      card(
        words.OUTLINE_TITLE,
        html`<div class="runs">${table(
          ['', 'Losses', 'Wins'],
          result.outline.map(({ text, losses, wins }) => [text, percent(losses.share), percent(wins.share)]),
        )}</div>`,
        null,
        true,
      ),
    card(
      'What sets the losses apart',
      associations.length > 0 ? associations.map(patternBars) : html`<p>${words.noAssociationText(result)}</p>`,
      `${words.ASSOCIATION_NOTE} ${count(questions.facts, 'thing')} were compared.`,
    ),
    trials.length > 0 &&
      card('The same seeds, without each thing', worth, [
        tested,
        untested.length > 0 && ` ${untested.length} more were not tested.`,
      ]),
    signs.length > 0 && card('Warning signs', signs.map(patternBars), words.SIGN_NOTE),
    turns.length > 0 &&
      card(
        'Turning points',
        html`<ul class="ranked">${turns}</ul>`,
        'Found by playing on from moments of the first losses, with fresh luck.',
      ),
    maps.length > 0 &&
      card(`Where the first of ${team} falls`, [html`<div class="plans">${maps}</div>`, key], null, true),
  ];
  return html`<div class="findings"><p>${words.headline(result)}</p>${result.failed > 0 && html`<p>${failedText(result.failed)}.</p>`}</div><div class="cards">${cards}</div>`;
}
