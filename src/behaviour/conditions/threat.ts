import { NOBODY, Stance } from '../../components/codes.ts';
import type { Condition } from '../../components/contracts.ts';
import type { World } from '../../components/world.ts';
import { countInView, seesTarget } from '../../mechanics/beliefs.ts';
import { isBehindArmouredGlass } from '../../mechanics/glass.ts';
import { isWithin } from '../../mechanics/places.ts';
import { canGetTo } from '../../mechanics/ways.ts';
import { onNews } from './table.ts';

/** Metres further that a target stays within reach, once it is. */
const REACH_SLACK = 0.8;

const ticksSince = (world: World, ticks: Int32Array, agent: number): number => world.run.tick[0] - ticks[agent];

function isWithinReach(world: World, agent: number, slack: number): boolean {
  const { melee, combat } = world.components;
  // A blow once begun is seen through.
  if (melee.victim[agent] !== NOBODY) return true;
  const { position, beliefs } = world.components;
  // Along the ground, as the blow itself is measured: someone on a crate is in reach.
  return (
    seesTarget(world, agent) &&
    isWithin(position, agent, beliefs, combat.slot[agent], world.tuning.threat.armsReach + slack)
  );
}

function stanceOf(world: World, agent: number): number {
  const { combat } = world.components;
  return combat.target[agent] === NOBODY ? Stance.attack : combat.stance[agent];
}

const stance = (is: number, about: string, not: string): Condition => ({
  about,
  not,
  of: stanceOf,
  is,
  evenDown: true,
});

