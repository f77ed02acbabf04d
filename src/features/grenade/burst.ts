import { addComponent, removeComponent } from 'bitecs';
import {
  applyEffect,
  becomeWary,
  despawn,
  emitAdded,
  entitiesWith,
  explode,
  findNear,
  idOf,
  isClear,
  isStanding,
  isVeiled,
  Life,
  makeNoiseAt,
  readEye,
  Sound,
  Spot,
  setMembership,
  TICKS_PER_SECOND,
  toTicks,
  Vec3,
  type World,
} from '../../api/engine.ts';
import { hasLineFrom, isWarned } from './aim.ts';
import { GrenadeCode } from './declarations.ts';
import { fly } from './flight.ts';

/** Seconds under which a stun is none. */
const BLINK = 0.2;
/** Metres from a smoke grenade up to the middle of its cloud. */
export const CLOUD_HEIGHT = 1;

const place = new Spot();
const eye = new Vec3();
const above = new Vec3();

/** Seconds. It dazzles by line and facing, and close by it deafens whichever way one faces. */
function stunOf(world: World, agent: number, thrower: number): number {
  const { body } = world.components;
  const { radius, deafens, stun } = world.tuning.flash;
  if (!hasLineFrom(world, place, readEye(world, agent, eye))) return 0;
  const dx = place.x - eye.x;
  const dy = place.y - eye.y;
  const dz = place.z - eye.z;
  const distance = Math.sqrt(dx * dx + dy * dy + dz * dz);
  const ahead = (dx * body.faceX[agent] + dz * body.faceZ[agent]) / Math.max(1e-6, Math.sqrt(dx * dx + dz * dz));
  const looks =
    isWarned(world, agent, thrower) || isVeiled(world, eye, place) ? 0 : Math.max(0, Math.min(1, ahead + 0.5));
  const dazzle = looks * Math.min(1, 2 * (1 - distance / radius));
  return stun * Math.max(dazzle, distance < deafens ? Math.min(0.5, 1 - distance / deafens) : 0);
}

function flash(world: World, thrower: number): void {
  const { radius } = world.tuning.flash;
  const stunned: { target: string; seconds: number }[] = [];
  const near = findNear(world, place, Math.ceil(radius) + 1);
  for (let i = 0; i < near; i++) {
    const agent = world.grid.found[i];
    const seconds = isStanding(world, agent) ? stunOf(world, agent, thrower) : 0;
    if (seconds < BLINK) continue;
    applyEffect(world, agent, 'stunned', seconds);
    world.components.weapon.aimed[agent] = 0;
    becomeWary(world, agent);
    stunned.push({ target: idOf(world, agent), seconds: toTicks(seconds) / TICKS_PER_SECOND });
  }
  if (!world.listening) return;
  const whom = stunned.map(({ target }) => target).join(', ') || 'nobody';
  emitAdded(world, 'flash', { agent: thrower, at: place.toPoint(), radius, stunned, whom });
}

/** The grenade becomes its cloud. */
function smoke(world: World, grenade: number, thrower: number): void {
  const { grenade: grenades, flight, cloud, position } = world.components;
  removeComponent(world, grenade, grenades);
  removeComponent(world, grenade, flight);
  addComponent(world, grenade, cloud);
  cloud.since[grenade] = world.run.tick[0];
  above.copy(place).y += CLOUD_HEIGHT;
  if (isClear(world.level, world.doorways.open, place, above)) position.y[grenade] = above.y;
  if (world.listening)
    emitAdded(world, 'smoke', { agent: thrower, at: place.toPoint(), radius: world.tuning.smoke.radius });
}

export function burnFuse(world: World, grenade: number): void {
  const { grenade: grenades, position } = world.components;
  fly(world, grenade);
  if (world.run.tick[0] < grenades.burstsAt[grenade]) return;
  const thrower = grenades.thrower[grenade];
  const kind = grenades.kind[grenade];
  place.read(position, grenade);
  if (kind === GrenadeCode.smoke) smoke(world, grenade, thrower);
  else {
    if (kind === GrenadeCode.frag) explode(world, thrower, place, world.tuning.frag, false);
    else flash(world, thrower);
    // Whoever comes to look needs ground to walk to.
    if (place.settle(world, 3)) makeNoiseAt(world, place, world.tuning.grenade.loudness, Sound.ordinary, thrower);
    despawn(world, grenade);
  }
}

/** A slot that is given to someone else must not take its last owner's throws with it. */
export function forgetThrows(world: World, agent: number): void {
  const { grenade: grenades, windingUp, grenadePlan, health } = world.components;
  setMembership(world, agent, windingUp, false);
  setMembership(world, agent, grenadePlan, false);
  if (health.life[agent] !== Life.absent) return;
  for (const grenade of entitiesWith(grenades)) if (grenades.thrower[grenade] === agent) despawn(world, grenade);
}
