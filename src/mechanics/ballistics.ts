import type { Bullet } from '../components/bullet.ts';
import { Life, NOBODY, Purpose } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import { AGENT_HEIGHT, AGENT_RADIUS, CROUCHED_HEIGHT } from '../core/units.ts';
import { Vec3 } from '../core/vec3.ts';
import { castShot, isClear, isUnobstructed } from '../level/sight.ts';
import { roll } from './dice.ts';
import { findNear } from './neighbours.ts';
import { headingBetween, readEye } from './places.ts';
import { areAllied } from './relations.ts';

// What widens or tightens a weapon's spread.
/** A weapon rests on anything that is this near ahead, at this height. */
const REST_REACH = 1.1;
const REST_HEIGHT = 0.8;
const REST_ASIDE = 0.3;

export const CHEST_BELOW_EYE = 0.35;
const SHOULDER = 0.15;

const probeFrom = new Vec3();
const probeTo = new Vec3();

/** Whether there is something just ahead, or a corner just to one side, to rest a weapon on. */
function isRested(world: World, shooter: number): boolean {
  const { position, body } = world.components;
  probeFrom.x = position.x[shooter];
  probeFrom.y = probeTo.y = position.y[shooter] + REST_HEIGHT;
  probeFrom.z = position.z[shooter];
  for (let side = -REST_ASIDE; side <= REST_ASIDE; side += 2 * REST_ASIDE) {
    probeTo.x = probeFrom.x + body.faceX[shooter] * REST_REACH + body.faceZ[shooter] * side;
    probeTo.z = probeFrom.z + body.faceZ[shooter] * REST_REACH - body.faceX[shooter] * side;
    if (!isUnobstructed(world.level, world.doorways.open, probeFrom, probeTo)) return true;
  }
  return false;
}

/** Aims at the chest, or at the head when only that shows, and toward the side that no corner hides. False if neither shows. */
export function aimAt(world: World, shooter: number, target: number, { from, to }: Bullet): boolean {
  readEye(world, shooter, from);
  const head = readEye(world, target, to).y;
  to.y -= CHEST_BELOW_EYE;
  let shows = isClear(world.level, world.doorways.open, from, to);
  if (!shows) {
    to.y = head;
    shows = isClear(world.level, world.doorways.open, from, to);
  }
  headingBetween(from, to, probeFrom);
  let lean = 0;
  for (let side = -1; side <= 1; side += 2) {
    probeTo.copy(to);
    probeTo.x += probeFrom.z * side * SHOULDER;
    probeTo.z -= probeFrom.x * side * SHOULDER;
    if (isUnobstructed(world.level, world.doorways.open, from, probeTo)) lean += side;
  }
  to.x += probeFrom.z * lean * SHOULDER;
  to.z -= probeFrom.x * lean * SHOULDER;
  return shows || lean !== 0;
}

/** Throws the aim off by the weapon's spread, and extends it to the weapon's range. */
export function scatter(world: World, shooter: number, target: number, { from, to }: Bullet): void {
  const { body, weapon } = world.components;
  let dx = to.x - from.x;
  let dy = to.y - from.y;
  let dz = to.z - from.z;
  const level = Math.max(1e-6, Math.sqrt(dx * dx + dz * dz));
  const sideX = dz / level;
  const sideZ = -dx / level;
  let error = weapon.spread[shooter] * Math.sqrt(level * level + dy * dy);
  error *= 1 + (world.tuning.aim.atARun * body.sway[shooter]) / body.runStride[shooter];
  if (body.stride[shooter] < 0.02 && isRested(world, shooter)) error *= world.tuning.aim.rested;
  if (body.crouched[shooter]) error *= world.tuning.aim.crouched;
  if (world.run.tick[0] - world.components.senses.shotAtTick[shooter] < world.ticks.aim.suppressionLasts)
    error *= world.tuning.aim.suppressed;
  const lag =
    target === NOBODY
      ? 0
      : Math.abs(body.stepX[target] * sideX + body.stepZ[target] * sideZ) * world.ticks.aim.trackingLag;
  // The difference of two even rolls clusters about zero.
  const sideways =
    ((roll(world, shooter, Purpose.aim, 1001) - roll(world, shooter, Purpose.aim, 1001)) / 1000) * (error + lag);
  dx += sideX * sideways;
  dz += sideZ * sideways;
  dy += ((roll(world, shooter, Purpose.aim, 1001) - roll(world, shooter, Purpose.aim, 1001)) / 1000) * error;
  const scale = weapon.range[shooter] / Math.max(1e-6, Math.sqrt(dx * dx + dy * dy + dz * dz));
  to.x = from.x + dx * scale;
  to.y = from.y + dy * scale;
  to.z = from.z + dz * scale;
}

