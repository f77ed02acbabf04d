import {
  emit,
  findNear,
  headingOf,
  idOrNull,
  makeNoise,
  NOBODY,
  SAME_STOREY,
  Sound,
  Spot,
  setMembership,
  thingOf,
  type World,
} from '../../api/engine.ts';

/** A door stays open while anyone is this near to its leaf. */
const CLEARANCE = 1;

const threshold = new Spot();

const indexOf = (world: World, door: number): number => world.components.thing.index[door];

export const isOpen = (world: World, door: number): boolean => world.doorways.open[indexOf(world, door)] === 1;

export function needsPicking(world: World, agent: number, door: number): boolean {
  return world.doorways.barred[indexOf(world, door)] === 1 && !world.team.keys[world.components.role.team[agent]];
}

export function lockDoor(world: World, door: number, locked: boolean): void {
  world.components.door.locked[door] = locked ? 1 : 0;
  world.doorways.barred[indexOf(world, door)] = locked && !isOpen(world, door) ? 1 : 0;
}

function setOpen(world: World, door: number, open: boolean, by: number): void {
  const changed = isOpen(world, door) !== open;
  world.doorways.open[indexOf(world, door)] = open ? 1 : 0;
  setMembership(world, door, world.components.swinging, false);
  lockDoor(world, door, world.components.door.locked[door] === 1);
  if (changed && world.listening)
    emit(world, { type: 'door', agent: idOrNull(world, by), id: thingOf(world, door).id, open });
}

export function openDoor(world: World, by: number, door: number): void {
  const { role, senses } = world.components;
  setOpen(world, door, true, by);
  if (by === NOBODY) return;
  makeNoise(world, by, world.tuning.door.creak, Sound.ordinary);
  if (!world.team.keys[role.team[by]]) lockDoor(world, door, false);
  else if (!senses.wary[by]) shutDoorAt(world, door, world.run.tick[0] + world.ticks.door.swingsShut);
}

export function shutDoorAt(world: World, door: number, tick: number): void {
  const { swinging } = world.components;
  setMembership(world, door, swinging, true);
  swinging.shutsAt[door] = tick;
}

function isOccupied(world: World, door: number): boolean {
  const { position } = world.components;
  const index = indexOf(world, door);
  const { along, width } = world.scene.level.doors[index];
  const run = headingOf(along);
  const near = findNear(world, threshold.read(position, door), (width + 2) | 0);
  for (let i = 0; i < near; i++) {
    const agent = world.grid.found[i];
    const dx = position.x[agent] - threshold.x;
    const dz = position.z[agent] - threshold.z;
    const inDoorway =
      Math.abs(dx * run[0] + dz * run[1]) < width / 2 + 0.5 && Math.abs(dz * run[0] - dx * run[1]) < CLEARANCE;
    if (world.level.nav.door[position.polygon[agent]] === index) return true;
    if (inDoorway && Math.abs(position.y[agent] - threshold.y) < SAME_STOREY) return true;
  }
  return false;
}

export function swingDoor(world: World, door: number): void {
  if (world.run.tick[0] >= world.components.swinging.shutsAt[door] && !isOccupied(world, door))
    setOpen(world, door, false, NOBODY);
}