export const THREAT_CONDITIONS = onNews({
  knowEnemy: {
    about: 'it knows where an enemy is, or lately was',
    not: 'it knows of no enemy',
    test: (world, agent) => world.components.combat.target[agent] !== NOBODY,
  },
  seeEnemy: {
    about: 'its target is in view',
    not: 'no target is in view',
    given: 'knowEnemy',
    test: ({ components: { beliefs, combat } }, agent) => beliefs.visible[combat.slot[agent]] !== 0,
  },
  inContact: {
    about: 'it or a teammate nearby has seen or met an enemy in the last {memory.contact}',
    not: 'nobody nearby has met an enemy in the last {memory.contact}',
    given: 'knowEnemy',
    test: (world, agent) => ticksSince(world, world.components.senses.contactAt, agent) < world.ticks.memory.contact,
  },
  enemyNear: {
    about: 'its target is believed to be within {threat.near}',
    not: 'it knows of no target within {threat.near}',
    given: 'knowEnemy',
    test: (world, agent) => world.components.combat.distance[agent] < world.tuning.threat.near,
  },
  // An empty weapon has no range, so no rule of any role offers a shot that cannot be fired.
  enemyInRange: {
    about: "its target is in view and within its weapon's range, and it has rounds",
    not: "no target is in view and within its weapon's range",
    given: 'seeEnemy',
    test(world, agent) {
      const { combat, weapon, ammo } = world.components;
      const canFire = combat.distance[agent] < weapon.range[agent] && ammo.loaded[agent] + ammo.spare[agent] > 0;
      return canFire && !isBehindArmouredGlass(world, agent);
    },
  },
  enemyInGoodRange: {
    about: 'its target is in view and within the range at which it likes to fight, and it has rounds',
    not: 'no target is at the range at which it likes to fight',
    given: 'enemyInRange',
    test: ({ components: { combat, weapon } }, agent) => combat.distance[agent] < weapon.goodRange[agent],
    staysWhile: ({ components: { combat, weapon }, tuning }, agent) =>
      combat.distance[agent] < weapon.goodRange[agent] * tuning.threat.rangeSlack,
  },
  lineBlocked: {
    about: 'it is holding its fire for someone in the way',
    not: 'nobody is in its line of fire',
    given: 'seeEnemy',
    test: (world, agent) => world.run.tick[0] < world.components.weapon.maskedUntil[agent],
  },
  enemyBeyondReach: {
    about: 'its target is out of range, and there is no way to it',
    not: 'its target is in range, or can be walked to',
    given: 'knowEnemy',
    test(world, agent) {
      const { combat, weapon, beliefs } = world.components;
      if (combat.distance[agent] < weapon.range[agent] && !isBehindArmouredGlass(world, agent)) return false;
      return !canGetTo(world, agent, beliefs, combat.slot[agent]);
    },
  },
  enemyClose: {
    about: 'its target is in view and within {threat.close}',
    not: 'no target is in view within {threat.close}',
    given: 'seeEnemy',
    test: (world, agent) => world.components.combat.distance[agent] < world.tuning.threat.close,
  },
  enemyInReach: {
    about: "its target is within arm's reach",
    not: "no target is within arm's reach",
    test: (world, agent) => isWithinReach(world, agent, 0),
    staysWhile: (world, agent) => isWithinReach(world, agent, REACH_SLACK),
  },
  noticed: {
    about: 'its target is in view and has found an enemy of its own',
    not: 'no target in view has found an enemy',
    given: 'seeEnemy',
    // A weapon brought to bear shows from afar.
    test: ({ components: { combat } }, agent) => combat.target[combat.target[agent]] !== NOBODY,
  },
  underFire: {
    about: 'it has been hit, or a shot has come its way, in the last {threat.underFire}',
    not: 'it is not under fire',
    evenDown: true,
    test: (world, agent) => ticksSince(world, world.components.senses.shotAtTick, agent) < world.ticks.threat.underFire,
  },
  matesEngaged: {
    about: 'a squadmate has an enemy in view',
    not: 'no squadmate has an enemy in view',
    given: 'knowEnemy',
    // The squad's count may be a few ticks old, and includes this agent.
    test: ({ components: { squad, role, beliefs, combat } }, agent) =>
      squad.engaged[role.squad[agent]] > beliefs.visible[combat.slot[agent]],
  },
  outgunned: {
    about: 'it has several enemies in view, and more than its squad has members in the fight',
    not: 'it is not outgunned',
    given: 'seeEnemy',
    test(world, agent) {
      const { squad, role, combat } = world.components;
      return (
        countInView(world, agent) > Math.max(1, squad.engaged[role.squad[agent]]) &&
        combat.distance[agent] > world.tuning.threat.tooNearToTurn
      );
    },
  },
  outOfStation: {
    about: 'it is on the wrong side of its squad for its station',
    not: 'it is on the right side of its squad',
    given: 'knowEnemy',
    test: (world, agent) => world.components.combat.outOfStation[agent] !== 0,
  },
  justWon: {
    about: 'an enemy has just fallen',
    not: 'no enemy has just fallen',
    evenDown: true,
    test: (world, agent) => ticksSince(world, world.components.combat.wonAt, agent) < world.ticks.memory.justWon,
  },
  suspicious: {
    about: 'it has a noise or a glimpse to look into',
    not: 'it has nothing to look into',
    evenDown: true,
    test: (world, agent) => world.run.tick[0] < world.components.senses.suspiciousUntil[agent],
  },
  alerted: {
    about: 'it has proof of danger',
    not: 'it has no proof of danger',
    evenDown: true,
    test: (world, agent) => world.components.senses.evidence[agent] !== 0 || world.run.uproar[0] !== 0,
  },
  sneaking: {
    about: 'its squad believes that it has not been noticed',
    not: 'its squad is not sneaking',
    evenDown: true,
    test: ({ components: { squad, role } }, agent) => squad.sneaking[role.squad[agent]] !== 0,
  },
  stanceAllOut: stance(Stance.allOut, 'its stance is all-out attack', 'its stance is not all-out attack'),
  stanceAttack: stance(Stance.attack, 'its stance is to attack', 'its stance is not to attack'),
  stanceDefend: stance(Stance.defend, 'its stance is to defend', 'its stance is not to defend'),
  stanceFlee: stance(Stance.flee, 'its stance is to flee', 'it is not fleeing'),
  inCover: {
    about: 'it has reached its cover point',
    not: 'it is not in cover',
    test: (world, agent) => world.components.cover.since[agent] > 0,
  },
  flanked: {
    about: 'an enemy can see behind its cover',
    not: 'no enemy can see behind its cover',
    given: 'inCover',
    test: (world, agent) => world.components.cover.flanked[agent] !== 0,
  },
  coverStale: {
    about: 'it has stayed in one cover for as long as its agility allows',
    not: 'it is not yet restless in its cover',
    given: 'inCover',
    test: (world, agent) =>
      ticksSince(world, world.components.cover.since, agent) > world.components.cover.patience[agent],
  },
});
