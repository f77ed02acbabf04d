import { Life, NOBODY } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import { CROUCHED_EYE_HEIGHT, toTicks } from '../core/units.ts';
import { isFreeFor, setPatient } from './claims.ts';
import { countWatchers } from './exposure.ts';
import { areConnected, roughDistance, Spot } from './places.ts';
import { memberOf } from './squads.ts';

export const HEALTH_PER_MEDKIT = 55;
/** The share of its health with which a revived agent gets up. */
export const REVIVED_SHARE = 0.5;
const HURT_BELOW = 0.55;
// Centimetres.
const CLOSE_BY = 1000;
const REACH_FOR_FALLEN = 5000;
const LAST_CHANCE = toTicks(12);
const RECENT = toTicks(2.5);

const kneeling = new Spot();

/** Claims the squadmate, or itself, most in need: the safely reachable before the exposed, the fallen before the hurt. */
export function choosePatient(world: World, medic: number): void {
  const { health, position, duty } = world;
  const squad = world.role.squad[medic];
  let best = NOBODY;
  let bestCost = 0x3fffffff;
  duty.patientExposed[medic] = 0;
  for (let i = 0; i < world.squad.size[squad]; i++) {
    const mate = memberOf(world, squad, i);
    const fallen = health.life[mate] === Life.knocked;
    // The last medkit is kept for someone who falls.
    const hurt =
      health.medkits[medic] > 1 &&
      health.life[mate] === Life.standing &&
      health.points[mate] < health.max[mate] * HURT_BELOW;
    if (!(fallen || hurt) || !isFreeFor(world, medic, mate)) continue;
    const distance = roughDistance(position, medic, position, mate);
    // While the squad is trading fire, only someone close by or about to die is worth leaving the rear for.
    const urgent =
      fallen && (!world.squad.engaged[squad] || health.bleedsOutAt[mate] - world.run.tick[0] < LAST_CHANCE);
    if (distance > (urgent ? REACH_FOR_FALLEN : CLOSE_BY) && mate !== duty.patient[medic]) continue;
    if (!areConnected(world, position.polygon[medic], position.polygon[mate])) continue;
    const exposed = countWatchers(world, medic, kneeling.read(position, mate), CROUCHED_EYE_HEIGHT, RECENT) > 0;
    const cost =
      distance +
      (fallen ? 0 : REACH_FOR_FALLEN) +
      (exposed ? 3 * REACH_FOR_FALLEN : 0) -
      (mate === duty.patient[medic] ? 500 : 0);
    if (cost >= bestCost) continue;
    best = mate;
    bestCost = cost;
    duty.patientExposed[medic] = exposed ? 1 : 0;
  }
  setPatient(world, medic, best);
}
