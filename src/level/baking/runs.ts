import { Vec3 } from '../../core/vec3.ts';
import { isBlocked } from '../barriers.ts';
import { EDGE_STRIDE, type Ground, nextEdge, type Open } from '../level.ts';
import { slide } from '../surface.ts';

/** A straight stretch of the navmesh's boundary. */
export interface Run {
  length: number;
  normalX: number;
  normalZ: number;
  /** Each edge's polygon, with the distance along the run at which it ends. */
  parts: { polygon: number; end: number }[];
  startX: number;
  startZ: number;
}

export function findRuns(level: Ground, open: Open): Run[] {
  const { nav } = level;
  const { edges, neighbour, twin } = nav;
  const leadsOn = (edge: number): boolean => neighbour[edge] >= 0 && !isBlocked(level, open, neighbour[edge]);
  const walls = new Map<number, { polygon: number; next: number }>();
  for (let polygon = 0; polygon < nav.polygonCount; polygon++) {
    if (isBlocked(level, open, polygon)) continue;
    for (let edge = nav.firstEdge[polygon]; edge < nav.firstEdge[polygon + 1]; edge++) {
      if (leadsOn(edge)) continue;
      let next = nextEdge(nav, polygon, edge);
      while (leadsOn(next)) next = nextEdge(nav, neighbour[next], twin[next]);
      const [at, then] = [edge * EDGE_STRIDE, next * EDGE_STRIDE];
      const isStraight = edges[at + 4] * edges[then + 4] + edges[at + 5] * edges[then + 5] > 1 - 1e-9;
      walls.set(edge, { polygon, next: isStraight ? next : -1 });
    }
  }
  const continuations = new Set(Array.from(walls.values(), ({ next }) => next));
  return [...walls.keys()]
    .filter((first) => !continuations.has(first))
    .map((first) => {
      const [startX, startZ, , , normalX, normalZ] = edges.subarray(first * EDGE_STRIDE, (first + 1) * EDGE_STRIDE);
      const run: Run = { length: 0, normalX, normalZ, parts: [], startX, startZ };
      for (let edge = first, wall = walls.get(edge); wall; edge = wall.next, wall = walls.get(edge)) {
        run.length =
          (edges[edge * EDGE_STRIDE + 3] - startZ) * normalX - (edges[edge * EDGE_STRIDE + 2] - startX) * normalZ;
        run.parts.push({ polygon: wall.polygon, end: run.length });
      }
      return run;
    });
}

export function pointOn({ startX, startZ, normalX, normalZ }: Run, along: number, inset: number): Vec3 {
  return new Vec3(startX - normalZ * along - normalX * inset, 0, startZ + normalX * along - normalZ * inset);
}

/** The ground this far along a run and this far inside it. */
export function standOn(
  level: Ground,
  open: Open,
  run: Run,
  along: number,
  inset: number,
): { at: Vec3; polygon: number } {
  const part = run.parts.find(({ end }) => along <= end) ?? run.parts[0];
  const at = pointOn(run, along, inset);
  return { at, polygon: slide(level, open, part.polygon, pointOn(run, along, 0), at) };
}
