import { Life, NOBODY } from '../../src/components/codes.ts';
import { entitiesWith } from '../../src/components/membership.ts';
import type { Point } from '../../src/core/vec3.ts';
import { KINDS } from '../../src/features/grenade/declarations.ts';
import { agentOf } from '../../src/mechanics/lookup.ts';
import { pointOf } from '../../src/mechanics/places.ts';
import type { World } from '../../src/sim/index.ts';
import { type Check, commanded } from './check.ts';
import { solidsOf } from './space.ts';

/** An item is with someone who can hold it, and a keyed door opens only to its key or to staff. */
export function keysAreNeeded(world: World): Check {
  const { item: items, keyed, door: doors, role, standing, health } = world.components;
  const lockedNow = (): number[] => entitiesWith(keyed).filter((thing) => doors.locked[thing]);
  let locked = lockedNow();
  let holders = items.holder.slice();
  return (events) => {
    for (const item of entitiesWith(items)) {
      const holder = items.holder[item];
      const isToCome = role.wave[holder] >= 0 && health.life[holder] === Life.absent;
      if (holder !== NOBODY && !standing.has[holder] && !isToCome)
        return `${world.things[item]?.id} is held by one who is not standing`;
    }
    for (const event of events) {
      if (event.type !== 'door' || !event.open || !event.agent || commanded(events, ['setDoor'])) continue;
      const door = world.sites.get(event.id) as number;
      const agent = world.agentsById.get(event.agent) as number;
      const hasKey = [holders, items.holder].some((column) => column[keyed.key[door]] === agent);
      if (locked.includes(door) && !hasKey && !world.team.keys[role.team[agent]])
        return `${event.agent} opened ${event.id} with no key`;
    }
    locked = lockedNow();
    if (entitiesWith(items).length > 0) holders = items.holder.slice();
    return null;
  };
}

/** A camera reports only while it works and is watched, and a jammed drill gets no deeper. */
export function devicesKeepToTheirState(world: World): Check {
  const { camera: cameras, wiring, drill, vault } = world.components;
  let jammedAt = new Map<number, number>();
  return (events) => {
    for (const event of events) {
      if (event.type !== 'cameraReport') continue;
      const camera = world.sites.get(event.id) as number;
      if (!cameras.live[camera] || (wiring.monitor[camera] !== NOBODY && event.agent === null))
        return `${event.id} reported while it was off or unwatched`;
    }
    const restarted = events.some(({ type }) => type === 'drill');
    for (const [entity, depth] of jammedAt)
      if (vault.drilled[entity] !== depth && !restarted) return 'a jammed drill went on';
    jammedAt = new Map(
      entitiesWith(drill).flatMap((entity) => (drill.jammed[entity] ? [[entity, vault.drilled[entity]]] : [])),
    );
    return null;
  };
}

/** Each throw spends one grenade, none passes a fixed solid or outlives its fuse, and the stunned fire no shot. */
export function grenadesAddUp(world: World): Check {
  const { grenades, grenade: live, position, stunned, posed } = world.components;
  const solids = solidsOf(world);
  const allOpen = new Uint8Array(world.doorways.open.length).fill(1);
  function total(): number {
    let sum = 0;
    for (const agent of entitiesWith(grenades))
      for (let kind = 0; kind < KINDS.length; kind++) sum += grenades.left[agent * KINDS.length + kind];
    return sum;
  }
  let before = total();
  const last = new Map<number, { at: Point; burstsAt: number; fromPose: boolean }>();
  let wasPosed = entitiesWith(posed);
  let dazed: readonly number[] = [];

  function faultOfFlight(grenade: number): string | null {
    const [at, burstsAt, thrower] = [pointOf(position, grenade), live.burstsAt[grenade], live.thrower[grenade]];
    if (burstsAt <= world.run.tick[0]) return 'a grenade has outlived its fuse';
    const was = last.get(grenade);
    if (was?.burstsAt !== burstsAt) {
      last.set(grenade, { at, burstsAt, fromPose: posed.has[thrower] === 1 || wasPosed.includes(thrower) });
      return null;
    }
    // A host may pose the thrower inside a wall, where the grenade stays.
    if (was.fromPose && at.every((value, axis) => value === was.at[axis])) return null;
    if (solids.blocks(was.at, at, allOpen)) return `a grenade passed through a solid at [${at}]`;
    was.at = at;
    return null;
  }

  return (events) => {
    const spent = before - total();
    let thrown = 0;
    for (const event of events) {
      if (event.type === 'grenade') thrown++;
      if (event.type !== 'shot') continue;
      const shooter = agentOf(world, event.agent);
      if (stunned.has[shooter] && dazed.includes(shooter)) return `${event.agent} fired while stunned`;
    }
    dazed = entitiesWith(stunned);
    if (spent !== thrown && !commanded(events, ['set', 'spawn', 'remove']))
      return `${thrown} throws spent ${spent} grenades`;
    before -= spent;
    for (const grenade of entitiesWith(live)) {
      const fault = faultOfFlight(grenade);
      if (fault) return fault;
    }
    if (last.size > 0) for (const grenade of last.keys()) if (!live.has[grenade]) last.delete(grenade);
    wasPosed = entitiesWith(posed);
    return null;
  };
}
