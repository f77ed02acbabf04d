import type { Point } from '../../core/vec3.ts';

/** Things filed by their place on the plan, for a bake that keeps them apart. */
export class Neighbourhood<Thing> {
  private readonly reach: number;
  private readonly cells = new Map<string, Thing[]>();

  constructor(reach: number) {
    this.reach = reach;
  }

  add(at: Point, thing: Thing): void {
    const key = this.keyOf(at, 0, 0);
    this.cells.set(key, [...(this.cells.get(key) ?? []), thing]);
  }

  /** Everything within reach of a place, and some that is a little farther. */
  around(at: Point): Thing[] {
    return [-1, 0, 1].flatMap((dx) => [-1, 0, 1].flatMap((dz) => this.cells.get(this.keyOf(at, dx, dz)) ?? []));
  }

  private keyOf([x, , z]: Point, dx: number, dz: number): string {
    return `${Math.floor(x / this.reach) + dx} ${Math.floor(z / this.reach) + dz}`;
  }
}
