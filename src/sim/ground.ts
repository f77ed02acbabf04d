import { Spot } from '../components/spot.ts';
import { InputError } from '../core/errors.ts';
import { normalOf } from '../core/turning.ts';
import type { Point } from '../core/vec3.ts';
import type { World } from './world.ts';

/** Metres from a door's leaf that are just outside its doorway. */
const CLEAR_OF_LEAF = 0.45;
/** Metres. */
const FAR = 32;

/** Moves a spot that is in a doorway out of it, to the side that it is on. */
export function leaveDoorway(world: World, spot: Spot): void {
  const door = world.scene.level.doors[world.level.nav.door[spot.polygon]];
  if (!door) return;
  const [normalX, normalZ] = normalOf(door.along);
  const ahead = (spot.x - door.at[0]) * normalX + (spot.z - door.at[2]) * normalZ;
  const side = ahead < 0 ? -1 : 1;
  for (const offset of [side * CLEAR_OF_LEAF, -side * CLEAR_OF_LEAF]) {
    const beside = new Spot().copy(spot);
    beside.x = spot.x - ahead * normalX + offset * normalX;
    beside.z = spot.z - ahead * normalZ + offset * normalZ;
    if (!beside.settle(world, 1) || world.level.nav.door[beside.polygon] >= 0) continue;
    spot.copy(beside).polygon = beside.polygon;
    return;
  }
}

/** The nearest floor within `reach` metres, and never in a shut door. */
export function searchGround(world: World, at: Point, reach = FAR): Spot | null {
  const spot = new Spot().load(at);
  for (let metres = 2; !spot.settle(world, metres); metres *= 4) if (metres >= reach) return null;
  if (!world.doorways.open[world.level.nav.door[spot.polygon]]) leaveDoorway(world, spot);
  return spot;
}

/** Where an agent that is put at this point stands. */
export function findGround(world: World, at: Point): Spot {
  const spot = searchGround(world, at, 2);
  if (!spot) throw new InputError(`there is no walkable ground within 2 m of [${at.join(', ')}]`);
  return spot;
}
