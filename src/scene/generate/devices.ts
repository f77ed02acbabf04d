import { mapValues } from '../../core/records.ts';
import type { Point } from '../../core/vec3.ts';
import { tidy } from '../resolve/shapes.ts';
import { WALL_THICKNESS } from '../schema/level.ts';
import type { SceneSource } from '../schema/scene.ts';
import type { Building } from './building.ts';
import type { Dice } from './dice.ts';
import type { Space } from './floor-plan.ts';

// In metres.
const CAMERA_HEIGHT = 2.4;
const OFF_WALL = WALL_THICKNESS / 2 + 0.1;
const CORRIDOR_SPACING = 20;
const BESIDE = 0.8;

const DEFENDERS = 'security';

/** Along the north wall of a corridor, or in a corner of a room. */
function mountsIn({ use, plan: [west, north, east, south], y }: Space, dice: Dice): object[] {
  const height = tidy(y + CAMERA_HEIGHT);
  if (use !== 'corridor') {
    const [x, turn] = dice.chance(0.5) ? [west + OFF_WALL, 1] : [east - OFF_WALL, -1];
    return [{ at: [tidy(x), height, tidy(south - OFF_WALL)], facing: [turn, -1], sweep: 60, fieldOfView: 40 }];
  }
  return Array.from({ length: Math.floor((east - west) / CORRIDOR_SPACING) }, (_, i) => ({
    at: [west + i * CORRIDOR_SPACING + dice.between(6, CORRIDOR_SPACING - 6), height, tidy(north + OFF_WALL)],
    facing: [0, 1],
    sweep: 140,
  }));
}

/** A point in a room away from the street windows, if there is one. */
function backRoom({ rooms, corridors }: Building, dice: Dice): Point {
  const front = Math.max(...rooms.map(({ space }) => space.plan[3]));
  const [x, y, z] = dice.shuffled(rooms.filter(({ space }) => space.plan[3] < front))[0]?.at ?? corridors[0][0];
  return [tidy(x + BESIDE), y, z];
}

/** The heist with up to `count` cameras, in corridors and vaults first, and a monitor with one more sentry at it. */
export function withCameras(scene: SceneSource, building: Building, count: number, dice: Dice): SceneSource {
  if (count === 0) return scene;
  const mounts = (uses: Space['use'][]): object[] =>
    dice.shuffled(building.spaces.filter(({ use }) => uses.includes(use)).flatMap((space) => mountsIn(space, dice)));
  const at = backRoom(building, dice);
  const cameras = [...mounts(['corridor', 'vault']), ...mounts(['room'])]
    .slice(0, count)
    .map((mount, i) => ({ id: `camera-${i + 1}`, team: DEFENDERS, ...mount }));
  const { teams, ...rest } = scene;
  const defenders = teams[DEFENDERS];
  const agents = [...(defenders.agents ?? []), { id: 'watcher', role: 'sentry', at }];
  return {
    ...rest,
    cameras,
    monitors: [{ id: 'monitor', team: DEFENDERS, at }],
    teams: { ...teams, [DEFENDERS]: { ...defenders, agents } },
  } as SceneSource;
}

/** The heist with a card for the doors of its vault rooms, and drills that jam. */
export function withKeys(scene: SceneSource, building: Building, dice: Dice): SceneSource {
  const vaults = building.spaces.filter(({ use }) => use === 'vault');
  const isOnVault = ([x, y, z]: Point): boolean =>
    vaults.some(({ plan, y: floor }) => floor === y && x >= plan[0] && z >= plan[1] && x <= plan[2] && z <= plan[3]);
  const doors = building.level.doors.map((door) => (isOnVault(door.at as Point) ? { ...door, key: 'card' } : door));
  const { teams, ...rest } = scene;
  return {
    ...rest,
    level: { ...scene.level, doors },
    vaults: scene.vaults?.map((vault) => ({ ...vault, jams: 1 })),
    items: [
      { id: 'card', ...(dice.chance(0.5) ? { at: backRoom(building, dice) } : { heldBy: `${DEFENDERS}.sentry.1` }) },
    ],
    teams,
  } as SceneSource;
}

const CARRIED: Record<string, string> = {
  rifleman: 'frags',
  guardian: 'frags',
  scout: 'flashes',
  police: 'flashes',
  medic: 'smokes',
};

/** The scene with `count` grenades, of the kind that suits its role, for everyone but snipers and sentries. */
export function withGrenades(scene: SceneSource, count: number): SceneSource {
  if (count === 0) return scene;
  const teams = mapValues(scene.teams, (team) => {
    const groups = [team, ...(team.waves ?? [])].flatMap(({ agents = [] }) => agents);
    const roles = groups.flatMap(({ role }) => (CARRIED[role] ? [[role, { [CARRIED[role]]: count }]] : []));
    return { ...team, roles: Object.fromEntries(roles) };
  });
  return { ...scene, teams };
}
