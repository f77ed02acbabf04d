import type { Plugin } from '../../api/plugin.ts';
import type { Point } from '../../core/vec3.ts';
import type { Level } from '../../level/level.ts';
import { checkPlacement, type Problem, type Scene } from '../../scene/index.ts';
import { type GroundTriangle, groundReached } from '../view/place/ground.ts';

import { isOnTop } from './snap.ts';

/** What baking a scene showed. */
export interface Survey {
  scene: Scene;
  level: Level | null;
  problems: Problem[];
  /** Ground that no agent can walk to. */
  unreachable: GroundTriangle[];
  /** Square metres. */
  unreachableArea: number;
}

/** The top of a desk or a van is ground too, but nobody expects to get there. */
function isOnFurniture({ level }: Scene, point: Point): boolean {
  return level.boxes.some((box) => box.max[1] - box.min[1] > 0.6 && isOnTop(box, point));
}

export function surveyScene(scene: Scene, level: Level, plugins: readonly Plugin[]): Survey {
  const { area } = level.nav;
  const unreachable = groundReached(scene, level, false).filter(({ corners }) => !isOnFurniture(scene, corners[0]));
  const polygons = new Set(unreachable.map(({ polygon }) => polygon));
  const problems = checkPlacement(scene, level, plugins);
  // A team with no goal has had its warning.
  const allHaveOtherGoals = Object.values(scene.source.teams).every(({ goal }) => goal && goal !== 'heist');
  if (scene.vaults.length > 0 && allHaveOtherGoals) {
    problems.push({
      severity: 'warning',
      message: 'No team will go for the vault. Select a team and set its goal to heist.',
    });
  }
  return {
    scene,
    level,
    problems,
    unreachable,
    unreachableArea: [...polygons].reduce((sum, polygon) => sum + area[polygon], 0),
  };
}
