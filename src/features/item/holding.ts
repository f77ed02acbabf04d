import type { World } from '../../api/engine.ts';
import {
  announce,
  areHostile,
  emitAdded,
  entitiesWith,
  isOffGuard,
  isStanding,
  NOBODY,
  Spot,
  thingOf,
} from '../../api/engine.ts';
import { noteItem } from './whereabouts.ts';

const spot = new Spot();

/** A keyed door that nobody has left open. One that is about to swing shut would trap whoever slipped through. */
function isSealed(world: World, door: number): boolean {
  const { door: doors, swinging, keyed, thing } = world.components;
  if (!keyed.has[door] || !doors.locked[door]) return false;
  return !world.doorways.open[thing.index[door]] || swinging.has[door] === 1;
}

/** Staff have passes for every door, but not for a vault. Once a drill is on a vault, anyone can work it. */
export function needsKey(world: World, team: number, thing: number): boolean {
  const { keyed, vault } = world.components;
  if (!keyed.has[thing]) return false;
  if (vault?.has[thing]) return !vault.begun[thing];
  return !world.team.keys[team] && isSealed(world, thing);
}

export function lacksKey(world: World, agent: number, thing: number): boolean {
  const { keyed, item, role } = world.components;
  return needsKey(world, role.team[agent], thing) && item.holder[keyed.key[thing]] !== agent;
}

/** An enemy gives nothing up while it is on its guard. */
export function canTake(world: World, agent: number, item: number): boolean {
  const holder = world.components.item.holder[item];
  if (holder === NOBODY) return true;
  if (holder === agent || !isStanding(world, holder)) return false;
  return !areHostile(world, agent, holder) || isOffGuard(world, holder) || world.components.stunned.has[holder] === 1;
}

function report(world: World, agent: number, item: number, action: 'taken' | 'dropped'): void {
  const deed = action === 'taken' ? 'takes' : 'drops';
  if (world.listening) emitAdded(world, 'item', { agent, id: thingOf(world, item).id, action, deed });
}

export function takeItem(world: World, agent: number, item: number): void {
  world.components.item.holder[item] = agent;
  announce(world, agent, `Got the ${thingOf(world, item).id}`);
  report(world, agent, item, 'taken');
}

export function dropItems(world: World, agent: number): void {
  const { item: items, position, role } = world.components;
  const all = entitiesWith(items);
  for (let i = 0; i < all.length; i++) {
    if (items.holder[all[i]] !== agent) continue;
    items.holder[all[i]] = NOBODY;
    spot.read(position, agent).write(position, all[i]);
    noteItem(world, all[i], role.team[agent]);
    report(world, agent, all[i], 'dropped');
  }
}

export function carryItem(world: World, item: number): void {
  const { item: items, position, present } = world.components;
  if (present.has[items.holder[item]]) spot.read(position, items.holder[item]).write(position, item);
}
