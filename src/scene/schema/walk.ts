import type * as z from 'zod/mini';
import type { Path } from '../../core/data-path.ts';
import { type FieldNote, NOTES, type Schema } from './fields.ts';

type Definition = z.core.$ZodTypes['_zod']['def'];

function unwrap(schema: Schema): Schema {
  const definition = schema._zod.def as Definition;
  if (definition.type === 'optional' || definition.type === 'prefault') return unwrap(definition.innerType);
  if (definition.type === 'lazy') return unwrap((schema as z.core.$ZodLazy)._zod.innerType);
  return definition.type === 'pipe' ? unwrap(definition.out) : schema;
}

/** What a field holds, whether or not it may be left out. */
export function definitionOf(schema: Schema): Definition {
  return unwrap(schema)._zod.def as Definition;
}

/** The fixed keys of an object. A weapon may be a name or an object, and has the object's. */
export function shapeOf(schema: Schema): Readonly<Record<string, Schema>> {
  const definition = definitionOf(schema);
  if (definition.type === 'union') return shapeOf(definition.options[1]);
  return definition.type === 'object' ? definition.shape : {};
}

export function childOf(schema: Schema, key: string | number): Schema {
  const definition = definitionOf(schema);
  if (definition.type === 'union') return childOf(definition.options[1], key);
  if (definition.type === 'map') return definition.valueType;
  if (definition.type === 'array') return definition.element;
  return definition.type === 'tuple' ? definition.items[Number(key)] : shapeOf(schema)[key];
}

export function schemaAt(root: Schema, path: Path): Schema {
  return path.reduce<Schema>(childOf, root);
}

export function noteOf(schema: Schema): FieldNote {
  return { ...NOTES.get(unwrap(schema)), ...NOTES.get(schema) };
}

/** The value at a path of plain data, if there is one. */
export function valueAt(data: unknown, path: Path): unknown {
  return path.reduce<unknown>((value, key) => {
    const has = typeof value === 'object' && value !== null && Object.hasOwn(value, key);
    return has ? (value as Record<string, unknown>)[key] : undefined;
  }, data);
}
