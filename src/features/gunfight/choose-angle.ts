import {
  CHEST_BELOW_EYE,
  CROUCHED_EYE_HEIGHT,
  coverNear,
  EYE_HEIGHT,
  findAtElbow,
  findInLine,
  headingBetween,
  isClear,
  isFleeing,
  isStanding,
  isWithin,
  memberOf,
  NOBODY,
  readBattleLine,
  Spot,
  StationCode,
  seesTarget,
  TICK_SECONDS,
  TOWARD,
  Vec3,
  type World,
} from '../../api/engine.ts';
import { bearsShield, expectFoe, type Foe, fireBetween, foes, gatherFoes, isCovered } from './foes.ts';
import { reviewFront } from './front.ts';

// A spot is worth the fire that can be given from it, less the fire that it draws. That one sum takes an agent round a
// shield, out of a teammate's line, to where it faces one enemy of five, and out of sight while it reloads.

/** Metres from the agent at which spots are tried, in each of eight directions. */
const RINGS = Float64Array.of(0.5, 1.2, 2.4, 4.2);
const DIAGONAL = Math.SQRT1_2;
// biome-ignore format: pairs, forward and aside
const DIRECTIONS = Float64Array.of(0, 1, 0, -1, DIAGONAL, DIAGONAL, DIAGONAL, -DIAGONAL, -DIAGONAL, DIAGONAL, -DIAGONAL, -DIAGONAL, 1, 0, -1, 0);
/** Metres: more than a walker stops short of its goal. */
const PAST_EDGE = 0.06;
const COVER_WITHIN = 4;
/** Metres ahead of or behind the rest that the front and the rear keep. */
const STATION_GAP = 2;

const here = new Spot();
const spot = new Spot();
const centre = new Spot();
const eye = new Vec3();
const lowEye = new Vec3();
const chest = new Vec3();
const heading = new Vec3();
const axis = new Vec3();
const inner = new Vec3();
const seen = new Vec3();
const unseen = new Vec3();
const points = new Int32Array(8);

/** One agent's choice. Its numbers live here, where none is boxed on its way between functions. */
const choice = {
  foes: 0,
  nearest: 0,
  hasLine: false,
  waits: false,
  flees: false,
  seen: false,
  zeal: 0.5,
  caution: 0.5,
  best: 0.5,
  base: 0.5,
};

export const isCommitted = (world: World, agent: number): boolean => world.components.part.go[agent] === 1;

/** It has a round ready, and the heart to fire it. */
export function hasZeal(world: World, agent: number): boolean {
  const { ammo } = world.components;
  return ammo.loaded[agent] > 0 && ammo.reloadEndsAt[agent] === 0 && !isFleeing(world, agent);
}

/** The enemy has yet to come as far as the squad's front. */
function isFrontAhead({ components: { front, squad, role } }: World, agent: number): boolean {
  return !isWithin(front.place, role.squad[agent], squad.threat, role.squad[agent], 1);
}

function weighTemper(world: World, agent: number): void {
  const { health, traits, angle, squad, role } = world.components;
  const { caution, wounded, singledOut, sharing, behindShield, committed } = world.tuning.gunfight;
  const own = role.squad[agent];
  let others = 0;
  let activeAt = squad.fightingSince[own];
  for (let i = 0; i < squad.size[own]; i++) {
    const mate = memberOf(world, own, i);
    if (!isStanding(world, mate)) continue;
    activeAt = Math.max(activeAt, world.components.weapon.firedAt[mate]);
    if (mate !== agent && (seesTarget(world, mate) || angle.fires[mate])) others++;
  }
  choice.zeal = hasZeal(world, agent) ? 1 : 0;
  choice.caution = caution * (1.5 - traits.aggressiveness[agent]);
  choice.caution *= 1 + wounded * (1 - health.points[agent] / health.max[agent]);
  if (world.run.tick[0] - angle.hitAt[agent] < world.ticks.gunfight.singledOutFor) choice.caution *= singledOut;
  else choice.caution /= 1 + sharing * others;
  if (bearsShield(world, agent)) choice.caution *= behindShield;
  choice.caution /= 1 + (world.run.tick[0] - activeAt) / world.ticks.gunfight.restless;
  if (isCommitted(world, agent)) choice.caution *= committed;
}

