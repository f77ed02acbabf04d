import type { ASTNode } from '@marcbachmann/cel-js';
import { TICKS_PER_SECOND } from '../../core/units.ts';
import type { RunResult } from '../../core/views.ts';
import { EventExpression } from './event-expression.ts';
import { childrenOf, Expression, Source } from './expression.ts';
import type { Follower, Situation } from './moments.ts';
import type { MetricValue } from './watch.ts';

/** Each folds a run's matching events into one value, from `start`. */
const FOLDS = {
  count: { start: 0, add: (total) => Number(total) + 1 },
  any: { start: false, add: () => true },
  first: { start: null, add: (earliest, seconds) => earliest ?? seconds },
  last: { start: null, add: (_, seconds) => seconds },
  sum: { start: 0, add: (total, value) => Number(total) + value },
} satisfies Record<string, { start: MetricValue; add(sofar: MetricValue, value: number): MetricValue }>;

interface Fold {
  name: keyof typeof FOLDS;
  where: EventExpression;
  /** What `sum` adds up. */
  value: EventExpression | null;
}

type Span = Pick<ASTNode, 'start' | 'end'>;

function foldsIn(node: ASTNode): (ASTNode & { op: 'call' })[] {
  return node.op === 'call' && Object.hasOwn(FOLDS, node.args[0]) ? [node] : childrenOf(node).flatMap(foldsIn);
}

function mentionsEvent(node: ASTNode): boolean {
  return node.op === 'id' ? ['event', 'type'].includes(node.args) : childrenOf(node).some(mentionsEvent);
}

/** A figure of one run: an expression over its result, and over `count`, `any`, `first`, `last` and `sum` of its events. */
export class Metric {
  /** Null if the whole text is about one event, which stands for their count. */
  readonly expression: Expression | null = null;
  readonly folds: Fold[] = [];

  constructor(text: string) {
    const source = new Source(text);
    const code = source.respelt();
    const { ast } = source.parse(code);
    const part = ({ start, end }: Span): EventExpression =>
      new EventExpression(new Expression(source, code.slice(start, end).padStart(end)));
    const calls = foldsIn(ast);
    if (calls.length === 0 && mentionsEvent(ast)) {
      this.folds.push({ name: 'count', where: part({ start: 0, end: code.length }), value: null });
      return;
    }
    let rest = code;
    for (const [index, { start, end, args }] of calls.entries()) {
      const [name, inside] = args as [Fold['name'], ASTNode[]];
      if (inside.length !== (name === 'sum' ? 2 : 1)) {
        source.refuse(
          { start, end },
          `write ${name}(${name === 'sum' ? 'damage, ' : ''}event == "shot"), or the like.`,
        );
      }
      // A node's own span leaves out any brackets round it.
      const open = code.indexOf('(', start);
      const comma = name === 'sum' ? code.indexOf(',', inside[0].end) : open;
      const value = name === 'sum' ? part({ start: open + 1, end: comma }) : null;
      this.folds.push({ name, where: part({ start: comma + 1, end: end - 1 }), value });
      rest = rest.slice(0, start) + `_${index}`.padEnd(end - start) + rest.slice(end);
    }
    this.expression = new Expression(source, rest);
  }

  begin(): MetricValue[] {
    return this.folds.map(({ name }) => FOLDS[name].start);
  }

  see(totals: MetricValue[], situation: Situation, run: Follower): void {
    for (let i = 0; i < totals.length; i++) {
      const { name, where, value } = this.folds[i];
      if (!where.matches(situation, run)) continue;
      const amount = value ? value.valueAt(situation, run) : situation.event.tick / TICKS_PER_SECOND;
      if (typeof amount === 'number') totals[i] = FOLDS[name].add(totals[i], amount);
    }
  }

  valueOf(totals: MetricValue[], result: RunResult): MetricValue {
    if (!this.expression) return totals[0];
    const scope: Record<string, unknown> = { ...result };
    for (const [index, total] of totals.entries()) scope[`_${index}`] = total;
    const value = this.expression.evaluate(scope);
    return typeof value === 'boolean' || Number.isFinite(value) ? (value as MetricValue) : null;
  }
}
