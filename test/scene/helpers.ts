import { EYE_HEIGHT } from '../../src/core/units.ts';
import { Vec3 } from '../../src/core/vec3.ts';
import { isClear } from '../../src/level/sight.ts';
import { loadScene } from '../../src/scene/index.ts';
import { shippedSceneText } from '../../src/scene/shipped.ts';

export const FLOOR = { floors: [{ from: [0, 0], to: [20, 20] }] };

export function yard(changes = {}) {
  return {
    level: FLOOR,
    teams: {
      red: { agents: [{ role: 'scout', at: [2, 0, 2] }] },
      blue: { agents: [{ role: 'medic', at: [18, 0, 18] }] },
    },
    ...changes,
  };
}

export async function shipped(name) {
  return loadScene(await shippedSceneText(name), { file: name });
}

export function isSolid({ level }, point) {
  return level.boxes.some(({ min, max }) => point.every((value, axis) => value > min[axis] && value < max[axis]));
}

export function agent(scene, id) {
  return scene.agents.find((each) => each.id === id);
}

/** Whether any agent present at the start has a clear line to an enemy. */
export function startInSight({ agents, teams, level: { doors } }, level) {
  const shut = new Uint8Array(doors.length);
  const eye = ({ at }) => new Vec3(at[0], at[1] + EYE_HEIGHT, at[2]);
  const indexOf = ({ team }) => teams.findIndex(({ name }) => name === team);
  const areEnemies = (a, b) => teams[indexOf(a)].relations[indexOf(b)] === 'hostile';
  const present = agents.filter(({ wave }) => wave < 0);
  return present.some((a) => present.some((b) => areEnemies(a, b) && isClear(level, shut, eye(a), eye(b))));
}
