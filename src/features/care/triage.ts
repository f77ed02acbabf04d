import {
  ANY_DISTANCE,
  type Casualty,
  CROUCHED_EYE_HEIGHT,
  canGetTo,
  centimetresBetween,
  claimantOf,
  EYE_HEIGHT,
  emit,
  findGun,
  findGunNear,
  findSafeWay,
  idOf,
  idOrNull,
  isFreeFor,
  Life,
  memberOf,
  NOBODY,
  readAlong,
  readGunEye,
  Spot,
  SQUAD_SIZE,
  setPatient,
  Vec3,
  type World,
} from '../../api/engine.ts';

// Centimetres by which each counts for or against a patient.
const ONLY_HURT = 5000;
const EXPOSED = 15_000;
const ALREADY_CHOSEN = 500;

/** Metres between the points of a way that are tried: less than the line of fire through a door is wide. */
const STRIDE = 0.5;

const here = new Spot();
const kneeling = new Spot();
/** What the enemy that `findGunOn` last found is a danger to. With `way`, the point is in `here`. */
let danger: 'patient' | 'near' | 'way' = 'patient';

/** Centimetres. While the squad is trading fire, only someone close by or about to die is worth leaving the rear for. */
function reachFor(world: World, medic: number, mate: number): number {
  const { health, squad, role } = world.components;
  const { closeBy, reach } = world.tuning.care;
  if (health.life[mate] !== Life.knocked) return closeBy * 100;
  const dying = health.bleedsOutAt[mate] - world.run.tick[0] < world.ticks.care.lastChance;
  return (dying || !squad.engaged[role.squad[medic]] ? reach : closeBy) * 100;
}

function isInNeed(world: World, agent: number): boolean {
  const { health } = world.components;
  if (world.components.hostVitals.has[agent]) return false;
  if (health.life[agent] === Life.knocked) return true;
  return health.life[agent] === Life.standing && health.points[agent] < health.max[agent] * world.tuning.care.hurtBelow;
}

function isAnyoneDown(world: World, squad: number): boolean {
  for (let i = 0; i < world.components.squad.size[squad]; i++)
    if (world.components.health.life[memberOf(world, squad, i)] === Life.knocked) return true;
  return false;
}

/** What rules a squadmate in need out, if anything does. */
function findObstacle(world: World, medic: number, mate: number, distance: number): Casualty['verdict'] | null {
  const { health, position, medkits, duty, role } = world.components;
  if (health.life[mate] !== Life.knocked && medkits.count[medic] <= 1 && isAnyoneDown(world, role.squad[medic]))
    return 'lastMedkit';
  if (!isFreeFor(world, medic, mate)) return 'claimed';
  if (distance > reachFor(world, medic, mate) && mate !== duty.patient[medic]) return 'tooFar';
  return canGetTo(world, medic, position, mate) ? null : 'noWay';
}

/** The squad's memory of an enemy that could fire on the medic at work on this squadmate, or on its way there; or -1. */
function findGunOn(world: World, medic: number, mate: number): number {
  const { position, role, guns, health } = world.components;
  const { watchedFor, lastChance } = world.ticks.care;
  const squad = role.squad[medic];
  const gun = findGun(world, squad, kneeling.read(position, mate), CROUCHED_EYE_HEIGHT, watchedFor);
  danger = 'patient';
  if (gun >= 0 || guns.count[squad] === 0 || mate === medic) return gun;
  danger = 'near';
  const canWait = health.life[mate] === Life.knocked && health.bleedsOutAt[mate] - world.run.tick[0] >= lastChance;
  const near = canWait ? findGunNear(world, squad, mate, world.tuning.care.overrun, watchedFor) : -1;
  if (near >= 0) return near;
  danger = 'way';
  let spare = health.life[mate] === Life.knocked ? 0 : world.tuning.care.dash;
  const way = findSafeWay(world, medic, here.read(position, medic), kneeling, null);
  for (let metres = 0; way && metres < way.length - STRIDE; metres += STRIDE) {
    const watcher = findGun(world, squad, readAlong(way, metres, here), EYE_HEIGHT, watchedFor);
    if (watcher < 0) continue;
    spare -= STRIDE;
    if (spare < 0) return watcher;
  }
  return -1;
}

