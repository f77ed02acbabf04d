import type { ResolvedScene, Team } from '../../core/definitions.ts';
import type { LevelGeometry } from '../../core/geometry.ts';
import type { Marker } from '../../level/mesh/markers.ts';
import { SceneFault } from '../fault.ts';
import { LIMITS } from '../limits.ts';
import { requireUnique } from '../names.ts';
import { exitSchema, vaultSchema } from '../schema/scene.ts';
import type { TeamFile } from '../schema/teams.ts';
import { resolveAgents } from './agents.ts';
import type { Definitions } from './layers.ts';
import { placeEntries } from './markers.ts';
import { resolveScripts } from './scripts.ts';

/** What a scene's `level` comes to. */
export interface Ground {
  level: LevelGeometry;
  roomLabels: ResolvedScene['labels'];
  markers: Marker[];
}

function resolveTeam(name: string, team: TeamFile, stock: { bags: number; exits: number }): Team {
  const { goal, brain, tactics, approaches } = team;
  const path = ['teams', name];
  const isLeaving = goal === 'heist' || goal === 'escape';
  if (isLeaving && stock.exits === 0) throw new SceneFault([...path, 'goal'], `"${goal}" needs one of "exits".`);
  if (goal === 'heist' && stock.bags === 0) {
    throw new SceneFault([...path, 'goal'], '"heist" needs one of "vaults" with a bag in it.');
  }
  const bags = team.bags ?? stock.bags;
  if (bags > stock.bags) {
    throw new SceneFault([...path, 'bags'], `${bags} is more than the ${stock.bags} that the vaults hold.`);
  }
  const waves = team.waves.map(({ trigger, delay }) => ({ trigger, delay }));
  return { name, goal, brain, tactics, bags, keys: team.keys ?? !isLeaving, approaches, waves };
}

export function resolveScene(definitions: Definitions, { level, roomLabels, markers }: Ground): ResolvedScene {
  const { setup } = definitions;
  const { name, timeLimit, endless, spawnCapacity, bleedOutTime, lockTime, alarms, ammo } = setup;
  if (setup.teams.size === 0 || setup.teams.size > LIMITS.teams) {
    throw new SceneFault(['teams'], `a scene has from 1 to ${LIMITS.teams} teams, not ${setup.teams.size}.`);
  }
  const placedVaults = placeEntries({ entries: setup.vaults, path: ['vaults'], kind: 'vault' }, markers, (id) =>
    vaultSchema.parse({ id }),
  );
  const placedExits = placeEntries({ entries: setup.exits, path: ['exits'], kind: 'exit' }, markers, (id) =>
    exitSchema.parse({ id }),
  );
  // Orders and scripts name any of these by id alone.
  requireUnique([
    ...level.doors.map(({ id }, i) => ({ id, path: ['level', 'doors', i] })),
    ...[...placedVaults, ...placedExits].map(({ entry, path }) => ({ id: entry.id, path })),
    ...alarms.map(({ id }, i) => ({ id, path: ['alarms', i] })),
    ...ammo.map(({ id }, i) => ({ id, path: ['ammo', i] })),
  ]);
  const vaults = placedVaults.map(({ entry, at }) => ({ ...entry, at }));
  const exits = placedExits.map(({ entry, at }) => ({ ...entry, at }));
  const stock = { bags: vaults.reduce((sum, { bags }) => sum + bags, 0), exits: exits.length };
  const teams = [...setup.teams].map(([teamName, team]) => resolveTeam(teamName, team, stock));
  const agents = resolveAgents(definitions, markers);
  if (agents.length + spawnCapacity === 0) throw new SceneFault(['teams'], 'no team has any agents.');

  const stage = { level, vaults, alarms, teams, agents };
  const settings = { name, timeLimit, endless, spawnCapacity, bleedOutTime, lockTime };
  const labels = [...setup.labels, ...roomLabels];
  return { ...settings, ...stage, labels, exits, ammo, scripts: resolveScripts(setup, stage) };
}
