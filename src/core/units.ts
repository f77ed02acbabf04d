export const TICKS_PER_SECOND = 20;
export const TICK_SECONDS = 1 / TICKS_PER_SECOND;

// The body of every agent, in metres.
export const AGENT_RADIUS = 0.3;
export const AGENT_HEIGHT = 1.8;
export const CROUCHED_HEIGHT = 1.0;
export const EYE_HEIGHT = 1.6;
export const CROUCHED_EYE_HEIGHT = 0.85;
export const FALLEN_HEAD_HEIGHT = CROUCHED_EYE_HEIGHT / 2;
export const STEP_HEIGHT = 0.4;
export const DOOR_HEIGHT = 2.2;

export function toTicks(seconds: number): number {
  return Math.round(seconds * TICKS_PER_SECOND);
}

export const MOST_TEAMS = 16;
