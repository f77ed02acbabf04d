import type { Vec3 } from '../../core/vec3.ts';
import type { Graph } from './graph.ts';

export const STEPS_A_METRE = 16;
export const UNREACHED = 0x7fffffff;
/** More than the steps across any polygon, from the middle of a link too, and a power of two. */
const BUCKETS = 256;

/** Whole steps over the ground, in a straight line. */
export function stepsTo({ positions }: Graph, node: number, point: Vec3): number {
  const dx = positions[node * 3] - point.x;
  const dz = positions[node * 3 + 2] - point.z;
  return (Math.sqrt(dx * dx + dz * dz) * STEPS_A_METRE + 0.5) | 0;
}

/** Distances from one node to all others: Dijkstra's algorithm on whole steps, with a ring of buckets for a queue. */
export class Flood {
  readonly steps: Int32Array;
  /** For each node, the next port on its way to the source. */
  readonly onward: Int32Array;
  private readonly graph: Graph;
  /** Steps from port l to each port of its polygon in turn, from firstWeight[l]. */
  private readonly weights: Uint8Array;
  private readonly firstWeight: Int32Array;
  /** Queued ports, as lists through `queuedNext`. Slot 0 ends a list. */
  private readonly buckets = new Int32Array(BUCKETS);
  private readonly queuedPort: Int32Array;
  private readonly queuedNext: Int32Array;

  constructor(graph: Graph) {
    const { nodeCount, firstPort, portNode, portPolygon, positions } = graph;
    const weights: number[] = [];
    this.firstWeight = portNode.map((node, port) => {
      const first = weights.length;
      for (let other = firstPort[portPolygon[port]]; other < firstPort[portPolygon[port] + 1]; other++) {
        const dx = positions[portNode[other] * 3] - positions[node * 3];
        const dz = positions[portNode[other] * 3 + 2] - positions[node * 3 + 2];
        weights.push(Math.max(1, Math.round(Math.sqrt(dx * dx + dz * dz) * STEPS_A_METRE)));
      }
      return first;
    });
    this.graph = graph;
    this.weights = Uint8Array.from(weights);
    this.steps = new Int32Array(nodeCount);
    this.onward = new Int32Array(nodeCount);
    this.queuedPort = new Int32Array(weights.length + 3);
    this.queuedNext = new Int32Array(weights.length + 3);
  }

  /** Floods from the node of a port, never through a barred gate. Both ports of a node give the same flood. */
  run(eitherPort: number, barred: Uint8Array | null): void {
    const { firstPort, portNode, portPolygon, portTwin, nodeGate } = this.graph;
    // Ties between equal ways go to whichever is queued last, so the order of the two sides must not be the caller's.
    const sourcePort = Math.min(eitherPort, portTwin[eitherPort]);
    const { steps, onward, weights, firstWeight, buckets, queuedPort, queuedNext } = this;
    steps.fill(UNREACHED);
    steps[portNode[sourcePort]] = 0;
    queuedPort[1] = sourcePort;
    queuedPort[2] = portTwin[sourcePort];
    queuedNext[1] = 0;
    queuedNext[2] = 1;
    buckets[0] = 2;
    let queued = 2;
    for (let distance = 0, taken = 0; taken < queued; distance++) {
      for (let slot = buckets[distance & (BUCKETS - 1)]; slot > 0; slot = queuedNext[slot]) {
        taken++;
        const port = queuedPort[slot];
        if (steps[portNode[port]] !== distance) continue;
        const end = firstPort[portPolygon[port] + 1];
        for (let other = firstPort[portPolygon[port]], weight = firstWeight[port]; other < end; other++, weight++) {
          const node = portNode[other];
          const total = distance + weights[weight];
          if (total >= steps[node] || (barred !== null && nodeGate[node] >= 0 && barred[nodeGate[node]])) continue;
          steps[node] = total;
          onward[node] = port;
          queuedPort[++queued] = portTwin[other];
          queuedNext[queued] = buckets[total & (BUCKETS - 1)];
          buckets[total & (BUCKETS - 1)] = queued;
        }
      }
      buckets[distance & (BUCKETS - 1)] = 0;
    }
  }
}
