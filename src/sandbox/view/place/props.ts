import type { Look } from '../../../core/geometry.ts';
import { ALONG_Z, type Part, pair, part, row, shade } from '../draw/model.ts';

/** A prop's box, turned so that its length runs along x. The origin is the middle of its base. */
export interface Block {
  length: number;
  height: number;
  depth: number;
  /** Picks among colours, the same way for the same place. */
  variant: number;
}

export const WOOD = '#7a4e32';
export const BRASS = '#e0b04f';
const DARK = '#262b36';
const GLASS = '#22344a';
const STONE = '#e9e2d3';
const LEAVES = ['#4c9457', '#3b7d4b', '#68ab5c'];
const BOOKS = ['#b8503f', '#3f6f9e', '#d9c18a', '#4f8462', '#e8e2d4'];
const PAINTS = ['#b9433a', '#d8d9d4', '#3d7f86', '#e0b243', '#566a94'];

/** A slab over the whole plan between two heights, `grow` larger each way. */
function course({ length, depth }: Block, colour: string, bottom: number, top: number, grow = 0): Part {
  return part('box', colour, [0, (bottom + top) / 2, 0], [length + grow, top - bottom, depth + grow]);
}

function monitor(x: number, y: number): Part[] {
  return [
    part('box', DARK, [x, y + 0.06, -0.12], [0.08, 0.12, 0.06]),
    part('box', DARK, [x, y + 0.24, -0.12], [0.48, 0.3, 0.04]),
    part('glow', '#8fd3e8', [x, y + 0.24, -0.105], [0.42, 0.24, 0.02]),
    part('box', '#3a4150', [x, y + 0.01, 0.14], [0.4, 0.02, 0.14]),
  ];
}

function wheels({ length, depth }: Block, size: number): Part[] {
  return pair((end) =>
    pair((side) => [
      part('tube', '#16181d', [end * length * 0.31, size / 2, side * (depth / 2 - 0.11)], [size, 0.26, size], ALONG_Z),
      part(
        'tube',
        '#aab1bb',
        [end * length * 0.31, size / 2, side * (depth / 2 - 0.1)],
        [size / 2, 0.27, size / 2],
        ALONG_Z,
      ),
    ]),
  );
}

function lamps({ length, depth }: Block, y: number): Part[] {
  return pair((side) => [
    part('glow', '#fff3c9', [length / 2 - 0.02, y, side * depth * 0.33], [0.08, 0.13, 0.3]),
    part('glow', '#e5483c', [0.02 - length / 2, y, side * depth * 0.36], [0.08, 0.13, 0.24]),
    part('box', DARK, [side * (length / 2 - 0.04), 0.32, 0], [0.16, 0.16, depth]),
  ]);
}

function counter(block: Block): Part[] {
  const { length, height, depth } = block;
  return [
    course(block, DARK, 0, 0.12, -0.06),
    course(block, WOOD, 0.12, height - 0.08, -0.04),
    course(block, BRASS, height - 0.11, height - 0.08),
    course(block, '#2f5a50', height - 0.08, height, 0.08),
    ...row(length, 1, (x, _, step) =>
      part('box', shade(WOOD, 1.4), [x, height / 2, 0], [step * 0.78, height * 0.55, depth]),
    ),
    ...row(length, 2.4, (x) => [
      ...monitor(x, height),
      part('box', '#f4f1e6', [x + 0.55, height + 0.01, 0.05], [0.22, 0.02, 0.3], [0, 0.3, 0]),
    ]),
  ];
}

function desk(block: Block): Part[] {
  const { length, height, depth, variant } = block;
  return [
    course(block, '#4d5563', 0, height - 0.07, -0.12),
    course(block, '#cfa574', height - 0.07, height),
    ...pair((end) =>
      row(height - 0.2, 0.3, (y, _, step) =>
        part('box', '#7d8796', [end * (length / 2 - 0.32), y + height / 2, 0], [0.44, step - 0.05, depth - 0.06]),
      ),
    ),
    ...row(length, 1.8, (x) => [
      ...monitor(x, height),
      part('box', '#f4f1e6', [x - 0.55, height + 0.02, 0.05], [0.24, 0.04, 0.32], [0, variant % 3, 0]),
      part('tube', BOOKS[variant % BOOKS.length], [x + 0.5, height + 0.05, 0.1], [0.1, 0.1, 0.1]),
    ]),
  ];
}

