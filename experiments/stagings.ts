import { randomStream } from '../src/core/random.ts';
import { Vec3 } from '../src/core/vec3.ts';
import type { Level } from '../src/level/level.ts';
import { locate } from '../src/level/surface.ts';
import type { Scene, SceneSource } from '../src/scene/index.ts';

const INSET = 0.7;

/** A heist's crew against five wary riflemen who camp in the room of the first vault, with no sentries or police. */
function vaultCampers({ source, vaults }: Scene): SceneSource {
  const { crew } = (source as SceneSource).teams;
  const agents = [{ role: 'rifleman', count: 5, at: [...vaults[0].at] }];
  const teams = { crew, security: { goal: 'eliminate', brain: 'camper', agents } };
  return { ...source, teams } as SceneSource;
}

/** Four of a heist's crew hunt four who never move or fire, in a corner of a room that `variant` picks. */
function hiders({ source, rooms }: Scene, variant: number, level: Level): SceneSource {
  const { crew } = (source as SceneSource).teams;
  const random = randomStream(variant, 'hiding place');
  const at = new Vec3();
  // A room may have no floor, as the upper half of a hall has none.
  do {
    const { min, max } = rooms[Math.floor(random() * rooms.length)];
    const side = (axis: number): number => (random() < 0.5 ? min[axis] + INSET : max[axis] - INSET);
    at.load([side(0), min[1], side(2)]);
  } while (locate(level, at, 1) < 0);
  const hunters = { goal: 'eliminate', agents: crew.agents?.slice(1) };
  const security = { goal: 'defend', agents: [{ role: 'rifleman', count: 4, at: at.toPoint(), control: 'external' }] };
  return { ...source, timeLimit: 300, teams: { crew: hunters, security } } as SceneSource;
}

/** Each recasts a scene. */
export const STAGINGS = { vaultCampers, hiders };
