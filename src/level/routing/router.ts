import type { Level, Open } from '../level.ts';
import type { LinkCosts } from '../links.ts';
import { canWalkStraight } from '../surface.ts';
import { Corridor } from './corridor.ts';
import { Flood } from './flood.ts';
import { buildGraph, type Graph } from './graph.ts';
import { Landmarks } from './landmarks.ts';
import type { Request } from './request.ts';
import { Rooms } from './rooms.ts';
import { type Crossings, Search } from './search.ts';
import { MAX_TABLE_NODES, RouteTable } from './table.ts';

const NO_LINKS: LinkCosts = {};

/** A level's working memory for paths. Which method answers depends only on the level and the request. */
export class Router {
  readonly corridor: Corridor;
  private readonly level: Level;
  private readonly graph: Graph;
  private readonly flood: Flood;
  private readonly allShut: Uint8Array;
  private readonly barredGates: Uint8Array;
  private readonly table: RouteTable | null;
  private search: Search | null = null;
  private rooms: Rooms | null = null;
  private withLinks: { search: Search; crossings: Crossings } | null = null;

  constructor(level: Level) {
    const { nav, sight } = level;
    const gateCount = nav.firstBarrier.length - 1;
    this.level = level;
    this.graph = buildGraph(level, []);
    this.flood = new Flood(this.graph);
    this.corridor = new Corridor(nav, this.graph);
    this.allShut = new Uint8Array(sight.barrierCount);
    this.barredGates = new Uint8Array(gateCount);
    this.table =
      this.graph.nodeCount <= MAX_TABLE_NODES ? new RouteTable(nav, this.graph, this.flood, gateCount) : null;
  }

  /** The gates that have a barred door or a present obstacle. The next call reuses the array. */
  barGates(barredDoors: Uint8Array | null, open: Open): Uint8Array | null {
    const { barredGates, level } = this;
    const { doorCount, barrierCount } = level.sight;
    if (barrierCount === doorCount) return barredDoors;
    const { firstBarrier, gateBarriers } = level.nav;
    for (let door = 0; door < doorCount; door++) barredGates[door] = barredDoors === null ? 0 : barredDoors[door];
    for (let gate = doorCount; gate < barrierCount; gate++) barredGates[gate] = +(open !== null && open[gate] === 0);
    for (let gate = barrierCount; gate < barredGates.length; gate++) {
      barredGates[gate] = 0;
      for (let part = firstBarrier[gate]; part < firstBarrier[gate + 1]; part++)
        barredGates[gate] |= barredGates[gateBarriers[part]];
    }
    return barredGates;
  }

  /** Whether there is any way: on foot, or with `costs` by links too. */
  connects(request: Request, costs: LinkCosts | null): boolean {
    this.rooms ??= new Rooms(this.level);
    return this.rooms.connects(request, costs);
  }

  /** Fills the corridor, if there is a way on foot that passes no barred gate. */
  findCorridor(request: Request): boolean {
    const { level, corridor } = this;
    const { nav } = level;
    const { fromPolygon, toPolygon, barred, avoid } = request;
    corridor.clear();
    if (fromPolygon === toPolygon) return true;
    if (nav.walkIsland[fromPolygon] !== nav.walkIsland[toPolygon]) return false;
    if (avoid === null && request.hazards === null) {
      if (canWalkStraight(level, this.allShut, fromPolygon, request.from, request.to)) return true;
      const isBehindGate = this.isBarred(fromPolygon, barred) || this.isBarred(toPolygon, barred);
      if (!isBehindGate && this.table?.run(request, corridor)) return true;
    }
    if (barred !== null && !this.connects(request, null)) return false;
    this.search ??= new Search(level, this.graph, new Landmarks(nav.walkIsland, this.graph, this.flood));
    return this.search.run(request, corridor, NO_LINKS);
  }

  /** The edges and links of the cheapest way, or null. The next call reuses them. */
  findCrossings(request: Request, costs: LinkCosts): Crossings | null {
    if (!this.withLinks) {
      const { level } = this;
      const graph = buildGraph(level, level.links);
      const search = new Search(level, graph, new Landmarks(level.nav.island, graph, new Flood(graph)));
      this.withLinks = { search, crossings: { count: 0, edges: new Int32Array(graph.nodeCount) } };
    }
    const { search, crossings } = this.withLinks;
    return search.run(request, crossings, costs) ? crossings : null;
  }

  private isBarred(polygon: number, barred: Uint8Array | null): boolean {
    if (barred === null) return false;
    const { door, blocker } = this.level.nav;
    return (
      (door[polygon] >= 0 && barred[door[polygon]] !== 0) || (blocker[polygon] >= 0 && barred[blocker[polygon]] !== 0)
    );
  }
}

const routers = new WeakMap<Level, Router>();

export function routerFor(level: Level): Router {
  let router = routers.get(level);
  if (!router) {
    router = new Router(level);
    routers.set(level, router);
  }
  return router;
}
