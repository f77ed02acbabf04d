import { BoxGeometry } from 'three';
import { AABB, BVH, CellSpacePartitioning, MeshGeometry, NavMesh, Polygon, type Ray, Vector3 } from 'yuka';
import type { Box } from '../../src/core/geometry.ts';
import { Vec3 } from '../../src/core/vec3.ts';
import { navTriangles } from '../../src/level/inspect.ts';
import type { Level } from '../../src/level/level.ts';
import { locate } from '../../src/level/surface.ts';

/** Metres. */
const CELL = 2;

/** Heistlab's own polygons, as far as they can be reached from `start`, with a spatial index. */
export function createNavMesh(level: Level, start: Vector3): NavMesh {
  const { polygonCount, firstEdge, island } = level.nav;
  // One triangle an edge: the polygon's centre, then the edge's end and start.
  const { positions } = navTriangles(level);
  const home = island[locate(level, new Vec3().copy(start), 2)];
  const corners = new Map<string, Vector3[]>();

  /** Yuka joins polygons only where their corners are equal, and on stairs the heights differ by a step. */
  function weld(corner: Vector3): Vector3 {
    const key = `${corner.x} ${corner.z}`;
    const column = corners.get(key) ?? [];
    corners.set(key, [...column, corner]);
    return column.find((other) => Math.abs(other.y - corner.y) < 1) ?? corner;
  }

  const polygons: Polygon[] = [];
  for (let index = 0; index < polygonCount; index++) {
    if (island[index] !== home) continue;
    const contour: Vector3[] = [];
    for (let edge = firstEdge[index + 1] - 1; edge >= firstEdge[index]; edge--) {
      contour.push(weld(new Vector3().fromArray(positions, edge * 9 + 6)));
    }
    const polygon = new Polygon().fromContour(contour).computeCentroid();
    // Yuka takes the plane from the first three corners, which may lie in a line.
    polygon.plane.fromCoplanarPoints(polygon.centroid, contour[0], contour[1]);
    polygons.push(polygon);
  }
  const navMesh = new NavMesh();
  navMesh.mergeConvexRegions = false;
  navMesh.fromPolygons(polygons);
  // Yuka's grid is centred on the origin.
  const { min, max } = level.bounds;
  const [width, height, depth] = [0, 1, 2].map((axis) => 2 * Math.max(-min[axis], max[axis]) + CELL);
  navMesh.spatialIndex = new CellSpacePartitioning(
    width,
    height,
    depth,
    Math.ceil(width / CELL),
    1,
    Math.ceil(depth / CELL),
  );
  return navMesh.updateSpatialIndex();
}

export interface Obstacle {
  lineOfSightTest(ray: Ray, hit: Vector3): Vector3 | null;
}

/** One obstacle: every box, in a BVH. Other branching factors and leaf sizes were no faster. */
export function createBvhWalls(boxes: Box[]): Obstacle[] {
  const vertices = boxes.flatMap(({ min, max }) => {
    const box = new BoxGeometry(max[0] - min[0], max[1] - min[1], max[2] - min[2]);
    box.translate((min[0] + max[0]) / 2, (min[1] + max[1]) / 2, (min[2] + max[2]) / 2);
    return [...box.toNonIndexed().attributes.position.array];
  });
  const bvh = new BVH(2, 1, 16).fromMeshGeometry(new MeshGeometry(new Float32Array(vertices)));
  return [{ lineOfSightTest: (ray, hit) => ray.intersectBVH(bvh, hit) }];
}

class BoxObstacle extends AABB implements Obstacle {
  lineOfSightTest(ray: Ray, hit: Vector3): Vector3 | null {
    return ray.intersectAABB(this, hit);
  }
}

/** One obstacle a box, largest first. Vision stops at the first that blocks, whereas Yuka's BVH gathers every hit. */
export function createBoxWalls(boxes: Box[]): Obstacle[] {
  const surface = (box: AABB): number => {
    const { x, y, z } = box.getSize(new Vector3());
    return x * y + y * z + z * x;
  };
  return boxes
    .map(({ min, max }) => new BoxObstacle(new Vector3(...min), new Vector3(...max)))
    .sort((a, b) => surface(b) - surface(a));
}
