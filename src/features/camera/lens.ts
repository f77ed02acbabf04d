import type { World } from '../../api/engine.ts';
import { cosineOf, isViewClear, type Point, Spot, thingOf, toTicks, toUnit, type Vec3 } from '../../api/engine.ts';
import type { Camera } from './declarations.ts';

/** Metres forward and down from its mount, so that a camera can sit right on a wall or a ceiling. */
const STANDS_OUT = 0.05;

const lens = new Spot();

export const cameraOf = (world: World, camera: number): Camera => thingOf<Camera>(world, camera);

export function lensOf({ at: [x, y, z], facing }: Camera): Point {
  const [dx, dz] = toUnit(facing);
  return [x + dx * STANDS_OUT, y - STANDS_OUT, z + dz * STANDS_OUT];
}

export const periodOf = (world: World, camera: number): number => Math.max(1, toTicks(cameraOf(world, camera).period));

/** Sets `out` to where the camera points at a tick. It turns evenly from one end of its sweep to the other, and back. */
export function readHeading(world: World, camera: number, tick: number, out: Vec3): Vec3 {
  const { facing, sweep } = cameraOf(world, camera);
  const period = periodOf(world, camera);
  const through = ((tick + world.components.wiring.phase[camera]) % period) / period;
  const degrees = sweep * (Math.abs(2 * through - 1) - 0.5);
  const length = Math.sqrt(facing[0] * facing[0] + facing[1] * facing[1]);
  const cos = cosineOf(degrees) / length;
  const sin = cosineOf(90 - degrees) / length;
  out.x = facing[0] * cos - facing[1] * sin;
  out.z = facing[1] * cos + facing[0] * sin;
  return out;
}

/** How a head lies from a camera. Kept in an object, so that no fraction is boxed. */
export class Bearing {
  x = Number.NaN;
  z = Number.NaN;
  /** What a tick in view there adds to the camera's awareness. */
  gain = Number.NaN;

  /** False if the head is out of range, or in the blind spot. */
  take(world: World, camera: number, head: Vec3): boolean {
    const { blindSpot, atFullRange } = world.tuning.camera;
    const { range } = cameraOf(world, camera);
    lens.read(world.components.wiring.lens, camera);
    const dx = head.x - lens.x;
    const dy = head.y - lens.y;
    const dz = head.z - lens.z;
    const flat = Math.sqrt(dx * dx + dz * dz);
    const distance = Math.sqrt(flat * flat + dy * dy);
    if (distance > range || flat <= blindSpot) return false;
    this.x = dx / flat;
    this.z = dz / flat;
    this.gain = (1 - ((1 - atFullRange) * distance) / range) / world.ticks.camera.noticeTime;
    return true;
  }

  isInView(world: World, camera: number, heading: Vec3): boolean {
    return this.x * heading.x + this.z * heading.z >= cosineOf(cameraOf(world, camera).fieldOfView / 2);
  }

  /** Whether it is in view at any moment of the sweep. */
  isSwept(world: World, camera: number): boolean {
    const { facing, sweep, fieldOfView } = cameraOf(world, camera);
    const ahead = (this.x * facing[0] + this.z * facing[1]) / Math.sqrt(facing[0] * facing[0] + facing[1] * facing[1]);
    return sweep + fieldOfView >= 360 || ahead >= cosineOf((sweep + fieldOfView) / 2);
  }
}

export function hasLineTo(world: World, camera: number, head: Vec3): boolean {
  return isViewClear(world, lens.read(world.components.wiring.lens, camera), head);
}
