import { NOBODY, Part, Stance, Trigger } from '../../components/codes.ts';
import type { World } from '../../components/world.ts';
import { seesTarget, suspect } from '../../mechanics/beliefs.ts';
import { isInSight, Spot } from '../../mechanics/places.ts';
import { announce } from '../../mechanics/report.ts';
import { readHidden } from '../../mechanics/spots.ts';
import { bestMember, memberOf } from '../../mechanics/squads.ts';
import { atStation, beginPhase, cast, hasGoal, isAllowed, isSpare, memberPlaying } from './casting.ts';

/** With the enemy any nearer to the bait, there is no time to lay a trap. */
const ROOM_TO_RUN = 6;
/** Ticks: since the squad last took stock. */
const JUST_NOW = 4;
/** The share of its health that a bait needs, and the metres that it may be from a corner. */
const FIT = 0.7;
const LONGEST_DASH = 2.8;

const scoutScore = atStation('point');
const sniperScore = atStation('overwatch');
const spot = new Spot();

/** The member who has just heard something, or nobody. */
function findListener(world: World, squad: number): number {
  for (let i = 0; i < world.squad.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (isSpare(world, member) && world.senses.heardAt[member] > Math.max(0, world.run.tick[0] - JUST_NOW - 1))
      return member;
  }
  return NOBODY;
}

/** The scout sees an enemy that the sniper cannot, and can get out of its sight before it has aimed. */
function canDodge(world: World, scout: number, sniper: number): boolean {
  const { position, health, combat } = world;
  if (!seesTarget(world, scout) || combat.stance[scout] === Stance.flee) return false;
  if (health.points[scout] < health.max[scout] * FIT || combat.distance[scout] < ROOM_TO_RUN) return false;
  if (isInSight(world, position, sniper, world.beliefs, combat.slot[scout]) || !readHidden(world, scout, spot))
    return false;
  const dx = spot.x - position.x[scout];
  const dz = spot.z - position.z[scout];
  return dx * dx + dz * dz < LONGEST_DASH * LONGEST_DASH;
}

/** The squad has found the enemy, by eye or by ear, before it has had to fight. */
export function canLure(world: World, squad: number): boolean {
  if (!isAllowed(world, squad, 'lure') || hasGoal(world, squad, 'escape')) return false;
  // Robbers who wait for a sentry give it time to reach the alarm.
  if (hasGoal(world, squad, 'heist') && world.alarmPanels.length > 0 && !world.run.alarm[0]) return false;
  const heard = !world.squad.engaged[squad] && findListener(world, squad) !== NOBODY;
  if (!heard && world.squad.engaged[squad] !== 1) return false;
  const scout = bestMember(world, squad, scoutScore);
  const sniper = bestMember(world, squad, sniperScore);
  return scout !== NOBODY && sniper !== NOBODY && (heard || canDodge(world, scout, sniper));
}

export function isTrapSet(world: World, squad: number): boolean {
  return world.intent.trigger[bestMember(world, squad, sniperScore)] === Trigger.ready;
}

/** The rest must not lie in wait while one of them fights alone. */
function isAmbusherFiredOn(world: World, squad: number): boolean {
  for (let i = 0; i < world.squad.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (world.duty.part[member] === Part.ambush && world.run.tick[0] - world.senses.shotAtTick[member] <= JUST_NOW)
      return true;
  }
  return false;
}

/** The sniper has its shot, the trap has been found, or the bait has been forced to fight or flee. */
export function isTrapSprung(world: World, squad: number): boolean {
  const bait = memberPlaying(world, squad, Part.bait);
  return (
    seesTarget(world, bestMember(world, squad, sniperScore)) ||
    isAmbusherFiredOn(world, squad) ||
    (world.intent.trigger[bait] === Trigger.atWill && world.duty.go[bait] === 1) ||
    world.combat.stance[bait] === Stance.flee
  );
}

export const LURE_ACTIONS = {
  layTrap(world: World, squad: number): void {
    const scout = bestMember(world, squad, scoutScore);
    const sniper = bestMember(world, squad, sniperScore);
    const listener = findListener(world, squad);
    spot.read(world.senses.clue, listener);
    for (let i = 0; i < world.squad.size[squad]; i++) {
      const member = memberOf(world, squad, i);
      if (listener !== NOBODY) suspect(world, member, spot);
      if (isSpare(world, member)) cast(world, member, member === scout ? Part.bait : Part.ambush, false);
    }
    world.duty.partner[scout] = sniper;
    announce(world, sniper, 'Setting up. Bring them through here');
    beginPhase(world, squad, 3);
  },
  sendBait(world: World, squad: number): void {
    cast(world, memberPlaying(world, squad, Part.bait), Part.bait, true);
    beginPhase(world, squad, 9);
  },
};
