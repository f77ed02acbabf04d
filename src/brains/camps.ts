import { EYE_HEIGHT, type Heading, kit, type Point, type Room, type World } from './api.ts';
import { cheapest, groundBeside, headingTo, looksOnto, raised, stepped } from './points.ts';

export interface Camp {
  /** The back of the camp, and where enemies are likeliest to show. */
  at: Point;
  watch: Point;
}

const INSET = 0.7;
/** Metres from a thing within which a camp is sought. */
const AROUND = [3, 6];
/** The ranges, in metres, at which a camp's openness is sampled. */
const RANGES = [3, 6, 10, 15, 22, 30];
/** How many of the best camps are tried for a way to them. */
const TRIED = 8;

/** 32 directions round the sides of a square, which takes no sines. */
const DIRECTIONS = [-4, -3, -2, -1, 0, 1, 2, 3].flatMap((k): Heading[] => {
  const [x, z] = headingTo([0, 0, 0], [4, 0, k]);
  return [
    [x, z],
    [-z, x],
    [-x, -z],
    [z, -x],
  ];
});

/** North-west, north-east, south-east and south-west. */
export function cornersOf({ min, max }: Room): Point[] {
  const [west, east, north, south] = [min[0] + INSET, max[0] - INSET, min[2] + INSET, max[2] - INSET];
  return [
    [west, min[1], north],
    [east, min[1], north],
    [east, min[1], south],
    [west, min[1], south],
  ];
}

/** Places that look onto a point: the corners of its room, and a few around it. */
export function placesAround(world: World, point: Point): Point[] {
  const room = kit.roomAt(world, point);
  const ring = AROUND.flatMap((radius) =>
    DIRECTIONS.slice(0, 4).map((heading) => groundBeside(world, point, stepped(point, heading, radius))),
  ).filter((place) => place !== null);
  const corners = (room ? cornersOf(room) : []).filter((corner) => kit.distance(corner, point) < 2 * AROUND[1]);
  return [point, ...ring, ...corners].filter((place) => place === point || looksOnto(world, place, point));
}

/** How open a place is: to fire from beyond `range`, and from many sides. It also gives the most open direction. */
function survey(world: World, at: Point, range: number): Camp & { cost: number } {
  const eye = raised(at, EYE_HEIGHT);
  let [sumX, sumZ, total, beyond] = [0, 0, 0, 0];
  for (const heading of DIRECTIONS) {
    for (const reach of RANGES) {
      if (!kit.isLineClear(world, eye, stepped(eye, heading, reach))) break;
      sumX += heading[0];
      sumZ += heading[1];
      total++;
      if (reach > range) beyond++;
    }
  }
  const scatter = total - Math.sqrt(sumX * sumX + sumZ * sumZ);
  return { at, watch: stepped(at, headingTo([0, 0, 0], [sumX, 0, sumZ]), RANGES[1]), cost: beyond + scatter };
}

/** The furthest point in view on the way from a camp to `outside`: where someone from there would show. */
export function findMouth(world: World, from: Point, way: readonly Point[]): Point | null {
  let mouth: Point | null = null;
  for (const point of way) {
    if (!looksOnto(world, from, point)) break;
    mouth = point;
  }
  return mouth;
}

/** The least open of these places that the agent can get to. Each metre of the way there costs `travel`. */
export function chooseCamp(
  world: World,
  agent: number,
  places: readonly Point[],
  { range, travel }: { range: number; travel: number },
): Camp {
  const here = kit.positionOf(world, agent);
  const camps = places
    .flatMap((place) => {
      const ground = kit.groundAt(world, place);
      return ground ? [survey(world, ground, range)] : [];
    })
    .sort((a, b) => a.cost + travel * kit.distance(here, a.at) - b.cost - travel * kit.distance(here, b.at));
  const costOf = ({ at, cost }: (typeof camps)[number]): number => {
    const way = kit.findRoute(world, agent, at);
    return way ? cost + travel * way.length : Infinity;
  };
  return cheapest(camps.slice(0, TRIED), costOf) ?? survey(world, here, range);
}
