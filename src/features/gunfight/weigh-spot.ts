// A spot is worth the fire that can be given from it, less the fire that it draws. That one sum takes an agent round an
// enemy's shield and behind its own, out of a teammate's line, to where it faces one enemy of five, and out of sight
// while it reloads.

import {
  AGENT_RADIUS,
  CHEST_BELOW_EYE,
  CROUCHED_EYE_HEIGHT,
  EYE_HEIGHT,
  findInLine,
  headingBetween,
  headsForGun,
  isClear,
  isNearLine,
  NOBODY,
  Spot,
  StationCode,
  Vec3,
  type World,
} from '../../api/engine.ts';
import { Firepower, type Foe, foes, isCovered, wouldFace } from './foes.ts';
import { company, mates } from './mates.ts';
import { breaksShields, Shield } from './shields.ts';
import { temper } from './temper.ts';

/** Metres behind a shield, and to one side of its bearer, from which a shot clears the bearer. */
export const BEHIND_SHIELD = 0.6;
export const BESIDE_SHIELD = 0.42;

/** Metres ahead of or behind the rest that the front and the rear keep. */
const STATION_GAP = 2;
const CLEARANCE = 1.1 * AGENT_RADIUS;
/** The share of the way to a foe within which a shot passes over a mate who kneels. */
const OVER_ITS_HEAD = 0.4;
const TOUCHING = 2 * AGENT_RADIUS;

export const here = new Spot();
export const spot = new Spot();
/** The squad's centre, and the way from there to the enemy. */
export const centre = new Spot();
export const axis = new Vec3();
export const ownFire = new Firepower();

/** One agent's choice. Its numbers live here, where none is boxed on its way between functions. */
export const choice = {
  foes: 0,
  nearest: 0,
  hasBattleLine: false,
  best: 0.5,
  /** The most that any spot could gain, but for its own fire. */
  bonus: 0.5,
  /** The most that its own fire could be worth where it stands, and how much more for each metre that it moves. */
  utmost: 0.5,
  utmostGain: 0.5,
  /** Of the spot in hand: what the way there costs, and what it is worth whoever can see it. */
  wayCost: 0.5,
  base: 0.5,
  /** Once it is weighed: the danger to one who stands there, and whether any foe sees it. */
  danger: 0.5,
  isSeen: false,
  isSheltered: false,
};

const eye = new Vec3();
const lowEye = new Vec3();
const chest = new Vec3();
const ownShield = new Shield();
const NO_SHIELD = new Shield();

/** Bounds what the agent's fire could be worth within `reach` whole metres. */
export function boundFire(world: World, reach: number): void {
  let nearer = 0;
  choice.utmost = 0;
  for (let i = 0; i < choice.foes; i++) {
    const foe = foes[i].measureFrom(here);
    const atBest = temper.zeal * foe.frailty * world.tuning.gunfight.rested;
    choice.utmost = Math.max(choice.utmost, atBest * ownFire.across(foe).expected);
    foe.distance = Math.max(0, foe.distance - reach);
    nearer = Math.max(nearer, atBest * ownFire.across(foe).expected);
  }
  choice.utmostGain = (nearer - choice.utmost) / reach;
}

/** Sets `choice.base`. False if the spot cannot be the best, whatever it sees. */
export function isInTheRunning(world: World, agent: number): boolean {
  const { closing, front, rear, standOff, crowding } = world.tuning.gunfight;
  const metres = Math.sqrt((spot.x - here.x) * (spot.x - here.x) + (spot.z - here.z) * (spot.z - here.z));
  const range = foes[choice.nearest].measureFrom(spot).distance;
  choice.base = -choice.wayCost - (metres > 0 ? temper.toMove + temper.perMetre * metres : 0);
  choice.base -= closing * temper.zeal * Math.abs(range - world.components.weapon.goodRange[agent]);
  if (range < standOff && !temper.bearsShield) choice.base -= crowding * (standOff - range);
  if (choice.hasBattleLine) {
    const lead = (spot.x - centre.x) * axis.x + (spot.z - centre.z) * axis.z;
    const own = world.components.role.station[agent];
    if (own === StationCode.rear) choice.base -= rear * Math.max(0, STATION_GAP + lead);
    else if (own === StationCode.front) choice.base -= front * Math.max(0, STATION_GAP - lead);
  }
  return choice.base + choice.bonus + choice.utmost + choice.utmostGain * metres > choice.best;
}

function isAtStand(world: World, agent: number): boolean {
  const { stand } = world.components.angle;
  return Math.abs(spot.x - stand.x[agent]) + Math.abs(spot.z - stand.z[agent]) <= world.tuning.gunfight.newStand;
}

/** As the trigger will find it, but with each mate where it means to stand. */
function isMasked(world: World, agent: number, foe: Foe): boolean {
  const towardX = (foe.feet.x - spot.x) / foe.distance;
  const towardZ = (foe.feet.z - spot.z) / foe.distance;
  const stray = ownFire.spread * world.tuning.fire.margin;
  for (let i = 0; i < company.near; i++) {
    const { feet, kneels } = mates[i];
    const along = (feet.x - spot.x) * towardX + (feet.z - spot.z) * towardZ;
    const across = Math.abs((feet.x - spot.x) * towardZ - (feet.z - spot.z) * towardX);
    if (across >= AGENT_RADIUS + along * stray) continue;
    if (along > (kneels ? OVER_ITS_HEAD * foe.distance : 0) && along < foe.distance) return true;
  }
  // Anyone else is minded only once someone has really been in the way.
  if (world.components.weapon.maskedUntil[agent] < world.run.tick[0]) return false;
  chest.copy(foe.eye).y -= CHEST_BELOW_EYE;
  return findInLine(world, agent, eye, chest) !== NOBODY;
}

