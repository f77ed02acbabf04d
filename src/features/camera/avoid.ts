import type { World } from '../../api/engine.ts';
import {
  ANY_DISTANCE,
  announce,
  COMPASS,
  findWay,
  isUnemployed,
  isWithin,
  memberOf,
  NEVER,
  NOBODY,
  normalOf,
  Spot,
  Stroll,
  setMembership,
  signal,
} from '../../api/engine.ts';
import { cameraOver } from './knowing.ts';
import { cameraOf } from './lens.ts';

/** Metres outside a camera's range at which ways round it are tried. */
const BERTH = 2;
/** Metres that a way round must save. */
const WORTH = 3;
/** The squad goes on once everyone is this near to the point that it went by. */
const GATHERED = 2.5;
const SLOWEST_STRIDE = 0.08;

const start = new Spot();
const goal = new Spot();
const via = new Spot();
const stroll = new Stroll();

/** The first camera that the last way to be costed passes under. */
let firstCamera = NOBODY;

/** Whole metres of the leader's way between two spots, with each under a known camera counted for more. */
function costOfWay(world: World, squad: number, from: Spot, to: Spot, limit: number): number {
  const { leader, team } = world.components.squad;
  const way = findWay(world, leader[squad], from, to, null);
  firstCamera = NOBODY;
  if (!way) return limit;
  let cost = way.length;
  stroll.at.copy(from);
  stroll.along(way.corners, 0, way.count);
  stroll.step = 1;
  while (cost < limit && stroll.advance()) {
    const camera = cameraOver(world, team[squad], stroll.at);
    if (camera === NOBODY) continue;
    const { fieldOfView, sweep } = cameraOf(world, camera);
    cost += (world.tuning.camera.detour * fieldOfView) / (fieldOfView + sweep);
    firstCamera ||= camera;
  }
  return Math.round(cost);
}

function tryVia(world: World, squad: number, best: number): number {
  const { mindingCameras, squad: squads } = world.components;
  if (!via.settle(world, 2) || cameraOver(world, squads.team[squad], via) !== NOBODY) return best;
  const there = Math.sqrt((via.x - start.x) * (via.x - start.x) + (via.z - start.z) * (via.z - start.z));
  const onward = Math.sqrt((via.x - goal.x) * (via.x - goal.x) + (via.z - goal.z) * (via.z - goal.z));
  if (there < 2 * GATHERED || there + onward >= best) return best;
  const first = costOfWay(world, squad, start, via, best);
  const cost = first + onward < best ? first + costOfWay(world, squad, via, goal, best - first) : best;
  if (cost >= best) return best;
  via.write(mindingCameras.via, squad);
  mindingCameras.lapsesAt[squad] = world.run.tick[0] + Math.ceil(first / SLOWEST_STRIDE);
  return cost;
}

/** Tries ways by the ground beneath the camera, by points all round its range, and by the doors near it. */
function findWayRound(world: World, squad: number, camera: number, limit: number): boolean {
  const { position } = world.components;
  const { range } = cameraOf(world, camera);
  let best = limit;
  via.read(position, camera).y = start.y;
  best = tryVia(world, squad, best);
  for (let i = 0; i < COMPASS.length; i++) {
    const radius = (range + BERTH) / (1 + (i & 1));
    via.read(position, camera).y = start.y;
    via.x += COMPASS[i & ~1] * radius;
    via.z += COMPASS[i | 1] * radius;
    best = tryVia(world, squad, best);
  }
  for (const { at, along } of world.scene.level.doors) {
    const [x, z] = normalOf(along);
    const side = (at[0] - start.x) * x + (at[2] - start.z) * z < 0 ? -BERTH : BERTH;
    via.load(at);
    if (Math.abs(via.x - position.x[camera]) + Math.abs(via.z - position.z[camera]) > 2 * range) continue;
    via.x += side * x;
    via.z += side * z;
    best = tryVia(world, squad, best);
  }
  return best < limit;
}

export function setSkirting(world: World, squad: number, skirts: boolean): void {
  const { skirtingCamera, mindingCameras, squad: squads } = world.components;
  if (!skirts && mindingCameras.lapsesAt[squad] === 0) return;
  if (!skirts) mindingCameras.lapsesAt[squad] = 0;
  // The stage that it was marching to lies on the way that it has left.
  squads.stagedAt[squad] = NEVER;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    setMembership(world, member, skirtingCamera, skirts);
    signal(world, member, 'newObjective');
  }
}

/** Sends the squad by a point that keeps it out of sight of the first known camera on its way, if that pays. */
export function chooseWay(world: World, squad: number): void {
  const { position, mindingCameras, squad: squads } = world.components;
  const leader = squads.leader[squad];
  const wasSkirting = mindingCameras.lapsesAt[squad] > 0;
  const cost = costOfWay(world, squad, start.read(position, leader), goal.read(squads.objective, squad), ANY_DISTANCE);
  const skirts = firstCamera !== NOBODY && findWayRound(world, squad, firstCamera, cost - WORTH);
  setSkirting(world, squad, skirts);
  if (skirts && !wasSkirting) announce(world, leader, 'We go round that camera');
}

/** Whether it has got to the point that it was to go by, or has given that up. */
export function isDoneSkirting(world: World, squad: number): boolean {
  const { mindingCameras, position, squad: squads } = world.components;
  if (mindingCameras.lapsesAt[squad] === 0) return false;
  for (let i = 0; i < squads.size[squad] && world.run.tick[0] < mindingCameras.lapsesAt[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (isUnemployed(world, member) && !isWithin(position, member, mindingCameras.via, squad, GATHERED)) return false;
  }
  return true;
}
