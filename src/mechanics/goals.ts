import type { GameGoal } from '../components/game.ts';
import type { World } from '../components/world.ts';

export function goalOfTeam(world: World, team: number): GameGoal {
  return world.game.goals[world.team.goal[team]];
}

export function goalOfSquad(world: World, squad: number): GameGoal {
  return goalOfTeam(world, world.components.squad.team[squad]);
}

export function goalOfAgent(world: World, agent: number): GameGoal {
  return goalOfTeam(world, world.components.role.team[agent]);
}

/** The names of the teams that have won, in the order of the scene. */
export function winnersOf(world: World): string[] {
  return world.scene.teams.filter((_, team) => world.team.won[team]).map(({ name }) => name);
}
