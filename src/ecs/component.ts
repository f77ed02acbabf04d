import type { Arena } from './arena.ts';
import type { Query } from './query.ts';
import { shaped } from './shaped.ts';

/** An `entity` holds an entity's id, or 0. A `place` is a point with the navigation polygon under it. */
export const FIELD_TYPES = ['float', 'int', 'byte', 'entity', 'place'] as const;
type FieldType = (typeof FIELD_TYPES)[number];
/** `['int', 8]` is eight numbers for each entity, from `entity * 8` on. */
export type Field = FieldType | readonly [type: FieldType, count: number];
export type Fields = Readonly<Record<string, Field>>;

/** bitECS reads the last two as a request to set a component. */
export const RESERVED_FIELDS = ['has', 'query', 'component', 'data'];

export interface Places {
  x: Float64Array;
  y: Float64Array;
  z: Float64Array;
  polygon: Int32Array;
}

interface Columns {
  float: Float64Array;
  int: Int32Array;
  byte: Uint8Array;
  entity: Int32Array;
  place: Places;
}
export type Column = Columns[FieldType];

export type ColumnsOf<Given> = {
  readonly [Name in keyof Given]: Given[Name] extends FieldType
    ? Columns[Given[Name]]
    : Given[Name] extends readonly [infer Type extends FieldType, number]
      ? Columns[Type]
      : never;
};

export interface Membership {
  /** 1 for each entity that has the component. For reading: bitECS's `addComponent` and `removeComponent` write it. */
  readonly has: Uint8Array;
  readonly query: Query;
}

export const typeOf = (field: Field): FieldType => (typeof field === 'string' ? field : field[0]);
const countOf = (field: Field): number => (typeof field === 'string' ? 1 : field[1]);

function carveColumn({ floats, ints, bytes }: Arena, type: FieldType, length: number): Column {
  if (type === 'place') return { x: floats(length), y: floats(length), z: floats(length), polygon: ints(length) };
  return type === 'float' ? floats(length) : type === 'byte' ? bytes(length) : ints(length);
}

/** A column for each field, with room for `owners`. */
export function carveColumns<Given extends Fields>(arena: Arena, fields: Given, owners: number): ColumnsOf<Given> {
  return shaped(
    Object.entries(fields).map(([name, field]) => [name, carveColumn(arena, typeOf(field), owners * countOf(field))]),
  ) as ColumnsOf<Given>;
}

/** Zeroes one owner's share of every column. */
export function clearColumns(columns: object, fields: Fields, owner: number): void {
  for (const name in fields) {
    const count = countOf(fields[name]);
    const column = (columns as Record<string, Column>)[name];
    const arrays = 'polygon' in column ? [column.x, column.y, column.z, column.polygon] : [column];
    for (const array of arrays) array.fill(0, owner * count, (owner + 1) * count);
  }
}
