import type { Overrides } from '../../core/commands.ts';
import { InputError, unknownName } from '../../core/errors.ts';
import { matchName } from '../../core/names.ts';
import { BUILT_IN_BRAINS } from '../../plugins/declare.ts';
import type { Scene } from '../../scene/index.ts';
import { definitionsOf, editsOf, withEdits } from '../../scene/overrides.ts';
import { allStacks, isLayered, whyUnreached } from '../../scene/reach.ts';
import type { Study } from '../study.ts';
import type { Entry } from './types.ts';

export interface Player {
  name: string;
  brain: string;
  /** Values that follow it from side to side, by their paths within a team. */
  own: Overrides;
  /** Values that a run has only one of. */
  shared: Overrides;
}

const MOST_PLAYERS = 64;

function brainNamed(name: string, brains: readonly string[]): string {
  const brain = matchName(name.trim(), brains);
  if (brain === undefined) throw new InputError(unknownName('brain', name, brains));
  return brain;
}

/** The entry's values with their paths spelt out, by the first scene that knows them all. */
function editsIn({ scenes, plugins }: Study, params: Overrides): ReturnType<typeof editsOf> {
  const faults: unknown[] = [];
  for (const scene of scenes) {
    try {
      return editsOf(scene, params, plugins);
    } catch (fault) {
      faults.push(fault);
    }
  }
  throw faults[0];
}

function readEntry(study: Study, { name, params, team }: Entry, brains: readonly string[]): Player {
  const edits = editsIn(study, params);
  const teams = [...new Set(edits.flatMap(({ path }) => (path[0] === 'teams' ? [String(path[1])] : [])))];
  const chosen = team === undefined ? teams[0] : matchName(team, teams);
  if (team !== undefined && chosen === undefined) throw new InputError(unknownName('team', team, teams));
  if (team === undefined && teams.length > 1) {
    throw new InputError(`it has values for ${teams.join(' and ')}. Say whose enter, as in ${name}:${teams[0]}.`);
  }
  const own: Overrides = {};
  const shared: Overrides = {};
  // A team's value for a role wins over the role's own, as it does in a scene.
  for (const { path, value } of edits) if (path[0] === 'roles') own[path.join('.')] = value;
  for (const { path, value } of edits) {
    if (path[0] === 'teams' && path[1] === chosen) own[path.slice(2).join('.')] = value;
    else if (path[0] !== 'teams' && path[0] !== 'roles') shared[path.join('.')] = value;
  }
  const tuned = brains.filter((brain) => edits.some(({ path }) => path[0] === 'plugins' && path[1] === brain));
  const implied = chosen === undefined && tuned.length === 1 ? tuned[0] : BUILT_IN_BRAINS[0];
  const { brain = implied, ...rest } = own;
  return { name, brain: brainNamed(String(brain), brains), own: rest, shared };
}

export function readPlayers(study: Study, given?: (string | Entry)[]): Player[] {
  const { brains } = definitionsOf(study.scenes[0], study.plugins).catalogue;
  const players = (given ?? brains).map((entry): Player => {
    if (typeof entry === 'string') {
      const brain = brainNamed(entry, brains);
      return { name: brain, brain, own: {}, shared: {} };
    }
    return blamed(entry.name, () => readEntry(study, entry, brains));
  });
  if (players.length < 2 || players.length > MOST_PLAYERS) {
    throw new InputError(`A league takes from 2 to ${MOST_PLAYERS} players, not ${players.length}.`);
  }
  const twice = players.find(({ name }, i) => players.findIndex((other) => other.name === name) !== i);
  if (twice) throw new InputError(`${twice.name} is in the league twice.`);
  return players;
}

export function blamed<Result>(name: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${name}: ${error.message}`) : error;
  }
}

/** What to set for a player to take over a team. A value for a role that the team lacks is left out. */
export function valuesFor({ plugins }: Study, scene: Scene, team: string, { brain, own, shared }: Player): Overrides {
  const values = Object.entries({ brain, ...own }).map(([path, value]) => [`teams.${team}.${path}`, value]);
  const edits = editsOf(scene, { ...shared, ...Object.fromEntries(values) }, plugins);
  const definitions = definitionsOf(withEdits(scene, edits, [], plugins), plugins);
  const stacks = allStacks(definitions);
  const reaching = edits.filter(({ path }) => !isLayered(path, definitions.format) || !whyUnreached(path, stacks));
  return Object.fromEntries(reaching.map(({ path, value }) => [path.join('.'), value]));
}

/** A path on which two players would need different values in one run. */
export function findClash(a: Player, b: Player): string | undefined {
  return Object.keys({ ...a.shared, ...b.shared }).find((path) => {
    const isSetByBoth = Object.hasOwn(a.shared, path) && Object.hasOwn(b.shared, path);
    const [setter, other] = Object.hasOwn(a.shared, path) ? [a, b] : [b, a];
    const isOthers = setter.brain === other.brain || path.startsWith(`plugins.${other.brain}.`);
    return (isSetByBoth || isOthers) && a.shared[path] !== b.shared[path];
  });
}
