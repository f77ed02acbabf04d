import type { Frame } from '../core/views.ts';

function holdsAll(recorded: unknown, played: unknown): boolean {
  if (typeof recorded !== 'object' || typeof played !== 'object' || !recorded || !played) return recorded === played;
  if (Array.isArray(recorded) && recorded.length !== (played as unknown[]).length) return false;
  return Object.entries(recorded).every(([key, value]) => holdsAll(value, (played as Record<string, unknown>)[key]));
}

/** Whether a replay's frame is the recorded one. Fields that the trace's version did not have make no difference. */
export function showsTheSame(recorded: Frame, played: Frame | undefined): boolean {
  return holdsAll(recorded, JSON.parse(JSON.stringify(played ?? null)));
}
