import type { HighState, ResolvedScene } from '../../core/definitions.ts';

export const BACKDROP = '#141a26';
export const ALARM_RED = '#ff3b30';
export const GO_GREEN = '#4be08a';

/** Teams differ in the shape of their marker as well as in colour. */
const TEAM_STYLES = [
  { colour: '#ff8a2b', shape: 'circle', symbol: '●' },
  { colour: '#3f9bff', shape: 'square', symbol: '■' },
  { colour: '#c678f0', shape: 'triangle', symbol: '▲' },
  { colour: '#3ecf9a', shape: 'hexagon', symbol: '⬢' },
] as const;
export type TeamStyle = (typeof TEAM_STYLES)[number];

export function teamStyle({ teams }: ResolvedScene, team: string | undefined): TeamStyle {
  const index = teams.findIndex(({ name }) => name === team);
  return TEAM_STYLES[Math.max(index, 0) % TEAM_STYLES.length];
}

export const STATE_COLOURS: Record<HighState, string> = {
  IDLE: '#9aa7b8',
  ALERT: '#ffd04d',
  COMBAT: '#ff6b5e',
  GUARD: '#5ec8f2',
  STANDBY: '#8f9cff',
  INTERACTING: '#58d68d',
  SCRIPT: '#d99bf0',
  KNOCK: '#e0905a',
  DEAD: '#6b7280',
};
export const KEY_GOLD = '#ffc933';
