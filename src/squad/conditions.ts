import { NOBODY } from '../components/codes.ts';
import type { SquadCondition } from '../components/contracts.ts';
import { hasCondition } from '../hfsm/index.ts';
import { isStanding, memberOf } from '../mechanics/squads.ts';
import { plays } from './casting.ts';
import { isSquadInContact } from './review.ts';

export const SQUAD_CONDITIONS: Readonly<Record<string, SquadCondition>> = {
  inContact: {
    about: 'a member has met the enemy in the last {memory.contact}',
    not: 'no member has met the enemy lately',
    test: isSquadInContact,
  },
  sneaking: {
    about: 'the squad believes that it has not been noticed',
    not: 'the squad is not sneaking',
    test: (world, squad) => world.components.squad.sneaking[squad] === 1,
  },
  knowsEnemy: {
    about: 'a member knows where an enemy is, or lately was',
    not: 'no member knows of an enemy',
    test: (world, squad) => world.components.squad.enemy[squad] !== NOBODY,
  },
  outnumbered: {
    about: 'the squad knows of more enemies than it has members standing',
    not: 'the squad is not outnumbered',
    test: ({ components: { squad: squads } }, squad) => squads.enemies[squad] > squads.standing[squad],
  },
  lostMember: {
    about: 'a member has fallen since the tactic began',
    not: 'no member has fallen since the tactic began',
    test: ({ components: { squad: squads, tactical } }, squad) => squads.standing[squad] < tactical.startedWith[squad],
  },
  rested: {
    about: 'its last tactic ended at least {tactics.pause} ago',
    not: 'a tactic is running, or ended under {tactics.pause} ago',
    test: ({ components: { tactical }, run }, squad) =>
      tactical.tactic[squad] === 0 && run.tick[0] >= tactical.restsUntil[squad],
  },
};

/**
 * A condition of agents, asked of a squad: `any:inCover`, `all:inCover`, or `mover:inCover` for all who have that part.
 * The fallen do not count.
 */
export function liftCondition(whom: string, name: string, index: number): SquadCondition {
  const subject = whom === 'any' ? 'some member' : whom === 'all' ? 'every member' : `every ${whom}`;
  return {
    about: `${name} holds for ${subject}`,
    not: whom === 'any' ? `${name} holds for no member` : `${name} does not hold for ${subject}`,
    test(world, squad) {
      for (let i = 0; i < world.components.squad.size[squad]; i++) {
        const member = memberOf(world, squad, i);
        if (!isStanding(world, member) || (whom !== 'any' && whom !== 'all' && !plays(world, member, whom))) continue;
        if (hasCondition(world.minds, member, index) === (whom === 'any')) return whom === 'any';
      }
      return whom !== 'any';
    },
  };
}
