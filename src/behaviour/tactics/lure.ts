import { NOBODY, Part, Trigger } from '../../components/codes.ts';
import type { World } from '../../components/world.ts';
import { seesTarget } from '../../mechanics/beliefs.ts';
import { isInSight, Spot } from '../../mechanics/places.ts';
import { announce } from '../../mechanics/report.ts';
import { readHidden } from '../../mechanics/spots.ts';
import { bestMember, memberOf } from '../../mechanics/squads.ts';
import { atStation, beginPhase, cast, hasGoal, isAllowed, isSpare, memberPlaying } from './casting.ts';

/** With the enemy any nearer to the bait, there is no time to lay a trap. */
const ROOM_TO_RUN = 6;
/** The bait must be fit, and able to get out of sight before the enemy has aimed. */
const FIT = 0.7;
const LONGEST_DASH = 2.8;

const scoutScore = atStation('point');
const sniperScore = atStation('overwatch');
const refuge = new Spot();

/** The scout sees an enemy that the sniper cannot. */
export function canLure(world: World, squad: number): boolean {
  if (!isAllowed(world, squad, 'lure') || hasGoal(world, squad, 'escape')) return false;
  // Robbers who wait for a sentry give it time to reach the alarm.
  const alarmAtStake = hasGoal(world, squad, 'heist') && world.alarmPanels.length > 0 && !world.run.alarm[0];
  if (world.squad.enemy[squad] === NOBODY || alarmAtStake) return false;
  const scout = bestMember(world, squad, scoutScore);
  const sniper = bestMember(world, squad, sniperScore);
  if (scout === NOBODY || sniper === NOBODY || !seesTarget(world, scout) || seesTarget(world, sniper)) return false;
  const { position, health, combat } = world;
  if (health.points[scout] < health.max[scout] * FIT || combat.distance[scout] < ROOM_TO_RUN) return false;
  if (isInSight(world, position, sniper, world.beliefs, combat.slot[scout]) || !readHidden(world, scout, refuge))
    return false;
  const dx = refuge.x - position.x[scout];
  const dz = refuge.z - position.z[scout];
  return dx * dx + dz * dz < LONGEST_DASH * LONGEST_DASH;
}

export function isTrapSet(world: World, squad: number): boolean {
  return world.intent.trigger[bestMember(world, squad, sniperScore)] === Trigger.ready;
}

export function isTrapSprung(world: World, squad: number): boolean {
  return seesTarget(world, bestMember(world, squad, sniperScore));
}

export const LURE_ACTIONS = {
  layTrap(world: World, squad: number): void {
    const scout = bestMember(world, squad, scoutScore);
    const sniper = bestMember(world, squad, sniperScore);
    for (let i = 0; i < world.squad.size[squad]; i++) {
      const member = memberOf(world, squad, i);
      if (isSpare(world, member)) cast(world, member, member === scout ? Part.bait : Part.ambush, false);
    }
    world.duty.partner[scout] = sniper;
    announce(world, sniper, 'Setting up. Bring them through here');
    beginPhase(world, squad, 3);
  },
  sendBait(world: World, squad: number): void {
    cast(world, memberPlaying(world, squad, Part.bait), Part.bait, true);
    beginPhase(world, squad, 10);
  },
};
