import { isGateShut } from './barriers.ts';
import type { Level, Open } from './level.ts';
import { isOnGround } from './links.ts';
import { labelConnected } from './regions.ts';

/** The pieces of ground that are each one walk, and which of them lead to which by links. A drop leads one way. */
export class Zones {
  /** By polygon. */
  readonly zoneOf: Int32Array;
  private readonly exits = new Map<number, number[]>();
  private readonly reached = new Map<number, Set<number>>();
  private readonly level: Level;

  constructor(level: Level, open: Open) {
    const { nav, links, obstacles } = level;
    this.level = level;
    const isWalkable = (edge: number): boolean =>
      !isGateShut(nav, open, nav.gate[edge]) && !isGateShut(nav, open, nav.gate[nav.twin[edge]]);
    this.zoneOf = obstacles.length === 0 ? nav.walkIsland : labelConnected(nav, isWalkable);
    for (const link of links.filter(isOnGround)) {
      if (open !== null && link.barriers.some((barrier) => open[barrier] === 0)) continue;
      const [from, to] = [this.zoneOf[link.fromPolygon], this.zoneOf[link.toPolygon]];
      this.exitsOf(from).push(to);
      if (link.kind !== 'drop') this.exitsOf(to).push(from);
    }
  }

  private exitsOf(zone: number): number[] {
    if (!this.exits.has(zone)) this.exits.set(zone, []);
    return this.exits.get(zone) as number[];
  }

  private reachOf(start: number): Set<number> {
    const known = this.reached.get(start);
    if (known) return known;
    const zones = new Set([start]);
    for (const zone of zones) for (const next of this.exitsOf(zone)) zones.add(next);
    this.reached.set(start, zones);
    return zones;
  }

  leads(from: number, to: number): boolean {
    return from === to || this.reachOf(from).has(to);
  }

  /** The square metres that can be reached from a zone. */
  areaFrom(start: number): number {
    const zones = this.reachOf(start);
    return this.level.nav.area.reduce((sum, area, polygon) => sum + (zones.has(this.zoneOf[polygon]) ? area : 0), 0);
  }
}
