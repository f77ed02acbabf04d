import { Vec3 } from '../core/vec3.ts';
import type { Level, NavMesh } from './level.ts';
import type { Corridor } from './routing/corridor.ts';
import { routerFor } from './routing/router.ts';
import { dropToFloor } from './surface.ts';

/** Far more than a path needs; it only keeps rounding from sending one to and fro for ever. */
const SHORT_CUTS_AN_EDGE = 4;

/** A reusable request for a path, and its answer. */
export class Path {
  from = new Vec3();
  to = new Vec3();
  fromPolygon = -1;
  toPolygon = -1;
  /** 1 for each door not to use. Any other door is used, open or shut. */
  barred: Uint8Array | null = null;
  /** An eye: the path prefers ground that it cannot see, given `doorOpen`. */
  avoid: Vec3 | null = null;
  doorOpen: Uint8Array | null = null;

  count = 0;
  /** x, y and z of each corner, without the start and with the goal. Replaced when a path outgrows it. */
  corners = new Float64Array(3 * 32);
  /** Metres. */
  length = 0;
  doorCount = 0;
  /** The doors on the way, in order. Replaced when a path outgrows it. */
  doors = new Int32Array(32);
}

const corner = new Vec3();
const previous = new Vec3();

function writeCorners(level: Level, corridor: Corridor, path: Path): void {
  const { edges, neighbour } = level.nav;
  const { bendCount } = corridor;
  if (path.corners.length <= bendCount * 3) path.corners = new Float64Array(bendCount * 6);
  previous.copy(path.from);
  for (let bend = 0; bend <= bendCount; bend++) {
    if (bend < bendCount) {
      corner.x = edges[corridor.bendVertex[bend]];
      corner.z = edges[corridor.bendVertex[bend] + 1];
      dropToFloor(level, neighbour[corridor.edges[corridor.bendPlace[bend]]], corner);
    } else {
      corner.copy(path.to);
    }
    const dx = corner.x - previous.x;
    const dy = corner.y - previous.y;
    const dz = corner.z - previous.z;
    path.length += Math.sqrt(dx * dx + dy * dy + dz * dz);
    path.corners[bend * 3] = corner.x;
    path.corners[bend * 3 + 1] = corner.y;
    path.corners[bend * 3 + 2] = corner.z;
    previous.copy(corner);
  }
  path.count = bendCount + 1;
}

function writeDoors({ gate }: NavMesh, { edges, count }: Corridor, path: Path): void {
  if (path.doors.length < count) path.doors = new Int32Array(count * 2);
  let last = -1;
  for (let place = 0; place < count; place++) {
    const door = gate[edges[place]];
    if (door < 0 || door === last) continue;
    path.doors[path.doorCount++] = door;
    last = door;
  }
}

/** Answers a request whose ends are on their polygons, as `locate` and `slide` leave them. There are no partial paths. */
export function findPath(level: Level, path: Path): 'complete' | 'failed' {
  const { nav } = level;
  const { fromPolygon, toPolygon } = path;
  path.count = 0;
  path.length = 0;
  path.doorCount = 0;
  if (fromPolygon < 0 || toPolygon < 0 || nav.island[fromPolygon] !== nav.island[toPolygon]) return 'failed';
  const router = routerFor(level);
  if (!router.findCorridor(path)) return 'failed';
  const { corridor } = router;
  // A path that hides bends in the open on purpose.
  corridor.pullTight(path.from, path.to, path.avoid === null ? SHORT_CUTS_AN_EDGE * corridor.count : 0);
  writeCorners(level, corridor, path);
  writeDoors(nav, corridor, path);
  return 'complete';
}
