import type { Vec3 } from '../../core/vec3.ts';
import { type Flood, stepsTo, UNREACHED } from './flood.ts';
import type { Graph } from './graph.ts';

const COUNT = 16;

function indexOfLargest(values: Int32Array): number {
  let best = 0;
  for (let index = 1; index < values.length; index++) if (values[index] > values[best]) best = index;
  return best;
}

/** Distances from a few far-flung nodes, which bound any distance from below by the triangle inequality. */
export class Landmarks {
  private readonly graph: Graph;
  /** Steps from each landmark in turn, for each node; 0 off the island that they are on. */
  private readonly steps: Int32Array;
  private readonly toGoal = new Int32Array(COUNT);

  /** Spreads them over the island with most ports, each as far as can be from those before it. */
  constructor(island: Int32Array, graph: Graph, flood: Flood) {
    const { nodeCount, portNode, portPolygon } = graph;
    this.graph = graph;
    this.steps = new Int32Array(nodeCount * COUNT);
    const sizes = new Int32Array(island.length);
    for (const polygon of portPolygon) sizes[island[polygon]]++;
    const main = indexOfLargest(sizes);
    const spacing = portPolygon.map((polygon) => (island[polygon] === main ? UNREACHED : -1));
    for (let landmark = 0; landmark < COUNT; landmark++) {
      flood.run(indexOfLargest(spacing), null);
      for (let port = 0; port < portNode.length; port++) {
        if (spacing[port] < 0) continue;
        const steps = flood.steps[portNode[port]];
        this.steps[portNode[port] * COUNT + landmark] = steps;
        spacing[port] = Math.min(spacing[port], steps);
      }
    }
  }

  aimAt(polygon: number, goal: Vec3): void {
    const { firstPort, portNode } = this.graph;
    const { toGoal, steps } = this;
    toGoal.fill(UNREACHED >> 2);
    for (let port = firstPort[polygon]; port < firstPort[polygon + 1]; port++) {
      const node = portNode[port];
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
