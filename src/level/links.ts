import type { Link, LinkKind } from '../core/geometry.ts';
import type { Point, Vec3 } from '../core/vec3.ts';
import type { BakedLink, Open } from './level.ts';

/** Metres on the plan between the ends of a link. A longer way is a walk. */
const MAX_LINK_SPAN = 5;

/** What taking a link costs, in metres of walking: `fixed`, and `perMetre`, at least 1, for each metre of its length. */
export interface LinkCost {
  fixed: number;
  perMetre: number;
}

/** The kinds of link that a route may take. */
export type LinkCosts = Partial<Record<LinkKind, LinkCost>>;

/** Infinite for a link that may not be taken. */
export function costOfLink({ kind, length, barriers }: BakedLink, costs: LinkCosts, open: Open): number {
  const cost = costs[kind];
  if (!cost) return Infinity;
  for (let i = 0; open !== null && i < barriers.length; i++) if (open[barriers[i]] === 0) return Infinity;
  // No less than its length, or the search's estimates would be too high.
  return Math.max(length, cost.fixed + cost.perMetre * length);
}

export function isOnGround({ fromPolygon, toPolygon }: BakedLink): boolean {
  return fromPolygon >= 0 && toPolygon >= 0;
}

/** Where feet are after this many metres of a link, counted from its `from` end. */
export function pointOnLink({ from, to, crest, length }: BakedLink, metres: number, out: Vec3): Vec3 {
  const done = Math.max(0, Math.min(metres, length));
  const up = crest - from[1];
  const span = length - up - (crest - to[1]);
  const across = span > 0 ? Math.max(0, Math.min((done - up) / span, 1)) : Number(done > up);
  out.x = from[0] * (1 - across) + to[0] * across;
  out.y = Math.min(crest, from[1] + done, to[1] + (length - done));
  out.z = from[2] * (1 - across) + to[2] * across;
  return out;
}

/** Metres on the plan. */
export function spanOf(from: Point, to: Point): number {
  return Math.sqrt((to[0] - from[0]) * (to[0] - from[0]) + (to[2] - from[2]) * (to[2] - from[2]));
}

/** What is wrong with a link wherever it is put, if anything. */
export function faultOfLink({ kind, from, to }: Link): string | undefined {
  const [span, fall] = [spanOf(from, to), from[1] - to[1]];
  if (!Number.isFinite(span + fall)) return 'has a coordinate that is not a finite number.';
  if (span > MAX_LINK_SPAN) return `spans ${span.toFixed(1)} m on the plan, over the limit of ${MAX_LINK_SPAN} m.`;
  if (kind === 'drop' && fall <= 0) return 'is a drop, so its "to" must be lower than its "from".';
  if (kind === 'ladder' && fall === 0) return 'is a ladder, so its ends must be at different heights.';
  if (span === 0 && fall === 0) return 'has both ends in one place.';
}
