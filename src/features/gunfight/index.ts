import { definePlugin, GUN_SLOTS, goalOfSquad, isOutOfAmmo, onNews, seesTarget, type World } from '../../api/engine.ts';
import { components, tuning } from './declarations.ts';
import { bearsShield, isWeighed } from './foes.ts';
import { takeAngle, tradeFire } from './tasks.ts';

export * from './declarations.ts';

/** It hunts by choice, and can afford to let the enemy come. Defenders and police cannot. */
function canWait(world: World, squad: number): boolean {
  const goal = goalOfSquad(world, squad);
  return goal.hunts && !goal.keepsPosts;
}

function isInGunfight(world: World, agent: number): boolean {
  const { guns, role, squad: squads, tactical } = world.components;
  const squad = role.squad[agent];
  if (guns.count[squad] === 0 || !tactical.has[squad] || isOutOfAmmo(world, agent)) return false;
  if (seesTarget(world, agent) && world.components.faults.idleFor[agent] >= world.tuning.gunfight.longestIdle)
    return false;
  const { patience, lull, recent } = world.ticks.gunfight;
  const waits = canWait(world, squad);
  const quiet = world.run.tick[0] - squads.engagedAt[squad];
  if (quiet > (waits ? patience : lull) && !seesTarget(world, agent)) return false;
  let count = 0;
  for (let slot = squad * GUN_SLOTS; slot < squad * GUN_SLOTS + guns.count[squad]; slot++) {
    if (!isWeighed(world, agent, slot, waits ? patience : recent)) continue;
    count += guns.health[slot] > 0 && bearsShield(world, guns.who[slot]) ? world.tuning.gunfight.least : 1;
  }
  return count >= world.tuning.gunfight.least;
}

export default definePlugin({
  name: 'gunfight',
  components,
  tuning,
  conditions: onNews({
    gunfight: {
      about: 'its squad is trading fire with several enemies, or with a shield',
      not: 'its squad is not trading fire with several enemies',
      given: 'knowEnemy',
      test: isInGunfight,
    },
  }),
  tasks: {
    takeAngle: {
      about: 'Goes to the spot nearby that gives the most fire for the least drawn, or stays where it is',
      make: () => takeAngle,
    },
    tradeFire: { about: 'Fires or keeps down there, until it is time to choose again', make: () => tradeFire },
  },
  schedules: { workAngles: { tasks: ['takeAngle', 'tradeFire'], onFail: { blocked: 'kneelAndShoot' }, retryAfter: 5 } },
});
