import type { Vec3 } from '../../core/vec3.ts';
import type { NavMesh } from '../level.ts';
import type { Graph } from './graph.ts';
import { NodeQueue } from './queue.ts';

/** Up to this many nodes, the distances from any of them may be kept: at most 72 MB, and in practice a few. */
const MAX_TABLE_NODES = 6000;
const LANDMARKS = 12;
const STEPS_A_METRE = 16;
const FARTHEST = 0xffff;

/**
 * Estimates of the distance left to a goal, from stored distances to reference nodes with every door passable.
 * On a small level the references are the goal polygon's own nodes, measured when first wanted, which is exact.
 * A large level has a few fixed landmarks, which bound the distance by the triangle inequality.
 */
export class Estimates {
  /** The result of `measure`, in metres. */
  distance = 0.5;
  readonly isExact: boolean;
  private readonly graph: Graph;
  private readonly queue = new NodeQueue();
  private readonly reached: Float64Array;
  private readonly settled: Uint8Array;
  /** A row of distances for each reference. */
  private readonly rows: Uint16Array;
  /** Where each node's row starts, or -1. Rows are packed, so untouched memory is never paged in. */
  private readonly rowOf: Int32Array;
  private rowCount = 0;
  private referenceCount = 0;
  private readonly references: Int32Array;
  /** From each reference to the goal, in steps. */
  private readonly toGoal: Float64Array;

  constructor(nav: NavMesh, graph: Graph) {
    const { nodeCount, firstLink } = graph;
    this.graph = graph;
    this.isExact = nodeCount <= MAX_TABLE_NODES;
    this.reached = new Float64Array(nodeCount);
    this.settled = new Uint8Array(nodeCount);
    this.rows = new Uint16Array(nodeCount * (this.isExact ? nodeCount : LANDMARKS));
    this.rowOf = new Int32Array(nodeCount).fill(-1);
    const most = nav.door.reduce((count, _, p) => Math.max(count, firstLink[p + 1] - firstLink[p]), LANDMARKS);
    this.references = new Int32Array(most);
    this.toGoal = new Float64Array(most);
    if (!this.isExact) this.placeLandmarks(nav);
  }

  aimAt(polygon: number, goal: Vec3): void {
    const { firstLink, linkNode, positions } = this.graph;
    const { references, toGoal, rows } = this;
    if (this.isExact) this.referenceCount = 0;
    else toGoal.fill(Infinity);
    for (let link = firstLink[polygon]; link < firstLink[polygon + 1]; link++) {
      const node = linkNode[link];
      const dx = positions[node * 3] - goal.x;
      const dz = positions[node * 3 + 2] - goal.z;
      const steps = Math.sqrt(dx * dx + dz * dz) * STEPS_A_METRE;
      if (this.isExact) {
        references[this.referenceCount] = this.rowFor(node);
        toGoal[this.referenceCount++] = steps;
      } else {
        for (let i = 0; i < LANDMARKS; i++) toGoal[i] = Math.min(toGoal[i], rows[references[i] + node] + steps);
      }
    }
  }

  measure(node: number): void {
    const { references, toGoal, rows, referenceCount } = this;
    let steps = this.isExact ? Infinity : 0;
    if (this.isExact) {
      for (let i = 0; i < referenceCount; i++) {
        const through = rows[references[i] + node] + toGoal[i];
        if (through < steps) steps = through;
      }
    } else {
      for (let i = 0; i < referenceCount; i++) {
        const bound = Math.abs(rows[references[i] + node] - toGoal[i]);
        if (bound > steps) steps = bound;
      }
    }
    this.distance = steps / STEPS_A_METRE;
  }

  /** Spreads landmarks over the island with most nodes, each as far as can be from those before it. */
  private placeLandmarks(nav: NavMesh): void {
    const { nodeCount, polygons } = this.graph;
    const islands = Int32Array.from({ length: nodeCount }, (_, node) => nav.island[polygons[node * 2]]);
    const sizes = new Int32Array(nav.polygonCount);
    for (const island of islands) sizes[island]++;
    const main = indexOfLargest(sizes);
    const spacing = islands.map((island) => (island === main ? FARTHEST : -1));
    for (; this.referenceCount < LANDMARKS; this.referenceCount++) {
      const row = this.rowFor(indexOfLargest(spacing));
      this.references[this.referenceCount] = row;
      for (let node = 0; node < nodeCount; node++) spacing[node] = Math.min(spacing[node], this.rows[row + node]);
    }
  }

  private rowFor(source: number): number {
    if (this.rowOf[source] < 0) {
      this.rowOf[source] = this.rowCount++ * this.graph.nodeCount;
      this.fillRow(source);
    }
    return this.rowOf[source];
  }

  private fillRow(source: number): void {
    const { nodeCount, firstLink, linkNode, positions, polygons } = this.graph;
    const { queue, reached, settled, rows } = this;
    reached.fill(Infinity);
    settled.fill(0);
    reached[source] = 0;
    queue.key = 0;
    // An entry is a node and which of its polygons to go on into.
    queue.push(source * 2);
    queue.push(source * 2 + 1);
    while (queue.size > 0) {
      const entry = queue.pop();
      const node = entry >> 1;
      if (settled[node] && node !== source) continue;
      settled[node] = 1;
      const polygon = polygons[entry];
      for (let link = firstLink[polygon], end = firstLink[polygon + 1]; link < end; link++) {
        const next = linkNode[link];
        if (settled[next]) continue;
        const dx = positions[next * 3] - positions[node * 3];
        const dz = positions[next * 3 + 2] - positions[node * 3 + 2];
        const distance = reached[node] + Math.sqrt(dx * dx + dz * dz);
        if (distance >= reached[next]) continue;
        reached[next] = distance;
        queue.key = distance;
        queue.push(next * 2 + +(polygons[next * 2] === polygon));
      }
    }
    const row = this.rowOf[source];
    for (let node = 0; node < nodeCount; node++) rows[row + node] = Math.min(reached[node] * STEPS_A_METRE, FARTHEST);
  }
}

function indexOfLargest(values: Int32Array): number {
  return values.reduce((best, value, index) => (value > values[best] ? index : best), 0);
}
