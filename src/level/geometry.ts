import type { Box, Doorway, LevelGeometry, Link, LinkKind, ObstacleShape, TriangleMesh } from '../core/geometry.ts';
import { lineAlong } from '../core/turning.ts';

/** A host may hand in plain arrays. They get the precision that a scene gives them, so both bake the same level. */
function typedMesh({ positions, indices }: TriangleMesh): TriangleMesh {
  return { positions: positions instanceof Float32Array ? positions : Float32Array.from(positions), indices };
}

/** All of a geometry that a bake depends on. Looks, locks and what starts open or present belong to a world. */
export interface Shapes {
  boxes: Box[];
  mesh?: TriangleMesh;
  doors: Doorway[];
  obstacles: ObstacleShape[];
  links: Link[];
  findLinks: LinkKind[];
}

function shapeOf({ min, max, along }: Box): Box {
  return along ? { min, max, along } : { min, max };
}

/** The one form of the several that `bakeLevel` and `levelKey` accept. */
export function shapesOf(input: Partial<LevelGeometry> | TriangleMesh): Shapes {
  const geometry: Partial<LevelGeometry> = 'positions' in input ? { mesh: input } : input;
  const { boxes = [], mesh, doors = [], obstacles = [], links = [], findLinks = [] } = geometry;
  return {
    boxes: boxes.map(shapeOf),
    mesh: mesh && typedMesh(mesh),
    doors: doors.map(({ id, at, along, width }) => ({ id, at, along: lineAlong(along), width })),
    obstacles: obstacles.map((obstacle) => ({ id: obstacle.id, ...shapeOf(obstacle), glass: Boolean(obstacle.glass) })),
    links: links.map(({ id, kind, from, to }) => ({ id, kind, from, to })),
    findLinks: [...new Set(findLinks)].sort(),
  };
}
