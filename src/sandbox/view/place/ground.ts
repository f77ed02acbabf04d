import type { ResolvedScene } from '../../../core/definitions.ts';
import { type Point, Vec3 } from '../../../core/vec3.ts';
import { navTriangles } from '../../../level/inspect.ts';
import type { Level } from '../../../level/level.ts';
import { isClear } from '../../../level/sight.ts';
import { locate } from '../../../level/surface.ts';

export interface GroundTriangle {
  /** The first is the middle of its polygon. */
  corners: [Point, Point, Point];
  polygon: number;
}

export interface Ground {
  triangles: readonly GroundTriangle[];
  isRoofed(point: Point): boolean;
}

export const NO_GROUND: Ground = { triangles: [], isRoofed: () => false };

const groundOf = new WeakMap<Level, GroundTriangle[]>();

export function groundTriangles(level: Level): GroundTriangle[] {
  let triangles = groundOf.get(level);
  if (!triangles) {
    const { positions, polygon } = navTriangles(level);
    const corner = (i: number): Point => [positions[i * 3], positions[i * 3 + 1], positions[i * 3 + 2]];
    triangles = Array.from(polygon, (owner, i) => ({
      corners: [corner(i * 3), corner(i * 3 + 1), corner(i * 3 + 2)],
      polygon: owner,
    }));
    groundOf.set(level, triangles);
  }
  return triangles;
}

/** The ground that some agent can walk to, or with `reached` false, that none can. */
export function groundReached({ agents }: ResolvedScene, level: Level, reached = true): GroundTriangle[] {
  const { island } = level.nav;
  const trodden = new Set(agents.map(({ at }) => island[locate(level, new Vec3().load(at), 2)]));
  return groundTriangles(level).filter(({ polygon }) => trodden.has(island[polygon]) === reached);
}

export function readGround(scene: ResolvedScene, level: Level): Ground {
  return {
    triangles: groundReached(scene, level),
    isRoofed: ([x, y, z]) => !isClear(level, null, new Vec3(x, y + 1, z), new Vec3(x, level.bounds.max[1] + 1, z)),
  };
}
