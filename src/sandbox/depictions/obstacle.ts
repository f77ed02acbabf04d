import { MathUtils, Vector3 } from 'three';
import type { Obstacle } from '../../core/geometry.ts';
import { cornersOfBox, middleOfBox } from '../../core/turning.ts';
import type { Point } from '../../core/vec3.ts';
import { type Model, pair, part, row, shade, standing, yawAlong } from '../view/draw/model.ts';
import { ageOf, type Picture } from '../view/picture.ts';
import type { Depiction } from './depiction.ts';

const BRICK = '#b5603f';
const STEEL = '#8794a8';
const TIMBER = '#b98a4e';
const GLASS = '#9fdcf0';
const WARNING = '#f2b632';
const MOVE_TICKS = 6;

/** Bands across its height, which show on all four sides. */
function coursed([x, y, z]: Point, colour: string, line: string, gap: number): Model {
  return [
    part('box', colour, [0, y / 2, 0], [x + 0.02, y, z + 0.02]),
    ...row(y, gap, (at) => part('box', line, [0, at + y / 2, 0], [x + 0.04, 0.035, z + 0.04])),
  ];
}

function modelOf({ glass, look, health }: Obstacle, size: Point): Model {
  const [x, y, z] = size;
  if (glass) {
    const rails = pair((end) => part('box', '#5d6b7d', [0, (y * (end + 1)) / 2, 0], [x + 0.02, 0.05, z + 0.02]));
    return [part('pane', GLASS, [0, y / 2, 0], size), ...rails];
  }
  if (look === 'wall') return coursed(size, BRICK, '#e4d3bd', 0.3);
  if (look !== 'steel' && health !== undefined) return coursed(size, TIMBER, shade(TIMBER, 0.5), 0.35);
  const edge = part('box', WARNING, [0, 0.09, 0], [x + 0.05, 0.18, z + 0.05]);
  return [...coursed(size, STEEL, shade(STEEL, 0.55), 0.2), edge];
}

/** Scattered by a fixed pattern, so that a picture is the same each time. */
function rubbleOf({ glass, look }: Obstacle, [x, , z]: Point): Model {
  const colour = glass ? GLASS : look === 'wall' ? BRICK : look === 'steel' ? STEEL : TIMBER;
  return row(Math.max(x, z), 0.22, (along, i) => {
    const across = 0.7 * Math.sin(i * 2.4);
    const size: Point = [0.16 + 0.06 * (i % 3), glass ? 0.02 : 0.1, 0.14];
    return part('box', colour, x >= z ? [along, 0.07, across] : [across, 0.07, along], size, [0, i, 0]);
  });
}

function figureOf(obstacle: Obstacle): (picture: Picture, index: number) => void {
  const { id, min, max, along, health: whole } = obstacle;
  const size: Point = [max[0] - min[0], max[1] - min[1], max[2] - min[2]];
  const [x, z] = middleOfBox(obstacle);
  const foot: Point = [x, min[1], z];
  const place = standing(foot, yawAlong(along));
  const [model, rubble] = [modelOf(obstacle, size), rubbleOf(obstacle, size)];
  const corners = cornersOfBox(obstacle).map(([east, south]): Point => [east, min[1], south]);
  return (picture, index) => {
    if (!picture.shows(foot)) return;
    const { present, health = null } = picture.moment.current.obstacles?.[index] ?? obstacle;
    if (!present) {
      if (health === 0) picture.things.draw(rubble, place);
      picture.ink.pen(WARNING, 0.8);
      for (const [i, corner] of corners.entries()) picture.ink.dashes(corner, corners[(i + 1) % 4], 0.07);
      return;
    }
    // It comes down from above, and darkens as it is worn.
    const came = picture.events.findLast((event) => event.type === 'obstacle' && event.id === id);
    const share = came ? Math.max(0.01, MathUtils.smoothstep(ageOf(picture, came), 0, MOVE_TICKS)) : 1;
    const lowered = standing([0, size[1] * (1 - share), 0])
      .scale(new Vector3(1, share, 1))
      .premultiply(place);
    picture.things.draw(model, lowered, whole && health !== null ? 0.45 + (0.55 * health) / whole : 1);
  };
}

const figures = new WeakMap<Obstacle, ReturnType<typeof figureOf>>();

export default {
  paint(picture) {
    picture.scene.level.obstacles?.forEach((obstacle, index) => {
      if (!figures.has(obstacle)) figures.set(obstacle, figureOf(obstacle));
      figures.get(obstacle)?.(picture, index);
    });
  },
  marks: { obstacle: { glyph: '▦', minor: true } },
} satisfies Depiction;
