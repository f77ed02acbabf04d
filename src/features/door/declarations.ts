import { type ComponentTable, metres, type StoresOf, seconds, type TicksOf, type TuningOf } from '../../api/engine.ts';

export const components = {
  door: { fields: { locked: 'byte' } },
  swinging: {
    about: 'A door that shuts at this tick, or as soon after as its doorway is clear.',
    fields: { shutsAt: 'int' },
  },
  brokenOff: { of: 'agent', timed: true, about: 'It has just left off picking a lock.' },
} as const satisfies ComponentTable;

export const tuning = {
  door: {
    openTime: seconds(0.3, 'How long it takes to open a door that is not locked.'),
    keyTime: seconds(1, 'How long it takes to unlock a door with its key, unless it has a `lockTime`.'),
    reach: metres(2, 'How near an agent must be to work a door.', 1.5),
    creak: metres(10, 'How far the opening of a door is heard.'),
    swingsShut: seconds(4, 'Staff who suspect nothing let a door swing shut this long after them.'),
  },
};

declare module '../../api/engine.ts' {
  interface Components extends StoresOf<typeof components> {}
  interface Tuning extends TuningOf<typeof tuning> {}
  interface Ticks extends TicksOf<typeof tuning> {}
}
