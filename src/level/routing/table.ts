import type { NavMesh } from '../level.ts';
import type { Path } from '../path.ts';
import type { Corridor } from './corridor.ts';
import { type Flood, stepsTo } from './flood.ts';
import type { Graph } from './graph.ts';

/** A larger level is searched instead, because its rows would not fit and so would be worked out again and again. */
export const MAX_TABLE_NODES = 3500;
/** 64 MB at most. Rows are packed, so memory that is never needed is never paged in. */
const MAX_ENTRIES = 32_000_000;
const MAX_BARRINGS = 16;
/** Steps, about 4 km: the table holds no longer way. */
const FARTHEST = 0xffff;

/** One set of barred doors, and where its row for each goal node starts, or -1. */
interface Barring {
  barred: Uint8Array;
  rowOf: Int32Array;
}

/**
 * The shortest way from every node to a goal node, worked out when first wanted and then kept. A row depends only on
 * its node and the barred doors, so what happens to be kept never changes a path.
 */
export class RouteTable {
  private readonly nav: NavMesh;
  private readonly graph: Graph;
  private readonly flood: Flood;
  /** A row is the steps from each node, then the onward link of each. */
  private readonly rows: Uint16Array;
  private used = 0;
  private readonly stepsFromStart: Int32Array;
  private readonly unbarred: Int32Array;
  /** Most recently used first. */
  private readonly barrings: Barring[];

  constructor(nav: NavMesh, graph: Graph, flood: Flood, doorCount: number) {
    const { nodeCount } = graph;
    this.nav = nav;
    this.graph = graph;
    this.flood = flood;
    this.rows = new Uint16Array(Math.min(MAX_ENTRIES, 2 * nodeCount * nodeCount * MAX_BARRINGS));
    this.stepsFromStart = new Int32Array(graph.linkNode.length);
    this.unbarred = new Int32Array(nodeCount).fill(-1);
    this.barrings = Array.from({ length: MAX_BARRINGS }, () => ({
      barred: new Uint8Array(doorCount),
      rowOf: this.unbarred.slice(),
    }));
  }

  /** Fills the corridor with the edges to cross, if it holds a way. Neither end may be in a barred doorway. */
  run(path: Path, corridor: Corridor): boolean {
    const { nodeCount, firstLink, linkNode, linkEdge, linkPolygon, nodeDoor } = this.graph;
    const { from, to, fromPolygon, toPolygon, barred } = path;
    const { rows } = this;
    const rowOf = barred === null ? this.unbarred : this.rowsBarring(barred);
    if (this.used + 2 * nodeCount * (firstLink[toPolygon + 1] - firstLink[toPolygon]) > rows.length) this.forget();

    const { stepsFromStart } = this;
    const firstStart = firstLink[fromPolygon];
    const lastStart = firstLink[fromPolygon + 1] - 1;
    for (let first = firstStart; first <= lastStart; first++) {
      stepsFromStart[first - firstStart] = stepsTo(this.graph, linkNode[first], from);
    }
    let least = FARTHEST;
    let link = -1;
    let onward = 0;
    let goalNode = 0;
    for (let last = firstLink[toPolygon]; last < firstLink[toPolygon + 1]; last++) {
      const end = linkNode[last];
      if (barred !== null && nodeDoor[end] >= 0 && barred[nodeDoor[end]]) continue;
      if (rowOf[end] < 0) rowOf[end] = this.addRow(last, barred);
      const row = rowOf[end];
      const rest = stepsTo(this.graph, end, to);
      for (let first = firstStart; first <= lastStart; first++) {
        const total = stepsFromStart[first - firstStart] + rows[row + linkNode[first]] + rest;
        if (total >= least) continue;
        least = total;
        link = first;
        onward = row + nodeCount;
        goalNode = end;
      }
    }
    if (link < 0) return false;

    corridor.clear();
    for (let polygon = fromPolygon; polygon !== toPolygon; ) {
      const node = linkNode[link];
      const next = rows[onward + node];
      // A way may touch a node and stay on the same side of it.
      if (node === goalNode || linkPolygon[next] !== polygon) {
        corridor.append(linkEdge[link]);
        polygon = this.nav.neighbour[linkEdge[link]];
      }
      link = next;
    }
    return true;
  }

  private rowsBarring(barred: Uint8Array): Int32Array {
    const { barrings } = this;
    let index = 0;
    while (index < MAX_BARRINGS && !isSame(barrings[index].barred, barred)) index++;
    if (index === MAX_BARRINGS) {
      const oldest = barrings[--index];
      for (let door = 0; door < oldest.barred.length; door++) oldest.barred[door] = barred[door];
      oldest.rowOf.fill(-1);
    }
    const found = barrings[index];
    for (; index > 0; index--) barrings[index] = barrings[index - 1];
    barrings[0] = found;
    return found.rowOf;
  }

  private addRow(link: number, barred: Uint8Array | null): number {
    const { nodeCount } = this.graph;
    const { rows, flood, used } = this;
    const { steps } = flood;
    flood.run(link, barred);
    for (let node = 0; node < nodeCount; node++) rows[used + node] = Math.min(steps[node], FARTHEST);
    rows.set(flood.onward, used + nodeCount);
    this.used += 2 * nodeCount;
    return used;
  }

  private forget(): void {
    this.used = 0;
    this.unbarred.fill(-1);
    for (const { rowOf } of this.barrings) rowOf.fill(-1);
  }
}

function isSame(kept: Uint8Array, given: Uint8Array): boolean {
  for (let door = 0; door < kept.length; door++) if (kept[door] !== given[door]) return false;
  return true;
}
