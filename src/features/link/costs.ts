import {
  type BakedLink,
  LINK_KINDS,
  type LinkCosts,
  type LinkKind,
  toTicks,
  type Way,
  type World,
} from '../../api/engine.ts';

const SPEEDS = { ladder: 'ladderSpeed', drop: 'dropSpeed', mantle: 'mantleSpeed' } as const;

const priced = LINK_KINDS.map(() => ({ fixed: 0, perMetre: 1 }));
const costs: LinkCosts = { ladder: undefined, drop: undefined, mantle: undefined };

/** Metres a second, with what the agent carries; 0 if that bars it. */
export function speedOn(world: World, agent: number, kind: LinkKind): number {
  const { linkPace } = world.game.hooks;
  let speed = world.tuning.link[SPEEDS[kind]];
  for (let i = 0; i < linkPace.length; i++) speed *= linkPace[i](world, agent, kind);
  return speed;
}

export function ticksOn(world: World, agent: number, { kind, length }: BakedLink): number {
  return toTicks(world.tuning.link.mountTime) + Math.max(1, toTicks(length / speedOn(world, agent, kind)));
}

export function priceLinks(world: World, agent: number, path: Way): void {
  if (world.level.links.length === 0) return;
  const { mountTime, detour } = world.tuning.link;
  for (let i = 0; i < LINK_KINDS.length; i++) {
    const speed = speedOn(world, agent, LINK_KINDS[i]);
    priced[i].fixed = mountTime * detour;
    priced[i].perMetre = Math.max(1, detour / speed);
    costs[LINK_KINDS[i]] = speed > 0 ? priced[i] : undefined;
  }
  path.linkCosts = costs;
}
