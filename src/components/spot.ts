import { Vec3 } from '../core/vec3.ts';
import type { Places } from '../ecs/component.ts';
import { locate, slide } from '../level/surface.ts';
import type { World } from './world.ts';

/** A point with the navigation polygon under it. */
export class Spot extends Vec3 {
  polygon = -1;

  read(places: Places, index: number): this {
    this.x = places.x[index];
    this.y = places.y[index];
    this.z = places.z[index];
    this.polygon = places.polygon[index];
    return this;
  }

  write(places: Places, index: number): void {
    places.x[index] = this.x;
    places.y[index] = this.y;
    places.z[index] = this.z;
    places.polygon[index] = this.polygon;
  }

  /** Snaps to walkable ground within `reach` whole metres, if there is any. */
  settle(world: World, reach: number): boolean {
    this.polygon = locate(world.level, this, reach, world.doorways.open);
    return this.polygon >= 0;
  }

  /** Becomes the point that a walker from `start` reaches by heading straight for here. */
  reachFrom(world: World, start: Spot): void {
    this.polygon = slide(world.level, world.doorways.open, start.polygon, start, this);
  }
}
