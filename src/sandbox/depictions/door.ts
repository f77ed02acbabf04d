import type { Door } from '../../core/geometry.ts';
import { DOOR_HEIGHT } from '../../core/units.ts';
import { type Model, pair, part, QUARTER, shade, standing, yawAlong } from '../view/draw/model.ts';
import { ALARM_RED, KEY_GOLD } from '../view/palette.ts';
import type { Picture } from '../view/picture.ts';
import { swing } from '../view/place/fixture-models.ts';
import { BRASS } from '../view/place/props.ts';
import type { Depiction } from './depiction.ts';

const SWING_TICKS = 8;
/** A door wider than this, in metres, has two leaves. */
const WIDEST_LEAF = 1.5;

function doorFrame(width: number): Model {
  return [
    ...pair((side) => part('box', '#4a3426', [(side * width) / 2, DOOR_HEIGHT / 2, 0], [0.1, DOOR_HEIGHT, 0.28])),
    part('box', '#4a3426', [0, DOOR_HEIGHT, 0], [width + 0.14, 0.1, 0.3]),
    part('box', BRASS, [0, 0, 0], [width, 0.02, 0.26]),
  ];
}

/** Hinged at the origin, reaching along +x. A locked one is steel, with a red light, and gold bands if it takes a key. */
function doorLeaf(width: number, locked: boolean, keyed: boolean): Model {
  const colour = locked ? '#66748a' : '#a86f42';
  return [
    part('box', colour, [width / 2, DOOR_HEIGHT / 2 - 0.02, 0], [width - 0.02, DOOR_HEIGHT - 0.08, 0.06]),
    ...[0.55, 1.55].map((y) => part('box', shade(colour, 0.72), [width / 2, y, 0], [width * 0.62, 0.7, 0.08])),
    ...(locked && keyed ? [1.05, 2.1] : []).map((y) => part('glow', KEY_GOLD, [width / 2, y, 0], [width, 0.14, 0.12])),
    locked
      ? part('glow', ALARM_RED, [width - 0.14, 1.1, 0], [0.11, 0.16, 0.14])
      : part('box', BRASS, [width - 0.16, 1.05, 0], [0.16, 0.05, 0.18]),
  ];
}

function figureOf({ id, at, along, width, key }: Door): (picture: Picture, index: number) => void {
  const place = standing(at, yawAlong(along));
  const sides = width > WIDEST_LEAF ? [-1, 1] : [-1];
  const frame = doorFrame(width);
  const leaves = [false, true].map((locked) => doorLeaf((width - 0.1) / sides.length, locked, key !== undefined));
  return (picture, index) => {
    const state = picture.moment.current.doors[index];
    if (!state) return;
    const angle = swing(picture, 'door', id, state.open, SWING_TICKS) * QUARTER * 1.05;
    picture.things.draw(frame, place);
    for (const side of sides) {
      const hinge = standing([side * (width / 2 - 0.05), 0, 0], side < 0 ? angle : Math.PI - angle);
      picture.things.draw(leaves[Number(state.locked)], hinge.premultiply(place));
    }
  };
}

const figures = new WeakMap<Door, ReturnType<typeof figureOf>>();

// Doors belong to the level, and are in no list of things.
export default {
  paint(picture) {
    picture.scene.level.doors.forEach((door, index) => {
      if (!figures.has(door)) figures.set(door, figureOf(door));
      if (picture.shows(door.at)) figures.get(door)?.(picture, index);
    });
  },
} satisfies Depiction;
