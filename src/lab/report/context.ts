import type { Overrides } from '../../core/commands.ts';
import type { Markup } from './markup.ts';

const TEAM_TONES = 4;
export const NOBODY = 'nobody';

/** What the sections of one report share. */
export interface Context {
  /** The class that gives a team its colour. */
  toneOf(team: string | null): string;
  /** A way to see a run again: a command in a file, a button in the sandbox. */
  replay(label: string, seed: number, values: Overrides): Markup;
}

export function teamTone(teams: string[], team: string | null): string {
  return team === null ? NOBODY : `team${teams.indexOf(team) % TEAM_TONES}`;
}
