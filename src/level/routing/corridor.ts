import { Vec3 } from '../../core/vec3.ts';
import { EDGE_STRIDE, type NavMesh, nextEdge, previousEdge } from '../level.ts';
import { clampToEdge } from '../surface.ts';
import { type Graph, Round, whatLiesRound } from './graph.ts';

/** Square metres below which three points count as in line. */
const IN_LINE = 1e-9;
/** Offsets into an edge's numbers. Leaving a polygon, an edge's start is on the right and its end on the left. */
const RIGHT = 0;
const LEFT = 2;

const nearest = new Vec3();
const apex = new Vec3();

/** The edges that a path crosses, and the bends of the shortest line through them. */
export class Corridor {
  count = 0;
  readonly edges: Int32Array;
  bendCount = 0;
  /** For each bend, the place in `edges` of the edge that it is an end of, and where its x and z are in `nav.edges`. */
  readonly bendPlace: Int32Array;
  readonly bendVertex: Int32Array;
  private readonly fan: Int32Array;
  private readonly nav: NavMesh;
  private readonly startsInOpen: Uint8Array;

  constructor(nav: NavMesh, graph: Graph) {
    const capacity = graph.nodeCount + nav.neighbour.length;
    this.nav = nav;
    this.startsInOpen = graph.startsInOpen;
    this.edges = new Int32Array(capacity);
    this.fan = new Int32Array(nav.polygonCount);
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

  /**
   * Finds the bends, by the funnel algorithm. Up to `shortCuts` times, a bend with nothing in it is undone by
   * leading the corridor round its other side.
   */
  pullTight(from: Vec3, to: Vec3, shortCuts: number, barred: Uint8Array | null): void {
    const ends = this.nav.edges;
    this.bendCount = 0;
    for (let left = shortCuts; ; ) {
      const last = this.bendCount - 1;
      if (last < 0) apex.copy(from);
      else {
        apex.x = ends[this.bendVertex[last]];
        apex.z = ends[this.bendVertex[last] + 1];
      }
      if (!this.addBend(last < 0 ? this.edgesUnder(from) : this.bendPlace[last] + 1, to)) return;
      if (left === 0 || !this.isInOpen(this.bendVertex[last + 1], barred)) continue;
      left--;
      const changed = this.goRound(this.bendPlace[last + 1], this.bendVertex[last + 1]);
      // The bend before it may have gone slack.
      this.bendCount = Math.max(0, last);
      while (this.bendCount > 0 && this.bendPlace[this.bendCount - 1] >= changed) this.bendCount--;
    }
  }

  /** Narrows a funnel from `apex` until its sides cross. False if it reaches the goal first. */
  private addBend(firstPlace: number, to: Vec3): boolean {
    const { count, edges } = this;
    const ends = this.nav.edges;
    const apexX = apex.x;
    const apexZ = apex.z;
    // A side of no length is open.
    let leftX = 0;
    let leftZ = 0;
    let rightX = 0;
    let rightZ = 0;
    let leftPlace = 0;
    let rightPlace = 0;
    for (let place = firstPlace; place <= count; place++) {
      const at = place < count ? edges[place] * EDGE_STRIDE : -1;
      const nextRightX = (at < 0 ? to.x : ends[at + RIGHT]) - apexX;
      const nextRightZ = (at < 0 ? to.z : ends[at + RIGHT + 1]) - apexZ;
      const nextLeftX = (at < 0 ? to.x : ends[at + LEFT]) - apexX;
      const nextLeftZ = (at < 0 ? to.z : ends[at + LEFT + 1]) - apexZ;
      const narrowsRight = rightX * nextRightZ - rightZ * nextRightX >= -IN_LINE;
      const narrowsLeft = leftX * nextLeftZ - leftZ * nextLeftX <= IN_LINE;
      const bendsLeft = leftX * nextRightZ - leftZ * nextRightX > IN_LINE && narrowsRight;
      if (bendsLeft || (rightX * nextLeftZ - rightZ * nextLeftX < -IN_LINE && narrowsLeft)) {
        const bendPlace = bendsLeft ? leftPlace : rightPlace;
        this.bendPlace[this.bendCount] = bendPlace;
        this.bendVertex[this.bendCount++] = edges[bendPlace] * EDGE_STRIDE + (bendsLeft ? LEFT : RIGHT);
        return true;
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
    return false;
  }

  /** Replaces the edges round one side of a vertex with those round its other side. Returns the first place changed. */
  private goRound(place: number, vertex: number): number {
    const { nav, edges, fan, count } = this;
    const { neighbour, twin } = nav;
    const side = vertex % EDGE_STRIDE;
    let first = place;
    let after = place + 1;
    while (first > 0 && this.hasEnd(edges[first - 1], side, vertex)) first--;
    while (after < count && this.hasEnd(edges[after], side, vertex)) after++;
    const beyond = neighbour[edges[after - 1]];
    let size = 0;
    for (let entered = edges[first], polygon = neighbour[twin[entered]]; polygon !== beyond; ) {
      const leaving = side === RIGHT ? previousEdge(nav, polygon, entered) : nextEdge(nav, polygon, entered);
      if (size === 0 && first > 0 && edges[first - 1] === twin[leaving]) first--;
      else fan[size++] = leaving;
      polygon = neighbour[leaving];
      entered = twin[leaving];
    }
    for (; after < count && size > 0 && fan[size - 1] === twin[edges[after]]; after++) size--;
    for (; after < count && size === 0 && first > 0 && edges[first - 1] === twin[edges[after]]; after++) first--;
    if (first + size !== after) edges.copyWithin(first + size, after, count);
    for (let i = 0; i < size; i++) edges[first + i] = fan[i];
    this.count += first + size - after;
    return first;
  }

  private isInOpen(vertex: number, barred: Uint8Array | null): boolean {
    const { nav } = this;
    const crossed = (vertex / EDGE_STRIDE) | 0;
    const edge = vertex % EDGE_STRIDE === RIGHT ? crossed : nav.twin[crossed];
    if (this.startsInOpen[edge] !== Round.obstacles) return this.startsInOpen[edge] === Round.open;
    return whatLiesRound(nav, nav.neighbour[nav.twin[edge]], edge, barred) !== Round.wall;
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
