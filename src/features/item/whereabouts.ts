import type { World } from '../../api/engine.ts';
import {
  chooseUnvisited,
  entitiesWith,
  findWay,
  isStanding,
  isWithin,
  isWithinView,
  memberOf,
  NOBODY,
  PASSED,
  type Point,
  type ResolvedScene,
  readEye,
  Spot,
  seesPoint,
  thingOf,
} from '../../api/engine.ts';
import type { Item } from './declarations.ts';

/** Metres that a carried item must have gone for the squad to change its course. */
const MOVED = 2;
/** An item is looked for this far above its place. */
const HEIGHT = 0.5;

const spot = new Spot();
const from = new Spot();

/** The entity that stands where the team believes the item to be. */
export function cellOf(world: World, item: number, team: number): number {
  const { whereabouts, thing } = world.components;
  return entitiesWith(whereabouts)[thing.index[item] * world.scene.teams.length + team];
}

export function isHeldByTeam(world: World, item: number, team: number): boolean {
  const holder = world.components.item.holder[item];
  return holder !== NOBODY && world.components.role.team[holder] === team;
}

/** The team now knows where the item is. */
export function noteItem(world: World, item: number, team: number): void {
  const { whereabouts, position, item: items } = world.components;
  const cell = cellOf(world, item, team);
  whereabouts.seenAt[cell] = world.run.tick[0];
  whereabouts.misses[cell] = 0;
  if (isWithin(position, cell, position, item, items.holder[item] === NOBODY ? 0 : MOVED)) return;
  spot.read(position, item).write(position, cell);
}

export function seesItem(world: World, agent: number, item: number): boolean {
  const { position, item: items, present } = world.components;
  const holder = items.holder[item];
  if (holder !== NOBODY && !present.has[holder]) return false;
  // What is at its feet, or hidden by a desk that its holder stands behind, is found too.
  if (isWithinView(world, position, agent, position, item, PASSED))
    return holder === NOBODY || seesHead(world, agent, holder);
  if (holder !== NOBODY) return seesHead(world, agent, holder);
  spot.read(position, item).y += HEIGHT;
  return seesPoint(world, agent, spot, world.tuning.item.seenWithin);
}

function seesHead(world: World, agent: number, holder: number): boolean {
  return seesPoint(world, agent, readEye(world, holder, spot), world.tuning.item.seenWithin);
}

export function lookForItems(world: World, squad: number): void {
  const { item: items, squad: squads } = world.components;
  const team = squads.team[squad];
  const all = entitiesWith(items);
  for (let i = 0; i < all.length; i++) {
    if (isHeldByTeam(world, all[i], team)) continue;
    for (let j = 0; j < squads.size[squad]; j++) {
      const member = memberOf(world, squad, j);
      if (!isStanding(world, member) || !seesItem(world, member, all[i])) continue;
      noteItem(world, all[i], team);
      break;
    }
  }
}

/** Where the scene puts an item, and each stop of its holder's patrol: all that a crew can learn beforehand. */
export function hauntsOf({ agents }: ResolvedScene, { at, heldBy }: Item): Point[] {
  return [at, ...(agents.find(({ id }) => id === heldBy)?.patrol ?? [])];
}

/** The item is not where the team thought. It tries each haunt in turn, and then somewhere that it has not been. */
export function lookElsewhere(world: World, squad: number, item: number): void {
  const { whereabouts, position, squad: squads } = world.components;
  const cell = cellOf(world, item, squads.team[squad]);
  const leader = squads.leader[squad];
  const haunts = hauntsOf(world.scene, thingOf<Item>(world, item));
  const turn = ++whereabouts.misses[cell] % (haunts.length + 1);
  const explores =
    turn === haunts.length &&
    chooseUnvisited(world, leader, position, leader, Math.round(world.tuning.item.searchRadius), spot) &&
    findWay(world, leader, from.read(position, leader), spot, null) !== null;
  if (explores || spot.load(haunts[turn % haunts.length]).settle(world, 2)) spot.write(position, cell);
}
