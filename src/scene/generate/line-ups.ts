import type { Point } from '../../core/vec3.ts';
import { tidy } from '../resolve/shapes.ts';
import type { SceneSource } from '../schema/scene.ts';
import type { Building } from './building.ts';
import type { Dice } from './dice.ts';

type Entries = NonNullable<SceneSource['teams'][string]['agents']>;
type Cast = Omit<SceneSource, 'level'>;
type LineUp = (building: Building, teamSize: number | undefined, dice: Dice, sentries: number) => Cast;

const FOUR_ROLES = ['scout', 'sniper', 'medic', 'guardian'];
const AGENTS_PER_PLACE = 8;
/** Where each role stands from the middle of its team, in metres. */
const OFFSETS = [
  [0.7, -0.6],
  [-0.7, -0.6],
  [-0.7, 0.6],
  [0.7, 0.6],
  [0, 0],
];
/** Metres between a getaway's crew and its pursuers: in sight, and within range of both. */
const HEAD_START = 17;

export function shifted([x, y, z]: Point, east = 0, south = 0): [number, number, number] {
  return [tidy(x + east), y, tidy(z + south)];
}

/** The usual roles, or `size` agents cycling the four. A large team fills one place after another. */
function muster(usual: string[], size: number | undefined, places: Point[], leader?: string): Entries {
  const roles = size === undefined ? usual : FOUR_ROLES;
  const entries = new Map<number, Entries[number]>();
  for (let i = 0; i < (size ?? usual.length); i++) {
    const [place, slot] = [Math.floor(i / AGENTS_PER_PLACE) % places.length, i % roles.length];
    const entry = entries.get(place * roles.length + slot);
    if (entry) entry.count = (entry.count ?? 1) + 1;
    else {
      const [role, [east, south]] = [roles[slot], OFFSETS[slot]];
      const leads = role === leader && place === 0;
      entries.set(place * roles.length + slot, {
        role,
        at: shifted(places[place], east, south),
        ...(leads && { leader: true }),
      });
    }
  }
  return [...entries.values()];
}

/** The rooms nearest each of two opposite corners. The seed says who gets which, so neither name has the better. */
function oppositeEnds({ rooms, corridors, hideout }: Building, dice: Dice): Point[][] {
  const rank = ([x, y, z]: Point): number => x + z + y / 10;
  const places = rooms.map(({ at }) => at).sort((a, b) => rank(a) - rank(b));
  const half = Math.floor(places.length / 2);
  // The smallest buildings may have no two rooms to spare.
  const isRoomy = half > 0 && rank(places[places.length - 1]) - rank(places[0]) > 20;
  return dice.shuffled(
    isRoomy ? [places.slice(0, half), places.slice(half).reverse()] : [[corridors[0][0]], [hideout]],
  );
}

function duel(names: [string, string], roles: string[], secondBrain: 'squad' | 'flat'): LineUp {
  return (building, teamSize, dice) => {
    const [first, second] = oppositeEnds(building, dice).map((places) => muster(roles, teamSize, places, 'guardian'));
    return {
      timeLimit: 300,
      teams: {
        [names[0]]: { goal: 'eliminate', agents: first },
        [names[1]]: { goal: 'eliminate', brain: secondBrain, agents: second },
      },
    };
  };
}

/** Two walk corridors; the rest keep to rooms away from the street windows, and every other one moves between two. */
function postSentries({ corridors, rooms }: Building, dice: Dice, sentries: number): Entries {
  const front = Math.max(...rooms.map(({ space }) => space.plan[3]));
  const posts = dice.shuffled(rooms.filter(({ space }) => space.plan[3] < front)).map(({ at }) => shifted(at));
  const beats = dice.shuffled(corridors).map((ends) => ends.map((end) => shifted(end)));
  return Array.from({ length: sentries }, (_, i) => {
    const [post, next] = [posts[i - 2], posts[i + sentries]];
    if (!post) {
      const patrol = i % 2 === 0 ? beats[i % beats.length] : beats[i % beats.length].toReversed();
      return { role: 'sentry', at: patrol[0], patrol };
    }
    return i % 2 === 1 && next ? { role: 'sentry', at: post, patrol: [post, next] } : { role: 'sentry', at: post };
  });
}

const heist: LineUp = (building, teamSize, dice, sentries) => {
  const { safes, corridors, entrances, hideout, getaway, streetEnds } = building;
  const panels = [corridors[0][0], corridors[corridors.length - 1][1]];
  return {
    vaults: safes.map((at, i) => ({ id: `vault-${i + 1}`, at: shifted(at), crackTime: 15, bags: i === 0 ? 2 : 1 })),
    exits: [{ id: 'van', at: shifted(getaway), radius: 2.5 }],
    alarms: panels.map((at, i) => ({ id: `panel-${i + 1}`, at: shifted(at, i === 0 ? -1.2 : 1.2) })),
    ammo: dice
      .shuffled(building.rooms)
      .slice(0, 3)
      .map(({ at }, i) => ({ id: `ammo-${i + 1}`, at: shifted(at) })),
    teams: {
      crew: {
        goal: 'heist',
        approaches: entrances.map((at) => [shifted(at)]),
        agents: muster(['rifleman', ...FOUR_ROLES], teamSize, [hideout], 'rifleman'),
      },
      security: {
        goal: 'defend',
        agents: postSentries(building, dice, sentries),
        waves: streetEnds.map((at, i) => ({
          delay: 20 + 25 * i,
          agents: [{ role: 'police', count: i === 0 ? 3 : 2, at: shifted(at) }],
        })),
      },
    },
  };
};

const getaway: LineUp = ({ corridors: [[west, east]], getaway: van }, teamSize) => {
  const start = shifted(west, Math.min(HEAD_START, east[0] - west[0] - 1));
  const crew = muster(['scout', 'rifleman', 'medic', 'guardian'], teamSize, [start], 'rifleman');
  return {
    timeLimit: 240,
    exits: [{ id: 'van', at: shifted(van), radius: 2.5 }],
    teams: {
      crew: { goal: 'escape', agents: crew.map((entry) => ({ ...entry, facing: [-1, 0] })) },
      pursuers: {
        goal: 'eliminate',
        agents: [{ role: 'police', count: 2 * (teamSize ?? crew.length), at: shifted(west), facing: [1, 0] }],
      },
    },
  };
};

export const LINE_UPS = {
  heist,
  skirmish: duel(['red', 'blue'], FOUR_ROLES, 'squad'),
  ambush: duel(['hunters', 'targets'], ['scout', 'sniper'], 'flat'),
  getaway,
};
