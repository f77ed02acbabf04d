import type { Path } from '../../core/data-path.ts';
import type { Box } from '../../core/geometry.ts';
import { lineAlong } from '../../core/turning.ts';
import { SceneFault } from '../fault.ts';
import { type LevelFile, LOW_COVER_HEIGHT } from '../schema/level.ts';
import type { Plan } from './plans.ts';
import { boxAlong, type Rectangle, rectangleBetween, splitAlong } from './shapes.ts';

// In metres.
const STEP_RISE = 0.2;
const RAIL_THICKNESS = 0.1;
/** A flight that climbs less than this has no room for a floor to pass over it. */
const LEAST_RAILED_RISE = 2;

export interface Flight {
  boxes: Box[];
  footprint: Plan;
  bottom: number;
  top: number;
}

export function buildFlight({ from, to, width, rails }: LevelFile['stairs'][number], path: Path): Flight {
  const [foot, head] = from[1] < to[1] ? [from, to] : [to, from];
  const line = lineAlong([head[0] - foot[0], head[2] - foot[2]]);
  const [start, middle] = splitAlong(line, foot);
  const [end] = splitAlong(line, head);
  const [bottom, top] = [foot[1], head[1]];
  const rise = top - bottom;
  if (rise === 0) throw new SceneFault(path, '"from" and "to" are at the same height.');
  if (!(rise <= Math.abs(end - start) + 1e-3)) {
    throw new SceneFault(path, `too steep: a rise of ${rise} m needs a run at least as long.`);
  }

  const sides = [middle - width / 2, middle + width / 2];
  const over = (run: number[], across: number[]): Rectangle =>
    rectangleBetween([run[0], across[0]], [run[1], across[1]]);
  const steps = Math.ceil(rise / STEP_RISE - 1e-9);
  const edge = (step: number): number => start + ((end - start) * step) / steps;
  const boxes = Array.from({ length: steps }, (_, i) =>
    boxAlong(line, over([edge(i), edge(i + 1)], sides), bottom, bottom + (rise * (i + 1)) / steps, 'stair'),
  );
  if (rails && rise >= LEAST_RAILED_RISE) {
    const behind = start - Math.sign(end - start) * RAIL_THICKNESS;
    const plans = [
      over([behind, end], [sides[0] - RAIL_THICKNESS, sides[0]]),
      over([behind, end], [sides[1], sides[1] + RAIL_THICKNESS]),
      over([behind, start], sides),
    ];
    boxes.push(...plans.map((plan) => boxAlong(line, plan, top, top + LOW_COVER_HEIGHT, 'parapet')));
  }
  return { boxes, footprint: { line, rectangle: over([start, end], sides) }, bottom, top };
}
