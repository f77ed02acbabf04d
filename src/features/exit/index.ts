import {
  Arrival,
  amount,
  type ComponentTable,
  definePlugin,
  type Exit,
  entitiesWith,
  headFor,
  isWithinWalk,
  MAX_EXTENT,
  nearestSite,
  type StoresOf,
  thingOf,
  type World,
} from '../../api/engine.ts';

const components = { exit: {} } as const satisfies ComponentTable;

declare module '../../api/engine.ts' {
  interface Components extends StoresOf<typeof components> {}
}

export function isAtExit(world: World, agent: number): boolean {
  const { position, exit } = world.components;
  const exits = entitiesWith(exit);
  for (let i = 0; i < exits.length; i++) {
    if (isWithinWalk(world, position, agent, position, exits[i], thingOf<Exit>(world, exits[i]).radius)) return true;
  }
  return false;
}

const always = (): boolean => true;

/** The squad keeps to the exit that was nearest when it set out. */
export function headForExit(world: World, squad: number): void {
  const { exit, squad: squads } = world.components;
  if (!exit.has[squads.site[squad]])
    headFor(world, squad, nearestSite(world, squad, entitiesWith(exit), always), Arrival.on);
}

export default definePlugin({
  name: 'exit',
  components,
  things: {
    exit: {
      about: 'Where bags and escaping agents leave.',
      fields: { radius: amount(2, 'm', 0.5, MAX_EXTENT, 'Whoever is within this on foot is at it.') },
      look: { shape: 'disc', size: [4, 0.02, 4], colour: '#3fa66a' },
      marker: 'exit',
    },
  },
});
