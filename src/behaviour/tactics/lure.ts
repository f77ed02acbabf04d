import { NOBODY, Part } from '../../components/codes.ts';
import type { World } from '../../components/world.ts';
import { findEntry } from '../../mechanics/approaches.ts';
import { seesTarget } from '../../mechanics/beliefs.ts';
import { roughDistance, Spot } from '../../mechanics/places.ts';
import { announce } from '../../mechanics/report.ts';
import { bestMember } from '../../mechanics/squads.ts';
import { atStation, beginPhase, cast, hasGoal, isAllowed, memberPlaying } from './casting.ts';

/** Centimetres: with the enemy any nearer to the bait, there is no time to lay a trap. */
const ROOM_TO_RUN = 700;
/** A larger squad does better to bring all its guns to bear. */
const LARGEST_SQUAD = 3;

const scoutScore = atStation('point');
const sniperScore = atStation('overwatch');
const spot = new Spot();

/** The enemy is known, but not in the sniper's sights. */
export function canLure(world: World, squad: number): boolean {
  if (!isAllowed(world, squad, 'lure') || hasGoal(world, squad, 'escape')) return false;
  if (world.squad.enemy[squad] === NOBODY || world.squad.standing[squad] > LARGEST_SQUAD) return false;
  const scout = bestMember(world, squad, scoutScore);
  const sniper = bestMember(world, squad, sniperScore);
  if (scout === NOBODY || sniper === NOBODY || seesTarget(world, sniper)) return false;
  return roughDistance(world.position, scout, world.squad.threat, squad) > ROOM_TO_RUN;
}

export function isTrapSet(world: World, squad: number): boolean {
  return world.cover.since[memberPlaying(world, squad, Part.ambush)] > 0;
}

export function isTrapSprung(world: World, squad: number): boolean {
  return seesTarget(world, memberPlaying(world, squad, Part.ambush));
}

export const LURE_ACTIONS = {
  layTrap(world: World, squad: number): void {
    const scout = bestMember(world, squad, scoutScore);
    const sniper = bestMember(world, squad, sniperScore);
    cast(world, scout, Part.bait, false);
    cast(world, sniper, Part.ambush, false);
    findEntry(world, sniper, spot.read(world.squad.threat, squad));
    spot.write(world.squad.zone, squad);
    spot.read(world.position, sniper).write(world.duty.spot, scout);
    world.duty.hasSpot[scout] = 1;
    announce(world, sniper, 'Setting up. Bring them through here');
    beginPhase(world, squad, 3);
  },
  sendBait(world: World, squad: number): void {
    cast(world, memberPlaying(world, squad, Part.bait), Part.bait, true);
    beginPhase(world, squad, 10);
  },
};
