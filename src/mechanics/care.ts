import { Life, NOBODY } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import type { Casualty } from '../core/events.ts';
import { CROUCHED_EYE_HEIGHT, toTicks } from '../core/units.ts';
import { Vec3 } from '../core/vec3.ts';
import { readBelievedEye } from './beliefs.ts';
import { claimantOf, isFreeFor, setPatient } from './claims.ts';
import { findWatcher } from './exposure.ts';
import { areConnected, roughDistance, Spot } from './places.ts';
import { emit, idOf, idOrNull } from './report.ts';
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

/** Centimetres. While the squad is trading fire, only someone close by or about to die is worth leaving the rear for. */
function reachFor(world: World, medic: number, mate: number): number {
  const { health } = world;
  if (health.life[mate] !== Life.knocked) return CLOSE_BY;
  const dying = health.bleedsOutAt[mate] - world.run.tick[0] < LAST_CHANCE;
  return dying || !world.squad.engaged[world.role.squad[medic]] ? REACH_FOR_FALLEN : CLOSE_BY;
}

function isInNeed({ health }: World, agent: number): boolean {
  if (health.life[agent] === Life.knocked) return true;
  return health.life[agent] === Life.standing && health.points[agent] < health.max[agent] * HURT_BELOW;
}

/** What rules a squadmate in need out, if anything does. */
function findObstacle(world: World, medic: number, mate: number, distance: number): Casualty['verdict'] | null {
  const { health, position } = world;
  // The last medkit is kept for someone who falls.
  if (health.life[mate] !== Life.knocked && health.medkits[medic] <= 1) return 'lastMedkit';
  if (!isFreeFor(world, medic, mate)) return 'claimed';
  if (distance > reachFor(world, medic, mate) && mate !== world.duty.patient[medic]) return 'tooFar';
  return areConnected(world, position.polygon[medic], position.polygon[mate]) ? null : 'noWay';
}

function describeCasualty(
  world: World,
  medic: number,
  mate: number,
  verdict: Casualty['verdict'],
  watcher: number,
): Casualty {
  const eye = watcher < 0 ? null : readBelievedEye(world, watcher, new Vec3());
  return {
    agent: idOf(world, mate),
    need: world.health.life[mate] === Life.knocked ? 'down' : 'hurt',
    verdict,
    distance: roughDistance(world.position, medic, world.position, mate) / 100,
    reach: reachFor(world, medic, mate) / 100,
    claimedBy: verdict === 'claimed' ? idOf(world, claimantOf(world, medic, mate)) : null,
    exposedTo: eye && { agent: idOf(world, world.beliefs.who[watcher]), eye: [eye.x, eye.y, eye.z] },
  };
}

function reportTriage(world: World, medic: number, casualties: Casualty[]): void {
  const patient = idOrNull(world, world.duty.patient[medic]);
  for (const casualty of casualties) if (casualty.agent === patient) casualty.verdict = 'chosen';
  emit(world, { type: 'triage', agent: idOf(world, medic), patient, casualties });
}

/** Claims the squadmate, or itself, most in need: the safely reachable before the exposed, the fallen before the hurt. */
export function choosePatient(world: World, medic: number): void {
  const { health, position, duty } = world;
  const squad = world.role.squad[medic];
  const weighed: Casualty[] | null = world.listening ? [] : null;
  let best = NOBODY;
  let bestCost = 0x3fffffff;
  duty.patientExposed[medic] = 0;
  for (let i = 0; i < world.squad.size[squad]; i++) {
    const mate = memberOf(world, squad, i);
    if (!isInNeed(world, mate)) continue;
    const distance = roughDistance(position, medic, position, mate);
    const obstacle = findObstacle(world, medic, mate, distance);
    const watcher = obstacle
      ? -1
      : findWatcher(world, medic, kneeling.read(position, mate), CROUCHED_EYE_HEIGHT, RECENT);
    weighed?.push(describeCasualty(world, medic, mate, obstacle ?? 'outranked', watcher));
    if (obstacle) continue;
    const cost =
      distance +
      (health.life[mate] === Life.knocked ? 0 : REACH_FOR_FALLEN) +
      (watcher >= 0 ? 3 * REACH_FOR_FALLEN : 0) -
      (mate === duty.patient[medic] ? 500 : 0);
    if (cost >= bestCost) continue;
    best = mate;
    bestCost = cost;
    duty.patientExposed[medic] = watcher >= 0 ? 1 : 0;
  }
  setPatient(world, medic, best);
  if (weighed?.length) reportTriage(world, medic, weighed);
}
