import type { ParameterValue } from '../../core/commands.ts';
import { type AgentSpec, type Kit, TRAITS, type Traits } from '../../core/definitions.ts';
import { type Path, SceneFault } from '../fault.ts';
import { requireName } from '../names.ts';
import { kitFields, type RoleValues, weaponFields } from '../schema/roles.ts';
import type { Setup } from '../schema/scene.ts';
import type { AgentEntry } from '../schema/teams.ts';
import type { Catalogue } from './behaviour.ts';

const KIT_FIELDS = Object.keys(kitFields);
export const BODY_FIELDS = [...TRAITS, ...KIT_FIELDS];
export const WEAPON_FIELDS = Object.keys(weaponFields);

type Values = Readonly<Record<string, ParameterValue | undefined>>;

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

export type Build = Kit & Traits & Pick<AgentSpec, 'role' | 'tree' | 'weapon'>;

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

function weaponName({ weapon }: RoleValues): string | undefined {
  return typeof weapon === 'string' ? weapon : weapon?.name;
}

export function lastGiving({ layers }: Stack, field: string): Layer | undefined {
  return layers.findLast(({ fields, values }) => values[field] !== undefined && fields.includes(field));
}

export function valueIn(stack: Stack, field: string): ParameterValue {
  return (lastGiving(stack, field)?.values ?? stack.defaults)[field] as ParameterValue;
}

function nameIn(stack: Stack, field: string, kind: string, known: object): string {
  const path = [...(lastGiving(stack, field)?.path ?? []), field];
  return requireName(kind, valueIn(stack, field) as string, Object.keys(known), path);
}

export function stacksOf({ setup, catalogue }: Definitions, { team, entry, path }: Group): Stacks {
  const role = requireName('role', entry.role, Object.keys(catalogue.roles), [...path, 'role']);
  const { traits, roles } = setup.teams.get(team) ?? {};
  const places: [Path, readonly string[], RoleValues | undefined][] = [
    ...lineage(setup.roles, 'roles', role).map((name): [Path, string[], RoleValues | undefined] => [
      ['roles', name],
      BODY_FIELDS,
      setup.roles.get(name),
    ]),
    [['teams', team, 'traits'], TRAITS, traits],
    [['teams', team, 'roles', role], BODY_FIELDS, roles?.get(role)],
    [path, KIT_FIELDS, entry],
    [[...path, 'traits'], TRAITS, entry.traits],
  ];
  const shipped = catalogue.roles[role];
  const body: Stack = {
    defaults: { ...shipped, ...shipped.traits, tree: role } as unknown as Values,
    layers: places.map(([path, fields, given = {}]) => ({
      path,
      fields,
      values: { ...given, weapon: weaponName(given) },
    })),
  };

  // Naming another weapon drops the changes made to the one before.
  const namedAt = body.layers.findLastIndex(({ values }) => values.weapon !== undefined);
  const changes = places.slice(Math.max(namedAt, 0)).filter(([, fields]) => fields !== TRAITS);
  const name = nameIn(body, 'weapon', 'weapon', catalogue.weapons);
  const layers = [
    ...lineage(setup.weapons, 'weapons', name).map((each) => ({
      path: ['weapons', each],
      values: setup.weapons.get(each) ?? {},
    })),
    ...changes.map(([path, , given]) => ({
      path: [...path, 'weapon'],
      values: typeof given?.weapon === 'object' ? given.weapon : {},
    })),
  ].map((layer) => ({ ...layer, fields: WEAPON_FIELDS }));
  return { role, body, weapon: { defaults: { ...catalogue.weapons[name], name }, layers } };
}

function valuesIn(stack: Stack, fields: readonly string[]): Values {
  return Object.fromEntries(fields.map((field) => [field, valueIn(stack, field)]));
}

/** The body, kit and traits that every agent of a group gets. */
export function buildOf(definitions: Definitions, group: Group): Build {
  const { role, body, weapon } = stacksOf(definitions, group);
  return {
    ...valuesIn(body, BODY_FIELDS),
    role,
    tree: nameIn(body, 'tree', 'role', definitions.catalogue.roles),
    weapon: { name: weapon.defaults.name, ...valuesIn(weapon, WEAPON_FIELDS) },
  } as Build;
}

export function groupsOf({ teams }: Setup): (Group & { entry: AgentEntry })[] {
  return [...teams].flatMap(([team, { agents, waves }]) => [
    ...agents.map((entry, i) => ({ team, wave: -1, entry, path: ['teams', team, 'agents', i] })),
    ...waves.flatMap((later, wave) =>
      later.agents.map((entry, i) => ({ team, wave, entry, path: ['teams', team, 'waves', wave, 'agents', i] })),
    ),
  ]);
}
