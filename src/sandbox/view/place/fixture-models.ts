import { MathUtils } from 'three';
import { type Model, pair, part } from '../draw/model.ts';
import { ageOf, type Picture } from '../picture.ts';

export const GUNMETAL = '#4b5567';
/** Metres within which a vault or a panel is put on a wall. */
export const WALL_REACH = 2;

/** 0 when shut and 1 when open, going by how long ago it moved. */
export function swing(picture: Picture, type: 'door' | 'vault', id: string, open: boolean, ticks: number): number {
  const moved = picture.events.findLast((event) => event.type === type && event.id === id && event.open === open);
  const share = moved ? MathUtils.smoothstep(ageOf(picture, moved), 0, ticks) : 1;
  return open ? share : 1 - share;
}

/** Centred on its own middle, lying along x. */
export const BAG: Model = [
  part('soft', '#2f7d4f', [0, 0, 0], [0.72, 0.34, 0.36]),
  ...pair((end) => part('soft', '#f2c94c', [end * 0.17, 0, 0], [0.06, 0.37, 0.39])),
  part('box', '#c9efb8', [0, 0.17, 0], [0.2, 0.05, 0.12], [0, 0.4, 0]),
];
