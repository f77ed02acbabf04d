import type { Along, Box } from '../../core/geometry.ts';
import { boxAround, headingOf, intoFrame, lineAlong, middleOfBox } from '../../core/turning.ts';
import type { Heading } from '../../core/vec3.ts';
import type { Shapes } from '../geometry.ts';
import { Grain } from '../grain.ts';
import type { SolidSet } from './solids.ts';

/** Metres by which the end of a wall may miss a grid line, as rounded coordinates make it, and count as on it. */
const SQUARE_ENOUGH = 0.02;

/** The direction of most of a level's walls, or null if it is the axes. */
export function findGrain({ boxes, normals }: SolidSet): Heading | null {
  const grain = new Grain();
  for (const { min, max, along } of boxes) {
    grain.add(...headingOf(along), 2 * (max[0] - min[0] + max[2] - min[2]) * (max[1] - min[1]));
  }
  for (let at = 0; at < normals.length; at += 3) grain.addTriangle(normals[at], normals[at + 1], normals[at + 2]);
  return grain.heading();
}

/**
 * The shapes in a frame whose x axis is their grain. Voxels trace walls that run along them exactly and others only
 * roughly, so this gives a building that is turned as a whole the navmesh of one that is not.
 */
export function squareUp(shapes: Shapes, grain: Heading): Shapes {
  const direction = (along: Along | undefined, length: number): Along => {
    const [x, z] = intoFrame(grain, headingOf(along));
    if (Math.min(Math.abs(x), Math.abs(z)) * length > SQUARE_ENOUGH) return lineAlong([x, z]);
    return Math.abs(x) > Math.abs(z) ? 'x' : 'z';
  };
  const turnBox = (box: Box): Box => {
    const { min, max, along } = box;
    const size = [max[0] - min[0], max[2] - min[2]] as const;
    return boxAround(intoFrame(grain, middleOfBox(box)), direction(along, Math.max(...size)), size, min[1], max[1]);
  };
  const { mesh } = shapes;
  const positions = Float32Array.from(mesh?.positions ?? []);
  for (let at = 0; at < positions.length; at += 3) {
    [positions[at], positions[at + 2]] = intoFrame(grain, [positions[at], positions[at + 2]]);
  }
  return {
    ...shapes,
    mesh: mesh && { positions, indices: mesh.indices },
    boxes: shapes.boxes.map(turnBox),
    obstacles: shapes.obstacles.map((obstacle) => ({ id: obstacle.id, glass: obstacle.glass, ...turnBox(obstacle) })),
    doors: shapes.doors.map(({ id, at, along, width }) => {
      const [x, z] = intoFrame(grain, [at[0], at[2]]);
      return { id, at: [x, at[1], z], along: direction(along, width), width };
    }),
  };
}
