import type { Look } from '../../core/geometry.ts';
import type { Point } from '../../core/vec3.ts';
import { PROP_SIZES } from '../resolve/props.ts';
import { tidy } from '../resolve/shapes.ts';
import { LOW_COVER_HEIGHT, STOREY_HEIGHT, WALL_THICKNESS } from '../schema/level.ts';
import type { Dice } from './dice.ts';
import { around, isFree, middleOf, pointIn, type Space } from './floor-plan.ts';
import type { LevelSource } from './openings.ts';

interface Theme {
  name: string;
  floor: Look;
  furniture: Look[];
}

const HALL: Theme = { name: 'Hall', floor: 'marble', furniture: ['pillar', 'pillar', 'planter', 'counter', 'bench'] };
const VAULT: Theme = { name: 'Vault', floor: 'marble', furniture: ['plinth', 'counter'] };
const STAIRS: Theme = { name: 'Stairs', floor: 'floor', furniture: [] };
const THEMES: Theme[] = [
  { name: 'Office', floor: 'carpet', furniture: ['desk', 'desk', 'desk', 'shelf'] },
  { name: 'Archive', floor: 'floor', furniture: ['shelf', 'shelf', 'desk'] },
  { name: 'Store', floor: 'pavement', furniture: ['crate', 'crate', 'shelf'] },
  { name: 'Gallery', floor: 'marble', furniture: ['plinth', 'bench', 'pillar'] },
  { name: 'Lounge', floor: 'carpet', furniture: ['bench', 'planter', 'counter'] },
];

// In metres, or square metres.
const HALL_AREA = 170;
const AREA_PER_PIECE = 30;
/** Between a piece of furniture and anything else, so that none can close a way. */
const AISLE = 1.5;
const STANDING_ROOM = 2.4;
const STAIR_RUN = 4.5;
const STAIR_WIDTH = 2;
const CORRIDOR_COVER_SPACING = 11;
const SAFE_SIZE: [number, number, number] = [3, 2.8, 1.4];

/** Flights change sides from storey to storey, so that each has headroom. */
export function addStairs(level: LevelSource, well: Space, storeys: number): void {
  const [west, , east] = well.plan;
  const [, , z] = middleOf(well);
  const inset = (STAIR_WIDTH + WALL_THICKNESS) / 2;
  for (const from of [well.storey - 1, well.storey].filter((storey) => storey >= 0 && storey < storeys - 1)) {
    const x = from % 2 === 0 ? west + inset : east - inset;
    well.reserved.push(around(x, z, STAIR_WIDTH + WALL_THICKNESS, STAIR_RUN + WALL_THICKNESS));
    if (from !== well.storey) continue;
    const head: [number, number, number] = [tidy(x), tidy(well.y + STOREY_HEIGHT), z - STAIR_RUN / 2];
    level.stairs.push({ from: pointIn(well, x, z + STAIR_RUN / 2), to: head });
  }
}

/** Stands a safe against the back wall, and gives the place to crack it from. */
export function addSafe(level: LevelSource, vault: Space): Point {
  const [x] = middleOf(vault);
  const front = vault.plan[1] + WALL_THICKNESS / 2 + SAFE_SIZE[2];
  level.props.push({ look: 'steel', at: pointIn(vault, x, front - SAFE_SIZE[2] / 2), size: SAFE_SIZE });
  vault.reserved.push(around(x, front, SAFE_SIZE[0], 2 * SAFE_SIZE[2]));
  return pointIn(vault, x, front + 0.8);
}

/** Low cover against alternate walls, leaving the middle line clear. */
function furnishCorridor(level: LevelSource, corridor: Space, dice: Dice): void {
  const [west, north, east, south] = corridor.plan;
  if (west > 0) return;
  let isNorth = dice.chance(0.5);
  for (let x = dice.between(4, 8); x < east - 3; x++) {
    const z = isNorth ? north + 0.55 : south - 0.55;
    if (!isFree(corridor, around(x, z, 1.4, 1))) continue;
    level.props.push({ look: 'planter', at: pointIn(corridor, x, z), size: [1, LOW_COVER_HEIGHT, 0.9] });
    x += CORRIDOR_COVER_SPACING;
    isNorth = !isNorth;
  }
}

/** A random place where something of this size keeps an aisle from the walls, and `margin` from what is reserved. */
function claimGround(room: Space, [sizeX, , sizeZ]: Point, margin: number, dice: Dice): Point | null {
  const [west, north, east, south] = room.plan;
  const roll = (from: number, to: number, size: number): number =>
    dice.between(
      Math.ceil(2 * (from + margin) + size + WALL_THICKNESS),
      Math.floor(2 * (to - margin) - size - WALL_THICKNESS),
    ) / 2;
  for (let attempt = 0; attempt < 20; attempt++) {
    const [x, z] = [roll(west, east, sizeX), roll(north, south, sizeZ)];
    if (!isFree(room, around(x, z, sizeX + margin, sizeZ + margin))) continue;
    room.reserved.push(around(x, z, sizeX + margin, sizeZ + margin));
    return pointIn(room, x, z);
  }
  return null;
}

function themeOf({ use }: Space, area: number, dice: Dice): Theme {
  if (use === 'room') return area >= HALL_AREA ? HALL : dice.pick(THEMES);
  return use === 'vault' ? VAULT : STAIRS;
}

/** Builds and fills a space. For a plain room, gives a point in it with clear ground around. */
export function furnish(level: LevelSource, space: Space, dice: Dice): Point | null {
  const [west, north, east, south] = space.plan;
  const outline = { from: [west, north] as [number, number], to: [east, south] as [number, number], y: space.y };
  if (space.use === 'corridor') {
    level.floors.push(outline);
    furnishCorridor(level, space, dice);
    return null;
  }
  const area = (east - west) * (south - north);
  const { name, floor, furniture } = themeOf(space, area, dice);
  level.rooms.push({ name, ...outline, floor });
  if (furniture.length === 0) return null;

  const standing = space.use === 'room' ? claimGround(space, [STANDING_ROOM, 0, STANDING_ROOM], 0.2, dice) : null;
  const turned = dice.chance(0.5);
  for (let i = 0; i < area / AREA_PER_PIECE; i++) {
    const look = dice.pick(furniture);
    const [sizeX, height, sizeZ] = PROP_SIZES[look] as Point;
    const at = claimGround(space, turned ? [sizeZ, height, sizeX] : [sizeX, height, sizeZ], AISLE, dice);
    if (at) level.props.push({ look, at: [...at], ...(turned && { turned }) });
  }
  return standing;
}
