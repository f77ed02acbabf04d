import * as z from 'zod/mini';
import type { Plugin } from '../api/plugin.ts';
import type { Path } from '../core/data-path.ts';
import { unknownName } from '../core/errors.ts';
import { isRecord } from '../core/records.ts';
import { SceneFault } from './fault.ts';
import type { Schema } from './schema/fields.ts';
import { type LevelFile, levelSchema } from './schema/level.ts';
import { FORMAT, formatOf, type Setup } from './schema/scene.ts';
import { definitionOf, noteOf, schemaAt, shapeOf, valueAt } from './schema/walk.ts';

type Issue = z.core.$ZodIssue;

const EXPECTED: Record<string, string> = {
  number: 'a number',
  int: 'a whole number',
  string: 'text in double quotes',
  boolean: 'true or false',
  array: 'a list in [ ]',
  object: 'an object in { }',
  map: 'an object in { }',
};

export function show(value: unknown): string {
  if (typeof value !== 'object' || value === null) {
    return typeof value === 'string' ? JSON.stringify(value.slice(0, 60)) : String(value);
  }
  if (ArrayBuffer.isView(value)) return 'a typed array';
  return Array.isArray(value) ? 'a list' : 'an object';
}

export function describeMismatch(expected: string, value: unknown): string {
  if (expected === 'number' && typeof value === 'string' && /^-?\d+,\d+$/.test(value)) {
    return `"${value}" has a decimal comma. Write ${value.replace(',', '.')}`;
  }
  return `expected ${EXPECTED[expected] ?? expected}, not ${show(value)}.`;
}

export function describeTuple(length: number, value: unknown): string {
  const expected = `expected ${length === 3 ? '[x, y, z]' : '[x, z]'}`;
  if (!Array.isArray(value)) return `${expected}, not ${show(value)}.`;
  if (length === 2 && value.length === 3) return `${expected}, not 3 values. Leave out y, and any decimal comma.`;
  const hint = value.length > length ? ' Decimals take a point, not a decimal comma.' : '';
  return `${expected}, not ${value.length} values.${hint}`;
}

function describe(root: Schema, issue: Issue, path: Path, value: unknown): string {
  if (value === undefined) return 'this is required, and missing.';
  const schema = schemaAt(root, path);
  const definition = definitionOf(schema);
  if (definition.type === 'tuple') return describeTuple(definition.items.length, value);
  const isDirection = definition.type === 'union' && definitionOf(definition.options[1]).type === 'tuple';
  if (isDirection && issue.code !== 'custom') return 'expected "x", "z" or a direction as two numbers, [x, z].';
  switch (issue.code) {
    case 'invalid_type':
      return describeMismatch(issue.expected, value);
    case 'invalid_union':
      return `expected a name or ${path.at(-1) === 'after' ? 'seconds from 0' : 'an object in { }'}, not ${show(value)}.`;
    case 'invalid_value': {
      const choices = issue.values.map(String);
      if (choices.length === 1 || typeof value !== 'string')
        return `expected ${choices.join(' or ')}, not ${show(value)}.`;
      return unknownName('value', value, choices);
    }
    case 'too_small':
    case 'too_big': {
      const { range, unit } = noteOf(schema);
      if (range) return `${value} is out of range: it must be from ${range[0]} to ${range[1]}${unit && ` ${unit}`}.`;
      if (issue.code === 'too_small') return 'this cannot be empty.';
      return `more than the limit of ${issue.maximum} ${issue.origin === 'string' ? 'characters' : 'entries'}.`;
    }
    default:
      return issue.message;
  }
}

function toFault(root: Schema, issues: Issue[], prefix: Path, scene: unknown): SceneFault {
  // A misspelt key also makes a required one go missing; the misspelling is the cause.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const path = [...prefix, ...(issue.path as Path)];
  const value = valueAt(scene, path);
  if (issue.code === 'unrecognized_keys') {
    const [key] = issue.keys;
    const known = Object.keys(shapeOf(schemaAt(root, path)));
    const isPlugin = path.length === 1 && path[0] === 'plugins';
    const message = isPlugin
      ? `${unknownName('plugin with parameters', key, known)} Give it with --plugin.`
      : unknownName('key', key, known);
    const mayBeAdded = path.length === 0 && Array.isArray(valueAt(scene, [key]));
    return new SceneFault(
      [...path, key],
      mayBeAdded ? `${message} If a plugin adds it, give that with --plugin.` : message,
    );
  }
  if (issue.code === 'invalid_union' && path.at(-1) !== 'after' && (isRecord(value) || typeof value === 'string')) {
    return toFault(root, issue.errors[isRecord(value) ? 1 : 0], path, scene);
  }
  const parent = path.slice(0, -1);
  if (value === undefined && definitionOf(schemaAt(root, parent)).type === 'tuple') {
    return new SceneFault(parent, describe(root, issue, parent, valueAt(scene, parent)));
  }
  return new SceneFault(path, describe(root, issue, path, value));
}

/** `data` as the schema reads it, or a fault at the first thing that is wrong. */
export function validate<S extends Schema>(schema: S, data: unknown): z.output<S> {
  const result = z.safeParse(schema, data);
  if (result.success) return result.data;
  throw toFault(schema, result.error.issues, [], data);
}

const withLevel = z.object({ level: levelSchema });

export function validateSetup(scene: unknown, plugins: readonly Plugin[] = []): Setup {
  if (!isRecord(scene)) throw new SceneFault([], `a scene is an object with "level" and "teams", not ${show(scene)}.`);
  if (typeof scene.format === 'number' && scene.format > FORMAT) {
    throw new SceneFault(['format'], `format ${scene.format} needs a newer Heistlab. This one reads format ${FORMAT}.`);
  }
  const { level: _level, ...setup } = scene;
  const format = formatOf(plugins);
  const result = z.safeParse(format.setup, setup);
  if (result.success) return result.data;
  throw toFault(format.scene, result.error.issues, [], scene);
}

export function validateLevel(scene: unknown): LevelFile {
  return validate(withLevel, scene).level;
}
