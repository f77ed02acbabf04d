import { NOBODY, Part } from '../../components/codes.ts';
import type { World } from '../../components/world.ts';
import { toTicks } from '../../core/units.ts';
import { roughDistance } from '../../mechanics/places.ts';
import { memberOf } from '../../mechanics/squads.ts';
import { beginPhase, cast, hasGoal, isAllowed, isSpare, leaderSays } from './casting.ts';

const TRAIL_IS_WARM = toTicks(2);
/** Centimetres from the last sighting within which a member joins the search. */
const NEAR_THE_TRAIL = 3000;

/** A hunting squad has just run out of leads on an enemy that it did not see fall. */
export function canSearch(world: World, squad: number): boolean {
  const { enemy, enemyKnownAt, standing, leader } = world.squad;
  if (enemy[squad] !== NOBODY || standing[squad] < 2 || world.run.tick[0] - enemyKnownAt[squad] > TRAIL_IS_WARM)
    return false;
  if (
    !isAllowed(world, squad, 'pairSearch') ||
    !(hasGoal(world, squad, 'eliminate') || hasGoal(world, squad, 'defend'))
  )
    return false;
  return world.run.tick[0] - world.combat.wonAt[leader[squad]] > 2 * TRAIL_IS_WARM;
}

export const SEARCH_ACTIONS = {
  pairUp(world: World, squad: number): void {
    let lead = NOBODY;
    let searchers = 0;
    for (let i = 0; i < world.squad.size[squad]; i++) {
      const member = memberOf(world, squad, i);
      if (!isSpare(world, member) || roughDistance(world.position, member, world.squad.threat, squad) > NEAR_THE_TRAIL)
        continue;
      const leads = searchers++ % 2 === 0;
      if (leads) lead = member;
      world.duty.partner[member] = leads ? NOBODY : lead;
      cast(world, member, leads ? Part.searchLead : Part.searchWing, true);
    }
    leaderSays(world, squad, 'Lost them. Search in pairs');
    beginPhase(world, squad, 10);
  },
};
