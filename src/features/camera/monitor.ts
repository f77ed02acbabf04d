import type { World } from '../../api/engine.ts';
import {
  Arrival,
  announce,
  endOrder,
  findWay,
  isFreeFor,
  isFreeToWork,
  memberOf,
  NOBODY,
  Spot,
  setJob,
  setObjective,
} from '../../api/engine.ts';

const from = new Spot();
const to = new Spot();

function dropWorkAtSite(world: World, squad: number): void {
  const { duty, order, squad: squads } = world.components;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (duty.job[member] !== squads.site[squad] || duty.job[member] === NOBODY || order.fromOutside[member]) continue;
    setJob(world, member, NOBODY);
    endOrder(world, member);
  }
}

/** Marks the camera's monitor as the squad's next stop, if it has one within a walk that is worth it. */
export function goForMonitor(world: World, squad: number, camera: number): void {
  const { wiring, mindingCameras, position, squad: squads } = world.components;
  const monitor = wiring.monitor[camera];
  const leader = squads.leader[squad];
  if (monitor === NOBODY || mindingCameras.monitor[squad] !== NOBODY) return;
  const way = findWay(world, leader, from.read(position, leader), to.read(position, monitor), null);
  if (!way || way.length > world.tuning.camera.monitorWithin) return;
  mindingCameras.monitor[squad] = monitor;
  dropWorkAtSite(world, squad);
  announce(world, leader, 'No way past that camera. We take out the monitor');
}

export function headForMonitor(world: World, squad: number): boolean {
  const { mindingCameras, position } = world.components;
  const monitor = mindingCameras.monitor[squad];
  if (monitor !== NOBODY) setObjective(world, squad, to.read(position, monitor), monitor, Arrival.around);
  return monitor !== NOBODY;
}

export function sendToMonitor(world: World, squad: number): void {
  const { mindingCameras, advance, squad: squads } = world.components;
  const monitor = mindingCameras.monitor[squad];
  if (monitor === NOBODY || monitor !== squads.site[squad]) return;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (advance.atObjective[member] && isFreeToWork(world, member) && isFreeFor(world, member, monitor))
      setJob(world, member, monitor);
  }
}