/** The fallen stay a risk for a while, or an enemy at the edge of a line of fire would send the medic to and fro. */
function noteRisk(world: World, medic: number, mate: number, place: number, isExposed: boolean): boolean {
  const { medkits, senses, duty } = world.components;
  const now = world.run.tick[0];
  const slot = medic * SQUAD_SIZE + place;
  const drewFire =
    mate === duty.patient[medic] && mate !== medic && now - senses.shotAtTick[medic] < world.ticks.threat.underFire;
  if (isExposed) medkits.waryUntil[slot] = now + world.ticks.care.allClear;
  else if (drewFire)
    medkits.waryUntil[slot] = Math.max(medkits.waryUntil[slot], senses.shotAtTick[medic] + world.ticks.care.allClear);
  return isExposed || (now < medkits.waryUntil[slot] && world.components.health.life[mate] === Life.knocked);
}

function describeCasualty(
  world: World,
  medic: number,
  mate: number,
  verdict: Casualty['verdict'],
  watcher: number,
): Casualty {
  const { health, position, guns } = world.components;
  const eye = watcher < 0 ? null : readGunEye(world, watcher, new Vec3());
  return {
    agent: idOf(world, mate),
    need: health.life[mate] === Life.knocked ? 'down' : 'hurt',
    verdict,
    distance: centimetresBetween(position, medic, position, mate) / 100,
    reach: reachFor(world, medic, mate) / 100,
    claimedBy: verdict === 'claimed' ? idOf(world, claimantOf(world, medic, mate)) : null,
    exposedTo: eye && {
      agent: idOf(world, guns.who[watcher]),
      eye: eye.toPoint(),
      ...(danger === 'way' && { way: here.toPoint() }),
      ...(danger === 'near' && { near: true }),
    },
  };
}

function reportTriage(world: World, medic: number, casualties: Casualty[]): void {
  const patient = idOrNull(world, world.components.duty.patient[medic]);
  for (const casualty of casualties) if (casualty.agent === patient) casualty.verdict = 'chosen';
  emit(world, { type: 'triage', agent: idOf(world, medic), patient, casualties });
}

/** Claims the squadmate, or itself, most in need: the safely reachable before the exposed, the fallen before the hurt. */
export function choosePatient(world: World, medic: number): void {
  const { health, position, duty, medkits, role, squad: squads } = world.components;
  const squad = role.squad[medic];
  const weighed: Casualty[] | null = world.listening ? [] : null;
  let best = NOBODY;
  let bestCost = ANY_DISTANCE;
  medkits.patientExposed[medic] = 0;
  for (let i = 0; i < squads.size[squad]; i++) {
    const mate = memberOf(world, squad, i);
    if (!isInNeed(world, mate)) continue;
    const distance = centimetresBetween(position, medic, position, mate);
    const obstacle = findObstacle(world, medic, mate, distance);
    const watcher = obstacle ? -1 : findGunOn(world, medic, mate);
    const isRisky = !obstacle && noteRisk(world, medic, mate, i, watcher >= 0);
    weighed?.push({
      ...describeCasualty(world, medic, mate, obstacle ?? 'outranked', watcher),
      ...(isRisky && watcher < 0 && { waiting: true }),
    });
    if (obstacle) continue;
    const cost =
      distance +
      (health.life[mate] === Life.knocked ? 0 : ONLY_HURT) +
      (isRisky ? EXPOSED : 0) -
      (mate === duty.patient[medic] ? ALREADY_CHOSEN : 0);
    if (cost >= bestCost) continue;
    best = mate;
    bestCost = cost;
    medkits.patientExposed[medic] = isRisky ? 1 : 0;
  }
  setPatient(world, medic, best);
  if (weighed?.length) reportTriage(world, medic, weighed);
}
