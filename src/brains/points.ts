import { EYE_HEIGHT, type Heading, kit, type Point, type World } from './api.ts';

export const raised = ([x, y, z]: Point, height: number): Point => [x, y + height, z];

export function headingTo(from: Point, to: Point): Heading {
  const [dx, dz] = [to[0] - from[0], to[2] - from[2]];
  const length = Math.sqrt(dx * dx + dz * dz);
  return length < 1e-6 ? [1, 0] : [dx / length, dz / length];
}

/** The point that lies `ahead` metres along the heading, and `aside` across it. */
export function stepped([x, y, z]: Point, [dx, dz]: Heading, ahead: number, aside = 0): Point {
  return [x + dx * ahead + dz * aside, y, z + dz * ahead - dx * aside];
}

/** Whether someone who stands at `from` would see the head of someone who stands at `to`. */
export function looksOnto(world: World, from: Point, to: Point): boolean {
  return kit.isLineClear(world, raised(from, EYE_HEIGHT), raised(to, EYE_HEIGHT));
}

/** The ground at a point, if nothing above the knee lies between it and `from`. */
export function groundBeside(world: World, from: Point, point: Point): Point | null {
  const ground = kit.groundAt(world, point);
  return ground && kit.isLineClear(world, raised(from, 0.5), raised(ground, 0.5)) ? ground : null;
}

/** The item of least cost; the first of equals. */
export function cheapest<Item>(items: readonly Item[], costOf: (item: Item) => number): Item | undefined {
  let best: Item | undefined;
  let least = Infinity;
  for (const item of items) {
    const cost = costOf(item);
    if (cost >= least) continue;
    best = item;
    least = cost;
  }
  return best;
}
