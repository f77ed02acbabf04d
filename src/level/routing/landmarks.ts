import type { Vec3 } from '../../core/vec3.ts';
import type { NavMesh } from '../level.ts';
import { type Flood, stepsTo, UNREACHED } from './flood.ts';
import type { Graph } from './graph.ts';

const COUNT = 16;

function indexOfLargest(values: Int32Array): number {
  return values.reduce((best, value, index) => (value > values[best] ? index : best), 0);
}

/** Distances from a few far-flung nodes, which bound any distance from below by the triangle inequality. */
export class Landmarks {
  private readonly graph: Graph;
  /** Steps from each landmark in turn, for each node; 0 off the island that they are on. */
  private readonly steps: Int32Array;
  private readonly toGoal = new Int32Array(COUNT);

  /** Spreads them over the island with most links, each as far as can be from those before it. */
  constructor(nav: NavMesh, graph: Graph, flood: Flood) {
    const { nodeCount, linkNode, linkPolygon } = graph;
    this.graph = graph;
    this.steps = new Int32Array(nodeCount * COUNT);
    const sizes = new Int32Array(nav.polygonCount);
    for (const polygon of linkPolygon) sizes[nav.island[polygon]]++;
    const main = indexOfLargest(sizes);
    const spacing = linkPolygon.map((polygon) => (nav.island[polygon] === main ? UNREACHED : -1));
    for (let landmark = 0; landmark < COUNT; landmark++) {
      flood.run(indexOfLargest(spacing), null);
      for (let link = 0; link < linkNode.length; link++) {
        if (spacing[link] < 0) continue;
        const steps = flood.steps[linkNode[link]];
        this.steps[linkNode[link] * COUNT + landmark] = steps;
        spacing[link] = Math.min(spacing[link], steps);
      }
    }
  }

  aimAt(polygon: number, goal: Vec3): void {
    const { firstLink, linkNode } = this.graph;
    const { toGoal, steps } = this;
    toGoal.fill(UNREACHED >> 2);
    for (let link = firstLink[polygon]; link < firstLink[polygon + 1]; link++) {
      const node = linkNode[link];
      const rest = stepsTo(this.graph, node, goal);
      for (let i = 0; i < COUNT; i++) toGoal[i] = Math.min(toGoal[i], steps[node * COUNT + i] + rest);
    }
  }

  /** About the fewest steps that can lead from a node to the goal. */
  stepsLeft(node: number): number {
    const { toGoal, steps } = this;
    let most = 0;
    for (let i = 0; i < COUNT; i++) {
      // Absolute value and maximum by sign bits: as branches they are mispredicted half the time.
      const difference = (steps[node * COUNT + i] - toGoal[i]) | 0;
      const gain = ((difference ^ (difference >> 31)) - (difference >> 31) - most) | 0;
      most = (most + (gain & ~(gain >> 31))) | 0;
    }
    return most;
  }
}
