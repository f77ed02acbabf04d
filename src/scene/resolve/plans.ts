import type { Path } from '../../core/data-path.ts';
import type { Along } from '../../core/geometry.ts';
import { type Flat, headingOf, intoFrame, lineAlong } from '../../core/turning.ts';
import { SceneFault } from '../fault.ts';
import { hasArea, joinAlong, type Rectangle, rectangleBetween, splitAlong } from './shapes.ts';

/** A rectangle on the ground, given along and across a line. */
export interface Plan {
  line: Along;
  rectangle: Rectangle;
}

// In metres.
/** Rounded coordinates leave a corner this far out of true. */
const SQUARE_ENOUGH = 0.02;
const STRIP_WIDTH = 0.1;
const MOST_STRIPS = 200;

/** The plan between two opposite corners, with sides that run along a direction and square to it. */
export function planOf({ from, to }: { from: Flat; to: Flat }, along: Along | undefined, path: Path): Plan {
  const turned = lineAlong(along ?? 'x');
  const line = turned === 'z' ? 'x' : turned;
  const [one, other] = [from, to].map((corner) => intoFrame(headingOf(line), corner));
  const rectangle = rectangleBetween(one, other);
  if (hasArea(rectangle)) return { line, rectangle };
  const differing = line === 'x' ? 'in x and z' : 'both along "along" and across it';
  throw new SceneFault(path, `"from" and "to" must be opposite corners, differing ${differing}.`);
}

/** In order round it. */
function cornersOf({ line, rectangle: [start, near, end, far] }: Plan): Flat[] {
  return [
    joinAlong(line, start, near),
    joinAlong(line, end, near),
    joinAlong(line, end, far),
    joinAlong(line, start, far),
  ];
}

function cornersAlong(plan: Plan, line: Along): Flat[] {
  return cornersOf(plan).map(([x, z]) => splitAlong(line, [x, 0, z]));
}

/** The least rectangle along a line that holds a plan. */
export function extentOf(plan: Plan, line: Along = 'x'): Rectangle {
  const [xs, zs] = [0, 1].map((axis) => cornersAlong(plan, line).map((corner) => corner[axis]));
  return [Math.min(...xs), Math.min(...zs), Math.max(...xs), Math.max(...zs)];
}

/** The least and the greatest second coordinate of a convex outline where its first is `at`. */
function sliceAt(corners: Flat[], at: number): number[] {
  const crossings = corners.flatMap(([x, z], i) => {
    const [nextX, nextZ] = corners[(i + 1) % corners.length];
    return x < at === nextX < at ? [] : z + ((nextZ - z) * (at - x)) / (nextX - x);
  });
  return [Math.min(...crossings), Math.max(...crossings)];
}

/** A plan as a rectangle along another line, if it is square to that line. */
export function rectangleOf(plan: Plan, line: Along): Rectangle | undefined {
  const [start, near, end, far] = plan.rectangle;
  const skew = Math.min(...intoFrame(headingOf(line), headingOf(plan.line)).map(Math.abs));
  if (skew * Math.max(end - start, far - near) <= SQUARE_ENOUGH) return extentOf(plan, line);
}

/** Thin rectangles along another line that nearly fill a plan. */
export function stripsOf(plan: Plan, line: Along): Rectangle[] {
  const corners = cornersAlong(plan, line);
  const [start, , end] = extentOf(plan, line);
  const count = Math.min(MOST_STRIPS, Math.ceil((end - start) / STRIP_WIDTH));
  const edge = (strip: number): number => start + ((end - start) * strip) / count;
  return Array.from({ length: count }, (_, strip): Rectangle => {
    const [one, other] = [edge(strip), edge(strip + 1)].map((at) => sliceAt(corners, at));
    return [edge(strip), Math.max(one[0], other[0]), edge(strip + 1), Math.min(one[1], other[1])];
  }).filter(hasArea);
}
