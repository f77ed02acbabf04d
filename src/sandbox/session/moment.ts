import type { SimEvent } from '../../core/events.ts';
import type { AgentInsight, Frame } from '../../core/views.ts';

export const OVERLAYS = ['navmesh', 'paths', 'sight', 'noises', 'beliefs', 'cover', 'parts'] as const;
export type Overlay = (typeof OVERLAYS)[number];

/** How far back an event can still be seen. */
export const EVENT_TICKS = 60;
/** How long one pose takes to become the next. */
export const BLEND_TICKS = 5;

/** All that one picture depends on, besides the camera. */
export interface Moment {
  previous: Frame;
  current: Frame;
  /** 0 at `previous`, 1 at `current`. */
  alpha: number;
  /** The frames of the `BLEND_TICKS` before `previous`, oldest first. Without them a pose changes within one frame. */
  earlier?: readonly Frame[];
  /** The events of the last `EVENT_TICKS`, oldest first. */
  events: readonly SimEvent[];
  selected: string | null;
  /** The key of a `ShownThing`. */
  selectedThing?: string | null;
  /** By agent id. Paths and sight cones are drawn for all of these; beliefs and cover for the selected one. */
  insights: ReadonlyMap<string, AgentInsight>;
  /** Of `OVERLAYS`, and of the depictions' own. */
  overlays: ReadonlySet<string>;
  /** Whether every agent has its role and state written over it. The selected one always has. */
  labels: boolean;
  /** The run is at rest, so a change of tick is a step or a seek. */
  paused?: boolean;
}
