import type { Obstacle } from '../src/core/geometry.ts';
import { randomStream } from '../src/core/random.ts';
import { bakeLevel } from '../src/level/bake.ts';
import { openBarriers } from '../src/level/barriers.ts';
import type { Level } from '../src/level/level.ts';
import { findPath, Path } from '../src/level/path.ts';
import { generateScene } from '../src/scene/generate/index.ts';
import { loadScene } from '../src/scene/index.ts';
import { loadBuilding } from './building.ts';
import { agree, type Figure, formatNumber, QUICK, race, speedUp } from './harness.ts';
import { type Place, randomPlaces } from './level-samples.ts';
import { createRecastPaths } from './peers/recast-paths.ts';

const TRIPS = QUICK ? 1000 : 5000;
const LOCKED_ONE_IN = 8;
const OBSTACLES = 40;

/** Trips between random places, a way to find the path of one, and the request that holds the answer. */
function prepareTrips(level: Level, count: number): { trips: Place[][]; path: Path; find: (trip: Place[]) => boolean } {
  const nextPlace = randomPlaces(level);
  const path = new Path();
  path.barred = Uint8Array.from(level.doors, (_, door) => Number(door % LOCKED_ONE_IN === 0));
  return {
    trips: Array.from({ length: count }, () => [nextPlace(), nextPlace()]),
    path,
    find(trip) {
      path.from.copy(trip[0].point);
      path.to.copy(trip[1].point);
      path.fromPolygon = trip[0].polygon;
      path.toPolygon = trip[1].polygon;
      return findPath(level, path) === 'complete';
    },
  };
}

function forAll<Trip>(trips: Trip[], find: (trip: Trip) => unknown): () => number {
  return () => {
    for (const trip of trips) find(trip);
    return trips.length;
  };
}

async function againstRecast(): Promise<Figure[]> {
  const { scene, level } = await loadBuilding();
  const { trips, path, find } = prepareTrips(level, TRIPS);
  const peer = await createRecastPaths(scene.level, path.barred ?? new Uint8Array());
  const compared = trips.map((trip) => {
    const [from, to] = trip.map(({ point }) => peer.locate(point));
    peer.find(from, to);
    return { trip, from, to, theirs: peer.length(), ours: find(trip) ? path.length : null };
  });
  const differing = compared.filter(({ ours, theirs }) => (ours === null) !== (theirs === null)).length;
  // A place in a locked doorway is moved out of it by the peer, to either side.
  agree(differing <= TRIPS / 200, `${differing} of ${TRIPS} trips have a path for one side only`);
  // Only trips with a path are timed: the peer searches everywhere before it gives up.
  const found = compared.flatMap(({ ours, theirs, ...rest }) =>
    ours && theirs ? [{ ...rest, ratio: ours / theirs }] : [],
  );
  const times = await race({
    ours: forAll(found, ({ trip }) => find(trip)),
    peer: forAll(found, ({ from, to }) => peer.find(from, to)),
  });
  const excess = found.map(({ ratio }) => (ratio - 1) * 100);
  const detail = `${found.length} paths, one door in ${LOCKED_ONE_IN} locked; ${differing} found by one side only`;
  const mean = excess.reduce((sum, percent) => sum + percent) / excess.length;
  return [
    speedUp('A path with corners', times.ours, 'recast-navigation', times.peer, 10),
    { work: 'Longer than its path, on average', detail, value: mean, unit: '%', target: { atMost: 2 } },
    { work: 'Longer than its path, at worst', detail, value: Math.max(...excess), unit: '%', target: { atMost: 15 } },
  ];
}

async function onALargeLevel(): Promise<Figure> {
  const side = QUICK ? 120 : 400;
  const level = bakeLevel((await loadScene(generateScene(1, { width: side, depth: side, storeys: 1 }))).level);
  const { trips, find } = prepareTrips(level, 300);
  const { ours } = await race({ ours: forAll(trips, find) }, { rounds: 3 });
  const detail = `${formatNumber(level.nav.polygonCount)} polygons, between any two places`;
  return { work: `A path in a building of ${side} x ${side} m`, detail, value: ours / 1000, unit: ' µs' };
}

/** A switch is one byte. Its cost falls on the next path, which finds no table for the new state. */
async function afterASwitch(): Promise<Figure> {
  const { scene, level: plain } = await loadBuilding();
  const nextPlace = randomPlaces(plain);
  const obstacles = Array.from({ length: OBSTACLES }, (_, i): Obstacle => {
    const { x, y, z } = nextPlace().point;
    const [halfX, halfZ] = i % 2 ? [1.5, 0.15] : [0.15, 1.5];
    return {
      id: `${i}`,
      min: [x - halfX, y, z - halfZ],
      max: [x + halfX, y + 2.5, z + halfZ],
      present: true,
      glass: false,
    };
  });
  const geometry = { ...scene.level, obstacles };
  const level = bakeLevel(geometry);
  const { trips, path, find } = prepareTrips(level, 300);
  const open = openBarriers(geometry);
  path.doorOpen = open;
  const random = randomStream(1, 'switches');
  const { ours } = await race({
    ours: forAll(trips, (trip) => {
      open[level.doors.length + Math.floor(random() * OBSTACLES)] ^= 1;
      find(trip);
    }),
  });
  const detail = `${OBSTACLES} obstacles in a building of 60 x 40 m`;
  return {
    work: 'Switching an obstacle, and the next path',
    detail,
    value: ours / 1000,
    unit: ' µs',
    target: { atMost: 1000 },
  };
}

async function withLinks(): Promise<Figure> {
  const level = bakeLevel({ ...(await loadBuilding()).scene.level, findLinks: ['drop', 'mantle'] });
  const { trips, path, find } = prepareTrips(level, 300);
  path.linkCosts = { drop: { fixed: 2, perMetre: 1 }, mantle: { fixed: 2, perMetre: 1.5 } };
  const { ours } = await race({ ours: forAll(trips, find) });
  const detail = `${level.links.length} found links in a building of 60 x 40 m`;
  return { work: 'A path that may take links', detail, value: ours / 1000, unit: ' µs' };
}

export async function run(): Promise<Figure[]> {
  return [...(await againstRecast()), await onALargeLevel(), await afterASwitch(), await withLinks()];
}
