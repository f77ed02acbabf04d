import {
  amount,
  type ComponentTable,
  count,
  metres,
  type Point,
  type StoresOf,
  seconds,
  share,
  type TicksOf,
  type TuningOf,
} from '../../api/engine.ts';

export const KINDS = ['frag', 'flash', 'smoke'] as const;
export type GrenadeKind = (typeof KINDS)[number];
export const GrenadeCode = { frag: 0, flash: 1, smoke: 2 } as const;
/** The stat that gives each kind. */
export const STATS = ['frags', 'flashes', 'smokes'] as const;

export const Reason = { told: 0, bunch: 1, entry: 2, revive: 3, crossing: 4 } as const;
/** By `Reason`. */
export const BECAUSE = [
  'as it was told',
  'to break up a bunch',
  'before going in',
  'to cover a revive',
  'to cover a crossing',
];

/** `toward` is the point that it throws at, and `mark` where the grenade should burst once it has bounced. */
const THROW = { kind: 'byte', reason: 'byte', toward: 'place', mark: 'place' } as const;

export const components = {
  grenades: { of: 'agent', about: 'How many of each kind it has left.', fields: { left: ['int', 3] } },
  grenadePlan: { of: 'agent', about: 'A throw that it has a reason for.', fields: { ...THROW, lapsesAt: 'int' } },
  windingUp: {
    of: 'agent',
    about: 'A throw that it has begun.',
    fields: { ...THROW, releasesAt: 'int', free: 'byte' },
  },
  grenadeRest: { of: 'squad', timed: true, about: 'One of its members is throwing, or has just thrown.' },
  grenade: {
    shown: true,
    about: 'A live grenade: 0 frag, 1 flash, 2 smoke.',
    fields: { kind: 'byte', thrower: 'entity', burstsAt: 'int' },
  },
  flight: {
    about: "A grenade's metres a tick, and where its thrower expects it to burst.",
    fields: { vx: 'float', vy: 'float', vz: 'float', bounced: 'byte', resting: 'byte', mark: 'place' },
  },
  cloud: { shown: true, about: 'Smoke, as a ball around its place.', fields: { radius: 'float', since: 'int' } },
  dodging: {
    of: 'agent',
    timed: true,
    about: 'It knows of a grenade near it: where, how far that reaches, and when it reacts.',
    fields: { from: 'place', reach: 'float', reactsAt: 'int' },
  },
  storming: {
    of: 'agent',
    timed: true,
    about: "Its squad's flash is about to burst, or just has.",
    fields: { goesAt: 'int' },
  },
} as const satisfies ComponentTable;

export const tuning = {
  grenade: {
    windUp: seconds(0.5, 'How long a throw takes.', 0.05),
    speed: amount(17, 'm/s', 1, 60, 'The fastest that a grenade is thrown.'),
    scatter: share(0.03, "The largest error of a throw, as a share of the grenade's speed."),
    bounce: share(0.3, 'The share of its speed into a surface with which a grenade comes off it.'),
    roll: share(0.45, 'The share of its speed along a surface that it keeps at each bounce.'),
    margin: metres(1.5, 'How much further than a grenade reaches its thrower wants friends and bystanders to be.'),
    startle: seconds(0.4, "How much longer than its reaction time it takes to run from an enemy's grenade."),
    seenWithin: metres(8, 'How far off a grenade is seen, and where it will land judged.'),
    heardWithin: metres(2.5, 'A grenade that lands this near is noticed from behind too.'),
    loudness: count(45, 'm', 0, 1000, 'How far a fragmentation or flash grenade is heard.'),
    rest: seconds(4, 'How long a squad waits after one throw before it plans another.'),
  },
  frag: {
    fuse: seconds(2.8, 'From the throw to the burst.', 0.05),
    radius: metres(5, 'How far it hurts.', 0.5),
    damage: amount(120, 'health', 0, 10_000, 'Its damage at the centre, which falls evenly to nothing at its radius.'),
    range: metres(20, 'How far off a bunch may be.'),
    bunch: count(2, 'agents', 1, 8, 'How many enemies it must catch to be worth throwing.'),
    fresh: seconds(2, 'How lately they must have been placed.'),
  },
  flash: {
    fuse: seconds(1.1, 'From the throw to the burst.', 0.05),
    radius: metres(11, 'How far it dazzles those who face it. Within half of this it does so fully.', 0.5),
    deafens: metres(3.5, 'How far it stuns those who look away, for up to half as long.'),
    stun: seconds(4, 'How long it stuns at most.'),
    range: metres(15, 'How far off the enemy in a held room may be.'),
    fresh: seconds(6, 'How lately that enemy must have been placed.'),
  },
  smoke: {
    fuse: seconds(1.2, 'From the throw to the first smoke.', 0.05),
    radius: metres(3.5, 'The radius of its cloud.', 0.5),
    spreads: seconds(1, 'How long the cloud takes to grow, and to clear.', 0.05),
    lasts: seconds(14, 'How long it lasts in all.'),
    depth: metres(1.5, 'How much smoke an eye sees through.'),
    range: metres(18, 'How far off a patient may be.'),
    crossing: metres(5, "How much of its way must lie under an enemy's gun to be worth a grenade.", 1),
  },
};

declare module '../../api/engine.ts' {
  interface Components extends StoresOf<typeof components> {}
  interface Tuning extends TuningOf<typeof tuning> {}
  interface Ticks extends TicksOf<typeof tuning> {}
  interface AddedEvents {
    grenade: { type: 'grenade'; agent: string; text: string; kind: GrenadeKind; because: string; at: Point };
    flash: {
      type: 'flash';
      agent: string;
      text: string;
      at: Point;
      radius: number;
      stunned: { target: string; seconds: number }[];
    };
    smoke: { type: 'smoke'; agent: string; text: string; at: Point; radius: number };
  }
  interface AddedCommands {
    throw: { type: 'throw'; agent: string; kind: GrenadeKind; at: Point };
  }
}