function shelf(block: Block): Part[] {
  const { length, height, depth, variant } = block;
  return [
    part('box', shade(WOOD, 0.4), [0, height / 2, 0], [length - 0.04, height - 0.02, depth * 0.6]),
    course(block, WOOD, height - 0.06, height, 0.02),
    ...pair((end) => part('box', WOOD, [end * (length / 2 - 0.03), height / 2, 0], [0.06, height - 0.01, depth])),
    ...row(height - 0.06, 0.52, (middle, level, step) => {
      const y = middle + height / 2 - step / 2 + 0.04;
      return [
        course(block, WOOD, y - 0.06, y, -0.01),
        ...row(length - 0.16, 0.28, (x, i, width) => {
          const pick = (variant + i * i + level * 3) % BOOKS.length;
          const tall = step * (0.55 + pick * 0.06);
          return part('box', BOOKS[pick], [x, y + tall / 2, 0], [width - 0.03, tall, depth * 0.88]);
        }),
      ];
    }),
  ];
}

/** Seats back to back, so that the middle is as high as the box. */
function bench(block: Block): Part[] {
  const { length, height, depth } = block;
  return [
    course(block, shade(WOOD, 0.7), 0, height * 0.35),
    ...pair((end) => part('box', WOOD, [end * (length / 2 - 0.04), height / 2, 0], [0.1, height, depth + 0.01])),
    ...row(length - 0.16, 0.65, (x, _, step) => [
      part('soft', '#a4473c', [x, height * 0.43, 0], [step, height * 0.18, depth]),
      part('soft', '#b95446', [x, height * 0.7, 0], [step, height * 0.6, depth * 0.45]),
    ]),
  ];
}

function planter(block: Block): Part[] {
  const { length, height, depth, variant } = block;
  const rim = height * 0.72;
  return [
    course(block, '#b9b2a4', 0, rim - 0.1, -0.08),
    course(block, STONE, rim - 0.1, rim),
    course(block, '#3a2c22', rim, rim + 0.01, -0.2),
    ...row(length - 0.2, 0.5, (x, i) =>
      row(depth - 0.2, 0.5, (z, j) => {
        const pick = (variant + i * 2 + j) % LEAVES.length;
        const size = 0.62 + pick * 0.09;
        return part('ball', LEAVES[pick], [x, rim + 0.12 + pick * 0.04, z], [size, size * 0.9, size], [i, j + pick, 0]);
      }),
    ),
  ];
}

function plinth(block: Block): Part[] {
  const { height, depth } = block;
  const size = Math.min(depth * 0.35, 0.5);
  return [
    course(block, '#8c8679', 0, height * 0.14),
    course(block, '#cfc7b6', 0, height * 0.9, -0.12),
    course(block, STONE, height * 0.9, height),
    part('taper', DARK, [0, height + 0.04, 0], [size, 0.08, size]),
    part('ball', BRASS, [0, height + 0.06 + size / 2, 0], [size, size, size]),
  ];
}

/** A gaming table, with cards and stacks of chips. */
function table(block: Block): Part[] {
  const { length, height, depth, variant } = block;
  return [
    course(block, shade(WOOD, 0.6), 0, height - 0.16, -0.2),
    course(block, WOOD, height - 0.16, height - 0.01),
    course(block, '#1f8a55', height - 0.1, height, -0.24),
    ...row(length - 0.5, 0.5, (x, i) => [
      part('box', '#f4f1e6', [x, height + 0.01, depth * 0.1], [0.14, 0.02, 0.2], [0, (variant + i) % 3, 0]),
      part('tube', PAINTS[(variant + i) % PAINTS.length], [x + 0.1, height + 0.05, -depth * 0.22], [0.13, 0.1, 0.13]),
    ]),
  ];
}

/** A row of slot machines, back to back. */
function slots(block: Block): Part[] {
  const { length, height, depth, variant } = block;
  return [
    course(block, DARK, 0, height * 0.45),
    ...row(length, 0.8, (x, i, step) => [
      part(
        'box',
        PAINTS[(variant + i * 3) % PAINTS.length],
        [x, height * 0.7, 0],
        [step - 0.05, height * 0.5, depth - 0.06],
      ),
      part('glow', '#fff3c9', [x, height * 0.7, 0], [step * 0.66, height * 0.16, depth - 0.02]),
      part('glow', i % 2 ? '#ff5fa2' : '#ffc94d', [x, height * 0.97, 0], [step * 0.7, height * 0.06, depth * 0.5]),
    ]),
  ];
}

