import type { Plugin } from '../api/plugin.ts';
import type { ParameterValue } from '../core/commands.ts';
import type { Path } from '../core/data-path.ts';
import { type ResolvedScene, TRAITS } from '../core/definitions.ts';
import { isRecord } from '../core/records.ts';
import { thingsIn } from '../core/things.ts';
import { definitionsOf, effectiveSource } from './overrides.ts';
import { allStacks, isLayered } from './reach.ts';
import { type Definitions, type Layer, lastGiving, type Stack, valueIn } from './resolve/layers.ts';
import type { Scene } from './scene.ts';
import type { SceneSource } from './schema/scene.ts';
import { definitionOf, noteOf, schemaAt, valueAt } from './schema/walk.ts';

export interface Parameter {
  path: string;
  /** The same path with a thing's id in place of its index. */
  byId?: string;
  /** Null where it is not given, and the agents that it would reach differ. */
  value: ParameterValue | null;
  unit: string;
  /** The least and greatest number, or the choices; null for free text. */
  range: readonly [min: number, max: number] | readonly string[] | null;
  /** `default`, `scene`, `override`, or the path that it inherits from. */
  origin: string;
  /** Whether it takes whole numbers only. */
  whole: boolean;
  /** One sentence, or nothing. */
  about: string;
}

interface Found {
  path: Path;
  value: ParameterValue | null;
  /** Where the value is written, if not at its own path. */
  from?: Path;
}

/** Places, names and behaviour can be set by path too, but are not listed. */
const UNLISTED = new Set(['id', 'at', 'facing', 'patrol', 'approaches', 'roles', 'traits', 'agent', 'steps', 'spawn']);

function leavesOf(value: unknown, path: Path): Found[] {
  if (value === undefined) return [];
  if (Array.isArray(value)) return value.flatMap((entry, i) => leavesOf(entry, [...path, i]));
  if (!isRecord(value)) return [{ path, value: value as ParameterValue }];
  return Object.entries(value).flatMap(([key, field]) => (UNLISTED.has(key) ? [] : leavesOf(field, [...path, key])));
}

function plainValues(scene: Scene, { setup, format }: Definitions): Found[] {
  const { timeLimit, endless, spawnCapacity, bleedOutTime, lockTime, scripts } = setup;
  const things = Object.fromEntries(scene.kinds.map(({ list }) => [list, thingsIn(setup, list)]));
  const written = scene.level.doors.slice(0, scene.source.level.doors?.length ?? 0);
  const obstacles = scene.level.obstacles?.slice(0, scene.source.level.obstacles?.length ?? 0) ?? [];
  const level = {
    doors: written.map(({ locked, open, lockTime }) => ({ locked, open, lockTime })),
    obstacles: obstacles.map(({ present, health }) => ({ present, health })),
  };
  const settings = { timeLimit, endless, spawnCapacity, bleedOutTime, lockTime, ...things, scripts, level };
  const teams = scene.teams.flatMap(({ name, waves: _waves, bystands: _bystands, ...team }) =>
    leavesOf({ ...setup.teams.get(name), ...team }, ['teams', name]),
  );
  // A point or a direction is no single value.
  return [...leavesOf(settings, []), ...teams].filter(
    ({ path }) => typeof path.at(-1) === 'string' && !isLayered(path, format),
  );
}

function groupedValues(section: string, groups: ResolvedScene['params']): Found[] {
  return Object.entries(groups).flatMap(([group, values]) =>
    Object.entries(values).map(([name, value]) => ({ path: [section, group, name], value })),
  );
}

/** Any schedule's rests can be set; those that it has are listed. */
function scheduleValues({ catalogue }: Definitions): Found[] {
  return [...catalogue.words.schedules].flatMap(([name, { cooldown, retryAfter }]) =>
    leavesOf({ cooldown, retryAfter }, ['schedules', name]),
  );
}

/** How many take each part, and how long each phase lasts, in the scene's own tactics. */
function tacticValues(source: SceneSource): Found[] {
  const numbersIn = (value: unknown, path: Path): Found[] => {
    if (typeof value === 'number') return [{ path, value }];
    if (typeof value !== 'object' || value === null) return [];
    return Object.entries(value).flatMap(([key, part]) =>
      numbersIn(part, [...path, Array.isArray(value) ? Number(key) : key]),
    );
  };
  return numbersIn(source.tactics, ['tactics']);
}

