import { EYE_HEIGHT } from '../../core/units.ts';
import { Vec3 } from '../../core/vec3.ts';
import type { Level } from '../level.ts';
import { costOfLink, type LinkCosts } from '../links.ts';
import { isClearOf, SUSPECTS } from '../sight.ts';
import { STEPS_A_METRE, stepsTo } from './flood.ts';
import type { Graph } from './graph.ts';
import type { Landmarks } from './landmarks.ts';
import { NodeQueue } from './queue.ts';
import type { Request } from './request.ts';

/** Estimates count for a little more than they are, so that of many near-equal ways one is followed to its end. */
const GREED = 1.1;
/** A metre in view of the eye to avoid costs as much as this many out of it. */
const EXPOSURE_COST = 4;

const head = new Vec3();
const legStart = new Vec3();

/** What a search crosses, in order, each as `Graph.portEdge` has it. */
export interface Crossings {
  count: number;
  readonly edges: Int32Array;
}

/** A* over the nodes of a graph. */
export class Search {
  private readonly level: Level;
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

  constructor(level: Level, graph: Graph, landmarks: Landmarks) {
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

  /** Fills `crossings`, if there is a way. */
  run(request: Request, crossings: Crossings, linkCosts: LinkCosts): boolean {
    const { queue, cost, remaining, exposure, isClosed, parent, crossing, stamps } = this;
    const { nodeCount: goal, positions, firstPort, portNode, portEdge } = this.graph;
    const { links } = this.level;
    const { neighbour, gate } = this.level.nav;
    const { barred, to, toPolygon, hazards } = request;
    const stamp = ++this.stamp;
    this.landmarks.aimAt(toPolygon, to);
    this.suspects.fill(0);
    queue.size = 0;
    cost[goal] = Infinity;
    isClosed[goal] = 0;

    let node = -1;
    let polygon = request.fromPolygon;
    let x = request.from.x;
    let z = request.from.z;
    let spent = 0;
    for (;;) {
      if (hazards !== null) {
        legStart.x = x;
        legStart.y = node < 0 ? request.from.y : positions[node * 3 + 1];
        legStart.z = z;
      }
      if (polygon === toPolygon) {
        let total = spent + Math.sqrt((to.x - x) * (to.x - x) + (to.z - z) * (to.z - z));
        if (hazards !== null) total += hazards.toll * hazards.entered(legStart, to);
        if (total < cost[goal]) {
          cost[goal] = total;
          parent[goal] = node;
          queue.key = total;
          queue.push(goal);
        }
      }
      for (let port = firstPort[polygon], end = firstPort[polygon + 1]; port < end; port++) {
        const next = portNode[port];
        const edge = portEdge[port];
        let dx = positions[next * 3] - x;
        let dz = positions[next * 3 + 2] - z;
        let climb = 0;
        if (edge < 0) {
          const link = links[~edge >> 1];
          if (~edge & 1 && link.kind === 'drop') continue;
          const start = ~edge & 1 ? link.to : link.from;
          dx = start[0] - x;
          dz = start[2] - z;
          climb = costOfLink(link, linkCosts, request.open);
        } else if (barred !== null && gate[edge] >= 0 && barred[gate[edge]]) continue;
        if (stamps[next] !== stamp) this.meet(request, next);
        else if (isClosed[next]) continue;
        let total = spent + (Math.sqrt(dx * dx + dz * dz) + climb) * exposure[next];
        if (hazards !== null && total < cost[next])
          total += hazards.toll * hazards.entered(legStart, this.read(next, head));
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
      const edge = crossing[node];
      if (edge < 0) {
        const link = links[~edge >> 1];
        const landing = ~edge & 1 ? link.from : link.to;
        polygon = ~edge & 1 ? link.fromPolygon : link.toPolygon;
        x = landing[0];
        z = landing[2];
      } else {
        polygon = neighbour[edge];
        x = positions[node * 3];
        z = positions[node * 3 + 2];
      }
      spent = cost[node];
    }

    let count = 0;
    for (node = parent[goal]; node >= 0; node = parent[node]) count++;
    crossings.count = count;
    for (node = parent[goal]; node >= 0; node = parent[node]) crossings.edges[--count] = crossing[node];
    return true;
  }

  private read(node: number, out: Vec3): Vec3 {
    const { positions } = this.graph;
    out.x = positions[node * 3];
    out.y = positions[node * 3 + 1];
    out.z = positions[node * 3 + 2];
    return out;
  }

  private meet(request: Request, node: number): void {
    this.stamps[node] = this.stamp;
    this.cost[node] = Infinity;
    this.isClosed[node] = 0;
    this.exposure[node] = 1;
    const steps = Math.max(this.landmarks.stepsLeft(node), stepsTo(this.graph, node, request.to));
    this.remaining[node] = (steps * GREED) / STEPS_A_METRE;
    const { hazards } = request;
    // Without the tolls that it must pay, it would try every other way in the level before paying one.
    if (hazards !== null) this.remaining[node] += hazards.toll * hazards.unavoidable(this.read(node, head), request.to);
    if (request.avoid === null) return;
    this.read(node, head).y += EYE_HEIGHT;
    if (isClearOf(this.level, request.open, request.avoid, head, this.suspects, 0)) this.exposure[node] = EXPOSURE_COST;
  }
}
