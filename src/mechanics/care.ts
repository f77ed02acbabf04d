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
/** Centimetres that a medic will go for the hurt, and for the fallen. */
const REACH_FOR_HURT = 1400;
const REACH_FOR_FALLEN = 5000;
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
    const hurt = health.life[mate] === Life.standing && health.points[mate] < health.max[mate] * HURT_BELOW;
    if (!(fallen || hurt) || !isFreeFor(world, medic, mate)) continue;
    const distance = roughDistance(position, medic, position, mate);
    if (distance > (fallen ? REACH_FOR_FALLEN : REACH_FOR_HURT)) continue;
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
