import type { Ground, NavMesh, Open } from './level.ts';

interface Barriers {
  doors: readonly { open: boolean }[];
  obstacles?: readonly { present: boolean }[];
}

/** The doors that are open and the obstacles that are gone, in a frame or as a level starts. */
export function openBarriers({ doors, obstacles = [] }: Barriers): Uint8Array {
  return Uint8Array.from([...doors.map(({ open }) => open), ...obstacles.map(({ present }) => !present)], Number);
}

export function isGateShut({ firstBarrier, gateBarriers }: NavMesh, open: Open, gate: number): boolean {
  if (gate < 0 || open === null) return false;
  for (let part = firstBarrier[gate]; part < firstBarrier[gate + 1]; part++) {
    if (open[gateBarriers[part]] === 0) return true;
  }
  return false;
}

export function barriersOf({ firstBarrier, gateBarriers }: NavMesh, gate: number): number[] {
  return gate < 0 ? [] : [...gateBarriers.subarray(firstBarrier[gate], firstBarrier[gate + 1])];
}

/** Whether an obstacle leaves no room to stand on a polygon. */
export function isBlocked({ nav }: Ground, open: Open, polygon: number): boolean {
  return isGateShut(nav, open, nav.blocker[polygon]);
}
