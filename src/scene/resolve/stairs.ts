import type { Box } from '../../core/geometry.ts';
import { type Path, SceneFault } from '../fault.ts';
import { type LevelFile, LOW_COVER_HEIGHT } from '../schema/level.ts';
import { alongAxis, boxOver, type Rectangle, splitByAxis } from './shapes.ts';

// In metres.
const STEP_RISE = 0.2;
const RAIL_THICKNESS = 0.1;
/** A flight that climbs less than this has no room for a floor to pass over it. */
const LEAST_RAILED_RISE = 2;

export interface Flight {
  boxes: Box[];
  footprint: Rectangle;
  bottom: number;
  top: number;
}

export function buildFlight({ from, to, width, rails }: LevelFile['stairs'][number], path: Path): Flight {
  const [foot, head] = from[1] < to[1] ? [from, to] : [to, from];
  if ((foot[0] === head[0]) === (foot[2] === head[2])) {
    throw new SceneFault(path, '"from" and "to" must differ in x or in z, not both.');
  }
  const axis = foot[2] === head[2] ? 'x' : 'z';
  const [start, middle] = splitByAxis(axis, foot);
  const [end] = splitByAxis(axis, head);
  const [bottom, top] = [foot[1], head[1]];
  const rise = top - bottom;
  if (rise === 0) throw new SceneFault(path, '"from" and "to" are at the same height.');
  if (rise > Math.abs(end - start)) {
    throw new SceneFault(path, `too steep: a rise of ${rise} m needs a run at least as long.`);
  }

  const sides = [middle - width / 2, middle + width / 2];
  const steps = Math.ceil(rise / STEP_RISE - 1e-9);
  const edge = (step: number): number => start + ((end - start) * step) / steps;
  const boxes = Array.from({ length: steps }, (_, i) =>
    boxOver(alongAxis(axis, [edge(i), edge(i + 1)], sides), bottom, bottom + (rise * (i + 1)) / steps, 'stair'),
  );
  if (rails && rise >= LEAST_RAILED_RISE) {
    const behind = start - Math.sign(end - start) * RAIL_THICKNESS;
    const plans = [
      alongAxis(axis, [behind, end], [sides[0] - RAIL_THICKNESS, sides[0]]),
      alongAxis(axis, [behind, end], [sides[1], sides[1] + RAIL_THICKNESS]),
      alongAxis(axis, [behind, start], sides),
    ];
    boxes.push(...plans.map((plan) => boxOver(plan, top, top + LOW_COVER_HEIGHT, 'parapet')));
  }
  return { boxes, footprint: alongAxis(axis, [start, end], sides), bottom, top };
}
