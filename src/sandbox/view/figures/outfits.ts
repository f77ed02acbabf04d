import { Color } from 'three';
import type { AgentSpec } from '../../../core/definitions.ts';
import { ALONG_Z, type Model, pair, part, shade } from '../draw/model.ts';
import { plainClothes } from './plain-clothes.ts';

export interface Outfit {
  /** From the hips. */
  trunk: Model;
  /** From the middle of the head. */
  head: Model;
  /** From the grip, pointing along +z. */
  gun: Model;
  gunLength: number;
  shield: Model;
  /** It has no weapon, and no gloves. */
  unarmed: boolean;
  hands: Color;
  sleeves: Color;
  trousers: Color;
  /** Scales the width of the body. */
  build: number;
}

const SKINS = ['#f0c39b', '#c98e62', '#8d5a3b', '#e2ab80'];
const BLACK = '#272b35';
const ARMOUR = '#454d60';
const WHITE = '#f5f3ec';
const RED = '#e23b34';

function gun(length: number, scoped: boolean): Model {
  const grip = part('box', BLACK, [0, -0.03, 0], [0.05, 0.14, 0.06]);
  if (length < 0.35) return [grip, part('box', BLACK, [0, 0.06, length / 2 - 0.04], [0.055, 0.07, length])];
  return [
    grip,
    part('box', BLACK, [0, 0.06, 0.14], [0.065, 0.1, 0.42]),
    part('box', scoped ? '#8a5a36' : ARMOUR, [0, 0.04, -0.15], [0.055, 0.13, 0.2]),
    part('tube', '#4a5160', [0, 0.075, length / 2], [0.045, length, 0.045], ALONG_Z),
    scoped
      ? part('tube', BLACK, [0, 0.16, 0.16], [0.075, 0.3, 0.075], ALONG_Z)
      : part('box', ARMOUR, [0, -0.06, 0.17], [0.045, 0.18, 0.08], [-0.25, 0, 0]),
  ];
}

function cross(y: number, z: number, size: number, flat = false): Model {
  return [0, Math.PI / 2].map((turn) =>
    flat
      ? part('box', RED, [0, y, z], [size, 0.02, size / 3], [0, turn, 0])
      : part('box', RED, [0, y, z], [size, size / 3, 0.02], [0, 0, turn]),
  );
}

interface Dress {
  head: Model;
  trunk: Model;
  build?: number;
}

const mask = part('soft', BLACK, [0, 0.02, 0.02], [0.29, 0.08, 0.27]);
const vest = part('soft', ARMOUR, [0, 0.29, 0], [0.36, 0.36, 0.34]);
const visor = part('soft', '#9fd4e6', [0, 0.01, 0.11], [0.28, 0.13, 0.14]);

