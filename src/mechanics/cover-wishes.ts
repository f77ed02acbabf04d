/** What an agent wants of a cover point. Each weight is in points of score. */
export interface CoverWish {
  /** Whole metres to look. */
  radius: number;
  /** For each metre to get there. */
  travel: number;
  /** For each metre off the wanted range, which is `reach` times its good range. */
  range: number;
  reach: number;
  /** For a line of fire; `needsShot` rules out points with none. */
  shot: number;
  needsShot: boolean;
  /** For each metre on the wrong side of the squad for its station. */
  station: number;
  /** For standing square to the squad's line, seen from the threat. */
  flank: number;
  /** For each metre nearer to the squad's objective. */
  objective: number;
  /** It is sought even by an agent that took other cover too recently for its agility. */
  urgent: boolean;
  /** For the point that it holds; null rules that point out. */
  stay: number | null;
}

const fight: CoverWish = {
  radius: 7,
  travel: 1,
  range: 0.3,
  reach: 1,
  shot: 0,
  needsShot: true,
  station: 1.5,
  flank: 0,
  objective: 0,
  urgent: false,
  stay: 2,
};

export const COVER_WISHES = {
  fight,
  nearest: { ...fight, radius: 3, travel: 2 },
  fresh: { ...fight, travel: 0.7, stay: null },
  perch: { ...fight, radius: 12, travel: 0.7, range: 0.45 },
  ambush: { ...fight, radius: 5, station: 0 },
  forward: { ...fight, radius: 10, travel: 0.3, range: 1, needsShot: false, stay: null },
  rear: { ...fight, radius: 6, station: 2, stay: null },
  hide: { ...fight, urgent: true, radius: 10, travel: 0.7, range: 0.5, reach: 3, needsShot: false, station: 0 },
  flank: { ...fight, urgent: true, radius: 16, travel: 0.25, reach: 0.7, station: 0, flank: 12, stay: null },
  post: { ...fight, urgent: true, radius: 5, range: 0, needsShot: false, shot: 3, station: 0, objective: 0.4 },
} satisfies Record<string, CoverWish>;
export type CoverPurpose = keyof typeof COVER_WISHES;
