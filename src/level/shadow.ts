import { EYE_HEIGHT, FALLEN_HEAD_HEIGHT } from '../core/units.ts';
import type { Vec3 } from '../core/vec3.ts';
import { type Solids, TURN_STRIDE } from './level.ts';
import { GRAZING, isTurned } from './sight.ts';

/**
 * Ground that one box is sure to hide from an eye: what lies behind the upright plane down the box's length.
 * It never holds a point that `isClear` would see, and costs a fraction of a line of sight.
 */
export class Shadow {
  /** The middle of the box, its length's direction, and the direction across it and away from the eye. */
  private x = 0.5;
  private z = 0.5;
  private alongX = 0.5;
  private alongZ = 0.5;
  private awayX = 0.5;
  private awayZ = 0.5;
  private halfLength = 0.5;
  private eyeAlong = 0.5;
  private eyeBefore = 0.5;
  private bottom = 0.5;
  private top = 0.5;

  /** False if the box casts none, since the eye is above or below it. */
  cast({ sight }: Solids, box: number, eye: Vec3): boolean {
    const { boxes, turns } = sight;
    const at = box * 6;
    this.bottom = boxes[at + 1] + GRAZING;
    this.top = boxes[at + 4] - GRAZING;
    if (eye.y <= this.bottom || eye.y >= this.top) return false;
    const turned = isTurned(sight, box);
    const cos = turned ? turns[box * TURN_STRIDE + 2] : 1;
    const sin = turned ? turns[box * TURN_STRIDE + 3] : 0;
    const first = turned ? turns[box * TURN_STRIDE + 4] : (boxes[at + 3] - boxes[at]) / 2;
    const second = turned ? turns[box * TURN_STRIDE + 5] : (boxes[at + 5] - boxes[at + 2]) / 2;
    this.x = (boxes[at] + boxes[at + 3]) / 2;
    this.z = (boxes[at + 2] + boxes[at + 5]) / 2;
    this.alongX = first >= second ? cos : -sin;
    this.alongZ = first >= second ? sin : cos;
    this.halfLength = Math.max(first, second) - GRAZING;
    const across = (eye.z - this.z) * this.alongX - (eye.x - this.x) * this.alongZ;
    this.awayX = across < 0 ? -this.alongZ : this.alongZ;
    this.awayZ = across < 0 ? this.alongX : -this.alongX;
    this.eyeBefore = Math.abs(across);
    this.eyeAlong = (eye.x - this.x) * this.alongX + (eye.z - this.z) * this.alongZ;
    return this.eyeBefore > GRAZING;
  }

  /** Of `found` from `first` up to `count`, drops those whom it hides in any posture, and returns the new count. */
  sift({ x, y, z }: Record<'x' | 'y' | 'z', Float64Array>, found: Int32Array, first: number, count: number): number {
    const { alongX, alongZ, awayX, awayZ, halfLength, eyeAlong, eyeBefore, bottom, top } = this;
    let kept = first;
    for (let i = first; i < count; i++) {
      const other = found[i];
      const dx = x[other] - this.x;
      const dz = z[other] - this.z;
      const behind = dx * awayX + dz * awayZ;
      const crossing = Math.abs(eyeAlong * behind + (dx * alongX + dz * alongZ) * eyeBefore);
      const isLevel = +(y[other] + FALLEN_HEAD_HEIGHT > bottom) & +(y[other] + EYE_HEIGHT < top);
      // Written either way and kept or not, since a branch here is a coin toss.
      found[kept] = other;
      kept += 1 - (+(behind > GRAZING) & +(crossing < halfLength * (behind + eyeBefore)) & isLevel);
    }
    return kept;
  }
}
