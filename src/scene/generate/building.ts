import type { Point } from '../../core/vec3.ts';
import { createDice, type Dice } from './dice.ts';
import { planStoreys, type Size, type Space } from './floor-plan.ts';
import { addSafe, addStairs, furnish } from './furnish.ts';
import { addEntrances, addWindows, joinSpaces, type LevelSource } from './openings.ts';

/** A level, and the places in it that a scene of any kind needs. */
export interface Building {
  level: LevelSource;
  spaces: Space[];
  /** A point with clear ground around it in each plain room. */
  rooms: { space: Space; at: Point }[];
  /** The two ends of each corridor that runs the full width, lowest and farthest from the street first. */
  corridors: [west: Point, east: Point][];
  safes: Point[];
  /** Just outside a front door and the side door. */
  entrances: Point[];
  /** Behind the van, and at its back doors. */
  hideout: Point;
  getaway: Point;
  streetEnds: Point[];
}

// In metres.
const STREET_DEPTH = 12;
const STREET_OVERRUN = 14;
const ALLEY_WIDTH = 5;

function addStreet(
  level: LevelSource,
  { width, depth }: Size,
  dice: Dice,
): Pick<Building, 'hideout' | 'getaway' | 'streetEnds'> {
  const [west, east] = [-STREET_OVERRUN, width + STREET_OVERRUN];
  const kerb = depth + 3;
  level.floors.push(
    { from: [west, depth], to: [east, kerb], look: 'pavement' },
    { from: [west, kerb], to: [east, depth + STREET_DEPTH], look: 'street' },
    { from: [width, 0], to: [width + ALLEY_WIDTH, depth], look: 'pavement' },
  );
  const van = width - 8;
  level.props.push({ look: 'van', at: [van, 0, kerb + 4.5] }, { look: 'car', at: [width + 6, 0, kerb + 1.5] });
  for (let x = dice.between(-6, 0); x < van - 7; x += dice.between(8, 14)) {
    level.props.push({ look: 'car', at: [x, 0, kerb + dice.pick([1.5, 7.5])] });
  }
  for (let z = depth - dice.between(4, 8); z > 2; z -= dice.between(10, 14)) {
    level.props.push({ look: 'crate', at: [width + ALLEY_WIDTH - 0.75, 0, z] });
  }
  return {
    hideout: [van, 0, kerb + 7.25],
    getaway: [van + 4.5, 0, kerb + 4.5],
    streetEnds: [west + 2, east - 2].map((x) => [x, 0, kerb + 4.5]),
  };
}

export function generateBuilding(seed: number, size: Size): Building {
  const dice = createDice(seed, 'building');
  const level: LevelSource = { floors: [], rooms: [], stairs: [], doors: [], gaps: [], windows: [], props: [] };
  const storeys = planStoreys(size, dice);
  const spaces = storeys.flat();

  // From the least movable to the most, each keeping clear of what came before.
  for (const well of spaces.filter(({ use }) => use === 'stairwell')) addStairs(level, well, size.storeys);
  const safes = spaces.filter(({ use }) => use === 'vault').map((vault) => addSafe(level, vault));
  const entrances = addEntrances(level, storeys[0], size, dice);
  for (const storey of storeys) {
    level.rooms.push({ from: [0, 0], to: [size.width, size.depth], y: storey[0].y, floor: 'none' });
    joinSpaces(level, storey, dice);
    addWindows(level, storey, size, dice);
  }
  const rooms = spaces.flatMap((space) => {
    const at = furnish(level, space, dice);
    return at ? { space, at } : [];
  });
  const corridors = spaces
    .filter(({ use, plan }) => use === 'corridor' && plan[0] === 0)
    .map(({ plan, y }): [Point, Point] => {
      const z = (plan[1] + plan[3]) / 2;
      return [
        [2, y, z],
        [size.width - 2, y, z],
      ];
    });
  return { level, spaces, rooms, corridors, safes, entrances, ...addStreet(level, size, dice) };
}
