import { amount, factor, metres, seconds, share } from '../../core/settings.ts';

export const PERCEPTION_TUNING = {
  senses: {
    fieldOfView: amount(120, 'degrees', 0, 360, 'The angle that an agent at ease sees, unless its role has its own.'),
    waryFieldOfView: amount(200, 'degrees', 0, 360, 'The angle that a wary agent sees, unless its role has its own.'),
    elbow: metres(2.5, 'Within this, anyone seen is recognised at once, and a wary agent sees all round.'),
    gainAtEase: share(0.16, 'Awareness gained at ease in one look at an enemy close ahead. At 1 it is recognised.'),
    gainWary: share(0.8, 'The same for a wary agent.'),
    gainAtFullRange: share(0.15, 'The share of that gain which is left at the limit of sight.'),
    crouched: factor(0.5, 'How fast a crouching enemy is noticed.'),
    running: factor(1.4, 'How fast a running enemy is noticed.'),
    cornerOfTheEye: factor(0.5, 'How fast an enemy over 41 degrees to one side is noticed.'),
    suspiciousAt: share(0.4, 'The awareness at which a glimpse is worth looking into.'),
    fade: share(0.02, 'Awareness lost in each look that does not show an unrecognised enemy.'),
    bodyRange: metres(10, 'How far off a fallen teammate is noticed.'),
  },
  memory: {
    span: seconds(12, 'How long an enemy out of sight is remembered, unless the role has its own span.'),
    searchedWithin: metres(2.5, 'This near to where it believed an enemy to be, an agent knows better.'),
    suspicion: seconds(14, 'How long a noise or a glimpse stays worth looking into.'),
    contact: seconds(4, 'How long after meeting the enemy an agent, or a squad, is still in contact.'),
    justWon: seconds(1, "How long an enemy's fall counts as news."),
    witnessed: seconds(0.5, 'Whoever saw an enemy this recently saw it fall.'),
  },
  hearing: {
    muffled: share(0.68, 'The share of its range that a noise keeps behind a wall.'),
    atEase: share(0.5, "The share of an ordinary noise's range within which someone at ease takes notice."),
    footsteps: metres(26, 'How far running feet carry. Walking makes no sound.'),
    shout: metres(30, 'How far a shout carries.'),
  },
  callouts: {
    earshot: metres(10, 'How far a callout carries to teammates in other squads.'),
    every: seconds(0.8, 'How often an agent reports the enemies in its view.'),
    toldWithin: metres(35, 'A reported enemy this near puts an agent in contact.'),
    heardWithin: metres(18, 'A heard enemy this near puts an agent in contact.'),
  },
  surprise: {
    lasts: seconds(0.4, 'How much longer than its reaction time a surprised agent stays off its guard.'),
    firstReport: seconds(1.5, 'How long a surprised agent takes to find its radio.'),
    damage: factor(2.5, 'How much a hit hurts someone who is off guard.'),
  },
};
