import { BoxGeometry, type BufferGeometry } from 'three';
import { mergeGeometries } from 'three/examples/jsm/utils/BufferGeometryUtils.js';
import type { Box, TriangleMesh } from '../src/core/geometry.ts';
import { randomStream } from '../src/core/random.ts';
import { Vec3 } from '../src/core/vec3.ts';
import type { Level } from '../src/level/level.ts';
import { locate } from '../src/level/surface.ts';

export interface Place {
  point: Vec3;
  polygon: number;
}

/** Boxes as one three.js geometry, their faces cut into tiles of at most `tileSize` metres. */
export function triangulate(boxes: Box[], tileSize = Infinity): BufferGeometry {
  return mergeGeometries(
    boxes.map(({ min, max }) => {
      const size = max.map((high, axis) => high - min[axis]);
      const [x, y, z] = size.map((side, axis) => min[axis] + side / 2);
      return new BoxGeometry(...size, ...size.map((side) => Math.max(1, Math.ceil(side / tileSize)))).translate(
        x,
        y,
        z,
      );
    }),
  );
}

export function toMesh({ attributes, index }: BufferGeometry): TriangleMesh {
  return { positions: Float32Array.from(attributes.position.array), indices: Uint32Array.from(index?.array ?? []) };
}

/** A stream of places spread evenly over the largest island, on every storey. */
export function randomPlaces(level: Level): () => Place {
  const { island, area } = level.nav;
  const sizes: number[] = [];
  island.forEach((label, polygon) => {
    sizes[label] = (sizes[label] ?? 0) + area[polygon];
  });
  const main = sizes.indexOf(Math.max(...sizes));
  const random = randomStream(1, 'places');
  const { min, max } = level.bounds;
  return () => {
    for (;;) {
      const point = new Vec3(...min.map((low, axis) => low - 0.5 + random() * (max[axis] - low + 1)));
      const polygon = locate(level, point, 0);
      if (polygon >= 0 && island[polygon] === main) return { point, polygon };
    }
  };
}
