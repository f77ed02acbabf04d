import type { LevelGeometry } from '../core/geometry.ts';
import type { Level } from '../level/level.ts';
import { levelKey } from '../level/store.ts';
import { Recent } from './recent.ts';

export type Bake = (geometry: LevelGeometry) => Level | Promise<Level>;

const LEVELS_KEPT = 16;

/** The baker is large, and a host with workers or a cache never needs it here. */
export const bakeHere: Bake = async (geometry) => (await import('../level/bake.ts')).bakeLevel(geometry);

/** Remembers the latest levels, and those under way. */
export function bakeOnce(bake: Bake): Bake {
  const levels = new Recent<Promise<Level>>(LEVELS_KEPT);
  return (geometry) => {
    const key = levelKey(geometry);
    const baking = async (): Promise<Level> => {
      try {
        return await bake(geometry);
      } catch (error) {
        levels.delete(key);
        throw error;
      }
    };
    return levels.get(key) ?? levels.set(key, Promise.resolve().then(baking));
  };
}
