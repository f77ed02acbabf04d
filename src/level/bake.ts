import { InputError } from '../core/errors.ts';
import type { LevelGeometry, TriangleMesh } from '../core/geometry.ts';
import { AGENT_HEIGHT } from '../core/units.ts';
import { findCover } from './baking/cover-points.ts';
import { pruneIslands } from './baking/islands.ts';
import { buildNavMesh } from './baking/nav-mesh.ts';
import { buildSight } from './baking/sight-grid.ts';
import { gatherSolids } from './baking/solids.ts';
import { bakeTiles } from './baking/tiles.ts';
import { completeGeometry, doorwayOf } from './geometry.ts';
import type { Level } from './level.ts';
import { describeSize } from './limits.ts';
import { levelKey } from './store.ts';

/** Bakes navigation, sight and cover. The same geometry gives the same level, bit for bit, in every engine. */
export function bakeLevel(input: Partial<LevelGeometry> | TriangleMesh): Level {
  const geometry = completeGeometry(input);
  const solids = gatherSolids(geometry);
  const { bounds } = solids;
  const outlines = bakeTiles(solids);
  if (outlines.length === 0) {
    const hint = geometry.mesh ? ' Are the units or the up axis of its mesh wrong? Set "scale" or "up".' : '';
    throw new InputError(
      `The level has no walkable ground: it measures ${describeSize(bounds)}, and an agent needs a floor ` +
        `about 1 m wide with ${AGENT_HEIGHT} m of headroom.${hint}`,
    );
  }
  const sight = buildSight(solids);
  const kept = pruneIslands({ sight, nav: buildNavMesh(outlines, bounds) });
  const nav = buildNavMesh(
    outlines.filter((_, polygon) => kept[polygon]),
    bounds,
  );
  const doors = geometry.doors.map(doorwayOf);
  return { key: levelKey(geometry), nav, sight, cover: findCover({ sight, nav }, bounds), doors, bounds };
}
