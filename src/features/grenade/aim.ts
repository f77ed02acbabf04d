import {
  areAllied,
  areHostile,
  EYE_HEIGHT,
  findNear,
  goalOfAgent,
  isClear,
  isStanding,
  Spot,
  TICK_SECONDS,
  Vec3,
  type World,
} from '../../api/engine.ts';
import { GrenadeCode, KINDS } from './declarations.ts';
import { Flight, GRAVITY } from './flight.ts';

/** Metres a tick along the ground: a flat throw, an easy one and a lob. */
const PACES = [0.75, 0.5, 0.33];
/** A grenade rolls on, so it is also tried short. */
const SHARES = [0.85, 1, 0.7];
/** A burst is judged from this far above it, so that the floor itself shields nobody. */
export const BURST_HEIGHT = 0.3;

const hand = new Vec3();
const velocity = new Vec3();
const trial = new Flight();
const centre = new Vec3();
const head = new Vec3();

/** How good a burst at this point would be, as a whole number. Under 1 it is not worth a grenade. */
export type Judge = (world: World, agent: number, burst: Vec3) => number;

export class Throw {
  readonly velocity = new Vec3();
  readonly toward = new Spot();
  readonly burst = new Spot();
  score = 0;
}

export const fuseOf = (world: World, kind: number): number => world.ticks[KINDS[kind]].fuse;

/** It stands up to throw. */
export function readHand(world: World, agent: number, out: Vec3): Vec3 {
  const { position } = world.components;
  out.x = position.x[agent];
  out.y = position.y[agent] + EYE_HEIGHT;
  out.z = position.z[agent];
  return out;
}

export function hasLineFrom(world: World, burst: Vec3, to: Vec3): boolean {
  centre.copy(burst).y += BURST_HEIGHT;
  return isClear(world.level, world.doorways.open, centre, to);
}

/** Its own side shut their eyes at the word. Those moved from outside do as their host says. */
export const isWarned = (world: World, agent: number, thrower: number): boolean =>
  areAllied(world, agent, thrower) && !world.components.role.external[agent];

export function isWithinBall(first: Vec3, second: Vec3, radius: number): boolean {
  const dx = first.x - second.x;
  const dy = first.y - second.y;
  const dz = first.z - second.z;
  return dx * dx + dy * dy + dz * dz < radius * radius;
}

/** Whether a burst there would spare everyone who is not an enemy under arms. Only of these is the truth asked. */
function isSafe(world: World, thrower: number, kind: number, burst: Vec3): boolean {
  if (kind === GrenadeCode.smoke) return true;
  const { frag, flash, grenade } = world.tuning;
  const reach = (kind === GrenadeCode.frag ? frag.radius : flash.radius) + grenade.margin;
  const near = findNear(world, burst, Math.ceil(reach));
  for (let i = 0; i < near; i++) {
    const other = world.grid.found[i];
    if (!isStanding(world, other)) continue;
    if (
      areHostile(world, thrower, other) &&
      !goalOfAgent(world, other).bystands &&
      !world.components.civilian?.has[other]
    )
      continue;
    const shielded = kind === GrenadeCode.flash && isWarned(world, other, thrower);
    if (!isWithinBall(burst, readHand(world, other, head), shielded ? flash.deafens + grenade.margin : reach)) continue;
    // Someone just round a corner may step out before a long fuse has burnt down.
    if (hasLineFrom(world, burst, head) || (kind === GrenadeCode.frag && isWithinBall(burst, head, reach / 2)))
      return false;
  }
  return true;
}

function setVelocity(world: World, toward: Vec3, pace: number, share: number): void {
  const dx = (toward.x - hand.x) * share;
  const dz = (toward.z - hand.z) * share;
  const ticks = 2 + Math.sqrt(dx * dx + dz * dz) / pace;
  velocity.x = dx / ticks;
  velocity.y = (toward.y - hand.y) / ticks + (GRAVITY * ticks) / 2;
  velocity.z = dz / ticks;
  const speed = Math.sqrt(velocity.x * velocity.x + velocity.y * velocity.y + velocity.z * velocity.z);
  const kept = Math.min(1, (world.tuning.grenade.speed * TICK_SECONDS) / speed);
  velocity.x *= kept;
  velocity.y *= kept;
  velocity.z *= kept;
}

/** Adds the error of a throw. Each of the two is from -100 to 100. */
export function scatterThrow(world: World, out: Vec3, aside: number, up: number): Vec3 {
  const error = world.tuning.grenade.scatter / 100;
  const { x, z } = out;
  out.x += z * error * aside;
  out.z -= x * error * aside;
  out.y += Math.sqrt(x * x + z * z) * error * up;
  return out;
}

const strayed = new Vec3();

/** A throw that only just clears a door frame could come back. */
function isSafeAstray(world: World, agent: number, kind: number): boolean {
  for (let corner = 0; corner < 4 && kind !== GrenadeCode.smoke; corner++) {
    scatterThrow(world, strayed.copy(velocity), corner & 1 ? 100 : -100, corner & 2 ? 100 : -100);
    if (!isSafe(world, agent, kind, trial.playOut(world, hand, strayed, fuseOf(world, kind)))) return false;
  }
  return true;
}

const landed = new Vec3();

/** Tries several throws toward a point, and keeps in `best` any that `judge` likes more. With `careful`, only safe ones. */
export function tryThrows(
  world: World,
  agent: number,
  kind: number,
  toward: Vec3,
  judge: Judge,
  best: Throw,
  careful = true,
): void {
  readHand(world, agent, hand);
  for (let i = 0; i < PACES.length * SHARES.length; i++) {
    setVelocity(world, toward, PACES[i % PACES.length], SHARES[(i / PACES.length) | 0]);
    landed.copy(trial.playOut(world, hand, velocity, fuseOf(world, kind)));
    const score = judge(world, agent, landed);
    if (score <= best.score || (careful && !(isSafe(world, agent, kind, landed) && isSafeAstray(world, agent, kind))))
      continue;
    best.score = score;
    best.velocity.copy(velocity);
    best.toward.copy(toward);
    best.burst.copy(landed);
  }
}
