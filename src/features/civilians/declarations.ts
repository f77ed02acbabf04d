import {
  type ComponentTable,
  count,
  metres,
  type ResourcesOf,
  type StoresOf,
  seconds,
  share,
  type TicksOf,
  type TuningOf,
} from '../../api/engine.ts';

/** What a civilian does once its first shock has passed. */
export const Temper = { calm: 0, timid: 1, flighty: 2, brave: 3 } as const;

export const components = {
  civilian: {
    of: 'agent',
    about:
      'Its fear grows to 1, at which it takes fright and shows its temper. `threat` is where it last saw or heard what it fears.',
    fields: { fear: 'float', temper: 'byte', threat: 'place', threatAt: 'int', roams: 'float' },
  },
  hostage: {
    of: 'agent',
    about: 'A civilian who has been shouted down.',
    fields: { captor: 'entity', tied: 'byte', watched: 'byte' },
  },
  captor: {
    of: 'agent',
    about: 'It has shouted civilians down, or seen to hostages. While `minding`, its job is to watch them.',
    fields: { shoutsAt: 'int', tiesUsed: 'int', minding: 'byte' },
  },
  phone: {},
  refuge: {},
} as const satisfies ComponentTable;

export const resources = {
  /** When the first civilian to get away reaches the police, and who that is. */
  tipOff: { at: 'int', by: 'entity' },
  /** The ticks for which hostages have kept the waves waiting, and whether they do now. */
  standoff: { ticks: 'int', on: 'byte' },
} as const;

export const tuning = {
  civilians: {
    bang: share(
      0.55,
      'The fear that one burst of gunfire, or a noise from nowhere, gives a civilian. At 1 it takes fright.',
    ),
    contagion: share(0.3, 'The fear that half a second in sight of a frightened civilian gives another.'),
    showsWithin: metres(10, 'How far off a frightened civilian or a hostage is noticed, by guards too.'),
    timid: share(0.4, 'Of those who do not go for a phone, the share who freeze. The rest flee.'),
    shock: seconds(1, 'How long everyone stands rooted after taking fright.'),
    freeze: seconds(10, 'How long the timid stay frozen before they flee.'),
    berth: metres(4, 'A civilian takes no way that leads this near to what has lately frightened it.'),
    hideWithin: count(16, 'm', 4, 200, 'How far a civilian with no refuge runs to hide.'),
    // With no wait, one who has no phone would go from hiding to calling and back for ever.
    hideFor: seconds(15, 'How long a civilian hides undisturbed before it goes for a phone.', 0.5),
    phoneWithin: metres(40, 'How far a civilian goes for a phone or an alarm panel.'),
    callTime: seconds(5, 'How long a call to the police takes.'),
    tipOff: seconds(20, 'How long after a civilian gets away the alarm is raised.'),
  },
  hostages: {
    shout: count(12, 'm', 1, 100, 'How far a shout puts civilians in view on the floor, and is heard.'),
    shoutEvery: seconds(1.5, 'The pause between the shouts of one agent.'),
    defiedBeyond: metres(8, 'A brave civilian who is already running obeys no shout from further off than this.'),
    watchedWithin: metres(15, 'A hostage stays down while a captor is in view within this.'),
    nerve: seconds(6, 'How long an untied hostage stays down unwatched.'),
    timidNerve: seconds(20, 'The same for a timid one.'),
    tieUpTo: count(
      4,
      'hostages',
      0,
      1000,
      'A crew ties a group of up to this many, and leaves someone to watch a larger.',
    ),
    leastToMind: count(3, 'agents', 1, 12, 'A squad with fewer standing than this spares nobody to watch hostages.'),
    tieTime: seconds(2, 'How long it takes to tie a hostage.'),
    freeTime: seconds(2, 'How long it takes to free one.'),
    delayEach: seconds(4, 'How long each hostage keeps the waves that the alarm has called waiting.'),
    longestDelay: seconds(20, 'The longest that they wait, however many there are.'),
  },
};

declare module '../../api/engine.ts' {
  interface Components extends StoresOf<typeof components> {}
  interface Resources extends ResourcesOf<typeof resources> {}
  interface Tuning extends TuningOf<typeof tuning> {}
  interface Ticks extends TicksOf<typeof tuning> {}
  interface AddedEvents {
    fright: { type: 'fright'; agent: string; text: string; because: string; temper: string };
    shoutDown: { type: 'shoutDown'; agent: string; text: string; hostages: string[] };
    hostage: { type: 'hostage'; agent: string; text: string; target: string; action: 'tied' | 'freed' | 'slipped' };
    standoff: { type: 'standoff'; agent: null; text: string; on: boolean; hostages: number };
  }
  interface AddedCommands {
    shout: { type: 'shout'; agent: string };
  }
}
