import type { CoverWeights } from '../components/tuning/cover.ts';
import type { Tuning, World } from '../components/world.ts';

/** What an agent wants of a cover point. */
export interface CoverWish extends CoverWeights {
  /** Points with no line of fire are ruled out. */
  needsShot: boolean;
  /** It is sought even by an agent that took other cover too recently for its agility. */
  urgent: boolean;
  /** Points that lie toward the threat are ruled out. */
  flees: boolean;
  /** Points of score for the one that it holds; null rules that one out. */
  stay: number | null;
}

const fight = { needsShot: true, urgent: false, flees: false, stay: 2 };

const DEMANDS = {
  fight,
  nearest: fight,
  fresh: { ...fight, stay: null },
  perch: fight,
  ambush: fight,
  forward: { ...fight, needsShot: false, stay: null },
  rear: { ...fight, stay: null },
  hide: { ...fight, urgent: true, flees: true, needsShot: false },
  flank: { ...fight, urgent: true, stay: null },
  post: { ...fight, urgent: true, needsShot: false },
};
export type CoverPurpose = keyof typeof DEMANDS;
export const COVER_PURPOSES = Object.keys(DEMANDS) as CoverPurpose[];

const wishes = new WeakMap<Tuning, CoverWish[]>();

function makeWish(tuning: Tuning, purpose: CoverPurpose): CoverWish {
  const {
    radius,
    travel,
    range = 0,
    reach,
    shot = 0,
    station = 0,
    flank = 0,
    objective = 0,
  } = tuning[`${purpose}Cover`];
  const { needsShot, urgent, flees, stay } = DEMANDS[purpose];
  return { radius, travel, range, reach, shot, station, flank, objective, needsShot, urgent, flees, stay };
}

/** `purpose` is a place in `COVER_PURPOSES`. */
export function wishFor({ tuning }: World, purpose: number): CoverWish {
  const known = wishes.get(tuning) ?? COVER_PURPOSES.map((name) => makeWish(tuning, name));
  wishes.set(tuning, known);
  return known[purpose];
}
