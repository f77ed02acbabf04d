import { randomStream } from '../src/core/random.ts';
import { type Point, Vec3 } from '../src/core/vec3.ts';
import { bakeLevel } from '../src/level/bake.ts';
import type { Level } from '../src/level/level.ts';
import { isInsideSolid, locate } from '../src/level/surface.ts';
import { generateScene } from '../src/scene/generate/index.ts';
import { loadScene, type SceneSource } from '../src/scene/index.ts';

const PLACES = 40;

/** A small generated building, baked once for many scenes. */
export interface Building {
  source: SceneSource['level'];
  level: Level;
  doors: string[];
  obstacles: string[];
  /** Points to stand on, nearest to the first one first. Some are in doorways, on edges, or cut off on furniture. */
  places: Point[];
}

export async function createBuilding(seed: number): Promise<Building> {
  const random = randomStream(seed, 'soak');
  const side = (): number => 20 + Math.floor(random() * 6);
  const size = { width: side(), depth: side(), storeys: 1 + (seed % 2) };
  const source = generateScene(seed, { ...size, kind: 'skirmish', links: seed % 3 > 0, obstacles: seed % 3 > 0 });
  if (seed % 6 > 3) source.level.findLinks = ['drop', 'mantle'];
  const scene = await loadScene(source);
  const level = bakeLevel(scene.level);
  const { min, max } = level.bounds;
  const places = scene.level.doors.slice(0, 3).map(({ at }) => at);
  const shut = new Uint8Array(level.sight.barrierCount).fill(1, 0, level.doors.length);
  // At links, so that short runs use them.
  for (const { from, to } of scene.level.links?.slice(-3) ?? []) places.push(from, to);
  while (places.length < PLACES) {
    const point = new Vec3(...min.map((low, axis) => low + random() * (max[axis] - low)));
    if (locate(level, point, 2, shut) >= 0 && !isInsideSolid(level, point)) places.push(point.toPoint());
  }
  const [x, y, z] = scene.level.links?.at(-1)?.from ?? places[0];
  const distance = (place: Point): number => Math.hypot(place[0] - x, 3 * (place[1] - y), place[2] - z);
  places.sort((a, b) => distance(a) - distance(b));
  // Every other locked door needs the card that each case has.
  const doors = source.level.doors?.map((door, i) => (door.locked && i % 2 === 0 ? { ...door, key: 'card' } : door));
  return {
    source: { ...source.level, doors },
    level,
    doors: scene.level.doors.map(({ id }) => id),
    obstacles: level.obstacles.map(({ id }) => id),
    places,
  };
}
