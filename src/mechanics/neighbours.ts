import { entitiesWith } from '../components/membership.ts';
import type { Grid, World } from '../components/world.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { Level } from '../level/level.ts';

const EVERY_TEAM = -1;

const SMALLEST_CELL = 6;

/** About one cell an agent, so that filing them costs the same for each in any level. */
export function createGrid({ bounds: { min, max } }: Level, agents: number): Grid {
  const width = max[0] - min[0];
  const depth = max[2] - min[2];
  const cell = Math.max(SMALLEST_CELL, Math.sqrt((width * depth) / Math.max(1, agents)));
  const columns = Math.floor(width / cell) + 1;
  const rows = Math.floor(depth / cell) + 1;
  return {
    minX: min[0],
    minZ: min[2],
    cellsPerMetre: 1 / cell,
    columns,
    rows,
    start: new Int32Array(columns * rows + 2),
    agents: new Int32Array(agents),
    teams: new Int32Array(agents),
    places: new Float64Array(2 * agents),
    cellOf: new Int32Array(agents + 1),
    filed: [],
    found: new Int32Array(agents),
  };
}

export function isPresent(world: World, agent: number): boolean {
  return world.components.present.has[agent] === 1;
}

function sortByCell(world: World, present: readonly number[]): void {
  const { start, agents, teams, cellOf } = world.grid;
  for (let cell = 0; cell < start.length; cell++) start[cell] = 0;
  for (let i = 0; i < present.length; i++) start[cellOf[present[i]] + 2]++;
  for (let cell = 2; cell < start.length; cell++) start[cell] += start[cell - 1];
  for (let i = 0; i < present.length; i++) {
    const place = start[cellOf[present[i]] + 1]++;
    agents[place] = present[i];
    teams[place] = 1 << world.components.role.team[present[i]];
  }
  world.grid.filed = present;
}

/** Files everyone present, fallen or not, by cell and then by id. */
export function fileAgents(world: World): void {
  const { grid } = world;
  const { agents, places, cellOf, columns, rows, minX, minZ, cellsPerMetre } = grid;
  const { x, z } = world.components.position;
  const present = entitiesWith(world.components.present);
  let reorder = present !== grid.filed;
  for (let i = 0; i < present.length; i++) {
    const agent = present[i];
    const column = Math.max(0, Math.min(columns - 1, ((x[agent] - minX) * cellsPerMetre) | 0));
    const row = Math.max(0, Math.min(rows - 1, ((z[agent] - minZ) * cellsPerMetre) | 0));
    if (cellOf[agent] === row * columns + column) continue;
    cellOf[agent] = row * columns + column;
    reorder = true;
  }
  if (reorder) sortByCell(world, present);
  for (let place = 0; place < present.length; place++) {
    places[2 * place] = x[agents[place]];
    places[2 * place + 1] = z[agents[place]];
  }
}

/** For a world whose memory has been replaced: the same slots may now hold agents of other teams. */
export function fileAgentsAfresh(world: World): void {
  world.grid.filed = [];
  fileAgents(world);
}

/**
 * Puts into `world.grid.found`, and counts, the agents who began this tick within `radius` whole metres on the ground
 * plan.
 */
export function findNear(world: World, centre: Vec3, radius: number, exceptTeam = -1): number {
  return findOfTeams(world, centre, radius, exceptTeam < 0 ? EVERY_TEAM : ~(1 << exceptTeam));
}

/** The ground that is no more than `behind` metres back from a centre, along the heading `x`, `z`. */
export class Ahead {
  x = 0.5;
  z = 0.5;
  behind = 0.5;
}

/** The same, of the teams that have a bit in `wanted`. Given `ahead`, it may leave out those who are not. */
export function findOfTeams(
  world: World,
  centre: Vec3,
  radius: number,
  wanted: number,
  ahead: Ahead | null = null,
): number {
  const { start, agents, teams, places, found, columns, rows, minX, minZ, cellsPerMetre } = world.grid;
  const centreX = centre.x;
  const centreZ = centre.z;
  const squared = radius * radius;
  const firstColumn = Math.max(0, ((centreX - radius - minX) * cellsPerMetre) | 0);
  const lastColumn = Math.min(columns - 1, ((centreX + radius - minX) * cellsPerMetre) | 0);
  const lastRow = Math.min(rows - 1, ((centreZ + radius - minZ) * cellsPerMetre) | 0);
  if (firstColumn > lastColumn) return 0;
  let count = 0;
  for (let row = Math.max(0, ((centreZ - radius - minZ) * cellsPerMetre) | 0); row <= lastRow; row++) {
    let first = row * columns + firstColumn;
    let last = row * columns + lastColumn;
    // Whole rows lie end to end, and make one stretch.
    if (lastColumn - firstColumn === columns - 1) {
      row = lastRow;
      last = row * columns + lastColumn;
    } else if (ahead !== null && ahead.x !== 0 && row > 0 && row < rows - 1) {
      // The outer rows also hold whoever is beyond the grid, so they have no edge to go by.
      const frontZ = minZ + (ahead.z > 0 ? row + 1 : row) / cellsPerMetre - centreZ;
      const edgeX = centreX - (ahead.behind + frontZ * ahead.z) / ahead.x;
      const edge = row * columns + (Math.max(firstColumn, Math.min(lastColumn, (edgeX - minX) * cellsPerMetre)) | 0);
      if (ahead.x > 0) first = edge;
      else last = edge;
    }
    for (let i = start[first], end = start[last + 1]; i < end; i++) {
      const dx = places[2 * i] - centreX;
      const dz = places[2 * i + 1] - centreZ;
      // Written either way and kept or not, since a branch here is a coin toss.
      found[count] = agents[i];
      count += +(dx * dx + dz * dz <= squared) & +((teams[i] & wanted) !== 0);
    }
  }
  return count;
}
