import { Stance } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import { toTicks } from '../core/units.ts';

/**
 * The rule table: boldness from 0 to 1 for [health low, middling, high] by [odds bad, even, good]. Each input belongs
 * to its two nearest sets by degrees, and the rules blend by those degrees.
 */
// biome-ignore format: a table
const BOLDNESS = Float64Array.of(
  0.00, 0.10, 0.35,
  0.30, 0.45, 0.70,
  0.40, 0.60, 0.90,
);
const LOW_HEALTH = 0.2;
const HIGH_HEALTH = 0.9;
/** The last rule: with its ammunition gone, an agent is this much less bold. */
const EMPTY_HANDED = 0.3;
const AGGRESSIVENESS_SHIFT = 0.8;

const FLEE_BELOW = 0.15;
const DEFEND_BELOW = 0.5;
const ATTACK_BELOW = 0.9;
const HYSTERESIS = 0.05;
/** Nobody runs for ever: after this long an agent rallies, and stands its ground for a while. */
const LONGEST_FLIGHT = toTicks(8);
const RALLY_LASTS = toTicks(15);

export function chooseStance(world: World, agent: number): void {
  const { health, ammo, combat, squad } = world;
  const own = world.role.squad[agent];
  const share = health.points[agent] / health.max[agent];
  const fitness = Math.max(0, Math.min(1.999, (2 * (share - LOW_HEALTH)) / (HIGH_HEALTH - LOW_HEALTH)));
  const friends = squad.standing[own];
  const enemies = Math.max(1, squad.enemies[own]);
  const odds = Math.max(0, Math.min(1.999, 1 + (2 * (friends - enemies)) / (friends + enemies)));
  const cell = (fitness | 0) * 3 + (odds | 0);
  const byOdds = odds - (odds | 0);
  const weaker = BOLDNESS[cell] + (BOLDNESS[cell + 1] - BOLDNESS[cell]) * byOdds;
  const fitter = BOLDNESS[cell + 3] + (BOLDNESS[cell + 4] - BOLDNESS[cell + 3]) * byOdds;
  const scarcity = Math.max(0, 1 - (ammo.loaded[agent] + ammo.spare[agent]) / ammo.magazine[agent]);
  const boldness =
    weaker +
    (fitter - weaker) * (fitness - (fitness | 0)) -
    scarcity * EMPTY_HANDED +
    (world.traits.aggressiveness[agent] - 0.5) * AGGRESSIVENESS_SHIFT;

  const before = combat.stance[agent];
  const now = world.run.tick[0];
  if (before !== Stance.flee) combat.fleeingSince[agent] = now;
  else if (now - combat.fleeingSince[agent] > LONGEST_FLIGHT) combat.ralliedUntil[agent] = now + RALLY_LASTS;
  // Each threshold gives way toward the stance already held.
  const flees = boldness < FLEE_BELOW + (before === Stance.flee ? HYSTERESIS : 0);
  const cautious = before === Stance.flee || before === Stance.defend;
  if (flees && now >= combat.ralliedUntil[agent]) combat.stance[agent] = Stance.flee;
  else if (boldness < DEFEND_BELOW + (cautious ? HYSTERESIS : -HYSTERESIS)) combat.stance[agent] = Stance.defend;
  else if (boldness < ATTACK_BELOW - (before === Stance.allOut ? HYSTERESIS : 0)) combat.stance[agent] = Stance.attack;
  else combat.stance[agent] = Stance.allOut;
}
