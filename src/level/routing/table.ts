import type { Vec3 } from '../../core/vec3.ts';
import type { NavMesh } from '../level.ts';
import type { Corridor } from './corridor.ts';
import { type Flood, stepsTo } from './flood.ts';
import type { Graph } from './graph.ts';
import type { Request } from './request.ts';

/** A larger level is searched instead, because its rows would not fit and so would be worked out again and again. */
export const MAX_TABLE_NODES = 3500;
/** 64 MB at most. The table grows to it, since taking so much at once sets off a full garbage collection. */
const MAX_ENTRIES = 32_000_000;
const FIRST_ROWS = 64;
const GROWTH = 4;
const MAX_BARRINGS = 64;
/** Steps, about 4 km: the table holds no longer way. */
const FARTHEST = 0xffff;
/** A way this many times as long as from the goal to its nearest node could gain 6% at most by another node. */
const FAR = 32;
const ENTRIES_A_CACHE_LINE = 32;

/** One set of barred gates, and where its row for each goal node starts, or -1. */
interface Barring {
  barred: Uint8Array;
  rowOf: Int32Array;
}

/**
 * The shortest way from every node to a goal node, worked out when first wanted and then kept. A row depends only on
 * its node and the barred gates, so what happens to be kept never changes a path.
 */
export class RouteTable {
  private readonly nav: NavMesh;
  private readonly graph: Graph;
  private readonly flood: Flood;
  /** A row is the steps from each node, then the onward port of each. */
  private rows: Uint16Array;
  private readonly mostEntries: number;
  private readonly gateCount: number;
  private used = 0;
  /** Never read: it keeps the compiler from dropping the reads that fetch a row. */
  touched = 0;
  /** By port: steps from the start or the goal, whichever is in its polygon. */
  private readonly stepsAside: Int32Array;
  private readonly unbarred: Int32Array;
  /** Most recently used first. */
  private readonly barrings: Barring[] = [];

  constructor(nav: NavMesh, graph: Graph, flood: Flood, gateCount: number) {
    const { nodeCount } = graph;
    this.nav = nav;
    this.graph = graph;
    this.flood = flood;
    this.gateCount = gateCount;
    this.mostEntries = Math.min(MAX_ENTRIES, 2 * nodeCount * nodeCount * MAX_BARRINGS);
    this.rows = new Uint16Array(2 * nodeCount * FIRST_ROWS);
    this.stepsAside = new Int32Array(graph.portNode.length);
    this.unbarred = new Int32Array(nodeCount).fill(-1);
  }

  /** Fills the corridor with the edges to cross, if it holds a way. Neither end may be behind a barred gate. */
  run(request: Request, corridor: Corridor): boolean {
    const { nodeCount, firstPort, portNode } = this.graph;
    const { from, to, fromPolygon, toPolygon, barred } = request;
    const rowOf = barred === null ? this.unbarred : this.rowsBarring(barred);
    const firstStart = firstPort[fromPolygon];
    const lastStart = firstPort[fromPolygon + 1] - 1;
    const firstEnd = firstPort[toPolygon];
    const endCount = firstPort[toPolygon + 1] - firstEnd;
    if (this.used + 2 * nodeCount * endCount > this.rows.length) this.makeRoom(2 * nodeCount * endCount);
    const { rows, stepsAside } = this;
    this.measurePorts(fromPolygon, from, barred);
    const nearest = this.measurePorts(toPolygon, to, barred);

    let least = FARTHEST;
    let start = -1;
    let goalNode = 0;
    for (let tried = 0; tried < endCount && (tried !== 1 || least < stepsAside[nearest] * FAR); tried++) {
      const end = nearest + tried - (nearest + tried < firstEnd + endCount ? 0 : endCount);
      if (stepsAside[end] >= least) continue;
      if (rowOf[portNode[end]] < 0) rowOf[portNode[end]] = this.addRow(end, barred);
      const row = rowOf[portNode[end]];
      if (tried === 0) this.fetch(row, portNode[firstStart], portNode[lastStart]);
      for (let port = firstStart; port <= lastStart; port++) {
        const total = stepsAside[port] + rows[row + portNode[port]] + stepsAside[end];
        if (total >= least) continue;
        least = total;
        start = port;
        goalNode = portNode[end];
      }
    }
    if (start < 0) return false;
    this.follow(rowOf[goalNode] + nodeCount, start, goalNode, toPolygon, corridor);
    return true;
  }

