import type { Plugin } from '../api/plugin.ts';
import type { Scene } from '../scene/index.ts';
import { EventExpression } from './ask/event-expression.ts';
import { Expression, Source } from './ask/expression.ts';
import type { Kind } from './ask/moments.ts';
import { Vocabulary } from './ask/vocabulary.ts';
import { isFailure, type Row } from './runner.ts';
import { textOf } from './wording.ts';

export type EventCell = string | number | boolean | null;

/** Events as rows of fixed, typed columns. */
export interface EventTable {
  columns: { name: string; kind: Exclude<Kind, 'other'> }[];
  records(row: Row): EventCell[][];
}

const TYPES = { number: 'number', flag: 'boolean' };
/** As JSON: the fields that have no column, or do not fit theirs. */
const REST = 'more';

/** For the rows of a study that was given `where` as its option `events`. */
export function eventTable(scenes: Scene[], where: string, plugins: readonly Plugin[] = []): EventTable {
  const vocabulary = new Vocabulary(scenes, plugins);
  const { types } = new EventExpression(new Expression(new Source(where)));
  const engines = [...(types ?? vocabulary.events.keys())].filter((type) => !vocabulary.addedEvents.has(type));
  const fields = [...vocabulary.fieldsOf(engines)].map(
    ([name, kind]) => ({ name, kind: kind === 'other' ? 'text' : kind }) as const,
  );
  const places = new Map(fields.map(({ name }, place) => [name, place]));

  const empty: EventCell[] = [...fields.map(() => null), null, null];

  function cellsOf(scene: string, values: Record<string, unknown> = {}): EventCell[] {
    const cells = empty.slice();
    const rest: [string, unknown][] = [];
    for (const name in values) {
      const value = values[name];
      if (value === null) continue;
      const place = places.get(name);
      const kind = place === undefined ? undefined : fields[place].kind;
      if (kind === 'text') cells[place as number] = textOf(value);
      else if (kind && typeof value === TYPES[kind]) cells[place as number] = value as EventCell;
      else rest.push([name, value]);
    }
    if (rest.length > 0) cells[fields.length] = JSON.stringify(Object.fromEntries(rest));
    cells[fields.length + 1] = scene;
    return cells;
  }

  return {
    columns: [...fields, { name: REST, kind: 'text' }, { name: 'scene', kind: 'text' }],
    records: ({ scene, outcome }) =>
      isFailure(outcome)
        ? []
        : (outcome.seen?.found?.at(-1)?.moments ?? []).map(({ fields }) => cellsOf(scene.name, fields)),
  };
}
