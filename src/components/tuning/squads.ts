import { amount, metres, offset, seconds, share } from '../../core/settings.ts';

export const SQUAD_TUNING = {
  movement: {
    jog: share(0.72, 'A jog, as a share of running speed.', 0.05),
    creep: share(0.95, 'Creeping, as a share of walking speed.', 0.05),
    sideways: share(0.7, 'The share of its pace that an agent keeps while it looks elsewhere.', 0.05),
    momentum: amount(0.75, '', 0, 0.95, 'The share of its step that a runner keeps in each tick after a sudden stop.'),
    sidestep: metres(1.2, 'The length of a quick step aside.'),
    stepBack: metres(7, 'How far an agent gives ground.'),
    detour: amount(4, 'm/s', 0, 100, 'The detour that is worth each second of picking a lock.'),
  },
  march: {
    point: offset(5, 'How far ahead of the squad the point marches.'),
    front: offset(2.5, 'How far ahead the front marches.'),
    frontSneaking: offset(-1, 'The same while the squad sneaks: a shield is the first thing that a sentry sees.'),
    middle: offset(0, 'How far ahead the middle marches.'),
    rear: offset(-3, 'How far ahead the rear marches.'),
    overwatch: offset(-2.5, 'How far ahead the overwatch marches.'),
    pacePerMetre: share(0.22, 'The share of the pace gained or lost for each metre out of place.'),
    stage: metres(20, 'A squad goes to a far objective in stages of about this length.'),
    arrived: metres(4.5, 'Within this of work to be done, members stop and take posts.'),
    giveUp: seconds(45, 'A point that a squad has not reached in this time is given up.'),
  },
  stations: {
    frontLost: offset(1, 'In a fight, the front is out of its station when less than this far ahead of the rest.'),
    frontRegained: offset(3, 'It is back when this far ahead.'),
    rearLost: offset(-1.6, 'In a fight, the rear is out of its station when more than this far ahead of the rest.'),
    rearRegained: offset(-2.8, 'It is back when this far ahead.'),
  },
  orders: {
    strayed: metres(24, 'A member this far from its leader is called back.'),
    rejoined: metres(8, 'A member that was called back is free again this near.'),
    besideWard: metres(3.5, 'A guard this near to its ward is beside it.'),
  },
  tactics: {
    pause: seconds(3, 'The least time between two tactics of one squad.'),
    odds: seconds(5, 'Enemies known within this time count toward the odds.'),
    lull: seconds(4, 'After this long with no contact, the next fight is a new one.'),
  },
  search: {
    sureWithin: metres(16, 'Ground that is seen from this near counts as searched.', 2),
  },
  work: {
    reach: metres(1.5, 'How near an agent must be to work a thing or treat a teammate.', 1),
  },
};
