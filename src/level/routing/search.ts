import { EYE_HEIGHT } from '../../core/units.ts';
import { Vec3 } from '../../core/vec3.ts';
import type { Ground } from '../level.ts';
import type { Path } from '../path.ts';
import { isClearOf, SUSPECTS } from '../sight.ts';
import type { Corridor } from './corridor.ts';
import { STEPS_A_METRE, stepsTo } from './flood.ts';
import type { Graph } from './graph.ts';
import type { Landmarks } from './landmarks.ts';
import { NodeQueue } from './queue.ts';

/** Estimates count for a little more than they are, so that of many near-equal ways one is followed to its end. */
const GREED = 1.1;
/** A metre in view of the eye to avoid costs as much as this many out of it. */
const EXPOSURE_COST = 4;

const head = new Vec3();

/** A* over the nodes of a graph. */
export class Search {
  private readonly level: Ground;
  private readonly graph: Graph;
  private readonly landmarks: Landmarks;
  private readonly queue = new NodeQueue();
  /** By node, with one more for the goal. An entry is stale unless its node's stamp is this search's. */
  private readonly stamps: Float64Array;
  private readonly cost: Float64Array;
  private readonly remaining: Float64Array;
  private readonly exposure: Uint8Array;
  private readonly isClosed: Uint8Array;
  private readonly parent: Int32Array;
  private readonly crossing: Int32Array;
  private readonly suspects = new Int32Array(SUSPECTS);
  private stamp = 0;

  constructor(level: Ground, graph: Graph, landmarks: Landmarks) {
    const size = graph.nodeCount + 1;
    this.level = level;
    this.graph = graph;
    this.landmarks = landmarks;
    this.stamps = new Float64Array(size);
    this.cost = new Float64Array(size);
    this.remaining = new Float64Array(size);
    this.exposure = new Uint8Array(size);
    this.isClosed = new Uint8Array(size);
    this.parent = new Int32Array(size);
    this.crossing = new Int32Array(size);
  }

  /** Fills the corridor with the edges to cross, if there is a way. */
  run(path: Path, corridor: Corridor): boolean {
    const { queue, cost, remaining, exposure, isClosed, parent, crossing, stamps } = this;
    const { nodeCount: goal, positions, firstLink, linkNode, linkEdge } = this.graph;
    const { neighbour, gate } = this.level.nav;
    const { barred, to, toPolygon } = path;
    const stamp = ++this.stamp;
    this.landmarks.aimAt(toPolygon, to);
    this.suspects.fill(0);
    queue.size = 0;
    cost[goal] = Infinity;
    isClosed[goal] = 0;

    let node = -1;
    let polygon = path.fromPolygon;
    let x = path.from.x;
    let z = path.from.z;
    let spent = 0;
    for (;;) {
      if (polygon === toPolygon) {
        const total = spent + Math.sqrt((to.x - x) * (to.x - x) + (to.z - z) * (to.z - z));
        if (total < cost[goal]) {
          cost[goal] = total;
          parent[goal] = node;
          queue.key = total;
          queue.push(goal);
        }
      }
      for (let link = firstLink[polygon], end = firstLink[polygon + 1]; link < end; link++) {
        const next = linkNode[link];
        const edge = linkEdge[link];
        if (barred !== null && gate[edge] >= 0 && barred[gate[edge]]) continue;
        if (stamps[next] !== stamp) this.meet(path, next);
        else if (isClosed[next]) continue;
        const dx = positions[next * 3] - x;
        const dz = positions[next * 3 + 2] - z;
        const total = spent + Math.sqrt(dx * dx + dz * dz) * exposure[next];
        if (total >= cost[next]) continue;
        cost[next] = total;
        parent[next] = node;
        crossing[next] = edge;
        queue.key = total + remaining[next];
        queue.push(next);
      }
      do {
        if (queue.size === 0) return false;
        node = queue.pop();
      } while (isClosed[node]);
      if (node === goal) break;
      isClosed[node] = 1;
      polygon = neighbour[crossing[node]];
      x = positions[node * 3];
      z = positions[node * 3 + 2];
      spent = cost[node];
    }

    let count = 0;
    for (node = parent[goal]; node >= 0; node = parent[node]) count++;
    corridor.count = count;
    for (node = parent[goal]; node >= 0; node = parent[node]) corridor.edges[--count] = crossing[node];
    return true;
  }

  private meet(path: Path, node: number): void {
    const { positions } = this.graph;
    this.stamps[node] = this.stamp;
    this.cost[node] = Infinity;
    this.isClosed[node] = 0;
    this.exposure[node] = 1;
    const steps = Math.max(this.landmarks.stepsLeft(node), stepsTo(this.graph, node, path.to));
    this.remaining[node] = (steps * GREED) / STEPS_A_METRE;
    if (path.avoid === null) return;
    head.x = positions[node * 3];
    head.y = positions[node * 3 + 1] + EYE_HEIGHT;
    head.z = positions[node * 3 + 2];
    if (isClearOf(this.level, path.doorOpen, path.avoid, head, this.suspects, 0)) this.exposure[node] = EXPOSURE_COST;
  }
}
