import { RelationCode } from '../components/codes.ts';
import type { World } from '../components/world.ts';

export function relationOfTeams(world: World, team: number, other: number): number {
  return world.relations[team * world.team.goal.length + other];
}

/** A bit for each team that stands so to this one. */
export function teamsThatAre(world: World, relation: number, team: number): number {
  let teams = 0;
  for (let other = 0; other < world.team.goal.length; other++)
    teams |= +(relationOfTeams(world, team, other) === relation) << other;
  return teams;
}

/** How two agents stand to each other now, as a `RelationCode`. */
export function relationOf(world: World, agent: number, other: number): number {
  const { team } = world.components.role;
  return relationOfTeams(world, team[agent], team[other]);
}

export function areHostile(world: World, agent: number, other: number): boolean {
  return relationOf(world, agent, other) === RelationCode.hostile;
}

export function areNeutral(world: World, agent: number, other: number): boolean {
  return relationOf(world, agent, other) === RelationCode.neutral;
}

/** Teammates are allied too. */
export function areAllied(world: World, agent: number, other: number): boolean {
  return relationOf(world, agent, other) === RelationCode.allied;
}
