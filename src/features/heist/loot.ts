import { entitiesWith, memberOf, nearestSite, thingOf, type Vault, type World } from '../../api/engine.ts';
import { BagState } from '../vault/declarations.ts';

export function countCarriers(world: World, squad: number): number {
  const { carrying, squad: squads } = world.components;
  let carriers = 0;
  for (let i = 0; i < squads.size[squad]; i++) carriers += carrying.has[memberOf(world, squad, i)];
  return carriers;
}

/** Bags that the squad's team has yet to lay hands on. */
export function bagsWanted(world: World, squad: number): number {
  const team = world.components.squad.team[squad];
  return world.scene.teams[team].bags - world.resources.loot.secured[team] - countCarriers(world, squad);
}

export function isLoot(world: World, site: number): boolean {
  const { vault, bag } = world.components;
  if (vault.has[site]) return !vault.open[site] && thingOf<Vault>(world, site).bags > 0;
  return bag.has[site] === 1 && bag.state[site] === BagState.loose;
}

/** The vault or bag that the squad is after, or else the nearest, or nobody. */
export function nextLoot(world: World, squad: number): number {
  const { vault, bag, squad: squads } = world.components;
  if (isLoot(world, squads.site[squad])) return squads.site[squad];
  return nearestSite(world, squad, entitiesWith(bag), isLoot, nearestSite(world, squad, entitiesWith(vault), isLoot));
}