/** Sets `choice.base` to what counts for `spot` whoever can see it. */
function weighPlace(world: World, agent: number): void {
  const { travel, moving, aiming, closing, station, standOff, crowding, settled, settledLoss } = world.tuning.gunfight;
  const { feet } = foes[choice.nearest];
  const metres = Math.sqrt((spot.x - here.x) * (spot.x - here.x) + (spot.z - here.z) * (spot.z - here.z));
  const range = Math.sqrt((spot.x - feet.x) * (spot.x - feet.x) + (spot.z - feet.z) * (spot.z - feet.z));
  choice.base =
    -travel * metres -
    (metres > 0 ? moving + choice.zeal * aiming * world.components.weapon.aimTime[agent] * TICK_SECONDS : 0);
  choice.base *= Math.max(0, settled - settledLoss * world.components.traits.agility[agent]);
  choice.base -= closing * choice.zeal * Math.abs(range - world.components.weapon.goodRange[agent]);
  if (range < standOff && !bearsShield(world, agent)) choice.base -= crowding * (standOff - range);
  if (!choice.hasLine) return;
  const lead = (spot.x - centre.x) * axis.x + (spot.z - centre.z) * axis.z;
  const own = world.components.role.station[agent];
  if (own === StationCode.rear) choice.base -= station * Math.max(0, STATION_GAP + lead);
  else if (own === StationCode.front) choice.base -= station * Math.max(0, STATION_GAP - lead);
}

function sideOn({ feet, faceX, faceZ }: Foe, blocks: boolean): number {
  headingBetween(feet, spot, chest);
  const ahead = Math.max(0, chest.x * faceX + chest.z * faceZ);
  return blocks ? 1 : 1 - ahead / 2;
}

function leadsToFoe(): boolean {
  if (spot.x === here.x && spot.z === here.z) return false;
  headingBetween(here, spot, eye);
  for (let i = 0; i < choice.foes; i++) {
    headingBetween(here, foes[i].feet, chest);
    if (!foes[i].expected && eye.x * chest.x + eye.z * chest.z > TOWARD) return true;
  }
  return false;
}

function isSeenAt(world: World, feet: Vec3): boolean {
  eye.copy(feet).y += EYE_HEIGHT;
  for (let i = 0; i < choice.foes; i++) {
    if (!foes[i].expected && isClear(world.level, world.doorways.open, eye, foes[i].eye)) return true;
  }
  return false;
}

/** Between `inner` and `spot`, one of which is seen, finds the first place that is: it faces the fewest enemies. */
function moveToEdge(world: World): void {
  seen.copy(choice.seen ? inner : spot);
  unseen.copy(choice.seen ? spot : inner);
  for (let halvings = 0; halvings < 4; halvings++) {
    spot.x = (seen.x + unseen.x) / 2;
    spot.z = (seen.z + unseen.z) / 2;
    (isSeenAt(world, spot) ? seen : unseen).copy(spot);
  }
  headingBetween(unseen, seen, chest);
  spot.x = seen.x + chest.x * PAST_EDGE;
  spot.z = seen.z + chest.z * PAST_EDGE;
  spot.reachFrom(world, here);
}

