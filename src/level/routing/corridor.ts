import { Vec3 } from '../../core/vec3.ts';
import { EDGE_STRIDE, type NavMesh, nextEdge, previousEdge } from '../level.ts';
import { clampToEdge } from '../surface.ts';
import type { Graph } from './graph.ts';

/** Square metres below which three points count as in line. */
const IN_LINE = 1e-9;
/** Offsets into an edge's numbers. Leaving a polygon, an edge's start is on the right and its end on the left. */
const RIGHT = 0;
const LEFT = 2;

const nearest = new Vec3();

/** The edges that a path crosses, and the bends of the shortest line through them. */
export class Corridor {
  count = 0;
  edges: Int32Array;
  bendCount = 0;
  /** For each bend, the place in `edges` of the edge that it is an end of, and where its x and z are in `nav.edges`. */
  readonly bendPlace: Int32Array;
  readonly bendVertex: Int32Array;
  private spare: Int32Array;
  private readonly nav: NavMesh;
  private readonly startsInOpen: Uint8Array;

  constructor(nav: NavMesh, graph: Graph) {
    const capacity = graph.nodeCount + nav.neighbour.length;
    this.nav = nav;
    this.startsInOpen = graph.startsInOpen;
    this.edges = new Int32Array(capacity);
    this.spare = new Int32Array(capacity);
    this.bendPlace = new Int32Array(capacity);
    this.bendVertex = new Int32Array(capacity);
  }

  clear(): void {
    this.count = 0;
  }

  /** Crossing an edge and crossing straight back is no crossing. */
  append(edge: number): void {
    if (this.count > 0 && this.edges[this.count - 1] === this.nav.twin[edge]) this.count--;
    else this.edges[this.count++] = edge;
  }

  /** Finds the bends, by the funnel algorithm. */
  pullTight(from: Vec3, to: Vec3): void {
    const { count, edges } = this;
    const ends = this.nav.edges;
    let apexX = from.x;
    let apexZ = from.z;
    // The sides of the funnel, from the apex. A side of no length is open.
    let leftX = 0;
    let leftZ = 0;
    let rightX = 0;
    let rightZ = 0;
    let leftPlace = 0;
    let rightPlace = 0;
    this.bendCount = 0;
    for (let place = this.edgesUnder(from); place <= count; place++) {
      const at = place < count ? edges[place] * EDGE_STRIDE : -1;
      const nextRightX = (at < 0 ? to.x : ends[at + RIGHT]) - apexX;
      const nextRightZ = (at < 0 ? to.z : ends[at + RIGHT + 1]) - apexZ;
      const nextLeftX = (at < 0 ? to.x : ends[at + LEFT]) - apexX;
      const nextLeftZ = (at < 0 ? to.z : ends[at + LEFT + 1]) - apexZ;
      const narrowsRight = rightX * nextRightZ - rightZ * nextRightX >= -IN_LINE;
      const narrowsLeft = leftX * nextLeftZ - leftZ * nextLeftX <= IN_LINE;
      const bendsLeft = narrowsRight && leftX * nextRightZ - leftZ * nextRightX > IN_LINE;
      if (bendsLeft || (narrowsLeft && rightX * nextLeftZ - rightZ * nextLeftX < -IN_LINE)) {
        place = bendsLeft ? leftPlace : rightPlace;
        const vertex = edges[place] * EDGE_STRIDE + (bendsLeft ? LEFT : RIGHT);
        this.bendPlace[this.bendCount] = place;
        this.bendVertex[this.bendCount++] = vertex;
        apexX = ends[vertex];
        apexZ = ends[vertex + 1];
        leftX = leftZ = rightX = rightZ = 0;
        continue;
      }
      if (narrowsRight) {
        rightX = nextRightX;
        rightZ = nextRightZ;
        rightPlace = place;
      }
      if (narrowsLeft) {
        leftX = nextLeftX;
        leftZ = nextLeftZ;
        leftPlace = place;
      }
    }
  }

  /** Leads the corridor round the other side of each bend that has no obstacle in it. Returns whether any had none. */
  straighten(): boolean {
    const { nav, edges, count } = this;
    let copied = 0;
    if (!this.hasOpenBend()) return false;
    this.edges = this.spare;
    this.spare = edges;
    this.clear();
    for (let bend = 0; bend < this.bendCount; bend++) {
      const vertex = this.bendVertex[bend];
      const side = vertex % EDGE_STRIDE;
      let first = this.bendPlace[bend];
      let last = first;
      if (!this.isInOpen(vertex)) continue;
      while (first > 0 && this.hasEnd(edges[first - 1], side, vertex)) first--;
      while (last + 1 < count && this.hasEnd(edges[last + 1], side, vertex)) last++;
      if (first < copied) continue;
      while (copied < first) this.append(edges[copied++]);
      let entered = edges[first];
      let polygon = nav.neighbour[nav.twin[entered]];
      while (polygon !== nav.neighbour[edges[last]]) {
        const leaving = side === RIGHT ? previousEdge(nav, polygon, entered) : nextEdge(nav, polygon, entered);
        this.append(leaving);
        polygon = nav.neighbour[leaving];
        entered = nav.twin[leaving];
      }
      copied = last + 1;
    }
    while (copied < count) this.append(edges[copied++]);
    return true;
  }

  private isInOpen(vertex: number): boolean {
    const edge = (vertex / EDGE_STRIDE) | 0;
    return this.startsInOpen[vertex % EDGE_STRIDE === RIGHT ? edge : this.nav.twin[edge]] === 1;
  }

  private hasOpenBend(): boolean {
    for (let bend = 0; bend < this.bendCount; bend++) if (this.isInOpen(this.bendVertex[bend])) return true;
    return false;
  }

  private hasEnd(edge: number, side: number, vertex: number): boolean {
    const ends = this.nav.edges;
    const at = edge * EDGE_STRIDE + side;
    return ends[at] === ends[vertex] && ends[at + 1] === ends[vertex + 1];
  }

  /** How many of the first edges a point lies on. They have no left and right as seen from it. */
  private edgesUnder(point: Vec3): number {
    let place = 0;
    for (; place < this.count; place++) {
      clampToEdge(this.nav, this.edges[place], nearest.copy(point));
      if (Math.abs(nearest.x - point.x) + Math.abs(nearest.z - point.z) > 1e-6) break;
    }
    return place;
  }
}
