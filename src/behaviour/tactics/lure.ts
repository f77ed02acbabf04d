import { NOBODY, Part, Trigger } from '../../components/codes.ts';
import type { World } from '../../components/world.ts';
import { seesTarget } from '../../mechanics/beliefs.ts';
import { roughDistance } from '../../mechanics/places.ts';
import { announce } from '../../mechanics/report.ts';
import { bestMember, memberOf } from '../../mechanics/squads.ts';
import { atStation, beginPhase, cast, hasGoal, isAllowed, isSpare, memberPlaying } from './casting.ts';

/** Centimetres: with the enemy any nearer to the bait, there is no time to lay a trap. */
const ROOM_TO_RUN = 400;

const scoutScore = atStation('point');
const sniperScore = atStation('overwatch');

/** The enemy is known, but not in the sniper's sights. */
export function canLure(world: World, squad: number): boolean {
  if (!isAllowed(world, squad, 'lure') || hasGoal(world, squad, 'escape')) return false;
  // Robbers who wait for a sentry give it time to reach the alarm.
  const alarmAtStake = hasGoal(world, squad, 'heist') && world.alarmPanels.length > 0 && !world.run.alarm[0];
  if (world.squad.enemy[squad] === NOBODY || alarmAtStake) return false;
  const scout = bestMember(world, squad, scoutScore);
  const sniper = bestMember(world, squad, sniperScore);
  if (scout === NOBODY || sniper === NOBODY || seesTarget(world, sniper)) return false;
  return roughDistance(world.position, scout, world.squad.threat, squad) > ROOM_TO_RUN;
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
