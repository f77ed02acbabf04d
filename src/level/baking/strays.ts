import type { Shapes } from '../geometry.ts';
import { dot } from '../vectors.ts';
import type { SolidSet } from './solids.ts';

/** Metres of nothing that set a scrap apart. */
const GAP = 20;
/** Square metres of surface: too little to stand on or to hide behind. */
const SCRAP_AREA = 0.25;

/** Numbers the groups of solids that gaps along one axis divide, and gives each solid's. */
function groupsAlong({ extents, bounds }: SolidSet, axis: number): Int32Array {
  const metreOf = (side: number): number => Math.floor(extents[side] - bounds.min[axis]);
  const reach = new Int32Array(Math.floor(bounds.max[axis] - bounds.min[axis]) + 1).fill(-1);
  for (let at = axis; at < extents.length; at += 6) reach[metreOf(at)] = Math.max(reach[metreOf(at)], metreOf(at + 3));
  let [group, reached] = [0, 0];
  const groupAt = reach.map((end, metre) => {
    if (end >= 0 && metre > reached + GAP) group++;
    reached = Math.max(reached, end);
    return group;
  });
  return Int32Array.from({ length: extents.length / 6 }, (_, solid) => groupAt[metreOf(solid * 6 + axis)]);
}

/**
 * The shapes less the scraps that a modeller left far outside the level, or the same object if there are none. They
 * would stretch its bounds, which the bake's grids and the agents' searches are laid over.
 */
export function withoutStrays(shapes: Shapes, solids: SolidSet): Shapes {
  const { mesh, boxes } = shapes;
  if (!mesh) return shapes;
  const areas = Float64Array.from({ length: boxes.length + solids.triangleCount }, (_, solid) => {
    if (solid < boxes.length) return SCRAP_AREA;
    const normal = solids.normals.subarray((solid - boxes.length) * 3, (solid - boxes.length + 1) * 3);
    return Math.sqrt(dot(normal, normal)) / 2;
  });
  const isStray = new Uint8Array(areas.length);
  for (const axis of [0, 1, 2]) {
    const groups = groupsAlong(solids, axis);
    const totals: number[] = [];
    groups.forEach((group, solid) => {
      totals[group] = (totals[group] ?? 0) + areas[solid];
    });
    groups.forEach((group, solid) => {
      if (totals[group] < SCRAP_AREA) isStray[solid] = 1;
    });
  }
  if (!isStray.includes(1) || !isStray.includes(0)) return shapes;
  const indices = mesh.indices.filter((_, corner) => !isStray[boxes.length + Math.floor(corner / 3)]);
  return { ...shapes, mesh: { positions: mesh.positions, indices } };
}
