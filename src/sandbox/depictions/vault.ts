import { MathUtils, Matrix4, Vector3 } from 'three';
import type { Thing } from '../../core/things.ts';
import { around, raised } from '../view/draw/ink.ts';
import { ALONG_Z, type Model, pair, part, row, standing } from '../view/draw/model.ts';
import { ALARM_RED, GO_GREEN } from '../view/palette.ts';
import type { Picture } from '../view/picture.ts';
import type { Building } from '../view/place/building.ts';
import { BAG, GUNMETAL, swing, WALL_REACH } from '../view/place/fixture-models.ts';
import { BRASS } from '../view/place/props.ts';
import type { Depiction, Painter } from './depiction.ts';

const STEEL = '#aeb9c8';
const SWING_TICKS = 30;
const SAFE_SCALE = new Vector3(0.6, 0.6, 0.6);

// A vault faces +z from the foot of its wall.
const VAULT_RADIUS = 0.95;
const VAULT_MIDDLE = 1.2;
const VAULT_FRAME: Model = [
  part('box', GUNMETAL, [0, 1.2, 0], [2.5, 2.4, 0.14]),
  part('box', '#2b303d', [0, 2.42, 0], [2.56, 0.06, 0.2]),
  part('tube', BRASS, [0, VAULT_MIDDLE, 0.06], [2.14, 0.06, 2.14], ALONG_Z),
  part('tube', '#12141a', [0, VAULT_MIDDLE, 0.07], [1.9, 0.06, 1.9], ALONG_Z),
  ...[0.7, 1.3].map((y) => part('box', GUNMETAL, [0, y, 0.11], [1.5, 0.04, 0.06])),
];
/** What makes a vault with no wall behind it a free-standing safe. */
const SAFE_BODY: Model = [part('box', '#3c4556', [0, 1.2, -0.7], [2.48, 2.4, 1.4])];
const GOLD: Model = [0.8, 1.4].flatMap((y) => [
  ...row(1.3, 0.32, (x) => part('glow', '#e9b532', [x, y, 0.12], [0.27, 0.13, 0.08])),
  ...row(0.97, 0.32, (x) => part('glow', '#ffd75e', [x, y + 0.15, 0.12], [0.27, 0.13, 0.08])),
]);
/** Centred on its own middle. */
const VAULT_DOOR: Model = [
  part('tube', STEEL, [0, 0, 0], [VAULT_RADIUS * 2, 0.2, VAULT_RADIUS * 2], ALONG_Z),
  part('tube', '#8794a6', [0, 0, 0], [1.35, 0.26, 1.35], ALONG_Z),
  part('box', GUNMETAL, [-0.88, 0, 0.04], [0.3, 0.8, 0.24]),
  ...row(2 * Math.PI, Math.PI / 6, (turn) =>
    part('tube', GUNMETAL, [Math.sin(turn) * 0.81, Math.cos(turn) * 0.81, 0], [0.1, 0.26, 0.1], ALONG_Z),
  ),
];
const VAULT_WHEEL: Model = [
  part('tube', BRASS, [0, 0, 0.16], [0.28, 0.18, 0.28], ALONG_Z),
  ...row(Math.PI, Math.PI / 3, (turn) => part('box', BRASS, [0, 0, 0.2], [0.95, 0.06, 0.06], [0, 0, turn])),
];
const DRILL: Model = [
  part('soft', '#f08a1c', [0, 1.2, 0.85], [0.5, 0.45, 0.7]),
  part('tube', STEEL, [0, 1.2, 0.42], [0.12, 0.4, 0.12], ALONG_Z),
  ...pair((side) => part('box', GUNMETAL, [side * 0.28, 0.5, 0.9], [0.07, 1.1, 0.07], [0, 0, side * 0.25])),
];
const DRILL_LAMPS = [GO_GREEN, ALARM_RED].map((colour) => [part('spark', colour, [0, 1.55, 0.9], [0.26, 0.26, 0.26])]);

function figure({ id, at }: Thing, i: number, building: Building): Painter {
  const wall = building.wallNear(at, WALL_REACH);
  const place = wall ? standing(wall.at, wall.yaw) : standing(around(at, Math.PI, 0.7)).scale(SAFE_SCALE);
  return (picture, hud) => {
    const { things, ink, moment } = picture;
    const state = moment.current.vaults[i];
    if (!state) return;
    const opened = swing(picture, 'vault', id, state.open, SWING_TICKS);
    const progress = MathUtils.lerp(moment.previous.vaults[i]?.progress ?? 0, state.progress, moment.alpha);
    things.draw(VAULT_FRAME, place);
    if (!wall) things.draw(SAFE_BODY, place);
    if (state.bags > 0 && opened > 0) {
      things.draw(GOLD, place);
      ink.pen('#ffd75e', 0.5 * opened).pool(at, 2.2);
    }
    const door = standing([-VAULT_RADIUS, VAULT_MIDDLE, 0.22], -opened * 2.3)
      .multiply(standing([VAULT_RADIUS, 0, 0]))
      .premultiply(place);
    things.draw(VAULT_DOOR, door);
    things.draw(VAULT_WHEEL, door.multiply(new Matrix4().makeRotationZ(-progress * 6 * Math.PI)));
    const drill = picture.placed.find(({ key }) => key === id)?.view?.components.drill;
    if (drill) {
      things.draw(DRILL, place);
      things.draw(DRILL_LAMPS[Number(drill.jammed)], place);
    }
    if (drill?.jammed) {
      ink.pen(ALARM_RED, 0.5).pool(at, 2);
      hud.tag(at, 'jammed', ALARM_RED);
    }
    if (state.open || progress === 0) return;
    ink.pen('#141a26', 0.3).ring(at, 1.3, 0.16);
    ink.pen('#ffb400').ring(at, 1.3, 0.16, { share: progress });
  };
}

function drawDroppedBags({ moment, things, ink, shows }: Picture): void {
  for (const at of moment.current.bags.filter(shows)) {
    things.draw(BAG, standing(raised(at, 0.17), at[0] + at[2]));
    ink.pen('#ffd75e', 0.6).pool(at, 0.9);
  }
}

export default {
  things: {
    vault: {
      figure,
      tool: { label: 'Vault', key: 'u', hint: 'Click where an agent stands to crack it, in front of a wall.' },
    },
  },
  paint: drawDroppedBags,
  marks: {
    vault: { glyph: '◆' },
    drill: { glyph: '⚙', when: (event) => event.type === 'drill' && event.action === 'jammed' },
    bag: { glyph: '$', when: (event) => event.type === 'bag' && event.action === 'secured' },
  },
} satisfies Depiction;
