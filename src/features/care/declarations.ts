import {
  amount,
  type ComponentTable,
  metres,
  SQUAD_SIZE,
  type StoresOf,
  seconds,
  share,
  type TicksOf,
  type TuningOf,
} from '../../api/engine.ts';

export const components = {
  medkits: {
    of: 'agent',
    about: 'It has a medkit left, and so looks after its squad.',
    fields: { count: 'int', patientExposed: 'byte', waryUntil: ['int', SQUAD_SIZE] },
  },
} as const satisfies ComponentTable;

export const tuning = {
  care: {
    heals: amount(55, 'health', 0, 1000, 'The health that one medkit gives back.'),
    revivedShare: share(0.5, 'The share of its health with which a revived agent gets up.', 0.01),
    healTime: seconds(1.2, 'How long it takes to heal someone.'),
    reviveTime: seconds(2.2, 'How long it takes to revive someone.'),
    hurtBelow: share(0.55, 'Below this share of its health, a squadmate is worth a medkit.'),
    closeBy: metres(10, 'How far a medic goes for the hurt, and for the fallen while the squad is trading fire.'),
    reach: metres(50, 'How far a medic goes for the fallen in a lull, or when they are about to die.'),
    lastChance: seconds(12, 'With this long to live, someone is about to die.'),
    overrun: metres(9, 'With an enemy this near to someone fallen, a revive waits until the last chance.'),
    dash: metres(
      1.5,
      'How much ground in a line of fire a medic crosses to dress a wound. For a revive it crosses none.',
    ),
    allClear: seconds(
      2,
      'How long a patient, and a medic who is to revive one, must have been out of the line of fire.',
    ),
    watchedFor: seconds(1.5, 'Enemies known within this time can make a patient exposed.'),
  },
};

declare module '../../api/engine.ts' {
  interface Components extends StoresOf<typeof components> {}
  interface Tuning extends TuningOf<typeof tuning> {}
  interface Ticks extends TicksOf<typeof tuning> {}
}