function crate(block: Block): Part[] {
  const { length, height, depth, variant } = block;
  const colour = variant % 2 ? '#c2955a' : '#b3854f';
  const frame = shade(colour, 0.6);
  return [
    course(block, colour, 0, height - 0.01, -0.06),
    course(block, frame, 0, 0.12, -0.01),
    course(block, frame, height - 0.14, height - 0.02, -0.01),
    ...row(depth - 0.1, 0.28, (z, _, step) =>
      part('box', shade(colour, 1.15), [0, height - 0.01, z], [length - 0.1, 0.02, step - 0.03]),
    ),
    ...pair((end) =>
      pair((side) =>
        part(
          'box',
          frame,
          [end * (length / 2 - 0.06), height / 2, side * (depth / 2 - 0.06)],
          [0.12, height + 0.01, 0.12],
        ),
      ),
    ),
  ];
}

function car(block: Block): Part[] {
  const { length, height, depth, variant } = block;
  const paint = PAINTS[variant % PAINTS.length];
  return [
    part('box', '#16181d', [0, 0.2, 0], [length * 0.9, 0.3, depth * 0.85]),
    part('soft', paint, [0, height * 0.45, 0], [length, height * 0.58, depth]),
    part('box', paint, [0, height * 0.41, 0], [length - 0.04, height * 0.36, depth - 0.04]),
    part('taper', GLASS, [-length * 0.05, height * 0.87, 0], [length * 0.6, height * 0.3, depth * 0.86]),
    part('box', paint, [-length * 0.05, height * 1.03, 0], [length * 0.46, 0.05, depth * 0.68]),
    ...wheels(block, 0.66),
    ...lamps(block, height * 0.5),
  ];
}

function van(block: Block): Part[] {
  const { length, height, depth } = block;
  const paint = '#dfe2e4';
  return [
    part('box', '#16181d', [0, 0.22, 0], [length * 0.9, 0.3, depth * 0.85]),
    course(block, paint, 0.3, height * 0.55, -0.04),
    part('box', paint, [-length * 0.14, height * 0.77, 0], [length * 0.71, height * 0.46, depth - 0.04]),
    part('taper', GLASS, [length * 0.27, height * 0.72, 0], [length * 0.4, height * 0.35, depth - 0.08]),
    part('box', paint, [length * 0.29, height * 0.91, 0], [length * 0.27, 0.08, depth * 0.8]),
    part('box', '#ff8a2b', [-length * 0.14, height * 0.52, 0], [length * 0.715, 0.26, depth]),
    part('box', DARK, [length / 2 - 0.02, 0.7, 0], [0.04, 0.3, depth * 0.42]),
    part('box', DARK, [0.01 - length / 2, height * 0.56, 0], [0.04, height * 0.82, 0.04]),
    ...row(length * 0.6, 0.7, (x) =>
      part('box', '#aab1bb', [x - length * 0.14, height + 0.02, 0], [0.08, 0.05, depth * 0.8]),
    ),
    ...wheels(block, 0.78),
    ...lamps(block, 0.8),
  ];
}

function stair(block: Block): Part[] {
  const tread = block.height - 0.05;
  return [course(block, '#a39c8d', 0, tread), course(block, STONE, tread, block.height, 0.03)];
}

function parapet(block: Block): Part[] {
  const rail = block.height - 0.08;
  return [course(block, '#d9d0bd', 0, rail), course(block, WOOD, rail, block.height, 0.08)];
}

function pillar(block: Block): Part[] {
  const { length, height, depth } = block;
  return [
    course(block, '#8c8679', 0, 0.25, 0.1),
    course(block, STONE, 0.25, height - 0.02, -0.06),
    course(block, BRASS, 0.25, 0.31),
    course(block, '#f3eee2', height - 0.18, height, 0.1),
    ...row(length - 0.16, 0.2, (x) => part('box', '#f3eee2', [x, height / 2, 0], [0.1, height - 0.1, depth - 0.01])),
    ...row(depth - 0.16, 0.2, (z) => part('box', '#f3eee2', [0, height / 2, z], [length - 0.01, height - 0.1, 0.1])),
  ];
}

/** Each fills its box: only small things, which hide nobody, stand on top. */
export const PROPS: Partial<Record<Look, (block: Block) => Part[]>> = {
  counter,
  desk,
  shelf,
  bench,
  planter,
  plinth,
  table,
  slots,
  crate,
  car,
  van,
  stair,
  parapet,
  pillar,
};
