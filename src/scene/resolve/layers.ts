import type { Extensions, Plugin } from '../../api/plugin.ts';
import type { ParameterValue } from '../../core/commands.ts';
import type { Path } from '../../core/data-path.ts';
import { type AgentSpec, type Kit, type ResolvedScene, TRAITS, type Traits } from '../../core/definitions.ts';
import type { Catalogue } from '../../plugins/catalogue.ts';
import { SceneFault } from '../fault.ts';
import { requireName } from '../names.ts';
import { weaponFields } from '../schema/roles.ts';
import type { Setup } from '../schema/scene.ts';
import { type Format, formatOf } from '../schema/scene.ts';
import type { AgentEntry } from '../schema/teams.ts';
import { catalogueFor } from './behaviour.ts';
import { resolveGroups } from './numbers.ts';

export const WEAPON_FIELDS = Object.keys(weaponFields);

type Values = Readonly<Record<string, ParameterValue | { name?: string } | undefined>>;

const NOTHING: Values = {};

/** One place in a scene where these fields can be given, whether or not any are. */
export interface Layer {
  path: Path;
  fields: readonly string[];
  values: Values;
}

/** Shipped values, and the layers over them. Later layers win. */
export interface Stack {
  defaults: Values;
  layers: Layer[];
}

export interface Definitions {
  setup: Setup;
  catalogue: Catalogue;
  format: Format;
  tuning: ResolvedScene['tuning'];
}

export function define(setup: Setup, extensions: Extensions, plugins: readonly Plugin[]): Definitions {
  const catalogue = catalogueFor(extensions, plugins);
  const tuning = resolveGroups(catalogue.words.tuning, setup.tuning) as ResolvedScene['tuning'];
  return { setup, catalogue, format: formatOf(plugins), tuning };
}

/** What an agent has unless its role, or the scene, says otherwise. */
function usualKit({ catalogue, tuning }: Definitions): Values {
  const { fieldOfView, waryFieldOfView } = tuning.senses;
  const stats = [...catalogue.words.stats].map(([name, stat]) => [name, stat.default]);
  return {
    fieldOfView,
    waryFieldOfView,
    memory: tuning.memory.span,
    hearing: 1,
    noticing: 1,
    ...Object.fromEntries(stats),
  };
}

/** An entry of a team's or a wave's `agents`. */
export interface Group {
  team: string;
  wave: number;
  entry: Pick<AgentEntry, 'role'> & Partial<AgentEntry>;
  path: Path;
}

export interface Stacks {
  role: string;
  body: Stack;
  weapon: Stack;
}

type Build = Kit & Traits & Pick<AgentSpec, 'role' | 'tree' | 'weapon'>;

/** A name, after those that it extends in this scene. */
function lineage(definitions: Map<string, { extends?: string }>, section: string, name: string): string[] {
  const names = [name];
  for (let parent = definitions.get(name)?.extends; parent; parent = definitions.get(parent)?.extends) {
    if (names.includes(parent)) {
      throw new SceneFault([section, name, 'extends'], `"${parent}" extends itself, by way of "${names[0]}".`);
    }
    names.unshift(parent);
  }
  return names;
}

function layerAt(path: Path, fields: readonly string[], values: object | string | undefined): Layer {
  return { path, fields, values: typeof values === 'object' ? (values as Values) : NOTHING };
}

/** What a layer gives for a field. For `weapon` that is the name alone, however it is written. */
function givenIn(values: Values, field: string): ParameterValue | undefined {
  const value = values[field];
  return typeof value === 'object' ? value.name : value;
}

export function lastGiving({ layers }: Stack, field: string): Layer | undefined {
  return layers.findLast(({ values }) => values !== NOTHING && givenIn(values, field) !== undefined);
}

export function valueIn(stack: Stack, field: string): ParameterValue {
  return givenIn(lastGiving(stack, field)?.values ?? stack.defaults, field) as ParameterValue;
}

function nameIn(stack: Stack, field: string, kind: string, known: object): string {
  const path = [...(lastGiving(stack, field)?.path ?? []), field];
  return requireName(kind, valueIn(stack, field) as string, Object.keys(known), path);
}

function weaponStack({ setup, catalogue }: Definitions, body: Stack): Stack {
  const name = nameIn(body, 'weapon', 'weapon', catalogue.weapons);
  // Naming another weapon drops the changes made to the one before.
  const namedAt = body.layers.indexOf(lastGiving(body, 'weapon') ?? body.layers[0]);
  const changes = body.layers.slice(namedAt).filter(({ fields }) => fields.includes('weapon'));
  return {
    defaults: { name, ...catalogue.weapons[name] },
    layers: [
      ...lineage(setup.weapons, 'weapons', name).map((each) =>
        layerAt(['weapons', each], WEAPON_FIELDS, setup.weapons.get(each)),
      ),
      ...changes.map(({ path, values }) =>
        layerAt([...path, 'weapon'], WEAPON_FIELDS, values.weapon as object | string),
      ),
    ],
  };
}

export function stacksOf(definitions: Definitions, { team, entry, path }: Group): Stacks {
  const { setup, catalogue, format } = definitions;
  const role = requireName('role', entry.role, Object.keys(catalogue.roles), [...path, 'role']);
  const { about: _about, station: _station, rules: _rules, ownTree: _ownTree, ...kit } = catalogue.roles[role];
  const written = setup.teams.get(team);
  const body: Stack = {
    defaults: { tree: role, ...usualKit(definitions), ...kit },
    layers: [
      ...lineage(setup.roles, 'roles', role).map((each) =>
        layerAt(['roles', each], format.bodyFields, setup.roles.get(each)),
      ),
      layerAt(['teams', team, 'traits'], TRAITS, written?.traits),
      layerAt(['teams', team, 'roles', role], format.bodyFields, written?.roles.get(role)),
      layerAt(path, format.kitFields, entry),
      layerAt([...path, 'traits'], TRAITS, entry.traits),
    ],
  };
  return { role, body, weapon: weaponStack(definitions, body) };
}

function flatten(stack: Stack, fields: readonly string[]): Record<string, unknown> {
  const values: Record<string, unknown> = { ...stack.defaults };
  for (const field of fields) values[field] = valueIn(stack, field);
  return values;
}

/** The body, kit and traits that every agent of a group gets. */
export function buildOf(definitions: Definitions, group: Group): Build {
  const { role, body, weapon } = stacksOf(definitions, group);
  return Object.assign(flatten(body, definitions.format.bodyFields), {
    role,
    tree: nameIn(body, 'tree', 'role', definitions.catalogue.roles),
    weapon: flatten(weapon, WEAPON_FIELDS),
  }) as unknown as Build;
}

export function groupsOf({ teams }: Setup): (Group & { entry: AgentEntry })[] {
  return [...teams].flatMap(([team, { agents, waves }]) => [
    ...agents.map((entry, i) => ({ team, wave: -1, entry, path: ['teams', team, 'agents', i] })),
    ...waves.flatMap((later, wave) =>
      later.agents.map((entry, i) => ({ team, wave, entry, path: ['teams', team, 'waves', wave, 'agents', i] })),
    ),
  ]);
}
