import type { Look } from '../../../core/geometry.ts';
import { type Part, pair, part, row } from '../draw/model.ts';
import type { Shape } from '../draw/shapes.ts';
import { type Block, BRASS, WOOD } from './props.ts';

export const FLOORS: Partial<Record<Look, { shape: Shape; colour: string }>> = {
  floor: { shape: 'planks', colour: '#bf9c74' },
  marble: { shape: 'chequer', colour: '#ece7dc' },
  plush: { shape: 'weave', colour: '#7d2f3f' },
  carpet: { shape: 'weave', colour: '#4a7f80' },
  steel: { shape: 'paving', colour: '#7f8b9b' },
  street: { shape: 'asphalt', colour: '#535a6b' },
  pavement: { shape: 'paving', colour: '#a3a5ab' },
};

/** The top of a wall, dark as on an architect's section: what has it hides a standing agent, however low it is drawn. */
const SECTION = '#3a3f4f';
const PICTURES = ['#3f6f9e', '#b8503f', '#4f8462'];

export function dressFloor(look: Look, { length, height, depth }: Block): Part[] {
  const { shape, colour } = FLOORS[look] ?? { shape: 'box', colour: '#b9b2a4' };
  const parts = [part(shape, colour, [0, height / 2, 0], [length, height, depth])];
  if (look === 'street' && depth >= 5 && length >= 2 * depth) {
    parts.push(
      ...row(length, 4, (x) => part('box', '#d8c98a', [x, height, 0], [2, 0.012, 0.16])),
      ...pair((side) => part('box', '#a5abb5', [0, height, side * (depth / 2 - 0.4)], [length, 0.012, 0.1])),
    );
  }
  return parts;
}

/** `grounded` is false for the piece over a door or window. */
export function dressWall(look: Look, { length, height, depth, variant }: Block, grounded: boolean): Part[] {
  const steel = look === 'steel';
  const band = (colour: string, bottom: number, top: number, grow: number): Part =>
    part('box', colour, [0, (bottom + top) / 2, 0], [length + grow, top - bottom, depth + grow]);
  const sill = grounded && height < 1.2;
  const parts = [
    band(steel ? '#a3b1c4' : '#fff4df', 0, height - 0.01, 0),
    band(sill ? '#9fd4e6' : SECTION, height - 0.04, height, 0.012),
  ];
  if (!grounded || height < 1) return parts;
  if (steel) {
    parts.push(
      ...row(length, 1.2, (x) =>
        part('box', '#657185', [x, height / 2 - 0.03, 0], [0.12, height - 0.06, depth + 0.05]),
      ),
    );
    return [...parts, band('#4b5567', 0, 0.16, 0.06)];
  }
  parts.push(band('#5b4030', 0, 0.14, 0.05), band('#ead9ba', 0.14, 0.82, 0.02), band(WOOD, 0.82, 0.88, 0.05));
  if (height < 2.8 || length < 2.5 || depth > 1) return parts;
  const hung = row(length, 2.6, (x, i) =>
    i % 2
      ? part('glow', '#ffe7ad', [x, 2.2, 0], [0.16, 0.34, depth + 0.14])
      : [
          part('box', BRASS, [x, 1.95, 0], [1.1, 0.8, depth + 0.05]),
          part('box', PICTURES[(variant + i) % PICTURES.length], [x, 1.95, 0], [0.96, 0.66, depth + 0.07]),
        ],
  );
  return [...parts, ...hung];
}
