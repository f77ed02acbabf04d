import { type Expression, typesAdmitted } from './expression.ts';
import { FINAL_FIELDS, type Follower, readerOf, type Situation } from './moments.ts';

/** An expression over the fields of an event. */
export class EventExpression {
  readonly expression: Expression;
  /** Null if it may match any. */
  readonly types: ReadonlySet<string> | null;
  readonly waitsForEnd: boolean;
  readonly #readers: ReturnType<typeof readerOf>[];
  readonly #scope: Record<string, unknown> = {};

  constructor(expression: Expression) {
    const types = typesAdmitted(expression.root);
    this.expression = expression;
    this.types = types && new Set(types);
    this.waitsForEnd = expression.fields.some((field) => FINAL_FIELDS.includes(field));
    this.#readers = expression.fields.map(readerOf);
  }

  valueAt(situation: Situation, run: Follower): unknown {
    const { fields } = this.expression;
    for (let i = 0; i < fields.length; i++) this.#scope[fields[i]] = this.#readers[i](situation, run);
    return this.expression.evaluate(this.#scope);
  }

  matches(situation: Situation, run: Follower): boolean {
    return this.types?.has(situation.event.type) !== false && this.valueAt(situation, run) === true;
  }
}
