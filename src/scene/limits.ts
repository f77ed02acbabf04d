import { MOST_TEAMS } from '../core/units.ts';
import { MAX_EXTENT } from '../level/limits.ts';

/** Far above real use. A scene past one of these is refused before any work is done on it. */
export const LIMITS = {
  fileBytes: 16_000_000,
  nesting: 32,
  nameLength: 100,
  /** Metres from the origin. */
  coordinate: 100_000,
  /** Metres from one side of the level to the other. */
  extent: MAX_EXTENT,
  boxes: 50_000,
  /** Of each of: walls, rooms, floors, stairs, doors, windows, gaps, links. */
  shapes: 5000,
  /** Of each of: obstacles, vaults, exits, alarms, ammo boxes, scripts, roles, weapons, schedules, states. */
  objects: 1000,
  teams: MOST_TEAMS,
  /** Waves and spawn capacity included. */
  agents: 10_000,
  seconds: 86_400,
} as const;
