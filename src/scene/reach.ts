import type { Path } from '../core/data-path.ts';
import {
  type Definitions,
  type Group,
  groupsOf,
  lastGiving,
  type Stacks,
  stacksOf,
  WEAPON_FIELDS,
} from './resolve/layers.ts';
import type { Format } from './schema/scene.ts';

/** The layers of every agent that the scene has, or that a `spawn` command could add. */
export function allStacks(definitions: Definitions): Stacks[] {
  const { setup, catalogue } = definitions;
  const spawnable = setup.spawnCapacity === 0 ? [] : [...setup.teams.keys()];
  const groups: Group[] = [
    ...groupsOf(setup),
    ...spawnable.flatMap((team) => Object.keys(catalogue.roles).map((role) => spawnGroup(team, role))),
  ];
  return groups.map((group) => stacksOf(definitions, group));
}

export function spawnGroup(team: string, role: string): Group {
  return { team, wave: -1, entry: { role }, path: [] };
}

export function isLayered(path: Path, { bodyFields }: Format): boolean {
  const field = String(path.at(-1));
  const isAgentField = bodyFields.includes(field) || WEAPON_FIELDS.includes(field);
  return isAgentField && ['roles', 'weapons', 'teams'].includes(String(path[0]));
}

function isSamePath(a: Path, b: Path): boolean {
  return a.length === b.length && a.every((key, i) => key === b[i]);
}

/** Why the value at a layered path gets to no agent, or null if it gets to one. */
export function whyUnreached(path: Path, stacks: Stacks[]): string | null {
  const place = path.slice(0, -1);
  const field = String(path.at(-1));
  const winners = new Set<string>();
  for (const { body, weapon } of stacks) {
    const stack = WEAPON_FIELDS.includes(field) ? weapon : body;
    const layer = stack.layers.find((each) => isSamePath(each.path, place));
    const winner = lastGiving(stack, field);
    if (layer && layer === winner) return null;
    if (layer && winner) winners.add([...winner.path, field].join('.'));
    else if (stack === weapon && body.layers.some((each) => isSamePath([...each.path, 'weapon'], place))) {
      winners.add(`${lastGiving(body, 'weapon')?.path.join('.')}.weapon`);
    }
  }
  if (winners.size > 0) return `it is overridden by ${[...winners].slice(0, 5).join(', ')}`;
  if (path[0] === 'weapons') return `nobody carries the weapon "${path[1]}"`;
  if (path[0] === 'roles') return `nobody has the role "${path[1]}"`;
  return path[2] === 'roles' ? `nobody in "${path[1]}" has the role "${path[3]}"` : `"${path[1]}" has no agents`;
}
