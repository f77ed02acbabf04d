import { Spot } from '../components/spot.ts';

/** Walks a list of corners in even steps. */
export class Stroll {
  /** The point reached. */
  readonly at = new Spot();
  #corners: Float64Array = new Float64Array(0);
  #next = 0;
  #end = 0;
  step = Number.NaN;

  /** From `at`, along the corners from index `first` up to `end`. */
  along(corners: Float64Array, first: number, end: number): void {
    this.#corners = corners;
    this.#next = first;
    this.#end = end;
  }

  /** False once it is at the last corner. */
  advance(): boolean {
    if (this.#next >= this.#end) return false;
    for (let left = this.step; this.#next < this.#end; this.#next++) {
      const dx = this.#corners[this.#next * 3] - this.at.x;
      const dy = this.#corners[this.#next * 3 + 1] - this.at.y;
      const dz = this.#corners[this.#next * 3 + 2] - this.at.z;
      const distance = Math.sqrt(dx * dx + dz * dz);
      const part = distance > left ? left / distance : 1;
      this.at.x += dx * part;
      this.at.y += dy * part;
      this.at.z += dz * part;
      if (part < 1) break;
      left -= distance;
    }
    return true;
  }
}
