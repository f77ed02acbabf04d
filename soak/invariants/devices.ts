import { Life, NOBODY } from '../../src/components/codes.ts';
import { entitiesWith } from '../../src/components/membership.ts';
import type { Vec3 } from '../../src/core/vec3.ts';
import { isUnobstructed } from '../../src/level/sight.ts';
import { Spot } from '../../src/mechanics/places.ts';
import { idOf } from '../../src/mechanics/report.ts';
import type { World } from '../../src/sim/index.ts';
import { type Check, commanded } from './check.ts';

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
  const { grenades, grenade: live, position, stunned } = world.components;
  const total = (): number =>
    entitiesWith(grenades).reduce(
      (sum, agent) => sum + grenades.left.subarray(agent * 3, agent * 3 + 3).reduce((a, b) => a + b),
      0,
    );
  let before = total();
  let last = new Map<number, { at: Vec3; burstsAt: number }>();
  let dazed: readonly number[] = [];
  return (events) => {
    const spent = before - total();
    const thrown = events.filter(({ type }) => type === 'grenade').length;
    if (spent !== thrown && !commanded(events, ['set', 'spawn', 'remove']))
      return `${thrown} throws spent ${spent} grenades`;
    before -= spent;
    const now = new Map(
      entitiesWith(live).map((each) => [each, { at: new Spot().read(position, each), burstsAt: live.burstsAt[each] }]),
    );
    for (const [grenade, { at, burstsAt }] of now) {
      if (burstsAt <= world.run.tick[0]) return 'a grenade has outlived its fuse';
      const was = last.get(grenade);
      if (was?.burstsAt === burstsAt && !isUnobstructed(world.level, null, was.at, at))
        return `a grenade passed through a solid at [${at.toPoint()}]`;
    }
    last = now;
    const fired = (agent: number): boolean =>
      events.some((event) => event.type === 'shot' && event.agent === idOf(world, agent));
    const shooter = dazed.find((agent) => stunned.has[agent] && world.roster[agent] && fired(agent));
    dazed = entitiesWith(stunned);
    return shooter ? `${idOf(world, shooter)} fired while stunned` : null;
  };
}
