import type { Point } from '../../core/vec3.ts';
import { overlaps, type Rectangle, tidy } from '../resolve/shapes.ts';
import { STOREY_HEIGHT } from '../schema/level.ts';
import type { Dice } from './dice.ts';

export interface Size {
  width: number;
  depth: number;
  storeys: number;
}

/** A part of one storey, between walls. */
export interface Space {
  use: 'corridor' | 'room' | 'stairwell' | 'vault';
  plan: Rectangle;
  storey: number;
  y: number;
  /** Ground that is taken, or must stay clear. */
  reserved: Rectangle[];
}

// In metres.
const LEAST_ROOM = 7;
const STAIRWELL_WIDTH = 8;
const DEPTH_PER_CORRIDOR = 19;
const WIDTH_PER_PASSAGE = 34;
const AREA_PER_STAIRWELL = 1400;

export function around(x: number, z: number, sizeX: number, sizeZ: number): Rectangle {
  return [x - sizeX / 2, z - sizeZ / 2, x + sizeX / 2, z + sizeZ / 2];
}

export function isFree(space: Space, area: Rectangle): boolean {
  return !space.reserved.some((taken) => overlaps(taken, area));
}

export function pointIn({ y }: Space, x: number, z: number): [number, number, number] {
  return [tidy(x), y, tidy(z)];
}

export function middleOf(space: Space): Point {
  const [west, north, east, south] = space.plan;
  return pointIn(space, (west + east) / 2, (north + south) / 2);
}

/** Corridors run the full width, passages join them, and blocks of rooms fill the rest. Every storey has these. */
function layOutBlocks({ width, depth }: Size, dice: Dice): { corridors: Rectangle[]; blocks: Rectangle[] } {
  const count = Math.max(1, Math.floor(depth / DEPTH_PER_CORRIDOR));
  const breadth = depth < 24 ? 3 : 4;
  const first = count === 1 ? Math.floor((depth - breadth) / 2) : dice.between(8, 11);
  const last = count === 1 ? first : depth - breadth - dice.between(8, 11);
  const lines = Array.from({ length: count }, (_, i) => first + Math.round(((last - first) * i) / (count - 1 || 1)));

  const corridors = lines.map((z): Rectangle => [0, z, width, z + breadth]);
  const blocks: Rectangle[] = [[0, 0, width, first]];
  const passages = Math.max(1, Math.round(width / WIDTH_PER_PASSAGE));
  for (let i = 1; i < count; i++) {
    const [north, south] = [lines[i - 1] + breadth, lines[i]];
    const play = Math.min(6, Math.floor(width / (passages + 1)) - LEAST_ROOM - 2);
    let west = 0;
    for (let j = 1; j <= passages; j++) {
      const x = Math.round((width * j) / (passages + 1)) - 2 + dice.between(-play, play);
      blocks.push([west, north, x, south]);
      corridors.push([x, north, x + breadth, south]);
      west = x + breadth;
    }
    blocks.push([west, north, width, south]);
  }
  blocks.push([0, last + breadth, width, depth]);
  return { corridors, blocks };
}

/** Takes stairwells off the ends of blocks spread through the building, the first and last among them. */
function carveStairwells(blocks: Rectangle[], { width, depth, storeys }: Size, dice: Dice): Rectangle[] {
  if (storeys === 1) return [];
  const roomy = blocks.filter(([west, , east]) => east - west >= STAIRWELL_WIDTH + LEAST_ROOM);
  const count = Math.min(roomy.length, Math.max(2, Math.round((width * depth) / AREA_PER_STAIRWELL)));
  const parity = dice.between(0, 1);
  return Array.from({ length: count }, (_, i): Rectangle => {
    const block = roomy[Math.round(((roomy.length - 1) * i) / (count - 1))];
    const [west, north, east, south] = block;
    const isWest = i % 2 === parity;
    const line = isWest ? west + STAIRWELL_WIDTH : east - STAIRWELL_WIDTH;
    blocks[blocks.indexOf(block)] = isWest ? [line, north, east, south] : [west, north, line, south];
    return isWest ? [west, north, line, south] : [line, north, east, south];
  });
}

/** Every room keeps a wall on a corridor: only a block between two is ever split front from back. */
function splitIntoRooms(block: Rectangle, isInner: boolean, dice: Dice): Rectangle[] {
  const [west, north, east, south] = block;
  const span = east - west;
  const isHall = span <= 24 && dice.chance(0.35);
  if (span > 16 && !isHall) {
    const x = dice.between(west + LEAST_ROOM + 1, east - LEAST_ROOM - 1);
    const halves: Rectangle[] = [
      [west, north, x, south],
      [x, north, east, south],
    ];
    return halves.flatMap((half) => splitIntoRooms(half, isInner, dice));
  }
  if (!isInner || isHall || south - north < 2 * LEAST_ROOM || dice.chance(0.3)) return [block];
  const z = dice.between(north + LEAST_ROOM, south - LEAST_ROOM);
  return [
    [west, north, east, z],
    [west, z, east, south],
  ];
}

/** The spaces of each storey, from the ground up. The street is to the south. */
export function planStoreys(size: Size, dice: Dice): Space[][] {
  const { corridors, blocks } = layOutBlocks(size, dice);
  const stairwells = carveStairwells(blocks, size, dice);
  const storeys = Array.from({ length: size.storeys }, (_, storey) => {
    const y = tidy(storey * STOREY_HEIGHT);
    const spaces = (use: Space['use'], plans: Rectangle[]): Space[] =>
      plans.map((plan) => ({ use, plan, storey, y, reserved: [] }));
    const rooms = blocks.flatMap((block) => splitIntoRooms(block, block[1] > 0 && block[3] < size.depth, dice));
    return [...spaces('corridor', corridors), ...spaces('stairwell', stairwells), ...spaces('room', rooms)];
  });
  // Vaults go at the back: one on the ground floor, and one at the top if there is a room for it.
  for (const spaces of [storeys[0], storeys[size.storeys - 1]]) {
    const rear = spaces.filter(({ use, plan }) => use === 'room' && plan[1] === 0);
    if (rear.length > 0) dice.pick(rear).use = 'vault';
  }
  return storeys;
}