/** Adds to `choice.base` what the spot does to the squadmates: it may crowd them, mask their fire, or shelter them. */
function weighMates(world: World, mark: number, kneels: boolean): void {
  const { crowding, masking, sheltering, lanes } = world.tuning.gunfight;
  const room = choice.isSheltered ? TOUCHING : world.tuning.fire.elbowRoom;
  ownShield.isUp = temper.bearsShield && choice.isSeen;
  headingBetween(ownShield.feet.copy(spot), foes[mark].feet, ownShield.facing);
  let unemployed = 0;
  for (let i = 0; i < company.near; i++) {
    const { feet, foe, fires, given, drawn } = mates[i];
    const shelters = fires && ownShield.covers(world, foe, feet);
    const apart = Math.sqrt((feet.x - spot.x) * (feet.x - spot.x) + (feet.z - spot.z) * (feet.z - spot.z));
    if (apart < (shelters ? TOUCHING : room)) choice.base -= crowding;
    if (fires && !kneels && isNearLine(spot, feet, foe, CLEARANCE)) choice.base -= masking * given;
    else if (shelters) choice.base += sheltering * drawn;
    if (!fires) unemployed++;
  }
  // A shield at the very edge of a corner leaves no line to those behind it.
  for (
    let side = -BESIDE_SHIELD;
    ownShield.isUp && unemployed > 0 && side <= BESIDE_SHIELD;
    side += 2 * BESIDE_SHIELD
  ) {
    lowEye.copy(eye);
    lowEye.x += ownShield.facing.z * side - ownShield.facing.x * BEHIND_SHIELD;
    lowEye.z -= ownShield.facing.x * side + ownShield.facing.z * BEHIND_SHIELD;
    if (isClear(world.level, world.doorways.open, lowEye, foes[mark].eye)) choice.base += lanes;
  }
}

/** Keeps `spot`, which is in the running, if it is the best so far to fire from or to hide at. */
export function weighSpot(world: World, agent: number, atEdge: boolean): void {
  const { level, doorways } = world;
  const { angle } = world.components;
  const { shielded, sheltered, ducking, peeking, rested } = world.tuning.gunfight;
  const shelter = company.bearer < 0 ? NO_SHIELD : mates[company.bearer].shield;
  eye.copy(spot).y += EYE_HEIGHT;
  lowEye.copy(spot).y += CROUCHED_EYE_HEIGHT;
  let given = 0;
  let bare = 0;
  let drawn = 0;
  let drawnLow = 0;
  let mark = choice.nearest;
  let kneels = false;
  choice.isSeen = choice.isSheltered = false;
  for (let i = 0; i < choice.foes; i++) {
    const foe = foes[i];
    if (!wouldFace(world, agent, eye, foe)) continue;
    const isBehindShield = shelter.covers(world, foe.feet, spot);
    // Ground with no low cover from one foe is taken to have none from the rest, which spares rays.
    const isSeenLow = drawnLow > 0 || isClear(level, doorways.open, lowEye, foe.eye);
    let danger = foe.fire.across(foe.measureFrom(spot)).expected * (atEdge ? peeking : 1);
    bare += danger;
    danger *= temper.caution * (isBehindShield ? sheltered : 1);
    drawn += danger;
    if (isSeenLow) drawnLow += danger;
    choice.isSeen = true;
    choice.isSheltered ||= isBehindShield;
    if (
      angle.hasLines[agent] &&
      choice.base + choice.bonus + choice.utmost + choice.utmostGain - drawnLow <= choice.best
    ) {
      choice.danger = (drawn * choice.foes) / (i + 1);
      return;
    }
    let fire = temper.zeal * foe.frailty * ownFire.across(foe).expected * (atEdge ? rested : 1);
    if (fire > given && isCovered(world, choice.foes, eye, foe)) fire *= breaksShields(world, agent) ? 1 : shielded;
    if (fire <= given) continue;
    angle.hasLines[agent] = 1;
    if (isMasked(world, agent, foe)) continue;
    given = fire;
    mark = i;
    kneels = isSeenLow && !temper.bearsShield;
  }
  choice.danger = drawn;
  const firing = given - drawn + ducking * (drawn - drawnLow);
  const fires = (given > 0 || (temper.holdsShieldUp && choice.isSeen)) && firing > -drawnLow;
  choice.base += fires ? firing : drawnLow > 0 ? -drawnLow - world.tuning.gunfight.idling : 0;
  if (fires && temper.isRestless && isAtStand(world, agent)) choice.base -= world.tuning.gunfight.stale;
  if (choice.base + choice.bonus <= choice.best) return;
  if (temper.flees && headsForGun(world, world.components.role.squad[agent], here, spot)) return;
  weighMates(world, mark, kneels || !fires);
  if (choice.base <= choice.best) return;
  choice.best = choice.base;
  spot.write(angle.spot, agent);
  foes[mark].feet.write(angle.foe, agent);
  angle.foeEye[agent] = foes[mark].eye.y;
  angle.atEdge[agent] = atEdge ? 1 : 0;
  angle.fires[agent] = fires ? 1 : 0;
  angle.sheltered[agent] = choice.isSheltered ? 1 : 0;
  angle.kneels[agent] = kneels ? 1 : 0;
  angle.given[agent] = given;
  angle.drawn[agent] = bare;
}
