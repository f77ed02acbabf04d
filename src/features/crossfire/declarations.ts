import {
  type ComponentTable,
  count,
  metres,
  type StoresOf,
  seconds,
  type TicksOf,
  type TuningOf,
  weight,
} from '../../api/engine.ts';

export const components = {
  gunPost: {
    of: 'agent',
    all: true,
    fields: { place: 'place', /** The place belongs to its squad's present plan. */ isGiven: 'byte' },
  },
  killingGround: {
    of: 'squad',
    all: true,
    fields: {
      /** Where the enemy last gave itself away, and when it was last known to have moved or fought. */
      source: 'place',
      signAt: 'int',
      /** Where the enemy is taken to be heading, and the point on its way that every post covers. */
      goal: 'place',
      place: 'place',
      /** Who shouts to draw the enemy on, and when it may next. */
      caller: 'entity',
      callsAt: 'int',
      /** The enemies that it has seen fall, and when the last did. */
      felled: 'int',
      felledAt: 'int',
      isLaid: 'byte',
      plannedAt: 'int',
      /** The enemy did not come, and has not been heard to move since. */
      isStandoff: 'byte',
      /** A squad that has dropped a plan makes no other before this. */
      shunnedUntil: 'int',
    },
  },
} as const satisfies ComponentTable;

export const tuning = {
  crossfire: {
    least: count(3, 'agents', 2, 12, 'A squad with fewer standing lays no crossfire.'),
    after: seconds(1.3, 'How long after the last sight of the enemy a squad may lay one.'),
    camped: seconds(5, 'Enemies who have all kept their places for this long are not waited for.'),
    patience: seconds(17, 'How long it waits for an enemy that has stopped coming.'),
    longest: seconds(30, 'The longest that it waits, while the enemy can still be heard on the move.'),
    shunned: seconds(15, 'How long a squad that has waited in vain lays no other.'),
    lookBack: metres(20, "How much of the end of the enemy's way is searched for an opening."),
    past: metres(2.5, 'How far past the opening the enemy is let come.'),
    unseen: metres(0.2, 'How far short of the opening the enemy should see nobody.'),
    seenEarly: weight(6.5, 'Against a post that the enemy would see before the opening.'),
    range: metres(5.5, 'How far from the opening a post should be.'),
    shieldRange: metres(4.5, 'The same, for a shield.'),
    overwatchRange: metres(7, 'The same, for the overwatch and the rear.'),
    offRange: weight(0.45, 'Against a post, for each metre nearer or further than that.'),
    travel: weight(0.2, 'Against a post, for each metre to get there.'),
    late: weight(7, 'Against a post, for each second by which the enemy could be there first.'),
    alongside: weight(4, "Against a post on a squadmate's bearing, which one shield could face too."),
    keeping: weight(1.5, 'For the post that it has already.'),
    goodEnough: weight(2, 'With more than this against the posts, on average, it looks for better further back.'),
    fallBack: metres(10, 'How far it goes back for that.'),
    callEvery: seconds(3, 'How often one of them shouts, to draw the enemy on.', 0.5),
    worst: weight(4.5, 'No crossfire is laid whose posts have more than this against them, on average.'),
  },
};

declare module '../../api/engine.ts' {
  interface Components extends StoresOf<typeof components> {}
  interface Tuning extends TuningOf<typeof tuning> {}
  interface Ticks extends TicksOf<typeof tuning> {}
}
