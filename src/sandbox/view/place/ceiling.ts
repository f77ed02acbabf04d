import {
  type Box3,
  DataTexture,
  DataUtils,
  HalfFloatType,
  LinearFilter,
  type Material,
  MathUtils,
  RedFormat,
  Vector3,
} from 'three';
import { DOOR_HEIGHT } from '../../../core/units.ts';
import type { Point } from '../../../core/vec3.ts';
import { between, distance } from '../draw/ink.ts';
import type { GroundTriangle } from './ground.ts';

const CELLS = 192;
/** Metres above a storey within which ground still belongs to it. */
const STOREY_REACH = 1.9;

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
  private readonly size: Vector3;

  constructor(bounds: Box3) {
    this.origin = bounds.min;
    this.size = bounds.getSize(new Vector3()).max(new Vector3(1, 1, 1));
    this.texture.magFilter = this.texture.minFilter = LinearFilter;
  }

  heightAt(point: Point): number {
    return this.heights[this.cellAt(point)];
  }

  /** Ground up to the storey at `floor` is uncovered. Higher ground is too, unless it lies over some of that. */
  fit(ground: readonly GroundTriangle[], floor: number): void {
    const floors = new Float32Array(CELLS * CELLS).fill(-Infinity);
    const isOpen = (cell: number): boolean => floors[cell] === -Infinity;
    const polygons = new Map<number, { y: number; points: Point[][] }>();
    for (const { corners, polygon } of ground) {
      const entry = polygons.get(polygon) ?? { y: corners[0][1], points: [] };
      entry.points.push(this.samples(corners));
      polygons.set(polygon, entry);
    }
    for (const { y, points } of [...polygons.values()].sort((a, b) => a.y - b.y)) {
      const cells = points.flat().map((point) => [this.cellAt(point), point[1]]);
      const covers = cells.filter(([cell, height]) => !isOpen(cell) && floors[cell] < height - STOREY_REACH).length;
      if (y > floor + STOREY_REACH && covers > cells.length / 10) continue;
      for (const [cell, height] of cells) floors[cell] = Math.max(floors[cell], height);
    }

    // What has no ground under it goes by the nearest that has.
    const queue = [...floors.keys()].filter((cell) => !isOpen(cell));
    if (queue.length === 0) floors.fill(floor);
    for (const cell of queue) {
      for (const next of neighbours(cell).filter(isOpen)) {
        floors[next] = floors[cell];
        queue.push(next);
      }
    }
    floors.forEach((height, cell) => {
      this.heights[cell] = Math.max(...neighbours(cell).map((next) => floors[next] ?? height)) + DOOR_HEIGHT - 0.2;
      this.texels[cell] = DataUtils.toHalfFloat(this.heights[cell] - this.origin.y);
    });
    this.texture.needsUpdate = true;
  }

  /** Makes a material leave out what is above. Its mesh must not be moved. */
  cut(material: Material): void {
    material.onBeforeCompile = (shader): void => {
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
        `varying vec3 place; uniform vec3 size; uniform sampler2D ceiling;\n${shader.fragmentShader}`.replace(
          '#include <clipping_planes_fragment>',
          'if (place.y > texture2D(ceiling, place.xz / size.xz).r) discard;',
        );
    };
  }

  private cellAt([x, , z]: Point): number {
    const index = (share: number): number => MathUtils.clamp(Math.floor(share * CELLS), 0, CELLS - 1);
    return index((z - this.origin.z) / this.size.z) * CELLS + index((x - this.origin.x) / this.size.x);
  }

  /** Points over a triangle, about a cell apart. */
  private samples([a, b, c]: GroundTriangle['corners']): Point[] {
    const cell = Math.max(this.size.x, this.size.z) / CELLS;
    const along = (from: Point, to: Point, metres: number): Point[] => {
      const steps = Math.ceil(metres / cell) || 1;
      return Array.from({ length: steps + 1 }, (_, i) => between(from, to, i / steps));
    };
    const height = Math.max(distance(a, b), distance(a, c));
    const far = along(a, c, height);
    return along(a, b, height).flatMap((near, i) => along(near, far[i], distance(near, far[i])));
  }
}
