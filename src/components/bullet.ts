import { Vec3 } from '../core/vec3.ts';
import { NOBODY } from './codes.ts';

export class Bullet {
  from = new Vec3();
  /** Where it is aimed, and then where it stopped. */
  to = new Vec3();
  struck = NOBODY;
  /** The index of the obstacle that stopped it, or -1. */
  obstacle = -1;
  /** The place among the `intercept` hooks of the one that stopped it short of the body, or -1. */
  interceptor = -1;
  /** For those hooks to set: the share of its way at which it meets what stops it. */
  meets = Number.NaN;
}
