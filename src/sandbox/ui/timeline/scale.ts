import type { TargetedPointerEvent } from 'preact';
import { toTicks } from '../../../core/units.ts';
import type { Session } from '../../session/session.ts';
import { attempt } from '../../state.ts';

const STRETCH = toTicks(120);

/** The ticks across the timeline. Until the end is known it grows in long strides, so that it seldom moves. */
export function lengthOf({ run, horizon }: Session): number {
  const known = horizon.value;
  return run.complete ? Math.max(known, 1) : (Math.floor(known / STRETCH) + 1) * STRETCH;
}

export function along(tick: number, length: number): string {
  return `${(100 * tick) / length}%`;
}

type PointerHandler = (event: TargetedPointerEvent<HTMLElement>) => void;

/** Lets a press or a drag on a strip as wide as the timeline move the playhead. */
export function scrubbing(session: Session, agent?: string): Record<'onPointerDown' | 'onPointerMove', PointerHandler> {
  const scrub: PointerHandler = ({ type, currentTarget: strip, pointerId, x }) => {
    if (type === 'pointerdown') strip.setPointerCapture(pointerId);
    if (!strip.hasPointerCapture(pointerId)) return;
    const { left, width } = strip.getBoundingClientRect();
    const tick = Math.round(Math.min((x - left) / width, 1) * lengthOf(session));
    void attempt(() => session.visit(tick, agent));
  };
  return { onPointerDown: scrub, onPointerMove: scrub };
}
