import type { Extensions, Plugin } from '../api/plugin.ts';
import type { Path } from '../core/data-path.ts';
import { HIGH_STATES } from '../core/definitions.ts';
import { unknownName } from '../core/errors.ts';
import { matchName } from '../core/names.ts';
import { vocabularyUnder } from '../plugins/read-extensions.ts';
import type { Vocabulary } from '../plugins/vocabulary.ts';
import { SceneFault } from './fault.ts';
import { requireName } from './names.ts';
import type { SceneSource } from './schema/scene.ts';

type Definitions = Record<string, { extends?: string }>;

function respellKeys<Value>(
  record: Record<string, Value>,
  path: Path,
  spell: (key: string, value: Value) => string,
): Record<string, Value> {
  const respelt = new Map<string, Value>();
  for (const [key, value] of Object.entries(record)) {
    const name = spell(key, value);
    if (matchName(name, [...respelt.keys()])) throw new SceneFault([...path, key], `duplicate key "${name}".`);
    respelt.set(name, value);
  }
  return Object.fromEntries(respelt);
}

/** Respells `roles` or `weapons`, and gives every name of that kind. */
function respellDefinitions(source: SceneSource, section: 'roles' | 'weapons', under: Vocabulary): string[] {
  const kind = section.slice(0, -1);
  const given = [...under[section].keys()];
  const written: Definitions | undefined = source[section];
  if (!written) return given;
  const definitions = respellKeys(written, [section], (key, definition) => {
    const name = matchName(key, given) ?? (definition.extends && key);
    if (name) return name;
    throw new SceneFault([section, key], `${unknownName(kind, key, given)} To add a ${kind}, give it "extends".`);
  });
  source[section] = definitions;
  const known = [...given, ...Object.keys(definitions)];
  for (const [name, definition] of Object.entries(definitions)) {
    definition.extends &&= requireName(kind, definition.extends, known, [section, name, 'extends']);
  }
  return known;
}

/** Rewrites a checked source so that each role and state is spelt as it is defined, whatever case the file used. */
export function respell(source: SceneSource, plugins: readonly Plugin[]): void {
  const under = vocabularyUnder({ roles: source.roles, weapons: source.weapons } as Extensions, plugins);
  respellDefinitions(source, 'weapons', under);
  const roles = respellDefinitions(source, 'roles', under);
  const states = [...HIGH_STATES, ...Object.keys(source.states ?? {})];
  const spellState = (state: string): string => matchName(state, states) ?? state;

  if (source.states) source.states = respellKeys(source.states, ['states'], spellState);
  for (const [name, role] of Object.entries(source.roles ?? {})) {
    if (role.rules) role.rules = respellKeys(role.rules, ['roles', name, 'rules'], spellState);
  }
  for (const [name, team] of Object.entries(source.teams)) {
    const path = ['teams', name, 'roles'];
    if (team.roles)
      team.roles = respellKeys(team.roles, path, (key) => requireName('role', key, roles, [...path, key]));
    for (const entry of [team, ...(team.waves ?? [])].flatMap(({ agents }) => agents ?? [])) {
      entry.role = matchName(entry.role, roles) ?? entry.role;
    }
  }
}
