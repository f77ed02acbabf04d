// The level as turned boxes, which the game's own physics, gun and picture all use.
import { Box3, Matrix4, Ray, Vector3 } from 'three';

const DOOR_HEIGHT = 2.2;
const AXES = { x: [1, 0], z: [0, 1] };

/** `along` is where the box's own x axis points. `isThere` asks a frame whether it is in the way. */
function solid({ min, max, along = 'x', look }, isThere = () => true) {
  const [x, z] = AXES[along] ?? along;
  const bounds = new Box3(new Vector3(...min), new Vector3(...max));
  const { x: middleX, z: middleZ } = bounds.getCenter(new Vector3());
  const toWorld = new Matrix4().makeRotationY(Math.atan2(-z, x)).setPosition(middleX, 0, middleZ);
  const box = bounds.translate(new Vector3(-middleX, 0, -middleZ));
  return { box, toWorld, toLocal: toWorld.clone().invert(), look, isThere };
}

function leafOf({ at: [x, y, z], along, width }) {
  return { min: [x - width / 2, y, z - 0.06], max: [x + width / 2, y + DOOR_HEIGHT, z + 0.06], along, look: 'door' };
}

export function solidsOf({ boxes, doors, obstacles = [] }) {
  return [
    ...boxes.map((box) => solid(box)),
    ...doors.map((door, i) => solid(leafOf(door), (frame) => !frame.doors[i].open)),
    ...obstacles.map((box, i) => solid({ ...box, look: 'shutter' }, (frame) => frame.obstacles[i].present)),
  ];
}

const local = new Ray();
const hit = new Vector3();

/** How far a ray gets, up to `range`. */
export function reachOf(ray, solids, range) {
  let reach = range;
  for (const { box, toLocal } of solids) {
    if (local.copy(ray).applyMatrix4(toLocal).intersectBox(box, hit))
      reach = Math.min(reach, hit.distanceTo(local.origin));
  }
  return reach;
}