/** One agent's own kit and weapon are listed only where given: every field of every entry would drown the rest. */
function listedFields({ path, fields, values }: Layer): readonly string[] {
  if (path.length === 0 || path[0] === 'weapon' || path[0] === 'traits') return [];
  const isOwnKit = path.length > 3 && typeof path[3] === 'number' && fields !== TRAITS;
  return isOwnKit ? fields.filter((field) => values[field] !== undefined) : fields;
}

function reachingValues(stack: Stack): Found[] {
  return stack.layers.flatMap((layer, i) =>
    listedFields(layer).flatMap((field) => {
      const winner = lastGiving(stack, field);
      if (winner && stack.layers.indexOf(winner) > i) return [];
      return { path: [...layer.path, field], value: valueIn(stack, field), from: winner && [...winner.path, field] };
    }),
  );
}

function layeredValues(definitions: Definitions): Found[] {
  const found = new Map<string, Found>();
  for (const next of allStacks(definitions).flatMap(({ body, weapon }) => [body, weapon].flatMap(reachingValues))) {
    const key = next.path.join('.');
    const earlier = found.get(key);
    found.set(key, earlier && earlier.value !== next.value ? { path: next.path, value: null } : (earlier ?? next));
  }
  const order = ['roles', 'weapons', 'teams'];
  return [...found.values()].sort((a, b) => order.indexOf(String(a.path[0])) - order.indexOf(String(b.path[0])));
}

function rangeOf(path: Path, { catalogue, format }: Definitions): Parameter['range'] {
  const schema = schemaAt(format.scene, path);
  const definition = definitionOf(schema);
  if (definition.type === 'enum') return Object.keys(definition.entries);
  if (definition.type === 'boolean') return ['true', 'false'];
  if (definition.type === 'union') return noteOf(definition.options[0]).range ?? Object.keys(catalogue.weapons);
  if (path.at(-1) === 'tree' || path.at(-1) === 'role') return Object.keys(catalogue.roles);
  return noteOf(schema).range ?? null;
}

/** Every tunable value of a scene that setting would change, whether it is written in the file or left to its default. */
export function listParams(scene: Scene, plugins: readonly Plugin[] = []): Parameter[] {
  const definitions = definitionsOf(scene, plugins);
  const source = effectiveSource(scene, plugins);
  const found = [
    ...plainValues(scene, definitions),
    ...layeredValues(definitions),
    ...groupedValues('plugins', scene.params),
    ...tacticValues(source),
    ...groupedValues('tuning', scene.tuning),
    ...scheduleValues(definitions),
  ];
  return found.map(({ path, value, from }) => {
    const text = path.join('.');
    const schema = schemaAt(definitions.format.scene, path);
    const isWritten = isLayered(path, definitions.format)
      ? from?.join('.') === text
      : valueAt(source, path) !== undefined;
    const id = typeof path[1] === 'number' && valueAt(source, [path[0], path[1], 'id']);
    const given = Object.hasOwn(scene.overrides, text) ? 'override' : 'scene';
    return {
      path: text,
      ...(typeof id === 'string' && { byId: [path[0], id, ...path.slice(2)].join('.') }),
      value,
      unit: noteOf(schema).unit ?? '',
      range: rangeOf(path, definitions),
      origin: isWritten ? given : (from?.join('.') ?? 'default'),
      whole: 'format' in definitionOf(schema),
      about: noteOf(schema).about ?? '',
    };
  });
}

/** Those with every word in their path or their sentence. Those that have more of them in the path come first. */
export function searchParameters(parameters: readonly Parameter[], text: string): Parameter[] {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  const inPath = ({ path }: Parameter): number => words.filter((word) => path.toLowerCase().includes(word)).length;
  return parameters
    .filter(({ path, byId = '', about }) =>
      words.every((word) => `${path} ${byId} ${about}`.toLowerCase().includes(word)),
    )
    .sort((a, b) => inPath(b) - inPath(a));
}
