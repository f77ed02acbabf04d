import type { Path } from '../../core/data-path.ts';
import type { ResolvedScene, Team } from '../../core/definitions.ts';
import type { Relation } from '../../core/relations.ts';
import type { Room } from '../../core/rooms.ts';
import { thingsIn } from '../../core/things.ts';
import type { Vocabulary } from '../../plugins/vocabulary.ts';
import { SceneFault } from '../fault.ts';
import { LIMITS } from '../limits.ts';
import { requireName } from '../names.ts';
import type { LevelFile } from '../schema/level.ts';
import type { TeamFile } from '../schema/teams.ts';
import { valueAt } from '../schema/walk.ts';
import { resolveAgents } from './agents.ts';
import type { Ground } from './ground.ts';
import type { Definitions } from './layers.ts';
import { resolveGroups } from './numbers.ts';
import { resolveRelations } from './relations.ts';
import { listTriggers, resolveScripts } from './scripts.ts';
import { describeKinds, resolveThings } from './things.ts';

export function roomsOf({ rooms }: LevelFile): Room[] {
  return rooms.map(({ name, from, to, y, height }, i) => ({
    name: name ?? `room ${i + 1}`,
    min: [Math.min(from[0], to[0]), y, Math.min(from[1], to[1])],
    max: [Math.max(from[0], to[0]), y + height, Math.max(from[1], to[1])],
  }));
}

function resolveTeam(name: string, team: TeamFile, relations: Relation[], words: Vocabulary): Team {
  const { goal = team.neutral ? 'none' : 'eliminate', brain, approaches } = team;
  const names = [...words.tactics.keys()];
  const switches = [...team.tactics].map(([key, on]) => [
    requireName('tactic', key, names, ['teams', name, 'tactics', key]),
    on,
  ]);
  const tactics = Object.fromEntries([...[...words.tactics].map(([key, { on = true }]) => [key, on]), ...switches]);
  const waves = team.waves.map(({ trigger, delay }) => ({ trigger, delay }));
  const added = Object.fromEntries([...words.teamFields.keys()].map((key) => [key, valueAt(team, [key])]));
  const { intrudes, bystands = false } = words.goals.get(goal) ?? {};
  return {
    name,
    goal,
    bystands,
    brain,
    tactics,
    ...(added as Pick<Team, 'bags' | 'charges'>),
    keys: team.keys ?? !(intrudes || bystands),
    relations,
    approaches,
    waves,
  } as Team;
}

function refuse(path: Path, message: string): never {
  throw new SceneFault(path, message);
}

function prepare(scene: ResolvedScene, words: Vocabulary): void {
  for (const plugin of words.plugins) plugin.prepare?.(scene, refuse, () => listTriggers(scene, words));
  for (const { name, goal } of scene.teams) {
    const lacking = words.goals.get(goal)?.reaches?.find((list) => thingsIn(scene, list).length === 0);
    if (lacking) refuse(['teams', name, 'goal'], `"${goal}" needs one of "${lacking}".`);
  }
}

export function resolveScene(definitions: Definitions, ground: Ground): ResolvedScene {
  const { setup, catalogue, tuning } = definitions;
  const { words } = catalogue;
  const { name, timeLimit, endless, spawnCapacity, bleedOutTime, lockTime } = setup;
  if (setup.teams.size === 0 || setup.teams.size > LIMITS.teams) {
    refuse(['teams'], `a scene has from 1 to ${LIMITS.teams} teams, not ${setup.teams.size}.`);
  }
  const relations = resolveRelations(setup.teams);
  const scene = {
    ...{ name, timeLimit, endless, spawnCapacity, bleedOutTime, lockTime, tuning },
    params: resolveGroups(words.params, setup.plugins),
    level: ground.level,
    rooms: ground.rooms,
    labels: [...setup.labels, ...ground.roomLabels],
    kinds: describeKinds(words),
    eventTypes: [...words.events.keys()],
    ...resolveThings(definitions, ground),
    teams: [...setup.teams].map(([teamName, team], i) => resolveTeam(teamName, team, relations[i], words)),
    agents: resolveAgents(definitions, ground.markers),
    scripts: [],
  } as unknown as ResolvedScene;
  prepare(scene, words);
  if (scene.agents.length + spawnCapacity === 0) refuse(['teams'], 'no team has any agents.');
  return { ...scene, scripts: resolveScripts(setup, scene, words) };
}
