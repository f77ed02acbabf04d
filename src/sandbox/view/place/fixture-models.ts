import { DOOR_HEIGHT } from '../../../core/units.ts';
import { ALONG_Z, type Model, pair, part, row, shade } from '../draw/model.ts';
import { BRASS } from './props.ts';

const STEEL = '#aeb9c8';
const GUNMETAL = '#4b5567';
export const ALARM_RED = '#ff3b30';
export const GO_GREEN = '#4be08a';

export function doorFrame(width: number): Model {
  return [
    ...pair((side) => part('box', '#4a3426', [(side * width) / 2, DOOR_HEIGHT / 2, 0], [0.1, DOOR_HEIGHT, 0.28])),
    part('box', '#4a3426', [0, DOOR_HEIGHT, 0], [width + 0.14, 0.1, 0.3]),
    part('box', BRASS, [0, 0, 0], [width, 0.02, 0.26]),
  ];
}

/** Hinged at the origin, reaching along +x. A locked one is steel, with a red light. */
export function doorLeaf(width: number, locked: boolean): Model {
  const colour = locked ? '#66748a' : '#a86f42';
  return [
    part('box', colour, [width / 2, DOOR_HEIGHT / 2 - 0.02, 0], [width - 0.02, DOOR_HEIGHT - 0.08, 0.06]),
    ...[0.55, 1.55].map((y) => part('box', shade(colour, 0.72), [width / 2, y, 0], [width * 0.62, 0.7, 0.08])),
    locked
      ? part('glow', ALARM_RED, [width - 0.14, 1.1, 0], [0.11, 0.16, 0.14])
      : part('box', BRASS, [width - 0.16, 1.05, 0], [0.16, 0.05, 0.18]),
  ];
}

// A vault faces +z from the foot of its wall.
export const VAULT_RADIUS = 0.95;
export const VAULT_MIDDLE = 1.2;
export const VAULT_FRAME: Model = [
  part('box', GUNMETAL, [0, 1.2, 0], [2.5, 2.4, 0.14]),
  part('box', '#2b303d', [0, 2.42, 0], [2.56, 0.06, 0.2]),
  part('tube', BRASS, [0, VAULT_MIDDLE, 0.06], [2.14, 0.06, 2.14], ALONG_Z),
  part('tube', '#12141a', [0, VAULT_MIDDLE, 0.07], [1.9, 0.06, 1.9], ALONG_Z),
  ...[0.7, 1.3].map((y) => part('box', GUNMETAL, [0, y, 0.11], [1.5, 0.04, 0.06])),
];
/** What makes a vault with no wall behind it a free-standing safe. */
export const SAFE_BODY: Model = [part('box', '#3c4556', [0, 1.2, -0.7], [2.48, 2.4, 1.4])];
export const GOLD: Model = [0.8, 1.4].flatMap((y) => [
  ...row(1.3, 0.32, (x) => part('glow', '#e9b532', [x, y, 0.12], [0.27, 0.13, 0.08])),
  ...row(0.97, 0.32, (x) => part('glow', '#ffd75e', [x, y + 0.15, 0.12], [0.27, 0.13, 0.08])),
]);
/** Centred on its own middle. */
export const VAULT_DOOR: Model = [
  part('tube', STEEL, [0, 0, 0], [VAULT_RADIUS * 2, 0.2, VAULT_RADIUS * 2], ALONG_Z),
  part('tube', '#8794a6', [0, 0, 0], [1.35, 0.26, 1.35], ALONG_Z),
  part('box', GUNMETAL, [-0.88, 0, 0.04], [0.3, 0.8, 0.24]),
  ...row(2 * Math.PI, Math.PI / 6, (turn) =>
    part('tube', GUNMETAL, [Math.sin(turn) * 0.81, Math.cos(turn) * 0.81, 0], [0.1, 0.26, 0.1], ALONG_Z),
  ),
];
export const VAULT_WHEEL: Model = [
  part('tube', BRASS, [0, 0, 0.16], [0.28, 0.18, 0.28], ALONG_Z),
  ...row(Math.PI, Math.PI / 3, (turn) => part('box', BRASS, [0, 0, 0.2], [0.95, 0.06, 0.06], [0, 0, turn])),
];

export const ALARM_PANEL: Model = [
  part('box', GUNMETAL, [0, 0.8, 0.03], [0.08, 1.6, 0.06]),
  part('soft', '#c8372d', [0, 1.3, 0.07], [0.42, 0.52, 0.16]),
  part('tube', '#f4f1e6', [0, 1.3, 0.15], [0.2, 0.04, 0.2], ALONG_Z),
];

export function beacon(lit: boolean): Model {
  return [part(lit ? 'spark' : 'ball', lit ? ALARM_RED : '#7c2622', [0, 1.7, 0.07], [0.26, 0.3, 0.26])];
}

export function ammoBox(stocked: boolean): Model {
  return [
    part('box', stocked ? '#5d6f3c' : '#4a4f45', [0, 0.15, 0], [0.66, 0.3, 0.4]),
    part('box', '#20261a', [0, 0.3, 0], [0.58, 0.01, 0.32]),
    ...(stocked ? row(0.52, 0.13, (x) => part('box', BRASS, [x, 0.33, 0], [0.08, 0.12, 0.24])) : []),
  ];
}

/** Centred on its own middle, lying along x. */
export const BAG: Model = [
  part('soft', '#2f7d4f', [0, 0, 0], [0.72, 0.34, 0.36]),
  ...pair((end) => part('soft', '#f2c94c', [end * 0.17, 0, 0], [0.06, 0.37, 0.39])),
  part('box', '#c9efb8', [0, 0.17, 0], [0.2, 0.05, 0.12], [0, 0.4, 0]),
];
