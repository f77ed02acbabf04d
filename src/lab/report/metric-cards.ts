import { changeCells } from '../profile-text.ts';
import type { LabResult } from '../results.ts';
import { swingText } from '../summary.ts';
import type { CompareResult, SweepResult, Totals } from '../types.ts';
import { figureText } from '../wording.ts';
import { type Content, card, html, table } from './markup.ts';

function figuresCard(metrics: Totals['metrics']): Content {
  const rows = Object.entries(metrics ?? {}).map(([name, figure]) => [name, figureText(figure), figure.runs]);
  return rows.length > 0 && card('Metrics', table(['Metric', 'Mean (95% interval)', 'Runs'], rows));
}

function comparedCards({ base, variant, scenes, ...whole }: CompareResult): Content {
  const rows = Object.entries(base.metrics ?? {}).map(([name, figure]) => [
    name,
    figureText(figure),
    figureText(variant.metrics?.[name] ?? figure),
  ]);
  const note =
    'Only what is clear, allowing for the number of things compared. Each figure is for one agent in one run.';
  return [
    rows.length > 0 && card('Metrics', table(['Metric', 'Base', 'Variant'], rows), null, true),
    (scenes ?? [whole]).map(({ scene, behaviour }) => {
      if (!behaviour) return null;
      const changes = html`<div class="runs">${table(['Role', 'What', 'Base', 'Variant'], behaviour.map(changeCells))}</div>`;
      const title = `What changed in behaviour${scenes ? `: ${scene}` : ''}`;
      return card(title, behaviour.length > 0 ? changes : html`<p>Nothing clearly did.</p>`, note, true);
    }),
  ];
}

function sweptCards(result: SweepResult): Content {
  return Object.entries(result.metricRanking ?? {}).map(([name, influences]) => {
    const kind = result.points.every(({ metrics }) => metrics?.[name].kind === 'rate') ? 'rate' : 'number';
    const tables = influences.map(({ path, swing, clear, curve }) => {
      const heading = `${name}: moves by ${swingText(result, name, swing)}${clear ? '' : ', which could be noise'}`;
      return table(
        [path, heading],
        curve.map(({ value, ...figure }) => [String(value), figureText({ kind, ...figure })]),
      );
    });
    return card(`What moves ${name}`, tables);
  });
}

/** The user's own metrics, and a comparison's changes in behaviour. */
export function metricCards(result: LabResult): Content {
  if (result.kind === 'league') return null;
  if (result.kind === 'compare') return comparedCards(result);
  return result.kind === 'sweep' ? sweptCards(result) : figuresCard(result.metrics);
}
