import { amount, factor, seconds, share } from '../../core/settings.ts';

/** Each trait's effects, as the value at 0 and what going from 0 to 1 adds or takes away. */
export const TRAIT_TUNING = {
  aggressiveness: {
    burst: seconds(0.4, 'The length of a burst at aggressiveness 0.'),
    burstGain: seconds(0.9, 'How much longer a burst is at 1.'),
    rest: seconds(1.1, 'The rest between bursts at aggressiveness 0.'),
    restLoss: seconds(0.8, 'How much shorter the rest is at 1.'),
    slowAim: factor(1.3, 'The aiming time of a weapon that fires under once a second, at aggressiveness 0.'),
    slowAimLoss: factor(1, 'How much less of it there is at 1.'),
    goodRange: share(0.6, "The range at which it likes to fight at aggressiveness 0, as a share of its weapon's."),
    goodRangeLoss: share(0.25, 'How much smaller that share is at 1.'),
  },
  agility: {
    speed: factor(0.8, "The role's speed at agility 0.", 0.1),
    speedGain: factor(0.4, 'How much more of it there is at 1.'),
    walk: share(0.4, 'Walking speed, as a share of running speed.', 0.05),
    turnRate: amount(300, 'degrees/s', 10, 900, 'How fast it turns at agility 0.'),
    turnGain: amount(400, 'degrees/s', 0, 900, 'How much faster it turns at 1.'),
    patience: seconds(0.5, 'How long it keeps one cover at agility 1.'),
    patienceGain: seconds(30, 'How much longer it keeps it at 0. This falls with the square of 1 less agility.'),
  },
  endurance: {
    health: factor(0.7, "The role's health at endurance 0.", 0.1),
    healthGain: factor(0.6, 'How much more of it there is at 1.'),
    damage: factor(1.3, "The weapon's damage that it takes at endurance 0."),
    damageLoss: factor(0.6, 'How much less of it is taken at 1.'),
  },
};
