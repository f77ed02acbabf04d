import {
  type ComponentTable,
  metres,
  type Point,
  type StoresOf,
  seconds,
  type TicksOf,
  type TuningOf,
} from '../../api/engine.ts';

export interface Item {
  id: string;
  at: Point;
  heldBy?: string;
}

export const components = {
  item: { shown: true, about: 'It lies at its place, or goes about with its holder.', fields: { holder: 'entity' } },
  keyed: { about: 'A door or vault that needs this item.', fields: { key: 'entity' } },
  whereabouts: {
    about: 'Where one team believes an item to be, when it last saw it, and how often it has since looked in vain.',
    fields: { seenAt: 'int', misses: 'int' },
  },
  prerequisite: {
    of: 'squad',
    about: 'The item to fetch or the door to unlock before it can go on, and what that was worked out from.',
    fields: { step: 'entity', doorstep: 'place', inputs: 'int' },
  },
} as const satisfies ComponentTable;

export const tuning = {
  item: {
    takeTime: seconds(0.8, 'How long it takes to pick up an item, or to take it from someone who does not resist.'),
    seenWithin: metres(14, 'How far off an item, or whoever carries it, is recognised.', 3),
    searchRadius: metres(20, 'How far around a squad looks for an item that is not where it should be.', 1),
  },
};

declare module '../../api/engine.ts' {
  interface Components extends StoresOf<typeof components> {}
  interface Tuning extends TuningOf<typeof tuning> {}
  interface Ticks extends TicksOf<typeof tuning> {}
  interface AddedEvents {
    item: { type: 'item'; agent: string; id: string; action: 'taken' | 'dropped'; text: string };
  }
}
