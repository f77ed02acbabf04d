import {
  amount,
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

/** How many of the places that an agent has just come through it keeps, to duck back to. */
export const TRAIL = 2;

export const components = {
  angle: {
    of: 'agent',
    all: true,
    fields: {
      /** Where it means to stand, and where the enemy is that it means to face from there. */
      spot: 'place',
      foe: 'place',
      foeEye: 'float',
      /** The spot is at the very edge of a corner, or behind a squadmate's shield. */
      atEdge: 'byte',
      sheltered: 'byte',
      /** The damage a second that it expects to deal there, and to draw but for any shield. */
      given: 'float',
      drawn: 'float',
      /** Where it has been firing from, and since when. */
      stand: 'place',
      standSince: 'int',
      chosenAt: 'int',
      /** Which half of the directions it last tried. */
      scan: 'byte',
      /** When the present run of choices began. */
      choosingSince: 'int',
      /** It means to fire from there, and not to hide. */
      fires: 'byte',
      /** Some spot nearby had a line on an enemy. */
      hasLines: 'byte',
      /** It could fire from one knee there. */
      kneels: 'byte',
      /** The metres short of the spot at which it gets its line, or -1. */
      opensAt: 'float',
      /** It has got to the spot, and not given it up on the way. */
      hasArrived: 'byte',
      /** It found no line nearby, and is on its way to where there may be one. */
      travels: 'byte',
      /** Hits that it had taken when it last looked, and when it took the latest. */
      hits: 'int',
      hitAt: 'int',
      /** Until this tick its route is known to lead into an enemy's view. */
      warnedUntil: 'int',
      trail: ['place', TRAIL],
    },
  },
} as const satisfies ComponentTable;

export const tuning = {
  gunfight: {
    least: count(3, 'agents', 1, 9, 'Against this many enemies, or one with a shield, an agent weighs every step.'),
    afterLoss: seconds(6, 'For this long after a squadmate falls, one enemy is enough.'),
    within: metres(35, 'Enemies further off than this are not weighed.'),
    recent: seconds(1.7, 'An enemy on the move is weighed for this long after it was last placed.'),
    lull: seconds(2.5, 'A gunfight is over when no squadmate has had an enemy in view for this long.'),
    siege: seconds(7, 'It goes on for up to this long, for an agent with a line nearby on where an enemy dug in.'),
    warned: seconds(1.2, "How long an agent weighs its steps, once its way is seen to lead into an enemy's view."),
    chooseEvery: seconds(
      0.75,
      'How long an agent fires, or with no line nearby waits or heads for the enemy, before it looks again.',
      0.1,
    ),
    holdFor: seconds(0.4, 'How long an agent hides beside a line before it weighs the other spots again.', 0.1),
    caution: factor(1.3, 'What a point of damage taken counts for, against one dealt, at middling aggressiveness.'),
    wounded: factor(6.5, 'How much more it counts with no health left, at aggressiveness 0. At 1 wounds add nothing.'),
    singledOut: amount(20, 'times', 0, 50, 'How many times more it counts just after a hit.'),
    singledOutFor: seconds(0.35, 'How long that lasts.'),
    faced: factor(3, 'How many times more it counts while several enemies have their weapons toward the agent.'),
    restless: seconds(2.5, 'After this long in which its squad has not fired, it is half as cautious.', 0.1),
    longestStalemate: seconds(16, 'After this long it heads for the enemy, whatever the lines nearby.'),
    opening: seconds(0.6, 'An enemy that was seen to be unable to fire for longer than this is unready.'),
    unready: share(0.2, 'What its fire counts for.'),
    loaded: factor(
      1.6,
      'How many times more a slow weapon counts when it is ready, since it fires as soon as one shows.',
    ),
    turnedAway: share(0.5, 'What the fire of an enemy that faces elsewhere counts for.'),
    idling: weight(12, 'Against a spot where it would be seen and not fire.'),
    sharing: factor(0.7, "How much of an enemy's fire each other squadmate in the fight is expected to draw."),
    shielded: share(0.8, 'What a shot at a shield counts for, against one at a body.'),
    behindShield: share(0.1, 'What a shot at its own shield counts for.'),
    peeking: share(0.34, 'The share of the danger that is left at the very edge of a corner.'),
    committed: share(0.4, 'The share of its caution that it keeps while its squad goes in together.'),
    pressing: share(0.55, 'The share that it keeps just after an enemy falls, so that none is revived in peace.'),
    pressesFor: seconds(4.5, 'How long that lasts.'),
    together: metres(20, 'A squadmate further off than this, and not firing, is no help.'),
    apart: factor(4, 'How much more cautious it is for each such squadmate, against each who is near.'),
    sheltered: share(0.4, "The share of the danger that is left behind a squadmate's shield."),
    sheltering: share(0.4, 'What the fire that its own shield keeps off a squadmate counts for.'),
    lanes: weight(10, 'For a shield, for each side on which a squadmate could fire past it.'),
    masking: share(0.9, "What a squadmate's fire counts for, against a spot that is in its way."),
    underWay: factor(0.12, 'What the danger along the way to a spot counts for, for each metre.'),
    rested: factor(1.6, 'How many times more fire counts from the edge of a corner, which steadies it.', 1),
    betweenShots: share(0.14, 'What its fire counts for while a slow weapon is being worked.'),
    newStand: metres(1, 'A spot further than this from where it last fired is a change of cover.'),
    stale: weight(
      50,
      'Against coming out of hiding where it last fired, once it has kept that cover as long as its agility allows.',
    ),
    standOff: metres(2.8, 'A spot nearer than this to an enemy counts as crowded.'),
    travel: weight(3.1, 'Against a spot, in damage a second, for each metre to get there.'),
    settled: factor(2.35, 'How many times the move to a spot counts against it at agility 0.'),
    settledLoss: factor(2.6, 'How much less it counts at 1.'),
    moving: weight(7, 'Against any spot but its own.'),
    aiming: weight(1.5, 'Against leaving its own spot, for each second that its weapon takes to aim.'),
    walksWithin: metres(
      0.45,
      'It walks this last stretch to a spot to fire from, so as not to overshoot or sway.',
      0.4,
    ),
    frailty: factor(2.2, 'How much more fire counts on an enemy that has next to no health left.'),
    crowding: weight(19, "Against a spot at a teammate's elbow."),
    ducking: share(0.84, 'The share of the danger that is spared by low cover to duck behind.'),
    closing: weight(0.65, 'For a spot, for each metre nearer to the range at which it likes to fight.'),
    front: weight(7, 'Against a spot, for each metre by which the front would not be well ahead of the squad.'),
    rear: weight(8, 'The same, for the rear and behind it.'),
  },
};

declare module '../../api/engine.ts' {
  interface Components extends StoresOf<typeof components> {}
  interface Tuning extends TuningOf<typeof tuning> {}
  interface Ticks extends TicksOf<typeof tuning> {}
}
