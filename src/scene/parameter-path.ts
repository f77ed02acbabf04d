import type { ParameterValue } from '../core/commands.ts';
import type { Path } from '../core/data-path.ts';
import { InputError, unknownName } from '../core/errors.ts';
import { matchName } from '../core/names.ts';
import { isRecord } from '../core/records.ts';
import type { Catalogue } from '../plugins/catalogue.ts';
import type { Schema } from './schema/fields.ts';
import { childOf, definitionOf, schemaAt, shapeOf, valueAt } from './schema/walk.ts';

/** They decide how the file is read, which has happened by now. */
const FIXED = /^(\$schema|format|level\.mesh(\.|$))/;

/** The keys that may follow a path. A list's entries go by index or by id. */
function choicesAt(source: unknown, path: Path, schema: Schema, catalogue: Catalogue): Map<string, string | number> {
  const written = valueAt(source, path);
  const { type } = definitionOf(schema);
  if (type === 'array' || type === 'tuple') {
    const entries: { id?: string }[] = Array.isArray(written) ? written : [];
    const ids = entries.flatMap(({ id }, i): [string, number][] => (id ? [[id, i]] : []));
    return new Map([...ids, ...entries.map((_, i): [string, number] => [String(i), i])]);
  }
  const section = String(path.at(-1));
  // Whatever is shipped, or comes from a plugin, can be set without being written first.
  const isCatalogued =
    ['roles', 'weapons', 'schedules'].includes(section) || (section === 'tactics' && path.length > 1);
  const catalogued = isCatalogued ? [...catalogue.words[section as 'roles'].keys()] : Object.keys(written ?? {});
  return new Map((type === 'map' ? catalogued : Object.keys(shapeOf(schema))).map((key) => [key, key]));
}

/** Reads `teams.crew.traits.agility`. A name may itself hold dots, so the longest one that fits is taken. */
export function parsePath(text: string, source: unknown, catalogue: Catalogue, root: Schema): Path {
  const path: (string | number)[] = [];
  let schema = root;
  let parts = text.split('.');
  while (parts.length > 0) {
    const choices = choicesAt(source, path, schema, catalogue);
    const names = [...choices.keys()];
    let length = parts.length;
    let name: string | undefined;
    for (; length > 0 && name === undefined; length--) name = matchName(parts.slice(0, length).join('.'), names);
    if (name === undefined) {
      const isIndex = /^\d+$/.test(parts[0]) && names.includes('0');
      const last = `there is no entry ${parts[0]}; they go from 0 to ${names.at(-1)}.`;
      const place = path.length > 0 ? `in ${path.join('.')}, ` : '';
      throw new InputError(`Unknown path "${text}": ${place}${isIndex ? last : unknownName('name', parts[0], names)}`);
    }
    const key = choices.get(name) as string | number;
    path.push(key);
    schema = childOf(schema, key);
    parts = parts.slice(length + 1);
  }
  if (FIXED.test(path.join('.'))) throw new InputError(`"${text}" can only be changed in the scene file.`);
  if (['object', 'map', 'array', 'tuple'].includes(definitionOf(schema).type)) {
    const inside = [...choicesAt(source, path, schema, catalogue).keys()].slice(0, 20).join(', ');
    throw new InputError(`"${text}" is not a single value.${inside && ` Go on with one of: ${inside}.`}`);
  }
  // `weapon.name` is another way to write `weapon`.
  const isWeaponName = path.at(-1) === 'name' && definitionOf(schemaAt(root, path.slice(0, -1))).type === 'union';
  return isWeaponName ? path.slice(0, -1) : path;
}

/** A command line gives every value as text. What does not convert is left for the schema to refuse. */
export function coerce(value: ParameterValue, schema: Schema): ParameterValue {
  const definition = definitionOf(schema);
  // A rule's `after` is seconds or a path, and a weapon a name or an object.
  const { type } = definition.type === 'union' ? definitionOf(definition.options[0]) : definition;
  if (type === 'string') return typeof value === 'number' ? String(value) : value;
  if (typeof value !== 'string') return value;
  if (type === 'number') return value.trim() !== '' && Number.isFinite(Number(value)) ? Number(value) : value;
  return (type === 'boolean' || type === 'literal') && /^(true|false)$/.test(value) ? value === 'true' : value;
}

/** A copy of `data` with one value set, sharing all that is off the path. */
export function setAt(data: unknown, path: Path, value: ParameterValue): unknown {
  // A weapon is a name or an object; setting its name keeps its changes, and the other way round.
  if (path.length === 0) return isRecord(data) ? { ...data, name: value } : value;
  const [key, ...rest] = path;
  const child = setAt(valueAt(data, [key]), rest, value);
  if (Array.isArray(data)) return data.with(key as number, child);
  return { ...(typeof data === 'string' ? { name: data } : (data as object)), [key]: child };
}
