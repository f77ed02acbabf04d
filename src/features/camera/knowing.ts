import type { World } from '../../api/engine.ts';
import {
  announce,
  EYE_HEIGHT,
  emitAdded,
  entitiesWith,
  isStanding,
  memberOf,
  NOBODY,
  RelationCode,
  relationOfTeams,
  Spot,
  seesPoint,
  Vec3,
} from '../../api/engine.ts';
import { Bearing, cameraOf, hasLineTo } from './lens.ts';

const lens = new Spot();
const head = new Vec3();
const bearing = new Bearing();

/** The only question about a camera that a decision may start from. */
export function isMinded(world: World, camera: number, team: number): boolean {
  const { camera: cameras, wiring } = world.components;
  if (!(cameras.knownTo[camera] & (1 << team)) || !cameras.live[camera]) return false;
  return relationOfTeams(world, wiring.team[camera], team) === RelationCode.hostile;
}

export function spotCameras(world: World, squad: number, all: readonly number[]): void {
  const { camera: cameras, wiring, squad: squads } = world.components;
  const team = squads.team[squad];
  for (let i = 0; i < all.length; i++) {
    const camera = all[i];
    if (cameras.knownTo[camera] & (1 << team)) continue;
    if (relationOfTeams(world, wiring.team[camera], team) !== RelationCode.hostile) continue;
    lens.read(wiring.lens, camera);
    for (let j = 0; j < squads.size[squad]; j++) {
      const member = memberOf(world, squad, j);
      if (!isStanding(world, member) || !seesPoint(world, member, lens, world.tuning.camera.seenWithin)) continue;
      cameras.knownTo[camera] |= 1 << team;
      if (squads.sneaking[squad] && cameras.live[camera]) announce(world, member, 'Camera!');
      if (world.listening) emitAdded(world, 'cameraFound', { agent: member, id: cameraOf(world, camera).id });
      break;
    }
  }
}

/** Whether a camera's sweep takes in someone standing at `feet`. If so, `out` is how they lie from it. */
export function sweeps(world: World, camera: number, feet: Vec3, out: Bearing): boolean {
  head.copy(feet).y += EYE_HEIGHT;
  return out.take(world, camera, head) && out.isSwept(world, camera) && hasLineTo(world, camera, head);
}

/** The first camera that the team minds whose sweep takes in this place, or nobody. */
export function cameraOver(world: World, team: number, feet: Vec3): number {
  const all = entitiesWith(world.components.camera);
  for (let i = 0; i < all.length; i++)
    if (isMinded(world, all[i], team) && sweeps(world, all[i], feet, bearing)) return all[i];
  return NOBODY;
}
