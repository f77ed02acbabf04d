import { definePlugin, GUN_SLOTS, goalOfAgent, isOutOfAmmo, onNews, seesTarget, type World } from '../../api/engine.ts';
import { components, tuning } from './declarations.ts';
import { isWeighed } from './foes.ts';
import { isWarned, lookAhead } from './look-ahead.ts';
import { hasChosen } from './mates.ts';
import { bearsShield } from './shields.ts';
import { takeAngle } from './take-angle.ts';
import { tradeFire } from './trade-fire.ts';

export * from './declarations.ts';

function isInGunfight(world: World, agent: number): boolean {
  const { angle, guns, losses, role, squad: squads, tactical } = world.components;
  const squad = role.squad[agent];
  if (guns.count[squad] === 0 || !tactical.has[squad] || isOutOfAmmo(world, agent)) return false;
  const quiet = world.run.tick[0] - squads.engagedAt[squad];
  const besieges = quiet <= world.ticks.gunfight.siege && hasChosen(world, agent) && angle.hasLines[agent] === 1;
  if (quiet > world.ticks.gunfight.lull && !seesTarget(world, agent) && !besieges && !isWarned(world, agent))
    return false;
  // One that has begun is fought to its end, and an enemy that has just felled a squadmate is enough for one.
  const hasLostOne =
    losses.count[squad] > 0 && world.run.tick[0] - losses.latest[squad] < world.ticks.gunfight.afterLoss;
  let wanted = hasLostOne || hasChosen(world, agent) ? 1 : world.tuning.gunfight.least;
  for (let slot = squad * GUN_SLOTS; wanted > 0 && slot < squad * GUN_SLOTS + guns.count[squad]; slot++) {
    if (isWeighed(world, agent, slot))
      wanted = guns.health[slot] > 0 && bearsShield(world, guns.who[slot]) ? 0 : wanted - 1;
  }
  return wanted === 0;
}

export default definePlugin({
  name: 'gunfight',
  components,
  tuning,
  systems: { lookAhead: { phase: 'think', query: ['active', 'tactical'], each: lookAhead } },
  conditions: onNews({
    gunfight: {
      about: "its squad is in a gunfight, begun by several enemies, a shield or a squadmate's fall",
      not: 'its squad is in no gunfight',
      test: isInGunfight,
    },
    fireAhead: {
      about: 'its way leads into the view of an enemy that its squad knows of',
      not: 'its way does not lead into a known line of fire',
      given: 'gunfight',
      test: (world, agent) => isWarned(world, agent) && !goalOfAgent(world, agent).flees,
    },
    severalGuns: {
      about: 'it is in a gunfight with more than one enemy, where fists are no use',
      not: 'it is in no gunfight, or has one enemy only',
      given: 'gunfight',
      test: ({ components: { guns, role } }, agent) => guns.count[role.squad[agent]] > 1,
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
