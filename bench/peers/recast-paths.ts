import * as recast from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import type { LevelGeometry } from '../../src/core/geometry.ts';
import { AGENT_HEIGHT, AGENT_RADIUS, STEP_HEIGHT } from '../../src/core/units.ts';
import type { Vec3 } from '../../src/core/vec3.ts';
import { doorBox } from '../../src/level/baking/solids.ts';
import { agree } from '../harness.ts';
import { toMesh, triangulate } from '../level-samples.ts';

/** Metres, as in Heistlab's own bake. */
const [CELL, LAYER] = [0.1, 0.05];
const MAX_POINTS = 512;
const [GROUND, LOCKED] = [1, 2];

function bake({ boxes, doors }: LevelGeometry, locked: Uint8Array): recast.NavMesh {
  const { positions, indices } = toMesh(triangulate(boxes));
  const walkableHeight = Math.round(AGENT_HEIGHT / LAYER);
  const config = { cs: CELL, ch: LAYER, walkableRadius: Math.round(AGENT_RADIUS / CELL), walkableHeight };
  const { intermediates } = generateSoloNavMesh(
    positions,
    indices,
    { ...config, walkableClimb: STEP_HEIGHT / LAYER },
    true,
  );
  // The generator cannot mark areas, so its last steps are done again with the locked doorways marked.
  const { buildContext: context, compactHeightfield: field } = intermediates;
  if (!field) throw new Error('recast-navigation could not bake the building');
  for (const door of doors.filter((_, index) => locked[index])) {
    const { min, max } = doorBox(door, 0, AGENT_RADIUS, [-1, 1]);
    recast.markBoxArea(context, min, max, LOCKED, field);
  }
  const [contours, polygons, detail] = [recast.allocContourSet(), recast.allocPolyMesh(), recast.allocPolyMeshDetail()];
  recast.buildDistanceField(context, field);
  recast.buildRegions(context, field, 0, 64, 400);
  recast.buildContours(context, field, 1.3, 12 / CELL, contours, recast.Recast.RC_CONTOUR_TESS_WALL_EDGES);
  recast.buildPolyMesh(context, contours, 6, polygons);
  recast.buildPolyMeshDetail(context, polygons, field, 6 * CELL, LAYER, detail);
  for (let i = 0; i < polygons.npolys(); i++) polygons.setFlags(i, polygons.areas(i) === LOCKED ? LOCKED : GROUND);
  const parameters = new recast.NavMeshCreateParams();
  parameters.setPolyMeshCreateParams(polygons);
  parameters.setPolyMeshDetailCreateParams(detail);
  parameters.setWalkableHeight(AGENT_HEIGHT);
  parameters.setWalkableRadius(AGENT_RADIUS);
  parameters.setWalkableClimb(STEP_HEIGHT);
  parameters.setCellSize(CELL);
  parameters.setCellHeight(LAYER);
  parameters.setBuildBvTree(true);
  const navMesh = new recast.NavMesh();
  agree(navMesh.initSolo(recast.createNavMeshData(parameters).navMeshData), 'recast-navigation made no navmesh');
  return navMesh;
}

export interface RecastPlace {
  reference: number;
  at: number[];
}

export interface RecastPaths {
  locate(point: Vec3): RecastPlace;
  /** Finds the corners between two places. */
  find(from: RecastPlace, to: RecastPlace): void;
  /** Of the last path found, or null if it stopped short. */
  length(): number | null;
}

/** Calls the raw bindings with reused buffers, which is faster than the library's own `computePath`. */
export async function createRecastPaths(geometry: LevelGeometry, locked: Uint8Array): Promise<RecastPaths> {
  await recast.init();
  const query = new recast.NavMeshQuery(bake(geometry, locked), { maxNodes: 8192 });
  const filter = query.defaultFilter;
  filter.excludeFlags = LOCKED;
  const [corridor, references] = [new recast.UnsignedIntArray(), new recast.UnsignedIntArray()];
  const [corners, flags, count] = [new recast.FloatArray(), new recast.UnsignedCharArray(), new recast.Raw.IntRef()];
  for (const buffer of [references, corners, flags]) buffer.resize(MAX_POINTS * 3);
  let status = 0;
  return {
    locate(point) {
      const { nearestRef, nearestPoint } = query.findNearestPoly(point);
      return { reference: nearestRef, at: [nearestPoint.x, nearestPoint.y, nearestPoint.z] };
    },
    find(from, to) {
      status = query.raw.findPath(from.reference, to.reference, from.at, to.at, filter.raw, corridor.raw, MAX_POINTS);
      query.raw.findStraightPath(
        from.at,
        to.at,
        corridor.raw,
        corners.raw,
        flags.raw,
        references.raw,
        count,
        MAX_POINTS,
        0,
      );
    },
    length() {
      if (!recast.statusSucceed(status) || recast.statusDetail(status, recast.Detour.DT_PARTIAL_RESULT)) return null;
      let length = 0;
      for (let at = 3; at < count.value * 3; at += 3) {
        length += Math.hypot(...[0, 1, 2].map((axis) => corners.get(at + axis) - corners.get(at + axis - 3)));
      }
      return length;
    },
  };
}
