import { type ComponentTable, metres, type StoresOf, seconds, type TicksOf, type TuningOf } from '../../api/engine.ts';

export const components = {
  leftOpen: {
    about: 'A door that should be locked stands open. Each bit is a team that has noticed.',
    fields: { noticedBy: 'int' },
  },
  onRoll: {
    of: 'agent',
    about: 'When and where its colleagues last heard from it, and how far they have got in missing it.',
    fields: { heardAt: 'int', place: 'place', missed: 'byte' },
  },
} as const satisfies ComponentTable;

export const tuning = {
  notice: {
    vault: metres(12, 'How far off a defender sees that a vault is open.'),
    door: metres(8, 'How far off a defender sees that a locked door has been left open.'),
    post: metres(8, "How far off a defender sees that a colleague's post is empty."),
    checkIn: seconds(10, 'How often a defender at its post says where it is.', 0.2),
    overdue: seconds(45, 'A colleague who has been silent for this long is looked for.'),
    lost: seconds(100, 'A colleague who has been silent for this long is proof of intruders.'),
  },
};

/** `onRoll.missed`. */
export const Missed = { no: 0, lookedFor: 1, givenUp: 2 } as const;

declare module '../../api/engine.ts' {
  interface Components extends StoresOf<typeof components> {}
  interface Tuning extends TuningOf<typeof tuning> {}
  interface Ticks extends TicksOf<typeof tuning> {}
}
