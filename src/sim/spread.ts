import { InputError } from '../core/errors.ts';
import type { Point } from '../core/vec3.ts';
import { Spot } from '../mechanics/places.ts';
import type { World } from './world.ts';

/** Metres between agents that start on one point. */
const SPACING = 0.55;
// The golden angle, which never puts two on one spoke.
const COS = -0.7373688780783197;
const SIN = 0.6754902942615238;

export function findGround(world: World, at: Point): Spot {
  const spot = new Spot().load(at);
  if (!spot.settle(world, 2)) throw new InputError(`there is no walkable ground within 2 m of [${at.join(', ')}]`);
  return spot;
}

/** Gives each agent its starting spot: the first on its point, and later ones in a spiral around it. */
export function createSpreader(world: World): (at: Point) => Spot {
  const spirals = new Map<string, { centre: Spot; count: number; x: number; z: number }>();
  return (at) => {
    const spiral = spirals.get(String(at)) ?? { centre: findGround(world, at), count: 0, x: 1, z: 0 };
    spirals.set(String(at), spiral);
    const spot = new Spot().copy(spiral.centre);
    const radius = spiral.count === 0 ? 0 : SPACING * Math.sqrt(spiral.count + 1);
    spot.x += spiral.x * radius;
    spot.z += spiral.z * radius;
    spot.reachFrom(world, spiral.centre);
    [spiral.x, spiral.z] = [spiral.x * COS - spiral.z * SIN, spiral.x * SIN + spiral.z * COS];
    spiral.count++;
    return spot;
  };
}
