import type { LevelSurvey } from '../api/plugin.ts';
import { LINK_KINDS } from '../core/geometry.ts';
import { EYE_HEIGHT } from '../core/units.ts';
import { Vec3 } from '../core/vec3.ts';
import type { Level } from '../level/level.ts';
import { findPath, Path } from '../level/path.ts';
import { isClear, isEnclosed } from '../level/sight.ts';
import { locate } from '../level/surface.ts';

const EVERY_LINK = Object.fromEntries(LINK_KINDS.map((kind) => [kind, { fixed: 0, perMetre: 1 }]));

/** The questions that a plugin's `check` can put to a level. */
export function askOf(level: Level): Omit<LevelSurvey, 'report'> {
  return {
    isInSolid: (at) => isEnclosed(level, new Vec3().load(at)),
    findHeadInView(eye, feet) {
      const head = new Vec3().load(feet);
      if (locate(level, head, 1) < 0) return null;
      head.y += EYE_HEIGHT;
      return isClear(level, null, new Vec3().load(eye), head) ? head.toPoint() : null;
    },
    findDoors(from, to, barred) {
      const path = Object.assign(new Path(), { barred, linkCosts: EVERY_LINK });
      path.fromPolygon = locate(level, path.from.load(from), 2);
      path.toPolygon = locate(level, path.to.load(to), 2);
      return findPath(level, path) === 'complete' ? [...path.doors.subarray(0, path.doorCount)] : null;
    },
  };
}