  /** A way finds each entry of its row by the last, and would wait for memory each time. Read at once, they overlap. */
  private fetch(row: number, firstNode: number, lastNode: number): void {
    const { rows } = this;
    const { nodeCount } = this.graph;
    let touched = rows[row + firstNode] | rows[row + lastNode];
    for (let at = row + nodeCount, end = at + nodeCount; at < end; at += ENTRIES_A_CACHE_LINE) touched |= rows[at];
    this.touched = touched;
  }

  /** Notes the steps from a point to each port of its polygon, and returns the nearest port. */
  private measurePorts(polygon: number, point: Vec3, barred: Uint8Array | null): number {
    const { graph, stepsAside } = this;
    const { firstPort, portNode, nodeGate } = graph;
    let nearest = firstPort[polygon];
    for (let port = nearest; port < firstPort[polygon + 1]; port++) {
      const gate = nodeGate[portNode[port]];
      stepsAside[port] =
        barred !== null && gate >= 0 && barred[gate] ? FARTHEST : stepsTo(graph, portNode[port], point);
      if (stepsAside[port] < stepsAside[nearest]) nearest = port;
    }
    return nearest;
  }

  private follow(onward: number, start: number, goalNode: number, toPolygon: number, corridor: Corridor): void {
    const { portNode, portEdge, portPolygon } = this.graph;
    const { rows } = this;
    const { neighbour } = this.nav;
    corridor.clear();
    for (let port = start, polygon = portPolygon[start]; polygon !== toPolygon; ) {
      const node = portNode[port];
      const next = rows[onward + node];
      // A way may touch a node and stay on the same side of it.
      if (node === goalNode || portPolygon[next] !== polygon) {
        corridor.append(portEdge[port]);
        polygon = neighbour[portEdge[port]];
      }
      port = next;
    }
  }

  private rowsBarring(barred: Uint8Array): Int32Array {
    const { barrings } = this;
    let index = 0;
    while (index < barrings.length && !isSame(barrings[index].barred, barred)) index++;
    if (index === barrings.length) {
      if (index < MAX_BARRINGS)
        index = barrings.push({ barred: new Uint8Array(this.gateCount), rowOf: this.unbarred.slice() });
      const oldest = barrings[--index];
      for (let gate = 0; gate < oldest.barred.length; gate++) oldest.barred[gate] = barred[gate];
      oldest.rowOf.fill(-1);
    }
    const found = barrings[index];
    for (; index > 0; index--) barrings[index] = barrings[index - 1];
    barrings[0] = found;
    return found.rowOf;
  }

  private addRow(port: number, barred: Uint8Array | null): number {
    const { nodeCount } = this.graph;
    const { rows, flood, used } = this;
    const { steps } = flood;
    flood.run(port, barred);
    for (let node = 0; node < nodeCount; node++) rows[used + node] = Math.min(steps[node], FARTHEST);
    rows.set(flood.onward, used + nodeCount);
    this.used += 2 * nodeCount;
    return used;
  }

  private makeRoom(entries: number): void {
    const { rows, mostEntries } = this;
    if (this.used + entries > mostEntries) this.forget();
    if (this.used + entries <= rows.length) return;
    this.rows = new Uint16Array(Math.min(mostEntries, GROWTH * (this.used + entries)));
    this.rows.set(rows.subarray(0, this.used));
  }

  private forget(): void {
    this.used = 0;
    this.unbarred.fill(-1);
    for (const { rowOf } of this.barrings) rowOf.fill(-1);
  }
}

function isSame(kept: Uint8Array, given: Uint8Array): boolean {
  for (let gate = 0; gate < kept.length; gate++) if (kept[gate] !== given[gate]) return false;
  return true;
}
