import { NOBODY, OrderCode, Part } from '../../components/codes.ts';
import type { World } from '../../components/world.ts';
import { giveOrder } from '../../mechanics/orders.ts';
import { roughDistance } from '../../mechanics/places.ts';
import { bestMember, memberOf } from '../../mechanics/squads.ts';
import { atStation, beginPhase, cast, isSpare, leaderSays, memberPlaying } from './casting.ts';

/** Centimetres within which an unaware enemy is in the way. */
const IN_THE_WAY = 1900;
/** A weapon that is heard further off than this, in metres, would give the squad away. */
const QUIET = 15;

const isScout = atStation('point');

function stalkerScore(world: World, agent: number): number {
  return isScout(world, agent) && world.ammo.loaded[agent] > 0 ? QUIET - world.weapon.loudness[agent] : 0;
}

export function canStalk(world: World, squad: number): boolean {
  if (!world.squad.sneaking[squad] || world.squad.enemy[squad] === NOBODY) return false;
  const stalker = bestMember(world, squad, stalkerScore);
  if (stalker === NOBODY || world.combat.target[stalker] === NOBODY) return false;
  return roughDistance(world.position, stalker, world.beliefs, world.combat.slot[stalker]) < IN_THE_WAY;
}

export function isStalkOver(world: World, squad: number): boolean {
  return !world.squad.sneaking[squad] || world.combat.target[memberPlaying(world, squad, Part.stalker)] === NOBODY;
}

export const STALK_ACTIONS = {
  sendStalker(world: World, squad: number): void {
    const stalker = bestMember(world, squad, stalkerScore);
    cast(world, stalker, Part.stalker, true);
    giveOrder(world, stalker, OrderCode.free, NOBODY, false);
    for (let i = 0; i < world.squad.size[squad]; i++) {
      const member = memberOf(world, squad, i);
      if (member !== stalker && isSpare(world, member)) giveOrder(world, member, OrderCode.hold, NOBODY, false);
    }
    leaderSays(world, squad, 'They have not seen us. Hold for my cue');
    beginPhase(world, squad, 14);
  },
};
