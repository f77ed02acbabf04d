import {
  Arrival,
  definePlugin,
  entitiesWith,
  headFor,
  lastVisit,
  NOBODY,
  nearestSite,
  Spot,
  seconds,
  type TicksOf,
  type TuningOf,
  type World,
} from '../../api/engine.ts';
import { hunting } from '../eliminate/index.ts';

const tuning = {
  defend: { checkEvery: seconds(30, 'Defenders on the move look in on each vault at least this often.') },
};

declare module '../../api/engine.ts' {
  interface Tuning extends TuningOf<typeof tuning> {}
  interface Ticks extends TicksOf<typeof tuning> {}
}

const spot = new Spot();

function isUnchecked(world: World, site: number, squad: number): boolean {
  const { position, squad: squads } = world.components;
  const visitedAt = lastVisit(world, squads.leader[squad], spot.read(position, site));
  return (
    site !== squads.site[squad] && (visitedAt === 0 || world.run.tick[0] - visitedAt >= world.ticks.defend.checkEvery)
  );
}

function checkOnGuarded(world: World, squad: number): boolean {
  const site = nearestSite(world, squad, entitiesWith(world.components.guarded), isUnchecked);
  if (site !== NOBODY) headFor(world, squad, site, Arrival.never);
  return site !== NOBODY;
}

export default definePlugin({
  name: 'defend',
  tuning,
  goals: { defend: { ...hunting('to defend', checkOnGuarded), keepsPosts: true } },
});
