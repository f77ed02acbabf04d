import type { NavMesh } from '../level.ts';
import type { Outline } from './tiles.ts';

/** Numbers the sets of barriers that stand on a navmesh's polygons and edges. */
export class Gates {
  private readonly doorCount: number;
  private readonly sets: number[][] = [];
  private readonly numbers = new Map<string, number>();

  constructor(doorCount: number, obstacleCount: number) {
    this.doorCount = doorCount;
    for (let barrier = 0; barrier < doorCount + obstacleCount; barrier++) this.numberOf([barrier]);
  }

  /** The gate of the obstacles on an outline, or -1. */
  over({ obstacles }: Outline): number {
    return this.numberOf(obstacles.map((obstacle) => this.doorCount + obstacle));
  }

  /** The gate on the way from one outline to its neighbour, or -1. Only the way in is barred, so nobody is trapped. */
  between(from: Outline, to: Outline): number {
    const ahead = this.entering(from, to);
    const hasObstacle = from.obstacles.length + to.obstacles.length > 0;
    // The table of routes knows one gate for both ways over an edge.
    return this.numberOf(ahead.length > 0 && hasObstacle ? [...ahead, ...this.entering(to, from)] : ahead);
  }

  layOut(): Pick<NavMesh, 'firstBarrier' | 'gateBarriers'> {
    const firstBarrier = new Int32Array(this.sets.length + 1);
    this.sets.forEach((set, gate) => {
      firstBarrier[gate + 1] = firstBarrier[gate] + set.length;
    });
    return { firstBarrier, gateBarriers: Int32Array.from(this.sets.flat()) };
  }

  private entering(from: Outline, to: Outline): number[] {
    const door = to.doorway >= 0 && to.doorway !== from.doorway ? [to.doorway >> 1] : [];
    const met = to.obstacles.filter((obstacle) => !from.obstacles.includes(obstacle));
    return [...door, ...met.map((obstacle) => this.doorCount + obstacle)];
  }

  private numberOf(barriers: number[]): number {
    if (barriers.length === 0) return -1;
    const set = [...new Set(barriers)].sort((a, b) => a - b);
    const gate = this.numbers.get(String(set)) ?? this.sets.push(set) - 1;
    this.numbers.set(String(set), gate);
    return gate;
  }
}