function findInterceptor(world: World, agent: number, bullet: Bullet): number {
  const { intercept } = world.game.hooks;
  for (let i = 0; i < intercept.length; i++) if (intercept[i](world, agent, bullet)) return i;
  return -1;
}

/** Stops the bullet at the first wall, enemy or neutral. It passes allies. The others near its path feel it. */
export function trace(world: World, shooter: number, bullet: Bullet): void {
  const { position, body, health } = world.components;
  const { grid } = world;
  const { from, to } = bullet;
  const met = castShot(world.level, world.doorways.open, from, to);
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const dz = to.z - from.z;
  const squared = Math.max(1e-9, dx * dx + dz * dz);
  probeFrom.x = from.x + dx / 2;
  probeFrom.z = from.z + dz / 2;
  const count = findNear(world, probeFrom, (Math.sqrt(squared) / 2 + world.tuning.aim.nearMiss + 2) | 0);
  let stop = 1;
  bullet.struck = NOBODY;
  bullet.interceptor = -1;
  for (let i = 0; i < count; i++) {
    const other = grid.found[i];
    if (health.life[other] !== Life.standing || areAllied(world, shooter, other)) continue;
    const offsetX = position.x[other] - from.x;
    const offsetZ = position.z[other] - from.z;
    const closest = (offsetX * dx + offsetZ * dz) / squared;
    const missBy = offsetX * offsetX + offsetZ * offsetZ - closest * closest * squared;
    if (closest < 0 || missBy > world.tuning.aim.nearMiss * world.tuning.aim.nearMiss) continue;
    const floor = position.y[other] - from.y;
    const top = floor + (body.crouched[other] ? CROUCHED_HEIGHT : AGENT_HEIGHT);
    let at = Number.MAX_VALUE;
    if (missBy < AGENT_RADIUS * AGENT_RADIUS) {
      at = Math.max(0, closest - Math.sqrt((AGENT_RADIUS * AGENT_RADIUS - missBy) / squared));
    }
    const interceptor = findInterceptor(world, other, bullet);
    if (interceptor >= 0) at = bullet.meets;
    const hits = at <= 1 && dy * at >= floor && dy * at <= top;
    const passing = Math.min(hits ? at : closest, 1);
    probeFrom.x = from.x + dx * passing * 0.999;
    probeFrom.y = from.y + dy * passing * 0.999;
    probeFrom.z = from.z + dz * passing * 0.999;
    // What intercepts it may poke through a thin wall, and a bullet is not felt through one.
    if (!hits || interceptor >= 0) {
      const beyond = (closest - passing) * (closest - passing) * squared;
      if (
        beyond > world.tuning.aim.nearMiss * world.tuning.aim.nearMiss ||
        dy * passing < floor - 0.5 ||
        dy * passing > top + 1
      )
        continue;
      if (!isClear(world.level, world.doorways.open, probeFrom, readEye(world, other, probeTo))) continue;
    }
    world.components.senses.grazedBy[other] = shooter;
    if (hits && at < stop) {
      stop = at;
      bullet.struck = other;
      bullet.interceptor = interceptor;
    }
  }
  bullet.obstacle = bullet.struck === NOBODY && met >= 0 ? met : -1;
  to.x = from.x + dx * stop;
  to.y = from.y + dy * stop;
  to.z = from.z + dz * stop;
}
