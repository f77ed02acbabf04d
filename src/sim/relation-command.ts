import { RelationCode } from '../components/codes.ts';
import { entitiesWith } from '../components/membership.ts';
import { giveNews } from '../components/signals.ts';
import type { Command } from '../core/commands.ts';
import { InputError } from '../core/errors.ts';
import { forget } from '../mechanics/beliefs.ts';
import { teamOf } from '../mechanics/lookup.ts';
import { relationOfTeams } from '../mechanics/relations.ts';
import type { Plan } from './plan.ts';
import type { World } from './world.ts';

/** Beliefs are about enemies alone. */
function forgetEachOther(world: World, one: number, other: number): void {
  const { role, standing } = world.components;
  const [ours, theirs] = [one, other].map((team) => entitiesWith(role).filter((agent) => role.team[agent] === team));
  for (const agent of ours) {
    for (const former of theirs) {
      forget(world, agent, former);
      forget(world, former, agent);
    }
  }
  for (const agent of [...ours, ...theirs]) if (standing.has[agent]) giveNews(world, agent);
}

export function planRelation(world: World, { teams, relation }: Extract<Command, { type: 'setRelation' }>): Plan {
  const [one, other] = teams.map((name) => teamOf(world, name));
  if (one === other) throw new InputError(`a relation is between two teams, and both of these are ${teams[0]}`);
  return () => {
    const code = RelationCode[relation];
    if (relationOfTeams(world, one, other) === code) return `${teams[0]} and ${teams[1]} are ${relation} already`;
    const count = world.team.goal.length;
    world.relations[one * count + other] = world.relations[other * count + one] = code;
    if (code !== RelationCode.hostile) forgetEachOther(world, one, other);
  };
}
