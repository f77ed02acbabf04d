import { Vec3 } from '../../core/vec3.ts';
import { EDGE_STRIDE, type Ground, type NavMesh, previousEdge } from '../level.ts';
import { dropToFloor } from '../surface.ts';

/** Metres. A wider edge gets several nodes, or the detour to its middle would mislead the search. */
const NODE_SPACING = 3;

/** What paths are searched on. A node is a point on a shared edge; a link is a node as one of its two polygons sees it. */
export interface Graph {
  nodeCount: number;
  /** x, y and z of each node. */
  positions: Float64Array;
  /** The door that a node cannot be passed without, or -1. */
  nodeDoor: Int32Array;
  /** Polygon p has links firstLink[p] up to firstLink[p + 1]. */
  firstLink: Int32Array;
  linkNode: Int32Array;
  linkEdge: Int32Array;
  linkPolygon: Int32Array;
  /** The same node's link in its other polygon. */
  linkTwin: Int32Array;
  /** 1 if an edge starts at a vertex with open ground all round, which no path need bend at. */
  startsInOpen: Uint8Array;
}

function isOpenAllRound(nav: NavMesh, polygon: number, edge: number): boolean {
  let around = polygon;
  let leaving = edge;
  do {
    const arriving = previousEdge(nav, around, leaving);
    if (nav.neighbour[arriving] < 0 || nav.door[around] >= 0) return false;
    around = nav.neighbour[arriving];
    leaving = nav.twin[arriving];
  } while (leaving !== edge);
  return true;
}

export function buildGraph(level: Ground): Graph {
  const { nav } = level;
  const { edges, neighbour, twin } = nav;
  const positions: number[] = [];
  const nodeDoor: number[] = [];
  const linkPolygon: number[] = [];
  const linkTwin: number[] = [];
  const linkNode: number[] = [];
  const linkEdge: number[] = [];
  const firstLink = new Int32Array(nav.polygonCount + 1);
  const firstLinkOn = new Int32Array(neighbour.length);
  const startsInOpen = new Uint8Array(neighbour.length);
  const point = new Vec3();
  for (let polygon = 0; polygon < nav.polygonCount; polygon++) {
    for (let edge = nav.firstEdge[polygon]; edge < nav.firstEdge[polygon + 1]; edge++) {
      if (neighbour[edge] < 0) continue;
      startsInOpen[edge] = Number(isOpenAllRound(nav, polygon, edge));
      const at = edge * EDGE_STRIDE;
      const dx = edges[at + 2] - edges[at];
      const dz = edges[at + 3] - edges[at + 1];
      const count = Math.ceil(Math.sqrt(dx * dx + dz * dz) / NODE_SPACING - 1e-6);
      firstLinkOn[edge] = linkNode.length;
      for (let i = 0; i < count; i++) {
        linkEdge.push(edge);
        linkPolygon.push(polygon);
        if (twin[edge] < edge) {
          const opposite = firstLinkOn[twin[edge]] + i;
          linkTwin[opposite] = linkNode.length;
          linkTwin.push(opposite);
          linkNode.push(linkNode[opposite]);
          continue;
        }
        linkTwin.push(-1);
        point.x = edges[at] + (dx * (i + 0.5)) / count;
        point.z = edges[at + 1] + (dz * (i + 0.5)) / count;
        dropToFloor(level, polygon, point);
        positions.push(point.x, point.y, point.z);
        linkNode.push(nodeDoor.length);
        nodeDoor.push(Math.max(nav.gate[edge], nav.gate[twin[edge]]));
      }
    }
    firstLink[polygon + 1] = linkNode.length;
  }
  return {
    nodeCount: nodeDoor.length,
    positions: Float64Array.from(positions),
    nodeDoor: Int32Array.from(nodeDoor),
    firstLink,
    linkNode: Int32Array.from(linkNode),
    linkEdge: Int32Array.from(linkEdge),
    linkPolygon: Int32Array.from(linkPolygon),
    linkTwin: Int32Array.from(linkTwin),
    startsInOpen,
  };
}
