import { type Amount, amount, factor, metres, seconds, share, weight } from '../../core/settings.ts';

const boldness = (value: number, health: string, odds: string): Amount<''> =>
  share(value, `Boldness with ${health} health against ${odds} odds.`);
const strikeDamage = (value: number, blow: string): Amount<'health'> =>
  amount(value, 'health', 0, 1000, `What a ${blow} takes, before endurance.`);

export const FIGHTING_TUNING = {
  aim: {
    atARun: factor(1.4, "How much of a weapon's spread a full run adds to it."),
    crouched: factor(0.8, 'Spread from one knee.'),
    rested: factor(0.65, 'Spread with the weapon resting on cover.'),
    suppressed: factor(1.5, 'Spread just after being fired on.'),
    suppressionLasts: seconds(0.6, 'How long a hit or a near miss spoils the aim.'),
    trackingLag: seconds(0.1, 'Aim trails a crossing target by about this much of its movement.'),
    nearMiss: metres(1.2, 'A bullet that passes this near is felt.', 0.6),
    flinch: share(0.5, "The share of its weapon's aiming time that a wound costs."),
    patience: seconds(0.4, 'How long a weapon stays on a target that has ducked.'),
  },
  fire: {
    margin: share(0.5, "The share of a weapon's spread by which a shot must clear a teammate."),
    neutralMargin: share(0.8, 'The same for a neutral.'),
    exposedAt: metres(0.8, 'An enemy that shows down to this height is in the open, and is fired on with no rest.'),
    elbowRoom: metres(1, 'How far apart teammates keep in a fight.'),
  },
  danger: {
    samePlace: metres(0.8, 'An enemy that keeps within this of one place is holding it.'),
    dugInAfter: seconds(0.6, 'An enemy known to have held a place for this long is taken to be there still.'),
    remembered: seconds(60, 'How long a squad remembers such a place, or one where it lost someone.'),
    passing: seconds(6, 'How long it remembers where an enemy was that did not stop.'),
    killZone: metres(2, 'The ground this near to where a member fell is shunned while an enemy covers it.'),
    detour: amount(60, 'm', 0, 1000, 'The detour that it is worth to keep off such ground.'),
  },
  threat: {
    near: metres(25, 'A target believed to be within this is near.'),
    close: metres(7, 'A target in view within this is close.'),
    armsReach: metres(1.4, 'A target within this is fought by hand.'),
    tooNearToTurn: metres(3.5, 'With its target this near, an outgunned agent stands its ground.'),
    rangeSlack: factor(1.15, 'How much further out a target stays in good range, once it is.', 1),
    underFire: seconds(1, 'How long after a hit or a near miss an agent is under fire.'),
    lowHealth: share(0.35, "Below this share, an agent's health is low."),
    heavyDamage: share(0.2, 'A loss of this share of health at once is heavy.'),
  },
  targets: {
    outOfSight: weight(60, 'Against a target out of sight. A point is a metre of distance.'),
    sticking: weight(3, 'For the target that it already has.'),
    outOfRange: weight(40, "Against a target beyond its weapon's range."),
    perHealth: weight(0.4, 'Against a target, for each point of its health.'),
    perDamage: weight(0.3, "For a target, for each point of its weapon's damage."),
    perMate: weight(2, 'For a target, for each squadmate that has it too.'),
    atItsThroat: metres(2.3, 'An enemy this near comes before any other.'),
  },
  boldness: {
    lowBad: boldness(0, 'low', 'bad'),
    lowEven: boldness(0.1, 'low', 'even'),
    lowGood: boldness(0.35, 'low', 'good'),
    middlingBad: boldness(0.3, 'middling', 'bad'),
    middlingEven: boldness(0.45, 'middling', 'even'),
    middlingGood: boldness(0.7, 'middling', 'good'),
    highBad: boldness(0.4, 'high', 'bad'),
    highEven: boldness(0.6, 'high', 'even'),
    highGood: boldness(0.9, 'high', 'good'),
  },
  stance: {
    lowHealth: amount(0.2, '', 0, 0.49, 'The share of health that is fully low, in the table of boldness.'),
    highHealth: share(0.9, 'The share of health that is fully high.', 0.5),
    emptyHanded: share(0.3, 'Boldness lost with the last of the ammunition.'),
    aggressiveness: amount(0.8, '', 0, 2, 'Boldness gained from aggressiveness 0 to 1.'),
    fleeBelow: amount(0.15, '', -1, 2, 'Below this boldness an agent flees.'),
    defendBelow: amount(0.5, '', -1, 2, 'Below this boldness an agent defends.'),
    attackBelow: amount(0.9, '', -1, 2, 'Below this boldness an agent attacks, and above it goes all out.'),
    hysteresis: share(0.05, 'How far each threshold gives way toward the stance already held.'),
    longestFlight: seconds(8, 'After fleeing for this long an agent rallies.'),
    rally: seconds(15, 'How long a rallied agent does not flee.'),
  },
  melee: {
    punch: strikeDamage(15, 'punch'),
    heavyPunch: strikeDamage(34, 'heavy punch'),
    kick: strikeDamage(20, 'kick'),
    reach: metres(2.2, 'A victim that is further off than this when the blow lands is missed.'),
  },
};
