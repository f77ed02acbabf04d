import {
  type ComponentTable,
  count,
  factor,
  metres,
  type StoresOf,
  seconds,
  share,
  type TicksOf,
  type TuningOf,
  weight,
} from '../../api/engine.ts';

export const components = {
  angle: {
    of: 'agent',
    all: true,
    fields: {
      /** Where it means to stand, and where the enemy is that it means to face from there. */
      spot: 'place',
      foe: 'place',
      foeEye: 'float',
      /** The spot is at the very edge of a corner. */
      atEdge: 'byte',
      /** It means to fire from there, and not to hide. */
      fires: 'byte',
      /** Some spot nearby had a line on an enemy, or on the front. */
      hasLines: 'byte',
      /** It set out with no shot, and so stops as soon as it has one. */
      edging: 'byte',
      /** It found no line nearby, and is on its way to where there may be one. */
      travels: 'byte',
      /** Hits that it had taken when it last looked, and when it took the latest. */
      hits: 'int',
      hitAt: 'int',
    },
  },
  front: {
    of: 'squad',
    all: true,
    fields: {
      /** Where the enemy is expected, which way it would be facing, and the member who stands for the main body. */
      place: 'place',
      faceX: 'float',
      faceZ: 'float',
      anchor: 'entity',
      staleAt: 'int',
    },
  },
} as const satisfies ComponentTable;

export const tuning = {
  gunfight: {
    least: count(3, 'agents', 1, 9, 'Against this many enemies, or one with a shield, an agent weighs every step.'),
    within: metres(35, 'Enemies further off than this are not weighed.'),
    recent: seconds(2, 'An enemy on the move is weighed for this long after it was last placed.'),
    longestIdle: seconds(
      4,
      'After this long with an enemy in range and no shot or step, it fights in the ordinary way.',
      1,
    ),
    lull: seconds(1.5, 'A gunfight is over when no squadmate has had an enemy in view for this long.'),
    holdFor: seconds(0.5, 'How long an agent keeps a spot before it weighs the others again.', 0.1),
    caution: factor(0.5, 'What a point of damage taken counts for, against one dealt, at middling aggressiveness.'),
    wounded: factor(1, 'How much more it counts with no health left.'),
    singledOut: factor(2, 'How many times more it counts just after a hit.'),
    singledOutFor: seconds(0.5, 'How long that lasts.'),
    restless: seconds(4, 'After this long in which its squad has not fired, it is half as cautious.', 0.1),
    sharing: factor(0.7, "How much of an enemy's fire each other squadmate in the fight is expected to draw."),
    shielded: share(0.8, 'What a shot at a shield counts for, against one at a body.'),
    behindShield: share(0.4, 'What a shot at its own shield counts for.'),
    peeking: share(0.6, 'The share of the danger that is left at the very edge of a corner.'),
    committed: share(0.3, 'The share of its caution that it keeps while its squad goes in together.'),
    waiting: share(0.4, 'What a line on the place where the enemy is expected counts for, against one on the enemy.'),
    patience: seconds(6, 'How long a hunting squad waits for enemies who have dropped out of sight to come to it.'),
    together: metres(8, 'While it waits, a member further than this from the main body goes back to it.'),
    standOff: metres(3.5, 'A spot nearer than this to an enemy counts as crowded.'),
    travel: weight(1.5, 'Against a spot, in damage a second, for each metre to get there.'),
    settled: factor(1.33, 'How many times the move to a spot counts against it at agility 0.'),
    settledLoss: factor(1.1, 'How much less it counts at 1.'),
    moving: weight(3, 'Against any spot but its own.'),
    aiming: weight(12, 'Against leaving its own spot, for each second that its weapon takes to aim.'),
    walksWithin: metres(0.7, 'It walks this last stretch to a spot to fire from, so as not to overshoot or sway.', 0.4),
    frailty: factor(1, 'How much more fire counts on an enemy that has next to no health left.'),
    focus: factor(0.15, 'How much more it counts for each squadmate that has the same target.'),
    lurking: share(0.3, 'What a line on where the enemy is expected counts for, to one who hides while others fight.'),
    crowding: weight(10, "Against a spot at a teammate's elbow."),
    ducking: share(0.4, 'The share of the danger that is spared by low cover to duck behind.'),
    closing: weight(0.5, 'For a spot, for each metre nearer to the range at which it likes to fight.'),
    station: weight(1.5, 'Against a spot, for each metre on the wrong side of the squad for its station.'),
  },
};

declare module '../../api/engine.ts' {
  interface Components extends StoresOf<typeof components> {}
  interface Tuning extends TuningOf<typeof tuning> {}
  interface Ticks extends TicksOf<typeof tuning> {}
}
