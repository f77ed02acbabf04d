import { NOBODY } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import { headingOf } from '../core/turning.ts';
import { toTicks } from '../core/units.ts';
import { findNear } from '../mechanics/neighbours.ts';
import { makeNoise, Sound } from '../mechanics/noise.ts';
import { SAME_STOREY, Spot } from '../mechanics/places.ts';
import { emit, idOrNull } from '../mechanics/report.ts';

const CREAK = 10;
/** Staff who suspect nothing let a door swing shut behind them. */
const SWINGS_SHUT_AFTER = toTicks(4);
/** A door stays open while anyone is this near to its leaf. */
const CLEARANCE = 1;

const threshold = new Spot();

function setOpen(world: World, index: number, open: boolean, by: number): void {
  const { door } = world;
  const changed = door.open[index] !== (open ? 1 : 0);
  door.open[index] = open ? 1 : 0;
  door.shutsAt[index] = 0;
  lockDoor(world, index, door.locked[index] === 1);
  if (changed && world.listening)
    emit(world, { type: 'door', agent: idOrNull(world, by), id: world.scene.level.doors[index].id, open });
}

export function lockDoor({ door }: World, index: number, locked: boolean): void {
  door.locked[index] = locked ? 1 : 0;
  door.barred[index] = locked && !door.open[index] ? 1 : 0;
}

export function openDoor(world: World, index: number, by: number): void {
  setOpen(world, index, true, by);
  if (by === NOBODY) return;
  makeNoise(world, by, CREAK, Sound.ordinary);
  if (!world.team.keys[world.role.team[by]]) lockDoor(world, index, false);
  else if (!world.senses.wary[by]) shutDoorAt(world, index, world.run.tick[0] + SWINGS_SHUT_AFTER);
}

/** The door shuts at that tick, or as soon after as its doorway is clear. */
export function shutDoorAt({ door }: World, index: number, tick: number): void {
  door.shutsAt[index] = tick;
  door.shutting[0] = 1;
}

function isOccupied(world: World, index: number): boolean {
  const { position, grid } = world;
  const { along, width } = world.scene.level.doors[index];
  const run = headingOf(along);
  const count = findNear(world, threshold.read(position, world.doors[index]), (width + 2) | 0);
  for (let i = 0; i < count; i++) {
    const agent = grid.found[i];
    const dx = position.x[agent] - threshold.x;
    const dz = position.z[agent] - threshold.z;
    const inDoorway =
      Math.abs(dx * run[0] + dz * run[1]) < width / 2 + 0.5 && Math.abs(dz * run[0] - dx * run[1]) < CLEARANCE;
    if (world.level.nav.door[position.polygon[agent]] === index) return true;
    if (inDoorway && Math.abs(position.y[agent] - threshold.y) < SAME_STOREY) return true;
  }
  return false;
}

export function swingDoors(world: World): void {
  const { door } = world;
  if (!door.shutting[0]) return;
  door.shutting[0] = 0;
  for (let index = 0; index < door.open.length; index++) {
    if (door.shutsAt[index] === 0) continue;
    if (world.run.tick[0] >= door.shutsAt[index] && !isOccupied(world, index)) setOpen(world, index, false, NOBODY);
    else door.shutting[0] = 1;
  }
}
