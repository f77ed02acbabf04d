import type { Path } from '../core/data-path.ts';
import { type Point, Vec3 } from '../core/vec3.ts';
import type { Level } from '../level/level.ts';
import { describeSize } from '../level/limits.ts';
import { locate } from '../level/surface.ts';
import { Zones } from '../level/zones.ts';
import { placesIn } from './locate.ts';
import type { Scene } from './scene.ts';
import { lastingObstacles } from './sealed.ts';

export interface Problem {
  /** A scene with an error cannot run. One with a warning can, but part of it cannot work. */
  severity: 'error' | 'warning';
  message: string;
  at?: Point;
}

/** Metres that a point may be moved to put it on walkable ground. */
export const SNAP_REACH = 2;
export const NOWHERE = -1;
/** A hint searches the level's whole height, so only the first problems get one. */
const MOST_HINTS = 20;

/** Something in a scene that needs ground under it. */
export interface Site {
  what: string;
  at: Point;
  path: Path;
}

export interface Survey {
  level: Level;
  problems: Problem[];
  report(severity: Problem['severity'], site: Site, fault: string): void;
  zones: Zones;
  /** The connected piece of ground that a site is on. One with no ground is reported, the first time it is asked for. */
  islandOf(site: Site): number;
}

/** Names the nearest ground above or below a point: the floor of an imported level is seldom at y = 0. */
export function groundInLine(level: Level, [x, y, z]: Point): string {
  const { min, max } = level.bounds;
  const heights: number[] = [];
  for (let height = min[1]; height < max[1] + SNAP_REACH; height += SNAP_REACH) {
    const probe = new Vec3().load([x, height, z]);
    if (locate(level, probe, SNAP_REACH) >= 0) heights.push(probe.y);
  }
  const [nearest] = heights.sort((a, b) => Math.abs(a - y) - Math.abs(b - y));
  return nearest === undefined ? '' : ` The ground there is at y = ${Math.round(nearest * 100) / 100}.`;
}

/** Says where the level is, to one who has put something outside it: a mesh in the wrong units is far too small. */
function whereLevelIs({ level }: Scene, { bounds }: Level, at: Point): string {
  if ([0, 2].every((axis) => at[axis] >= bounds.min[axis] && at[axis] <= bounds.max[axis])) return '';
  const [min, max] = [bounds.min, bounds.max].map((corner) =>
    corner.map((value) => Number(value.toFixed(2))).join(', '),
  );
  const units = level.mesh ? ' Is its mesh in other units than metres? Then set "scale", the metres in one unit.' : '';
  return ` That is outside the level, which measures ${describeSize(bounds)}, from [${min}] to [${max}].${units}`;
}

export function surveyOf(scene: Scene, level: Level): Survey {
  const problems: Problem[] = [];
  const placeOf = placesIn(scene);
  const islands = new Map<Point, number>();
  const lasting = lastingObstacles(scene);
  const zones = new Zones(level, lasting);
  const survey: Survey = {
    level,
    zones,
    problems,
    report(severity, { what, at, path }, fault) {
      problems.push({ severity, message: `${placeOf(path)}: ${what} at [${at.join(', ')}] ${fault}`, at });
    },
    islandOf(site) {
      if (!islands.has(site.at)) {
        const polygon = locate(level, new Vec3().load(site.at), SNAP_REACH, lasting);
        if (polygon < 0) {
          const hint =
            problems.length < MOST_HINTS ? groundInLine(level, site.at) + whereLevelIs(scene, level, site.at) : '';
          survey.report('error', site, `has no walkable ground within ${SNAP_REACH} m.${hint}`);
        }
        islands.set(site.at, polygon < 0 ? NOWHERE : zones.zoneOf[polygon]);
      }
      return islands.get(site.at) as number;
    },
  };
  return survey;
}
