import {
  type Box3,
  DataTexture,
  DataUtils,
  HalfFloatType,
  LinearFilter,
  type Material,
  MathUtils,
  RedFormat,
  type Vector3,
} from 'three';

import type { Point } from '../../../core/vec3.ts';
import { between, distance } from '../draw/ink.ts';
import type { Ground, GroundTriangle } from './ground.ts';

const CELLS = 192;
/** Metres above a storey within which ground still belongs to it. */
const STOREY_REACH = 1.9;
/** Metres that are drawn above the ground: indoors, and under the sky. */
const INDOORS = 2;
const OUTDOORS = 6;
/** Metres from roofed ground that count as indoors, which takes in its walls. */
const EAVES = 2.5;

function neighbours(cell: number): number[] {
  const x = cell % CELLS;
  return [x > 0 ? cell - 1 : cell, x < CELLS - 1 ? cell + 1 : cell, cell - CELLS, cell + CELLS];
}

/**
 * The height above which a mesh is not drawn: a little over the ground, wherever that is. It takes off roofs and the
 * storeys above, and leaves hills and ramps whole, as one level cut could not.
 */
export class Ceiling {
  private readonly heights = new Float32Array(CELLS * CELLS);
  private readonly texels = new Uint16Array(CELLS * CELLS);
  readonly texture = new DataTexture(this.texels, CELLS, CELLS, RedFormat, HalfFloatType);
  private readonly origin: Vector3;
  /** The side of the square that the cells cover, in metres. */
  private readonly size: number;

  constructor(bounds: Box3) {
    this.origin = bounds.min;
    this.size = Math.max(bounds.max.x - bounds.min.x, bounds.max.z - bounds.min.z, 1);

    this.texture.magFilter = this.texture.minFilter = LinearFilter;
  }

  heightAt(point: Point): number {
    return this.heights[this.cellAt(point)];
  }

  /** Ground up to the storey at `floor` is uncovered. Higher ground is too, unless it lies over some of that. */
  fit({ triangles, isRoofed }: Ground, floor: number): void {
    const floors = new Float32Array(CELLS * CELLS).fill(-Infinity);
    const isOpen = (cell: number): boolean => floors[cell] === -Infinity;
    const roofed = new Set<number>();
    const polygons = new Map<number, { y: number; points: Point[][] }>();
    for (const { corners, polygon } of triangles) {
      const entry = polygons.get(polygon) ?? { y: corners[0][1], points: [] };
      entry.points.push(this.samples(corners));
      polygons.set(polygon, entry);
    }
    for (const { y, points } of [...polygons.values()].sort((a, b) => a.y - b.y)) {
      const all = points.flat();
      const covering = all.filter(
        (point) => !isOpen(this.cellAt(point)) && floors[this.cellAt(point)] < point[1] - STOREY_REACH,
      );
      if (y > floor + STOREY_REACH && covering.length > all.length / 10) continue;
      for (const point of all) {
        const cell = this.cellAt(point);
        if (point[1] <= floors[cell]) continue;
        floors[cell] = point[1];
        if (isRoofed(point)) roofed.add(cell);
      }
    }

    // What has no ground under it goes by the nearest that has.
    const queue = [...floors.keys()].filter((cell) => !isOpen(cell));
    if (queue.length === 0) floors.fill(floor + INDOORS - OUTDOORS);
    for (const cell of queue) {
      for (const next of neighbours(cell).filter(isOpen)) {
        floors[next] = floors[cell];
        if (roofed.has(cell)) roofed.add(next);
        queue.push(next);
      }
    }
    let rim = [...roofed];
    for (let step = 0; step < (EAVES / this.size) * CELLS; step++) {
      rim = rim.flatMap(neighbours).filter((cell) => cell in floors && !roofed.has(cell) && roofed.add(cell));
    }
    floors.forEach((height, cell) => {
      const highest = Math.max(height, ...neighbours(cell).map((next) => floors[next] ?? height));
      this.heights[cell] = highest + (roofed.has(cell) ? INDOORS : OUTDOORS);
      this.texels[cell] = DataUtils.toHalfFloat(this.heights[cell] - this.origin.y);
    });
    this.texture.needsUpdate = true;
  }

  /** Makes a material leave out what is above. Its mesh must not be moved. */
  cut(material: Material): void {
    const prepare = material.onBeforeCompile;
    material.onBeforeCompile = (shader, renderer): void => {
      prepare(shader, renderer);
      Object.assign(shader.uniforms, {
        ceiling: { value: this.texture },
        origin: { value: this.origin },
        size: { value: this.size },
      });
      shader.vertexShader = `varying vec3 place; uniform vec3 origin;\n${shader.vertexShader}`.replace(
        '#include <begin_vertex>',
        '$&\nplace = position - origin;',
      );
      shader.fragmentShader =
        `varying vec3 place; uniform float size; uniform sampler2D ceiling;\n${shader.fragmentShader}`.replace(
          '#include <clipping_planes_fragment>',
          'if (place.y > texture2D(ceiling, place.xz / size).r) discard;',
        );
    };
  }

  private cellAt([x, , z]: Point): number {
    const index = (share: number): number => MathUtils.clamp(Math.floor(share * CELLS), 0, CELLS - 1);
    return index((z - this.origin.z) / this.size) * CELLS + index((x - this.origin.x) / this.size);
  }

  /** Points over a triangle, about a cell apart. */
  private samples([a, b, c]: GroundTriangle['corners']): Point[] {
    const cell = this.size / CELLS;
    const along = (from: Point, to: Point, metres: number): Point[] => {
      const steps = Math.ceil(metres / cell) || 1;
      return Array.from({ length: steps + 1 }, (_, i) => between(from, to, i / steps));
    };
    const height = Math.max(distance(a, b), distance(a, c));
    const far = along(a, c, height);
    return along(a, b, height).flatMap((near, i) => along(near, far[i], distance(near, far[i])));
  }
}
