import { thingsIn } from '../core/things.ts';
import { type Point, Vec3 } from '../core/vec3.ts';
import { barriersOf, isGateShut, openBarriers } from '../level/barriers.ts';
import type { Level } from '../level/level.ts';
import { isUnobstructed } from '../level/sight.ts';
import { locate } from '../level/surface.ts';
import { Zones } from '../level/zones.ts';
import type { Scene } from './scene.ts';

/** A pocket is no more than so many square metres, and this share of the ground that it is cut off from. */
const POCKET_AREA = 40;
const POCKET_SHARE = 0.25;

/** The barriers with every door open, and only those obstacles in the way that nothing in the scene can take away. */
export function lastingObstacles(scene: Scene): Uint8Array {
  const { doors, obstacles = [] } = scene.level;
  const switched = new Set(thingsIn(scene, 'switches').flatMap(({ obstacle, present }) => (present ? [] : [obstacle])));
  const goes = obstacles.map(({ id, present, health }) => !present || health !== undefined || switched.has(id));
  return Uint8Array.from([...doors.map(() => true), ...goes], Number);
}

/** Gives the test of a spawn: what is wrong with it, if it starts in an obstacle or shut into a pocket by some. */
export function sealingOf(scene: Scene, level: Level, zones: Zones, reach: number): (at: Point) => string | undefined {
  if (level.obstacles.length === 0) return () => undefined;
  const { nav, doors, obstacles } = level;
  const atStart = openBarriers(scene.level).fill(1, 0, doors.length);
  const lasting = lastingObstacles(scene);
  const unobstructed = new Zones(level, null);
  const namesOf = (gates: number[], open: Uint8Array): string => {
    const barriers = new Set(gates.flatMap((gate) => barriersOf(nav, gate)).filter((barrier) => !open[barrier]));
    return [...barriers].map((barrier) => `"${obstacles[barrier - doors.length].id}"`).join(', ');
  };
  return (at) => {
    const point = new Vec3().load(at);
    const under = locate(level, point, reach);
    if (under < 0) return;
    // One that only brushes an obstacle is moved clear of it, as from a wall.
    const waist = new Vec3(point.x, point.y + 1, point.z);
    const polygon = locate(level, point, reach, atStart);
    if (isGateShut(nav, atStart, nav.blocker[under]) && (polygon < 0 || !isUnobstructed(level, atStart, waist, waist)))
      return `is inside the obstacle ${namesOf([nav.blocker[under]], atStart)}. Move it, or give that "present": false.`;
    const zone = zones.zoneOf[polygon];
    const area = zones.areaFrom(zone);
    if (area > POCKET_AREA || area > POCKET_SHARE * unobstructed.areaFrom(unobstructed.zoneOf[polygon])) return;
    const isInside = (owner: number): boolean => zones.leads(zone, zones.zoneOf[owner]);
    const gates = [...nav.gate].filter((gate, edge) => gate >= 0 && isInside(nav.neighbour[nav.twin[edge]]));
    const across = level.links.flatMap((link) =>
      isInside(link.fromPolygon) || isInside(link.toPolygon) ? link.barriers : [],
    );
    const mend = 'Give one "health", a switch or "present": false, or move the agent.';
    return `is sealed into ${area.toFixed(1)} square metres by the obstacle ${namesOf([...gates, ...across], lasting)}. ${mend}`;
  };
}
