import { definePlugin, entitiesWith, isWithinView, setMembership, thingOf, type World } from '../../api/engine.ts';
import { components, tuning } from './declarations.ts';
import { isUnwitting, lookInto, report, seesPlace, takeAsProof } from './looking.ts';
import { callRoll } from './roll-call.ts';

export * from './declarations.ts';

export function seesOpenVault(world: World, agent: number, vault: number): boolean {
  const { vault: vaults, position } = world.components;
  return vaults.open[vault] === 1 && seesPlace(world, agent, position, vault, world.tuning.notice.vault);
}

function noticeVault(world: World, vault: number): void {
  if (!world.components.vault.open[vault] || world.run.uproar[0]) return;
  const agents = entitiesWith(world.components.standing);
  for (let i = 0; i < agents.length; i++) {
    if (!isUnwitting(world, agents[i]) || !seesOpenVault(world, agents[i], vault)) continue;
    lookInto(world, agents[i], world.components.position, vault);
    takeAsProof(world, agents[i], 'an open vault', 'The vault is open. We have been robbed!');
  }
}

/** Staff who go through a locked door let it swing shut, so one that stays open is out of the ordinary. */
function isLeftOpen(world: World, door: number): boolean {
  const { thing, swinging, door: doors } = world.components;
  if (!world.doorways.open[thing.index[door]] || swinging.has[door]) return false;
  const usual = thingOf(world, door);
  return !usual.open && (usual.locked === true || doors.locked[door] === 1);
}

/** From afar the door is worth a look. From close by, a lock that has been picked is proof. */
function noticeDoor(world: World, door: number): void {
  const { leftOpen, position, role, door: doors, standing } = world.components;
  setMembership(world, door, leftOpen, isLeftOpen(world, door));
  if (!leftOpen.has[door]) return;
  const agents = entitiesWith(standing);
  for (let i = 0; i < agents.length; i++) {
    const agent = agents[i];
    if (!isUnwitting(world, agent)) continue;
    const team = 1 << role.team[agent];
    if (!(leftOpen.noticedBy[door] & team)) {
      if (!seesPlace(world, agent, position, door, world.tuning.notice.door)) continue;
      leftOpen.noticedBy[door] |= team;
      lookInto(world, agent, position, door);
      report(world, agent, 'an open door', 'That door should be locked');
    } else if (!doors.locked[door] && isWithinView(world, position, agent, position, door, world.tuning.door.reach)) {
      takeAsProof(world, agent, 'a forced lock', 'Someone has been at this lock. Intruders!');
    }
  }
}

function noticeDoors(world: World, doors: readonly number[]): void {
  if (world.run.uproar[0]) return;
  for (let i = 0; i < doors.length; i++) noticeDoor(world, doors[i]);
}

export default definePlugin({
  name: 'notice',
  components,
  tuning,
  events: { notice: { about: 'A defender has noticed a change. `sign` says which.', text: '{agent} notices {sign}' } },
  systems: {
    noticeVaults: { phase: 'review', query: ['vault'], each: noticeVault },
    noticeDoors: { phase: 'review', query: ['door'], run: noticeDoors },
    callRoll: { phase: 'review', query: ['active'], each: callRoll },
  },
});