/** Keeps `spot` if it is the best so far, to fire from or to hide at. */
function consider(world: World, agent: number, atEdge: boolean): void {
  const { level, doorways } = world;
  const { angle } = world.components;
  const { shielded, ducking, crowding, peeking } = world.tuning.gunfight;
  if (choice.flees && leadsToFoe()) return;
  weighPlace(world, agent);
  eye.copy(spot).y += EYE_HEIGHT;
  let utmost = 0;
  for (let i = 0; i < choice.foes; i++) {
    utmost = Math.max(utmost, choice.zeal * foes[i].frailty * fireBetween(world, agent, eye, foes[i].eye));
  }
  if (choice.base + utmost <= choice.best) return;
  lowEye.copy(spot).y += CROUCHED_EYE_HEIGHT;
  let given = 0;
  let drawn = 0;
  let drawnLow = 0;
  let mark = choice.nearest;
  for (let i = 0; i < choice.foes; i++) {
    const foe = foes[i];
    if (!isClear(level, doorways.open, eye, foe.eye)) continue;
    const danger = foe.expected
      ? 0
      : choice.caution * (atEdge ? peeking : 1) * fireBetween(world, foe.who, foe.eye, eye);
    drawn += danger;
    if (isClear(level, doorways.open, lowEye, foe.eye)) drawnLow += danger;
    let fire = choice.zeal * foe.frailty * fireBetween(world, agent, eye, foe.eye);
    // Those who wait leave the enemy's own line of march to a shield, and take it from the side.
    if (foe.expected) fire *= sideOn(foe, bearsShield(world, agent));
    else if (choice.waits) fire *= world.tuning.gunfight.waiting;
    if (fire > given && isCovered(world, choice.foes, eye, foe)) fire *= shielded;
    chest.copy(foe.eye).y -= CHEST_BELOW_EYE;
    if (fire <= given || findInLine(world, agent, eye, chest) !== NOBODY) continue;
    given = fire;
    if (choice.waits || !foe.expected) angle.hasLines[agent] = 1;
    mark = i;
  }
  const firing = given - drawn + ducking * (drawn - drawnLow);
  const fires = given > 0 && firing > -drawnLow;
  let score = choice.base + (fires ? firing : -drawnLow);
  if (score > choice.best && findAtElbow(world, agent, spot) !== NOBODY) score -= crowding;
  if (score <= choice.best) return;
  choice.best = score;
  spot.write(angle.spot, agent);
  foes[mark].feet.write(angle.foe, agent);
  angle.foeEye[agent] = foes[mark].eye.y;
  angle.atEdge[agent] = atEdge ? 1 : 0;
  angle.fires[agent] = fires ? 1 : 0;
}

/** Picks the agent's `angle` among the spots that it can walk straight to. False if it knows of nobody to weigh. */
export function chooseAngle(world: World, agent: number, waits: boolean): boolean {
  const { cover } = world.level;
  choice.foes = gatherFoes(world, agent);
  choice.waits = waits;
  choice.flees = isFleeing(world, agent);
  const lurks = !isCommitted(world, agent) && reviewFront(world, agent) && (waits || isFrontAhead(world, agent));
  if (lurks) choice.foes = expectFoe(world, agent, choice.foes, waits);
  if (choice.foes === 0) return false;
  here.read(world.components.position, agent);
  for (let i = 0, least = Number.MAX_VALUE; i < choice.foes; i++) {
    const dx = foes[i].feet.x - here.x;
    const dz = foes[i].feet.z - here.z;
    if (dx * dx + dz * dz >= least) continue;
    least = dx * dx + dz * dz;
    choice.nearest = i;
  }
  if (waits) choice.nearest = choice.foes - 1;
  headingBetween(here, foes[choice.nearest].feet, heading);
  choice.hasLine = readBattleLine(world, agent, centre, axis);
  choice.best = -Number.MAX_VALUE;
  weighTemper(world, agent);
  spot.read(world.components.position, agent);
  world.components.angle.hasLines[agent] = 0;
  consider(
    world,
    agent,
    world.components.angle.atEdge[agent] === 1 &&
      isWithin(world.components.position, agent, world.components.angle.spot, agent, 2 * PAST_EDGE),
  );
  const isSeen = isSeenAt(world, here);
  for (let i = 0; i < DIRECTIONS.length; i += 2) {
    let seeksEdge = choice.zeal > 0 && !waits;
    choice.seen = isSeen;
    inner.copy(here);
    for (let ring = 0; ring < RINGS.length; ring++) {
      spot.copy(here);
      spot.x += (heading.x * DIRECTIONS[i] + heading.z * DIRECTIONS[i + 1]) * RINGS[ring];
      spot.z += (heading.z * DIRECTIONS[i] - heading.x * DIRECTIONS[i + 1]) * RINGS[ring];
      spot.reachFrom(world, here);
      consider(world, agent, false);
      if (!seeksEdge) continue;
      if (isSeenAt(world, spot) === isSeen) inner.copy(spot);
      else {
        seeksEdge = false;
        moveToEdge(world);
        consider(world, agent, true);
      }
    }
  }
  for (let i = coverNear(world.level, here, COVER_WITHIN, points) - 1; i >= 0; i--) {
    spot.x = cover.peekX[points[i]];
    spot.z = cover.peekZ[points[i]];
    spot.reachFrom(world, here);
    consider(world, agent, false);
  }
  return true;
}
