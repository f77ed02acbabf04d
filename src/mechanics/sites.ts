import { NOBODY } from '../components/codes.ts';
import type { FullUse } from '../components/game.ts';
import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import type { Thing } from '../core/things.ts';
import { toTicks } from '../core/units.ts';
import { isFreeFor } from './claims.ts';
import { centimetresBetween, isWithin } from './places.ts';
import { isShortWalk } from './reach.ts';
import { canGetTo, canGetToSpot, isPlain } from './ways.ts';

const here = new Spot();
const stand = new Spot();

/** What the scene says of a thing, as it stands now. */
export function thingOf<Kind = Thing>(world: World, entity: number): Kind {
  return world.things[entity] as Kind;
}

/** What the agent could do to the entity, whether or not there is any need. Null if nothing. */
export function useOf(world: World, agent: number, entity: number): FullUse | null {
  const { kinds, agentUses } = world.game;
  if (entity === NOBODY || entity > world.lastAgent) return kinds[world.components.thing.kind[entity]].use;
  for (let i = 0; i < agentUses.length; i++) if (agentUses[i].isUsable(world, agent, entity)) return agentUses[i];
  return agentUses[0] ?? null;
}

/** Whether there is anything for the agent to do to the entity. */
export function isUsable(world: World, agent: number, entity: number): boolean {
  return useOf(world, agent, entity)?.isUsable(world, agent, entity) ?? false;
}

/** Sets `out` to where the agent stands to use the entity. */
export function readStand(world: World, agent: number, entity: number, out: Spot): boolean {
  const standAt = useOf(world, agent, entity)?.standAt;
  return standAt ? standAt(world, agent, entity, out) : !!out.read(world.components.position, entity);
}

/** Whether the agent knows of a way to where the entity is used from. */
export function canGetToUse(world: World, agent: number, entity: number): boolean {
  if (isPlain(world)) return canGetTo(world, agent, world.components.position, entity);
  return readStand(world, agent, entity, stand) && canGetToSpot(world, agent, stand);
}

/** `slack` is extra metres, so that work once begun survives a nudge. */
export function isInReach(world: World, agent: number, entity: number, slack: number): boolean {
  const { position } = world.components;
  const use = useOf(world, agent, entity);
  if (use?.isNear) return use.isNear(world, agent, entity, slack);
  const reach = (use?.reach(world) ?? world.tuning.work.reach) + slack;
  return (
    isWithin(position, agent, position, entity, reach) &&
    readStand(world, agent, entity, stand) &&
    isShortWalk(world, here.read(position, agent), stand, reach)
  );
}

/** The nearest of `sites` within so many centimetres that the agent can reach and use, and no teammate has claimed. */
export function nearestUsable(world: World, agent: number, sites: readonly number[], within: number): number {
  const { position } = world.components;
  let best = NOBODY;
  for (let i = 0; i < sites.length; i++) {
    const site = sites[i];
    if (!isUsable(world, agent, site) || !isFreeFor(world, agent, site)) continue;
    const distance = centimetresBetween(position, agent, position, site);
    if (distance >= within || !canGetToUse(world, agent, site)) continue;
    best = site;
    within = distance;
  }
  return best;
}

export function startUsing(world: World, agent: number, entity: number): void {
  const { intent, work } = world.components;
  const use = useOf(world, agent, entity) as FullUse;
  intent.use[agent] = entity;
  work.done[agent] = use.progress(world, entity);
  work.needed[agent] = toTicks(use.time(world, agent, entity));
}
