import { NOBODY, Stance } from '../components/codes.ts';
import type { Tuning, World } from '../components/world.ts';

const tables = new WeakMap<object, Float64Array>();

/**
 * The rule table: boldness from 0 to 1 for [health low, middling, high] by [odds bad, even, good]. Each input belongs
 * to its two nearest sets by degrees, and the rules blend by those degrees.
 */
function tableOf({ boldness }: Tuning): Float64Array {
  const table = tables.get(boldness) ?? Float64Array.from(Object.values(boldness));
  tables.set(boldness, table);
  return table;
}

export function chooseStance(world: World, agent: number): void {
  const { health, ammo, combat, squad } = world.components;
  const own = world.components.role.squad[agent];
  const share = health.points[agent] / health.max[agent];
  const fitness = Math.max(
    0,
    Math.min(
      1.999,
      (2 * (share - world.tuning.stance.lowHealth)) / (world.tuning.stance.highHealth - world.tuning.stance.lowHealth),
    ),
  );
  const friends = squad.standing[own];
  const enemies = Math.max(1, squad.enemies[own]);
  const odds = Math.max(0, Math.min(1.999, 1 + (2 * (friends - enemies)) / (friends + enemies)));
  const table = tableOf(world.tuning);
  const cell = (fitness | 0) * 3 + (odds | 0);
  const byOdds = odds - (odds | 0);
  const weaker = table[cell] + (table[cell + 1] - table[cell]) * byOdds;
  const fitter = table[cell + 3] + (table[cell + 4] - table[cell + 3]) * byOdds;
  const scarcity = Math.max(0, 1 - (ammo.loaded[agent] + ammo.spare[agent]) / ammo.magazine[agent]);
  const boldness =
    weaker +
    (fitter - weaker) * (fitness - (fitness | 0)) -
    scarcity * world.tuning.stance.emptyHanded +
    (world.components.traits.aggressiveness[agent] - 0.5) * world.tuning.stance.aggressiveness;

  const before = combat.stance[agent];
  const now = world.run.tick[0];
  if (before !== Stance.flee) combat.fleeingSince[agent] = now;
  else if (now - combat.fleeingSince[agent] > world.ticks.stance.longestFlight)
    combat.ralliedUntil[agent] = now + world.ticks.stance.rally;
  // Each threshold gives way toward the stance already held.
  const flees =
    boldness < world.tuning.stance.fleeBelow + (before === Stance.flee ? world.tuning.stance.hysteresis : 0);
  const cautious = before === Stance.flee || before === Stance.defend;
  if (flees && now >= combat.ralliedUntil[agent]) combat.stance[agent] = Stance.flee;
  else if (
    boldness <
    world.tuning.stance.defendBelow + (cautious ? world.tuning.stance.hysteresis : -world.tuning.stance.hysteresis)
  )
    combat.stance[agent] = Stance.defend;
  else if (boldness < world.tuning.stance.attackBelow - (before === Stance.allOut ? world.tuning.stance.hysteresis : 0))
    combat.stance[agent] = Stance.attack;
  else combat.stance[agent] = Stance.allOut;
}

export function isFleeing({ components: { combat } }: World, agent: number): boolean {
  return combat.target[agent] !== NOBODY && combat.stance[agent] === Stance.flee;
}
