import {
  amount,
  type ComponentTable,
  type LinkKind,
  metres,
  ROUTE_CORNERS,
  type StoresOf,
  seconds,
  type TuningOf,
} from '../../api/engine.ts';

/** A crossing is a link's index doubled, and one more if it is taken from its `to` end. */
export const NO_CROSSING = -1;
export const linkOf = (crossing: number): number => crossing >> 1;
export const isReversed = (crossing: number): boolean => (crossing & 1) === 1;

export const components = {
  linkUser: {
    of: 'agent',
    about: 'It is in a level with links, and these are the ones on its route.',
    fields: {
      /** The crossing that starts at each corner of its route. */
      crossings: ['int', ROUTE_CORNERS],
      /** The one that it has come up to, and the tick since which it has been there. */
      awaited: 'int',
      since: 'int',
    },
  },
  onLink: {
    of: 'agent',
    about: 'How far it has got on a ladder, a drop or a mantle.',
    fields: { crossing: 'int', ticks: 'int', needed: 'int', start: 'place', last: 'place' },
  },
} as const satisfies ComponentTable;

export const tuning = {
  link: {
    ladderSpeed: amount(1.8, 'm/s', 0.1, 20, 'How fast a ladder is climbed, up or down.'),
    dropSpeed: amount(5, 'm/s', 0.1, 20, 'How fast a drop is taken, over the brink and down.'),
    mantleSpeed: amount(3, 'm/s', 0.1, 20, 'How fast a mantle is taken: up, across and down.'),
    mountTime: seconds(0.3, 'How long it takes to get onto a link.', 0.05),
    detour: amount(4, 'm/s', 0, 100, 'The detour that is worth each second spent on a link.'),
    waitsAt: metres(1.6, 'How far from a link those whose turn it is not stand.', 1),
    thud: metres(8, 'How far the landing from a drop is heard.'),
  },
};

interface LinkEvent {
  type: 'link' | 'slip';
  agent: string;
  id: string;
  kind: LinkKind;
  text: string;
}

declare module '../../api/engine.ts' {
  interface Components extends StoresOf<typeof components> {}
  interface Tuning extends TuningOf<typeof tuning> {}
  interface AddedEvents {
    link: LinkEvent;
  }
}
