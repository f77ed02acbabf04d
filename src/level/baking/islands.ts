import { AGENT_HEIGHT, EYE_HEIGHT } from '../../core/units.ts';
import { Vec3 } from '../../core/vec3.ts';
import type { Ground } from '../level.ts';
import { MAX_EXTENT } from '../limits.ts';
import { castRay, isClear, isEnclosed } from '../sight.ts';
import { locate, polygonCentre } from '../surface.ts';

/** Square metres. Less than this is the top of a piece of furniture. */
const MIN_AREA = 1.5;
/** The share of an island's area that must look enclosed, or like a roof, for the island to be one. */
const MAJORITY = 0.6;

interface Island {
  area: number;
  enclosedArea: number;
  roofArea: number;
  /** It has a door, or the end of a link. */
  isMeant: boolean;
}

/** Whether a point is under the sky and over ground of another island that is kept. */
function isOnRoof(level: Ground, point: Vec3, island: number, isLivedIn: (island: number) => boolean): boolean {
  const { x, y, z } = point;
  if (!isClear(level, null, new Vec3(x, y + EYE_HEIGHT, z), new Vec3(x, y + MAX_EXTENT, z))) return false;
  const below = new Vec3(x, y - MAX_EXTENT, z);
  if (!castRay(level, null, new Vec3(x, y - AGENT_HEIGHT, z), below)) return false;
  const polygon = locate(level, below, 1);
  return polygon >= 0 && level.nav.island[polygon] !== island && isLivedIn(level.nav.island[polygon]);
}

/** Which polygons to keep: not scraps, and on a mesh neither the hollow insides of solids nor roofs with no way up. */
export function pruneIslands(level: Ground, linkEnds: number[]): boolean[] {
  const { nav } = level;
  const islands: Island[] = [];
  nav.island.forEach((label, polygon) => {
    islands[label] ??= { area: 0, enclosedArea: 0, roofArea: 0, isMeant: false };
    islands[label].area += nav.area[polygon];
    islands[label].isMeant ||= nav.door[polygon] >= 0;
  });
  for (const polygon of linkEnds) if (polygon >= 0) islands[nav.island[polygon]].isMeant = true;
  const largest = islands.reduce((most, { area }) => Math.max(most, area), 0);
  const isLivedIn = (label: number): boolean => {
    const { area, enclosedArea, isMeant } = islands[label];
    // A whole level inside one outward-facing shell is enclosed too, and is told apart by its size.
    const isHollow = enclosedArea > area * MAJORITY && area < largest / 2;
    return isMeant || (area >= Math.min(MIN_AREA, largest) && !isHollow);
  };

  if (level.sight.triangles.length > 0) {
    const centre = new Vec3();
    nav.island.forEach((label, polygon) => {
      polygonCentre(level, polygon, centre);
      centre.y += EYE_HEIGHT;
      if (isEnclosed(level, centre)) islands[label].enclosedArea += nav.area[polygon];
    });
    nav.island.forEach((label, polygon) => {
      polygonCentre(level, polygon, centre);
      if (isOnRoof(level, centre, label, isLivedIn)) islands[label].roofArea += nav.area[polygon];
    });
  }
  const kept = islands.map(
    ({ area, roofArea, isMeant }, label) => isLivedIn(label) && (isMeant || roofArea <= area * MAJORITY),
  );
  return Array.from(nav.island, (label) => kept[label]);
}
