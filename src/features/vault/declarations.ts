import {
  type ComponentTable,
  MOST_TEAMS,
  metres,
  type ResourcesOf,
  type StoresOf,
  seconds,
  share,
  type TicksOf,
  type TuningOf,
} from '../../api/engine.ts';

export const components = {
  vault: { fields: { open: 'byte', begun: 'byte', drilled: 'int' } },
  drill: {
    shown: true,
    about: 'A drill on a vault, which runs by itself until it jams.',
    fields: { jammed: 'byte', by: 'entity' },
  },
  bag: { fields: { state: 'byte', vault: 'int' } },
  carrying: { of: 'agent', about: 'It carries a bag.', fields: { bag: 'int' } },
} as const satisfies ComponentTable;

/** The bags that each team has got out. */
export const resources = { loot: { secured: ['int', MOST_TEAMS] } } as const;

export const tuning = {
  vault: {
    drillNoise: metres(22, 'How far a drill is heard.'),
    drillEvery: seconds(2, 'How often it is heard.', 0.05),
  },
  bag: {
    takeTime: seconds(1.2, 'How long it takes to pick up a bag.'),
    pace: share(0.8, 'The share of its pace that a carrier keeps.', 0.05),
    ladderPace: share(0.6, 'The share that it keeps on a ladder. 0 bars it.'),
    mantlePace: share(0.6, 'The same for a mantle.'),
  },
};

export const BagState = { inVault: 0, loose: 1, carried: 2, secured: 3 } as const;

declare module '../../api/engine.ts' {
  interface Components extends StoresOf<typeof components> {}
  interface Resources extends ResourcesOf<typeof resources> {}
  interface Tuning extends TuningOf<typeof tuning> {}
  interface Ticks extends TicksOf<typeof tuning> {}
  interface AddedEvents {
    drill: {
      type: 'drill';
      agent: string | null;
      id: string;
      action: 'started' | 'jammed' | 'restarted';
      text: string;
    };
  }
}
