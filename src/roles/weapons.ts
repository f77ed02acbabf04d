import type { Weapon } from '../core/definitions.ts';

// biome-ignore format: a table
export const WEAPONS = {
  rifle:       { damage: 10, shotsPerSecond: 6,   spread: 4,   range: 32, magazine: 24, reloadTime: 2.2, aimTime: 0.3, loudness: 36 },
  carbine:     { damage: 9,  shotsPerSecond: 5,   spread: 4,   range: 30, magazine: 20, reloadTime: 2,   aimTime: 0.3, loudness: 32 },
  silencedSmg: { damage: 8,  shotsPerSecond: 9,   spread: 5.5, range: 22, magazine: 27, reloadTime: 1.8, aimTime: 0.2, loudness: 8 },
  sniperRifle: { damage: 40, shotsPerSecond: 0.7, spread: 1.7, range: 55, magazine: 5,  reloadTime: 3,   aimTime: 1.3, loudness: 45 },
  pistol:      { damage: 13, shotsPerSecond: 3,   spread: 4.5, range: 24, magazine: 12, reloadTime: 1.6, aimTime: 0.3, loudness: 28 },
} satisfies Record<string, Weapon>;
