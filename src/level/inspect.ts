import { Vec3 } from '../core/vec3.ts';
import { EDGE_STRIDE, type Level } from './level.ts';
import { dropToFloor, polygonCentre } from './surface.ts';

/** The navmesh as face-up triangles for drawing, nine numbers each, with the polygon that each belongs to. */
export function navTriangles(level: Level): { positions: Float32Array; polygon: Int32Array } {
  const { polygonCount, firstEdge, edges } = level.nav;
  const owners = new Int32Array(firstEdge[polygonCount]);
  const positions = new Float32Array(owners.length * 9);
  const centre = new Vec3();
  for (let polygon = 0; polygon < polygonCount; polygon++) {
    polygonCentre(level, polygon, centre);
    const onFloor = (at: number): readonly number[] => {
      const corner = new Vec3(edges[at], 0, edges[at + 1]);
      dropToFloor(level, polygon, corner);
      return corner.toPoint();
    };
    for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1]; edge++) {
      owners[edge] = polygon;
      positions.set(
        [...centre.toPoint(), ...onFloor(edge * EDGE_STRIDE + 2), ...onFloor(edge * EDGE_STRIDE)],
        edge * 9,
      );
    }
  }
  return { positions, polygon: owners };
}

/** Square metres on which an agent's centre can stand. */
export function walkableArea(level: Level): number {
  return level.nav.area.reduce((sum, area) => sum + area, 0);
}
