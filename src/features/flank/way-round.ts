import {
  amount,
  CROUCHED_EYE_HEIGHT,
  count,
  countGuns,
  coverNear,
  EYE_HEIGHT,
  findSafeWay,
  findWay,
  headingBetween,
  isClear,
  lookoutsOf,
  metres,
  NOBODY,
  readAlong,
  readLookout,
  readMatesCentre,
  SAME_STOREY,
  Spot,
  seconds,
  share,
  type TicksOf,
  type TuningOf,
  Vec3,
  type Way,
  type World,
} from '../../api/engine.ts';

export const tuning = {
  flank: {
    stalemate: seconds(3, 'A fight that has lasted this long has bogged down.'),
    least: count(3, 'agents', 1, 12, 'The fewest who must stand for one to be spared.'),
    fit: share(0.6, 'The share of its health that a flanker needs.'),
    caught: metres(3, 'A flanker this near to the enemy has run into it.'),
    pinTime: seconds(0.5, 'How long the enemy is pinned before the flanker goes.'),
    longest: seconds(9, 'The longest that a flanker is given to get round.'),
    widest: amount(0.55, '', -1, 1, 'The cosine of the least angle, at the enemy, between the flank and the squad.'),
    shortest: metres(5, 'A way shorter than this is no flank.'),
    furthest: metres(28, 'Nor is a way longer than this taken.'),
  },
};

declare module '../../api/engine.ts' {
  interface Tuning extends TuningOf<typeof tuning> {}
  interface Ticks extends TicksOf<typeof tuning> {}
}

/** Ways are dear, so only this many of the places get one. */
const MOST_WAYS = 2;
const MOST_PLACES = 96;
/** Metres of walking that cover at the end of it is worth. */
const FOR_COVER = 5;
const RULED_OUT = 1e9;

const here = new Spot();
const enemy = new Spot();
const place = new Spot();
const axis = new Vec3();
const eye = new Vec3();
const probe = new Vec3();
const points = new Int32Array(32);
const places = {
  x: new Float64Array(MOST_PLACES),
  y: new Float64Array(MOST_PLACES),
  z: new Float64Array(MOST_PLACES),
  polygon: new Int32Array(MOST_PLACES),
};
const isInCover = new Uint8Array(MOST_PLACES);
const promise = new Float64Array(MOST_PLACES);

/** Adds `place` to the `count` found so far, if it lies to the enemy's side. */
function offer(world: World, flanker: number, count: number, inCover: boolean): number {
  const { caught, widest } = world.tuning.flank;
  const dx = place.x - enemy.x;
  const dz = place.z - enemy.z;
  const range = Math.sqrt(dx * dx + dz * dz);
  if (count === MOST_PLACES || range < caught + 1 || range > world.components.weapon.goodRange[flanker] * 1.2)
    return count;
  if (Math.abs(place.y - enemy.y) > SAME_STOREY || dx * axis.x + dz * axis.z > widest * range) return count;
  place.write(places, count);
  isInCover[count] = inCover ? 1 : 0;
  promise[count] =
    Math.sqrt((place.x - here.x) * (place.x - here.x) + (place.z - here.z) * (place.z - here.z)) -
    (inCover ? FOR_COVER : 0);
  return count + 1;
}

function hasLineFrom(world: World, index: number): boolean {
  probe.copy(place.read(places, index)).y += EYE_HEIGHT;
  eye.copy(enemy).y += isInCover[index] ? EYE_HEIGHT : CROUCHED_EYE_HEIGHT;
  return isClear(world.level, world.doorways.open, probe, eye);
}

/** No step of it is in view of two enemies at once. */
function isSafeEnough(world: World, squad: number, way: Way): boolean {
  const { shortest, furthest } = world.tuning.flank;
  if (way.length < shortest || way.length > furthest) return false;
  for (let metres = 1; metres < way.length - 1; metres++) {
    if (countGuns(world, squad, readAlong(way, metres, probe), EYE_HEIGHT, world.ticks.memory.contact) > 1)
      return false;
  }
  return true;
}

/** Sets `out` to a place at the enemy's side that the flanker has a fair way to. False if there is none. */
export function findFlank(world: World, flanker: number, out: Spot): boolean {
  const { position, role, weapon, squad: squads } = world.components;
  const { cover } = world.level;
  const squad = role.squad[flanker];
  if (squads.enemy[squad] === NOBODY || !readMatesCentre(world, flanker, place)) return false;
  here.read(position, flanker);
  headingBetween(enemy.read(squads.threat, squad), place, axis);
  let count = 0;
  for (let i = coverNear(world.level, enemy, Math.ceil(weapon.goodRange[flanker]), points) - 1; i >= 0; i--) {
    headingBetween(place.read(cover, points[i]), enemy, probe);
    const faces =
      probe.x * cover.normalX[points[i]] + probe.z * cover.normalZ[points[i]] > world.tuning.cover.leastFacing;
    if (faces) count = offer(world, flanker, count, true);
  }
  for (let i = 0, all = lookoutsOf(world.level).count; i < all; i++) {
    readLookout(world, i, place);
    count = offer(world, flanker, count, false);
  }
  for (let left = count, ways = 0; left > 0 && ways < MOST_WAYS; left--) {
    let next = 0;
    for (let i = 1; i < count; i++) if (promise[i] < promise[next]) next = i;
    promise[next] = RULED_OUT;
    if (!hasLineFrom(world, next)) continue;
    ways++;
    eye.copy(enemy).y += EYE_HEIGHT;
    // A hidden way is dear to find, and no shorter than the plain one.
    const plain = findWay(world, flanker, here, out.read(places, next), null);
    const way = plain && plain.length <= world.tuning.flank.furthest && findSafeWay(world, flanker, here, out, eye);
    if (way && isSafeEnough(world, squad, way)) return true;
  }
  return false;
}
