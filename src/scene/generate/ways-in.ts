import { DOOR_HEIGHT } from '../../core/units.ts';
import type { Point } from '../../core/vec3.ts';
import { tidy } from '../resolve/shapes.ts';
import { LOW_COVER_HEIGHT, STOREY_HEIGHT } from '../schema/level.ts';
import type { SceneSource } from '../schema/scene.ts';
import type { Building } from './building.ts';
import type { Dice } from './dice.ts';
import type { Size, Space } from './floor-plan.ts';
import { claimOpening, OPENING_WIDTH } from './openings.ts';

// These come last, with dice of their own, so that the rest of a building is the same with them as without.

type Level = SceneSource['level'];
type Written = [number, number, number];
type Side = 'alley' | 'street';

/** Metres from a wall's middle to a link's end. */
const STAND_OFF = 0.6;
const OPENING_HEIGHT = 2.4;

/** Cuts an opening in an outside wall of a room or corridor of this storey, and gives its middle. */
function cutOutsideWall(building: Building, size: Size, storey: number, side: Side, dice: Dice): Point | null {
  const isOnSide = ({ plan }: Space): boolean => (side === 'alley' ? plan[2] === size.width : plan[3] === size.depth);
  const spaces = building.spaces.filter((space) => space.storey === storey && space.use !== 'vault' && isOnSide(space));
  const rooms = dice.shuffled(spaces.filter(({ use }) => use === 'room'));
  for (const space of [...rooms, ...spaces.filter(({ use }) => use === 'corridor')]) {
    const [west, north, east, south] = space.plan;
    const at = claimOpening(side === 'alley' ? [east, north, east, south] : [west, south, east, south], [space], dice);
    if (!at) continue;
    building.level.gaps.push({ at, width: OPENING_WIDTH, top: OPENING_HEIGHT });
    return at;
  }
  return null;
}

const moved = ([x, y, z]: Point, dx: number, dy: number, dz: number): Written => [
  tidy(x + dx),
  tidy(y + dy),
  tidy(z + dz),
];

/** A fire escape in the alley, a drop to the street, and a mantle through each window of the ground floor. */
export function addLinks(building: Building, size: Size, dice: Dice): NonNullable<Level['links']> {
  const links: NonNullable<Level['links']> = building.level.windows
    .filter(({ at }) => at[1] === 0)
    .map(({ at }, i) => ({
      id: `window-${i + 1}`,
      kind: 'mantle',
      from: moved(at, 0, 0, STAND_OFF),
      to: moved(at, 0, 0, -STAND_OFF),
    }));
  const top = cutOutsideWall(building, size, 1, 'alley', dice);
  if (top)
    links.push({
      id: 'fire-escape',
      kind: 'ladder',
      from: moved(top, STAND_OFF, -STOREY_HEIGHT, 0),
      to: moved(top, -STAND_OFF, 0, 0),
    });
  const brink = cutOutsideWall(building, size, 1, 'street', dice);
  if (brink)
    links.push({
      id: 'hoist',
      kind: 'drop',
      from: moved(brink, 0, 0, -STAND_OFF),
      to: moved(brink, 0, -STOREY_HEIGHT, 2 * STAND_OFF),
    });
  return links;
}

function filling(
  at: Point,
  side: Side,
  bottom: number,
  top: number,
  thickness: number,
): { min: Written; max: Written } {
  const [x, z] = side === 'alley' ? [thickness / 2, OPENING_WIDTH / 2] : [OPENING_WIDTH / 2, thickness / 2];
  return { min: moved(at, -x, bottom, -z), max: moved(at, x, top, z) };
}

/** Glass in the windows, a wall to breach, a barricade askew in the street, and a shutter that the alarm drops. */
export function addObstacles(
  building: Building,
  size: Size,
  dice: Dice,
): { obstacles: NonNullable<Level['obstacles']>; switches: object[] } {
  const obstacles: NonNullable<Level['obstacles']> = building.level.windows.map(({ at }, i) => ({
    id: `pane-${i + 1}`,
    ...filling(at, 'street', LOW_COVER_HEIGHT, DOOR_HEIGHT, 0.04),
    glass: true,
    health: 20,
  }));
  const weak = cutOutsideWall(building, size, 0, 'street', dice);
  if (weak)
    obstacles.push({ id: 'weak-wall', ...filling(weak, 'street', 0, OPENING_HEIGHT, 0.2), health: 800, look: 'wall' });
  const barricade: Point = [-5, 0, size.depth + 1.5];
  obstacles.push({
    id: 'barricade',
    ...filling(barricade, 'street', 0, LOW_COVER_HEIGHT, 0.4),
    along: [3, dice.between(1, 3)],
    health: 150,
  });
  const bay = cutOutsideWall(building, size, 0, 'alley', dice);
  if (!bay) return { obstacles, switches: [] };
  obstacles.push({ id: 'shutter', ...filling(bay, 'alley', 0, OPENING_HEIGHT, 0.2), present: false, look: 'steel' });
  return {
    obstacles,
    switches: [{ id: 'shutter-motor', at: moved(bay, -STAND_OFF, 0, 1.2), obstacle: 'shutter', on: 'alarm' }],
  };
}