// biome-ignore format: a table
const DRESS: Record<string, (team: string) => Dress> = {
  rifleman: (team) => ({
    head: [mask, part('ball', BLACK, [0, 0.11, -0.01], [0.32, 0.24, 0.32]), part('tube', team, [0, 0.09, -0.01], [0.33, 0.06, 0.33])],
    trunk: [vest, ...pair((side) => part('box', '#8d8468', [side * 0.08, 0.22, 0.18], [0.11, 0.13, 0.06]))],
  }),
  scout: (team) => ({
    build: 0.82,
    head: [part('ball', team, [0, 0.04, -0.05], [0.36, 0.37, 0.38]), ...pair((side) => part('glow', '#8dffb0', [side * 0.06, 0.02, 0.14], [0.08, 0.06, 0.05]))],
    trunk: [part('soft', WHITE, [0, 0.53, 0], [0.3, 0.1, 0.3]), part('box', WHITE, [0.05, 0.42, -0.27], [0.11, 0.02, 0.4], [-0.6, -0.2, 0])],
  }),
  sniper: (team) => ({
    build: 0.92,
    head: [mask, part('tube', '#55623f', [0, 0.1, 0], [0.54, 0.03, 0.54]), part('tube', '#55623f', [0, 0.17, 0], [0.28, 0.13, 0.28]), part('tube', team, [0, 0.13, 0], [0.3, 0.05, 0.3])],
    trunk: [part('taper', '#55623f', [0, 0.1, -0.14], [0.56, 0.82, 0.14], [0.12, 0, 0])],
  }),
  medic: () => ({
    head: [mask, part('soft', WHITE, [0, 0.13, 0], [0.32, 0.15, 0.32]), ...cross(0.205, 0, 0.2, true)],
    trunk: [part('soft', WHITE, [0, 0.3, -0.27], [0.46, 0.54, 0.3]), ...cross(0.3, -0.42, 0.28), ...cross(0.57, -0.28, 0.2, true), part('soft', WHITE, [0, 0.32, 0.1], [0.26, 0.26, 0.12]), ...cross(0.32, 0.16, 0.16)],
  }),
  guardian: (team) => ({
    build: 1.2,
    head: [part('soft', ARMOUR, [0, 0.04, -0.01], [0.35, 0.34, 0.34]), visor, part('box', team, [0, 0.2, -0.01], [0.08, 0.05, 0.3])],
    trunk: [vest, ...pair((side) => part('soft', ARMOUR, [side * 0.24, 0.5, 0], [0.2, 0.14, 0.26], [0, 0, -side * 0.3]))],
  }),
  sentry: (team) => ({
    head: [part('tube', BLACK, [0, 0.11, 0], [0.29, 0.07, 0.29]), part('tube', shade(team, 0.4), [0, 0.17, 0.01], [0.38, 0.07, 0.38], [-0.12, 0, 0]), part('box', BLACK, [0, 0.08, 0.18], [0.22, 0.025, 0.14]), part('box', '#f2c94c', [0, 0.15, 0.19], [0.06, 0.06, 0.02]), ...pair((side) => part('box', BLACK, [side * 0.055, 0, 0.13], [0.03, 0.04, 0.01]))],
    trunk: [part('box', BLACK, [0, 0.33, 0.135], [0.06, 0.28, 0.02]), part('box', '#f2c94c', [0.12, 0.39, 0.135], [0.07, 0.08, 0.02])],
  }),
  police: (team) => ({
    build: 1.08,
    head: [part('ball', shade(team, 0.2), [0, 0.07, -0.01], [0.39, 0.35, 0.4]), visor, part('tube', WHITE, [0, 0.11, -0.01], [0.385, 0.04, 0.395])],
    trunk: [part('soft', '#18223d', [0, 0.29, 0], [0.42, 0.42, 0.36]), part('box', WHITE, [0, 0.35, 0], [0.26, 0.07, 0.37])],
  }),
};

/** A role of the user's own wears a beret and a bandolier, and carries what its kit says. */
function customDress(team: string, spec?: AgentSpec): Dress {
  const pack = spec?.medkits ? DRESS.medic(team).trunk : [];
  return {
    head: [mask, part('ball', team, [0.04, 0.14, 0], [0.38, 0.15, 0.35], [0, 0, -0.25])],
    trunk: [part('box', '#d9c18a', [0, 0.3, 0], [0.09, 0.56, 0.29], [0, 0, 0.6]), ...pack],
  };
}

function gunLengthOf(spec?: AgentSpec): number {
  if (!spec) return 0.62;
  const { range, magazine } = spec.weapon;
  return range >= 45 ? 1.15 : magazine <= 15 && range < 28 ? 0.26 : range < 28 ? 0.45 : 0.64;
}

/** `spec` is missing for a role that only the `spawn` command brought in. */
export function createOutfit(role: string, team: string, variant: number, spec?: AgentSpec): Outfit {
  const clothes = (spec ? spec.civilian === 1 : role === 'civilian') ? plainClothes(team, variant) : null;
  const dress: Dress = clothes ?? (Object.hasOwn(DRESS, role) ? DRESS[role](team) : customDress(team, spec));
  const { head, trunk, build = clothes ? 0.85 : 1 } = dress;
  const [skin, shirt] = [SKINS[variant % SKINS.length], clothes?.shirt ?? team];
  const trousers = clothes?.trousers ?? new Color(team).multiplyScalar(0.025).add(new Color('#363b4a'));
  const gunLength = gunLengthOf(spec);
  return {
    head: [part('soft', skin, [0, 0, 0], [0.27, 0.29, 0.26]), ...head],
    trunk: [
      part('soft', shirt, [0, 0.3, 0], [0.46, 0.5, 0.27]),
      part('soft', BLACK, [0, 0.02, 0], [0.38, 0.2, 0.26]),
      ...trunk,
    ],
    gun: clothes ? [] : gun(gunLength, gunLength > 1),
    gunLength,
    shield: [
      part('soft', ARMOUR, [0, 0, 0], [0.78, 1.36, 0.08]),
      part('box', team, [0, -0.08, 0], [0.7, 0.3, 0.1]),
      part('box', '#9fd4e6', [0, 0.4, 0], [0.4, 0.14, 0.1]),
    ],
    unarmed: clothes !== null,
    hands: new Color(clothes ? skin : '#20232b'),
    sleeves: new Color(shirt),
    trousers,
    build,
  };
}
