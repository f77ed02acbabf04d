import type { Path } from '../../core/data-path.ts';
import type { AgentSpec } from '../../core/definitions.ts';
import type { Heading } from '../../core/vec3.ts';
import type { Marker } from '../../level/mesh/markers.ts';
import { SceneFault } from '../fault.ts';
import { LIMITS } from '../limits.ts';
import { requireUnique } from '../names.ts';
import { buildOf, type Definitions, groupsOf } from './layers.ts';
import { createSpawnDealer } from './markers.ts';

function toHeading([x, z]: Heading, path: Path): Heading {
  const length = Math.sqrt(x * x + z * z);
  if (length === 0) throw new SceneFault(path, 'a direction cannot be [0, 0].');
  return [x / length, z / length];
}

export function resolveAgents(definitions: Definitions, markers: readonly Marker[]): AgentSpec[] {
  const groups = groupsOf(definitions.setup);
  const nextSpawn = createSpawnDealer(
    markers,
    groups.map(({ team, entry }) => entry.spawn ?? team),
  );
  const agents: AgentSpec[] = [];
  const ids: { id: string; path: Path }[] = [];
  const counts = new Map<string, number>();
  const leaders = new Map<string, Path>();

  for (const group of groups) {
    const { team, wave, entry, path } = group;
    if (agents.length + entry.count + definitions.setup.spawnCapacity > LIMITS.agents) {
      throw new SceneFault([...path, 'count'], `this takes the scene over the limit of ${LIMITS.agents} agents.`);
    }
    if (entry.at && entry.spawn) throw new SceneFault([...path, 'spawn'], 'give "at" or "spawn", not both.');
    if (entry.leader && entry.count > 0) {
      const other = leaders.get(team);
      if (other) throw new SceneFault([...path, 'leader'], `a team has one leader, and ${other.join('.')} is marked.`);
      leaders.set(team, path);
    }
    const build = buildOf(definitions, group);
    const facing = entry.facing ? toHeading(entry.facing, [...path, 'facing']) : null;
    const { control, vitals, patrol } = entry;
    const stem = entry.id ?? `${team}.${build.role}`;
    for (let i = 0; i < entry.count; i++) {
      const number = (counts.get(stem) ?? 0) + 1;
      counts.set(stem, number);
      const id = entry.id && entry.count === 1 ? entry.id : `${stem}.${number}`;
      const at = entry.at ?? nextSpawn(entry.spawn ?? team, path);
      ids.push({ id, path });
      agents.push({ id, team, ...build, at, facing, leader: entry.leader && i === 0, control, vitals, patrol, wave });
    }
  }
  requireUnique(ids);
  for (const team of definitions.setup.teams.keys()) {
    const first = leaders.has(team) ? undefined : agents.find((agent) => agent.team === team);
    if (first) first.leader = true;
  }
  return agents;
}
