import type { Plugin } from '../api/plugin.ts';
import type { Scene } from '../scene/index.ts';
import { EventExpression } from './ask/event-expression.ts';
import { Expression, Source } from './ask/expression.ts';
import type { Kind } from './ask/moments.ts';
import { Vocabulary } from './ask/vocabulary.ts';
import type { Row } from './runner.ts';
import { isFailure } from './runner.ts';

export type EventCell = string | number | boolean | null;

/** Events as rows of fixed, typed columns. */
export interface EventTable {
  columns: { name: string; kind: Exclude<Kind, 'other'> }[];
  records(row: Row): EventCell[][];
}

const TYPES = { number: 'number', flag: 'boolean' };
/** As JSON: the fields that have no column, or do not fit theirs. */
const REST = 'more';

function textOf(value: unknown): string {
  if (typeof value === 'string') return value;
  return Array.isArray(value) && value.every((part) => typeof part === 'string')
    ? value.join('/')
    : JSON.stringify(value);
}

/** For the rows of a study that was given `where` as its option `events`. */
export function eventTable(scenes: Scene[], where: string, plugins: readonly Plugin[] = []): EventTable {
  const vocabulary = new Vocabulary(scenes, plugins);
  const { types } = new EventExpression(new Expression(new Source(where)));
  const engines = [...(types ?? vocabulary.events.keys())].filter((type) => !vocabulary.addedEvents.has(type));
  const fields = [...vocabulary.fieldsOf(engines)].map(
    ([name, kind]) => ({ name, kind: kind === 'other' ? 'text' : kind }) as const,
  );
  const places = new Map(fields.map(({ name }, place) => [name, place]));

  function cellsOf(values: Record<string, unknown> = {}): EventCell[] {
    const cells: EventCell[] = fields.map(() => null);
    const rest: [string, unknown][] = [];
    for (const [name, value] of Object.entries(values)) {
      const place = places.get(name) ?? -1;
      const kind = fields[place]?.kind;
      if (value === null) continue;
      if (kind === 'text') cells[place] = textOf(value);
      else if (kind && typeof value === TYPES[kind]) cells[place] = value as EventCell;
      else rest.push([name, value]);
    }
    return [...cells, rest.length > 0 ? JSON.stringify(Object.fromEntries(rest)) : null];
  }

  return {
    columns: [...fields, { name: REST, kind: 'text' }, { name: 'scene', kind: 'text' }],
    records: ({ scene, outcome }) =>
      isFailure(outcome)
        ? []
        : (outcome.seen?.found?.at(-1)?.moments ?? []).map(({ fields }) => [...cellsOf(fields), scene.name]),
  };
}
