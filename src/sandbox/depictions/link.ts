import type { Link } from '../../core/geometry.ts';
import type { Point } from '../../core/vec3.ts';
import { type Model, pair, part, row, standing } from '../view/draw/model.ts';
import type { Picture } from '../view/picture.ts';
import type { Depiction } from './depiction.ts';

const SAFETY_YELLOW = '#f2b632';
const RUNG = '#c9d1dc';
// Metres.
const HANDHOLD = 0.9;
const ARMS_REACH = 0.28;

/** It stands before whoever is at its foot, who faces +z. */
function ladder(height: number): Model {
  const top = height + HANDHOLD;
  return [
    ...pair((side) => part('box', SAFETY_YELLOW, [side * 0.28, top / 2, ARMS_REACH], [0.07, top, 0.07])),
    ...row(height, 0.3, (y) => part('box', RUNG, [0, y + height / 2 + 0.1, ARMS_REACH], [0.56, 0.04, 0.05])),
  ];
}

/** Painted on the floor at an end, pointing along +z. */
const CHEVRONS: Model = [-0.45, -0.1].flatMap((z) =>
  pair((side) => part('box', SAFETY_YELLOW, [side * 0.15, 0.03, z], [0.46, 0.02, 0.11], [0, side * 0.7, 0])),
);
const LANDING: Model = [
  ...pair((side) => part('box', SAFETY_YELLOW, [side * 0.45, 0.03, 0], [0.08, 0.02, 0.98])),
  ...pair((side) => part('box', SAFETY_YELLOW, [0, 0.03, side * 0.45], [0.98, 0.02, 0.08])),
];

const yawFrom = (from: Point, to: Point): number => Math.atan2(to[0] - from[0], to[2] - from[2]);

function figureOf({ kind, from, to }: Link): (picture: Picture) => void {
  const [low, high] = from[1] <= to[1] ? [from, to] : [to, from];
  const pieces: [model: Model, at: Point, facing: number][] =
    kind === 'ladder'
      ? [[ladder(high[1] - low[1]), low, yawFrom(low, high)]]
      : [
          [CHEVRONS, from, yawFrom(from, to)],
          [kind === 'drop' ? LANDING : CHEVRONS, to, yawFrom(to, from)],
        ];
  const placed = pieces.map(([model, at, yaw]) => ({ model, at, place: standing(at, yaw) }));
  return ({ things, shows }) => {
    for (const { model, at, place } of placed) if (shows(at)) things.draw(model, place);
  };
}

const figures = new WeakMap<Link, ReturnType<typeof figureOf>>();

export default {
  paint(picture) {
    for (const link of picture.scene.level.links ?? []) {
      if (!figures.has(link)) figures.set(link, figureOf(link));
      figures.get(link)?.(picture);
    }
  },
  // A squad on a ladder would fill the timeline.
  marks: { link: { glyph: '', when: () => false }, slip: { glyph: '↓', minor: true } },
  overlays: {
    links: {
      label: 'Links that the bake found',
      isOffered: ({ level }) => level.findLinks !== undefined,
      paint({ level, scene, overInk, shows }) {
        overInk.pen(SAFETY_YELLOW, 0.9);
        for (const { from, to } of level?.links.slice(scene.level.links?.length ?? 0) ?? []) {
          if (!shows(from)) continue;
          overInk.line(from, to, 0.08);
          overInk.ring(to, 0.14, 0.14, { sides: 8 });
        }
      },
    },
  },
} satisfies Depiction;
