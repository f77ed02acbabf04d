import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import { EYE_HEIGHT } from '../core/units.ts';
import { Vec3 } from '../core/vec3.ts';
import { isUnobstructed } from '../level/sight.ts';
import { clampToPolygon, FOOTING } from '../level/surface.ts';
import { areConnected } from './places.ts';
import { COMPASS } from './spots.ts';
import { canGetToSpot } from './ways.ts';

/** Metres from the quarry at which ground is tried, nearest first. */
const RINGS = Float64Array.of(1, 2, 3, 4, 6, 8, 11, 15, 20, 28);
/** A walk ends up to a metre short of its goal, so a line that only distance opens is taken from this much further. */
const FURTHER = 1.5;
const CLOSE_BY = 2;

const head = new Vec3();
const eye = new Vec3();
const ground = new Spot();
const trial = new Spot();
const best = new Spot();

function hasLineFrom(world: World, agent: number, spot: Spot): boolean {
  if (!areConnected(world, world.components.position.polygon[agent], spot.polygon)) return false;
  eye.copy(spot).y += EYE_HEIGHT;
  return isUnobstructed(world.level, world.doorways.open, eye, head) && canGetToSpot(world, agent, spot);
}

/** Sets `trial` to the ground so far out on one bearing, at the height of the quarry's floor or else of the agent's. */
function hasLineOnBearing(world: World, agent: number, bearing: number, metres: number): boolean {
  const own = world.components.position.y[agent];
  for (let floor = 0; floor < (Math.abs(own - ground.y) > FOOTING ? 2 : 1); floor++) {
    trial.x = head.x + COMPASS[bearing] * metres;
    trial.y = floor === 0 ? ground.y : own;
    trial.z = head.z + COMPASS[bearing + 1] * metres;
    if (trial.settle(world, 1) && hasLineFrom(world, agent, trial)) return true;
  }
  return false;
}

/** Sets `best` to the place on this ring that has a line, and is most on the agent's own side. */
function findOnRing(world: World, agent: number, metres: number): boolean {
  const { position } = world.components;
  let most = -Infinity;
  for (let bearing = 0; bearing < COMPASS.length; bearing += 2) {
    const side = (position.x[agent] - head.x) * COMPASS[bearing] + (position.z[agent] - head.z) * COMPASS[bearing + 1];
    if (side <= most || !hasLineOnBearing(world, agent, bearing, metres)) continue;
    most = side;
    best.copy(trial).polygon = trial.polygon;
    if (metres > CLOSE_BY && hasLineOnBearing(world, agent, bearing, metres + FURTHER))
      best.copy(trial).polygon = trial.polygon;
  }
  return most > -Infinity;
}

/**
 * Where to go for someone at `quarry`. A place that the agent cannot stand at (a crate, a ledge, the air) becomes the
 * nearest ground with a line of fire on it, or failing that the nearest ground.
 */
export function bringToGround(world: World, agent: number, quarry: Spot): Spot {
  const { position, weapon } = world.components;
  if (quarry.polygon < 0) return quarry;
  ground.copy(quarry).polygon = quarry.polygon;
  clampToPolygon(world.level, ground.polygon, ground);
  const off = Math.abs(ground.x - quarry.x) + Math.abs(ground.y - quarry.y) + Math.abs(ground.z - quarry.z);
  if (off < FOOTING && areConnected(world, position.polygon[agent], ground.polygon)) return quarry;
  head.copy(quarry).y += EYE_HEIGHT;
  quarry.copy(ground);
  if (hasLineFrom(world, agent, ground)) return quarry;
  for (let ring = 0; ring < RINGS.length && RINGS[ring] < weapon.range[agent]; ring++) {
    if (!findOnRing(world, agent, RINGS[ring])) continue;
    quarry.copy(best).polygon = best.polygon;
    break;
  }
  return quarry;
}
