import { Vec3 } from '../../core/vec3.ts';
import { type BakedLink, EDGE_STRIDE, type Ground, type NavMesh, previousEdge } from '../level.ts';
import { isOnGround } from '../links.ts';
import { dropToFloor } from '../surface.ts';

/** Metres. A wider edge gets several nodes, or the detour to its middle would mislead the search. */
const NODE_SPACING = 3;

/** What lies round a vertex: a wall or a doorway, ground that is always open, or ground that obstacles may take. */
export const Round = { wall: 0, open: 1, obstacles: 2 } as const;

/**
 * What paths are searched on. A node is a point on a shared edge, or the middle of a link; a port is a node as one of
 * its two polygons sees it.
 */
export interface Graph {
  nodeCount: number;
  /** x, y and z of each node. */
  positions: Float64Array;
  /** The gate that a node cannot be passed without, or -1. */
  nodeGate: Int32Array;
  /** Polygon p has ports firstPort[p] up to firstPort[p + 1]. */
  firstPort: Int32Array;
  portNode: Int32Array;
  /** The edge that a port leaves by. For a link, the complement of twice its index, plus one at its `to` end. */
  portEdge: Int32Array;
  portPolygon: Int32Array;
  /** The same node's port in its other polygon. */
  portTwin: Int32Array;
  /** What lies round the start of each edge. No path need bend at a vertex with open ground all round. */
  startsInOpen: Uint8Array;
}

/** With `barred`, by gate, the answer is for those obstacles, and never `obstacles`. */
export function whatLiesRound(nav: NavMesh, polygon: number, edge: number, barred: Uint8Array | null): number {
  let round: number = Round.open;
  let around = polygon;
  let leaving = edge;
  do {
    const arriving = previousEdge(nav, around, leaving);
    if (nav.neighbour[arriving] < 0 || nav.door[around] >= 0) return Round.wall;
    if (nav.blocker[around] >= 0) {
      if (barred === null) round = Round.obstacles;
      else if (barred[nav.blocker[around]]) return Round.wall;
    }
    around = nav.neighbour[arriving];
    leaving = nav.twin[arriving];
  } while (leaving !== edge);
  return round;
}

export function buildGraph(level: Ground, links: readonly BakedLink[]): Graph {
  const { nav } = level;
  const { edges, neighbour, twin } = nav;
  const positions: number[] = [];
  const nodeGate: number[] = [];
  const portPolygon: number[] = [];
  const portTwin: number[] = [];
  const portNode: number[] = [];
  const portEdge: number[] = [];
  const firstPort = new Int32Array(nav.polygonCount + 1);
  const firstPortOn = new Int32Array(neighbour.length);
  const startsInOpen = new Uint8Array(neighbour.length);
  const point = new Vec3();
  const linkEnds: number[][] = [];
  links.forEach((link, index) => {
    if (!isOnGround(link) || link.fromPolygon === link.toPolygon) return;
    [link.fromPolygon, link.toPolygon].forEach((polygon, end) => {
      linkEnds[polygon] = [...(linkEnds[polygon] ?? []), 2 * index + end];
    });
  });
  const firstPortOfLink = new Int32Array(links.length).fill(-1);

  /** Adds a port to the node that `opposite` is a port of, or if that is -1, to a new node at `point`. */
  function addPort(polygon: number, edge: number, opposite: number, gate: number): void {
    portEdge.push(edge);
    portPolygon.push(polygon);
    portTwin.push(opposite);
    if (opposite >= 0) {
      portTwin[opposite] = portNode.length;
      portNode.push(portNode[opposite]);
    } else {
      positions.push(point.x, point.y, point.z);
      portNode.push(nodeGate.push(gate) - 1);
    }
  }

  for (let polygon = 0; polygon < nav.polygonCount; polygon++) {
    for (let edge = nav.firstEdge[polygon]; edge < nav.firstEdge[polygon + 1]; edge++) {
      if (neighbour[edge] < 0) continue;
      startsInOpen[edge] = whatLiesRound(nav, polygon, edge, null);
      const at = edge * EDGE_STRIDE;
      const dx = edges[at + 2] - edges[at];
      const dz = edges[at + 3] - edges[at + 1];
      const count = Math.ceil(Math.sqrt(dx * dx + dz * dz) / NODE_SPACING - 1e-6);
      firstPortOn[edge] = portNode.length;
      for (let i = 0; i < count; i++) {
        const opposite = twin[edge] < edge ? firstPortOn[twin[edge]] + i : -1;
        if (opposite < 0) {
          point.x = edges[at] + (dx * (i + 0.5)) / count;
          point.z = edges[at + 1] + (dz * (i + 0.5)) / count;
          dropToFloor(level, polygon, point);
        }
        addPort(polygon, edge, opposite, Math.max(nav.gate[edge], nav.gate[twin[edge]]));
      }
    }
    for (const end of linkEnds[polygon] ?? []) {
      const { from, to, crest } = links[end >> 1];
      const opposite = firstPortOfLink[end >> 1];
      firstPortOfLink[end >> 1] = portNode.length;
      point.load([(from[0] + to[0]) / 2, crest, (from[2] + to[2]) / 2]);
      addPort(polygon, ~end, opposite, -1);
    }
    firstPort[polygon + 1] = portNode.length;
  }
  return {
    nodeCount: nodeGate.length,
    positions: Float64Array.from(positions),
    nodeGate: Int32Array.from(nodeGate),
    firstPort,
    portNode: Int32Array.from(portNode),
    portEdge: Int32Array.from(portEdge),
    portPolygon: Int32Array.from(portPolygon),
    portTwin: Int32Array.from(portTwin),
    startsInOpen,
  };
}
