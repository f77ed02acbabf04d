import { Box3, Vector3 } from 'three';
import { randomStream } from '../../../core/random.ts';
import { type Part, pair, part, row, shade } from '../draw/model.ts';
import type { Piece } from './pieces.ts';

// Metres.
const PLOT = 8;
const MARGIN = 24;
const LARGEST_TOWN = 200;
const FLOOR_HEIGHT = 2.6;
const TINTS = ['#2f384c', '#343c52', '#2b3446'];

function block([x, y, z]: [number, number, number], height: number, random: () => number): Part[] {
  const size = PLOT - 1;
  const tint = TINTS[Math.floor(random() * TINTS.length)];
  const pane = (): string => (random() < 0.3 ? '#b99b5f' : '#1b2231');
  const windows = row(size - 1, 1.5, (along) =>
    Array.from({ length: Math.floor(height / FLOOR_HEIGHT) }, (_, level) => y + (level + 0.55) * FLOOR_HEIGHT).flatMap(
      (up) => [
        part('glow', pane(), [x + along, up, z], [0.7, 1, size + 0.04]),
        part('glow', pane(), [x, up, z + along], [size + 0.04, 1, 0.7]),
      ],
    ),
  );
  return [
    part('box', tint, [x, y + height / 2, z], [size, height, size]),
    part('box', shade(tint, 1.25), [x + random() * 3 - 1.5, y + height + 0.15, z + random() * 3 - 1.5], [1.4, 0.3, 1]),
    ...pair((side) => [
      part('box', shade(tint, 1.3), [x + (side * size) / 2, y + height, z], [0.25, 0.3, size + 0.25]),
      part('box', shade(tint, 1.3), [x, y + height, z + (side * size) / 2], [size + 0.25, 0.3, 0.25]),
    ]),
    ...windows,
  ];
}

/** A dim town round a level that has a street. Each block is lower than it is far from the level, so it hides none. */
export function surroundings(pieces: readonly Piece[], { min, max }: Box3): Part[] {
  if (!pieces.some(({ look }) => look === 'street') || Math.max(max.x - min.x, max.z - min.z) > LARGEST_TOWN) return [];
  const floors = pieces.filter(({ kind }) => kind === 'floor');
  const parts: Part[] = [];
  const flat = new Box3();
  for (let x = Math.floor((min.x - MARGIN) / PLOT) * PLOT; x < max.x + MARGIN; x += PLOT) {
    for (let z = Math.floor((min.z - MARGIN) / PLOT) * PLOT; z < max.z + MARGIN; z += PLOT) {
      const gap = floors.reduce((least, { bounds, intoFrame }) => {
        flat.copy(bounds).expandByVector(new Vector3(PLOT / 2, 1e4, PLOT / 2));
        return Math.min(least, flat.distanceToPoint(new Vector3(x, min.y, z).applyMatrix4(intoFrame)));
      }, Infinity);
      const random = randomStream(1, `${x},${z}`);
      if (gap > 0.5) parts.push(...block([x, min.y - 7, z], 5.3 + Math.min(gap * 0.7, 7) * random(), random));
    }
  }
  return parts;
}
