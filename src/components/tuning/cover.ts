import { type Amount, count, factor, metres, seconds, share, weight } from '../../core/settings.ts';

/** What an agent wants of a cover point, as far as it is a number. */
export interface CoverWeights {
  radius: number;
  travel: number;
  range: number;
  reach: number;
  shot: number;
  station: number;
  flank: number;
  objective: number;
}

const DESCRIBE: Record<keyof CoverWeights, (value: number, purpose: string) => Amount> = {
  radius: (value, purpose) => count(value, 'm', 1, 30, `How far it looks for cover ${purpose}.`),
  travel: (value, purpose) => weight(value, `Against cover ${purpose}, for each metre to get there.`),
  range: (value, purpose) => weight(value, `Against cover ${purpose}, for each metre off the wanted range.`),
  reach: (value, purpose) => factor(value, `The range wanted of cover ${purpose}, by the agent's good range.`),
  shot: (value, purpose) => weight(value, `For cover ${purpose} that has a line of fire.`),
  station: (value, purpose) =>
    weight(value, `Against cover ${purpose}, for each metre on the wrong side of the squad.`),
  flank: (value, purpose) => weight(value, `For cover ${purpose} that is square to the squad's line.`),
  objective: (value, purpose) => weight(value, `Against cover ${purpose}, for each metre from the objective.`),
};

const FIGHT = { radius: 7, travel: 1, range: 0.3, reach: 1, shot: 0, station: 1.5, flank: 0, objective: 0 };

/** A weight of 0 plays no part in that purpose, and is no parameter. */
function coverFor(purpose: string, changes: Partial<CoverWeights>): Record<string, Amount> {
  const weights = Object.entries({ ...FIGHT, ...changes }).filter(([, value]) => value !== 0);
  return Object.fromEntries(
    weights.map(([name, value]) => [name, DESCRIBE[name as keyof CoverWeights](value, purpose)]),
  );
}

export const COVER_TUNING = {
  cover: {
    leastFacing: share(0.42, 'The cosine of the widest angle between a cover and the threat.'),
    facing: weight(2, 'For cover that lies square to the threat.'),
    tooClose: metres(3, 'No cover is taken nearer to the threat than this.'),
    elbowRoom: metres(1, "No cover is taken nearer to a teammate's than this."),
    crowded: metres(2, "Cover this near to a teammate's loses a point."),
    exposure: weight(4, 'Against cover, for each other enemy that could see behind it.'),
    recent: seconds(4, 'Enemies known within this time count toward exposure.'),
    duckAfter: seconds(1, 'An agent ducks between bursts only if it was fired on this recently.'),
  },
  fightCover: coverFor('to fight from', {}),
  nearestCover: coverFor('to dive for', { radius: 3, travel: 2 }),
  freshCover: coverFor('to change to', { travel: 0.7 }),
  perchCover: coverFor('to snipe from', { radius: 12, travel: 0.7, range: 0.45 }),
  ambushCover: coverFor('to lie in wait in', { radius: 5, station: 0 }),
  forwardCover: coverFor('to advance to', { radius: 10, travel: 0.3, range: 1 }),
  rearCover: coverFor('behind the squad', { radius: 6, station: 2 }),
  hideCover: coverFor('to hide in', { radius: 10, travel: 0.7, range: 0.5, reach: 3, station: 0 }),
  flankCover: coverFor('on the flank', { radius: 16, travel: 0.25, reach: 0.7, station: 0, flank: 12 }),
  postCover: coverFor('to keep watch from', { radius: 5, range: 0, shot: 3, station: 0, objective: 0.4 }),
};
