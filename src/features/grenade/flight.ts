import { castBounce, Spot, TICK_SECONDS, Vec3, type World } from '../../api/engine.ts';

/** Metres a tick gained in each tick. */
export const GRAVITY = 9.81 * TICK_SECONDS * TICK_SECONDS;
/** Metres by which it stays clear of what it hits, since touching counts as being inside. */
const CLEARANCE = 0.02;
/** Metres a tick below which it stays on a floor. */
const AT_REST = 0.03;
const LEVEL_ENOUGH = 0.7;

const next = new Vec3();
const normal = new Vec3();

/** A grenade in the air. A thrower tries out a throw with the same steps that the grenade then takes. */
export class Flight {
  readonly at = new Spot();
  readonly velocity = new Vec3();
  bounced = false;
  resting = false;

  advance(world: World): void {
    const { at, velocity } = this;
    next.x = at.x + velocity.x;
    next.y = at.y + velocity.y - GRAVITY / 2;
    next.z = at.z + velocity.z;
    velocity.y -= GRAVITY;
    if (!castBounce(world.level, world.doorways.open, at, next, normal)) {
      at.copy(next);
      return;
    }
    // It backs off the way that it came, which is known to be free.
    const dx = next.x - at.x;
    const dy = next.y - at.y;
    const dz = next.z - at.z;
    const gone = Math.max(0, 1 - CLEARANCE / Math.sqrt(dx * dx + dy * dy + dz * dz));
    at.x += dx * gone;
    at.y += dy * gone;
    at.z += dz * gone;
    const { bounce, roll } = world.tuning.grenade;
    const into = velocity.x * normal.x + velocity.y * normal.y + velocity.z * normal.z;
    velocity.x = velocity.x * roll - into * (roll + bounce) * normal.x;
    velocity.y = velocity.y * roll - into * (roll + bounce) * normal.y;
    velocity.z = velocity.z * roll - into * (roll + bounce) * normal.z;
    this.bounced = true;
    this.resting =
      normal.y > LEVEL_ENOUGH && Math.abs(velocity.x) + Math.abs(velocity.y) + Math.abs(velocity.z) < AT_REST;
  }

  /** Flies from `hand` until its fuse runs out, and gives where it is then. */
  playOut(world: World, hand: Vec3, velocity: Vec3, fuse: number): Spot {
    this.at.copy(hand);
    this.velocity.copy(velocity);
    this.bounced = this.resting = false;
    for (let tick = 0; tick < fuse && !this.resting; tick++) this.advance(world);
    return this.at;
  }
}

const flying = new Flight();

export function fly(world: World, grenade: number): void {
  const { flight, position } = world.components;
  if (flight.resting[grenade]) return;
  const { at, velocity } = flying;
  at.read(position, grenade);
  velocity.x = flight.vx[grenade];
  velocity.y = flight.vy[grenade];
  velocity.z = flight.vz[grenade];
  flying.bounced = flying.resting = false;
  flying.advance(world);
  at.write(position, grenade);
  flight.vx[grenade] = velocity.x;
  flight.vy[grenade] = velocity.y;
  flight.vz[grenade] = velocity.z;
  flight.bounced[grenade] |= +flying.bounced;
  flight.resting[grenade] = +flying.resting;
}
