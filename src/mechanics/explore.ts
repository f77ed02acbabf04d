import { Purpose, SECTORS } from '../components/codes.ts';
import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import { mix } from '../core/random.ts';
import type { Places } from '../ecs/component.ts';
import { polygonCentre } from '../level/surface.ts';
import { roll } from './dice.ts';
import { canGetToSpot } from './ways.ts';

const SECTOR_METRES = 8;
const STOREY_METRES = 3;
const SAMPLES = 6;

const sample = new Spot();
const here = new Spot();

function sectorOf(world: World, agent: number, where: Spot): number {
  const { min } = world.level.bounds;
  const column = ((where.x - min[0]) / SECTOR_METRES) | 0;
  const row = ((where.z - min[2]) / SECTOR_METRES) | 0;
  const storey = ((where.y - min[1]) / STOREY_METRES) | 0;
  return world.components.role.team[agent] * SECTORS + (mix(column + 1024 * storey, row) & (SECTORS - 1));
}

export function markVisited(world: World, agent: number): void {
  world.team.visitedAt[sectorOf(world, agent, here.read(world.components.position, agent))] = world.run.tick[0];
}

export function lastVisit(world: World, agent: number, where: Spot): number {
  return world.team.visitedAt[sectorOf(world, agent, where)];
}

/** Tries a few reachable spots within `radius` whole metres, and sets `out` to the one that the team saw longest ago. */
export function chooseUnvisited(
  world: World,
  agent: number,
  around: Places,
  index: number,
  radius: number,
  out: Spot,
): boolean {
  const { min, max } = world.level.bounds;
  const left = Math.max(min[0], around.x[index] - radius);
  const near = Math.max(min[2], around.z[index] - radius);
  const width = Math.min(max[0], around.x[index] + radius) - left;
  const depth = Math.min(max[2], around.z[index] + radius) - near;
  let oldest = 0x3fffffff;
  for (let tries = 0, hits = 0; tries < 3 * SAMPLES && hits < SAMPLES; tries++) {
    sample.x = left + (width * roll(world, agent, Purpose.explore, 1001)) / 1000;
    sample.z = near + (depth * roll(world, agent, Purpose.explore, 1001)) / 1000;
    sample.y = around.y[index];
    // A wide search tries other storeys too, at the height of some floor of the level.
    if (radius > SECTOR_METRES * 2 && tries % 2 === 1) {
      polygonCentre(world.level, roll(world, agent, Purpose.explore, world.level.nav.polygonCount), here);
      sample.y = here.y;
    }
    if (!sample.settle(world, 2) || !canGetToSpot(world, agent, sample)) continue;
    hits++;
    const visitedAt = lastVisit(world, agent, sample);
    if (visitedAt >= oldest) continue;
    oldest = visitedAt;
    out.copy(sample).polygon = sample.polygon;
  }
  return oldest !== 0x3fffffff;
}
