import type { Level } from '../level.ts';
import type { Path } from '../path.ts';
import { canWalkStraight } from '../surface.ts';
import { Corridor } from './corridor.ts';
import { Flood } from './flood.ts';
import { buildGraph, type Graph } from './graph.ts';
import { Landmarks } from './landmarks.ts';
import { Rooms } from './rooms.ts';
import { Search } from './search.ts';
import { MAX_TABLE_NODES, RouteTable } from './table.ts';

/** A level's working memory for paths. Which method answers depends only on the level and the request. */
class Router {
  readonly corridor: Corridor;
  private readonly level: Level;
  private readonly graph: Graph;
  private readonly flood: Flood;
  private readonly allShut: Uint8Array;
  private readonly table: RouteTable | null;
  private search: Search | null = null;
  private rooms: Rooms | null = null;

  constructor(level: Level) {
    const { nav, doors } = level;
    this.level = level;
    this.graph = buildGraph(level);
    this.flood = new Flood(this.graph);
    this.corridor = new Corridor(nav, this.graph);
    this.allShut = new Uint8Array(doors.length);
    this.table =
      this.graph.nodeCount <= MAX_TABLE_NODES ? new RouteTable(nav, this.graph, this.flood, doors.length) : null;
  }

  /** Fills the corridor for a request whose ends are on one island, if the barred doors leave a way. */
  findCorridor(path: Path): boolean {
    const { level, corridor } = this;
    const { fromPolygon, toPolygon, barred, avoid } = path;
    corridor.clear();
    if (fromPolygon === toPolygon) return true;
    if (avoid === null) {
      if (canWalkStraight(level, this.allShut, fromPolygon, path.from, path.to)) return true;
      const isInBarredDoorway = this.isBarred(fromPolygon, barred) || this.isBarred(toPolygon, barred);
      if (!isInBarredDoorway && this.table?.run(path, corridor)) return true;
    }
    if (barred !== null) {
      this.rooms ??= new Rooms(level.nav);
      if (!this.rooms.connects(fromPolygon, toPolygon, barred)) return false;
    }
    this.search ??= new Search(level, this.graph, new Landmarks(level.nav, this.graph, this.flood));
    return this.search.run(path, corridor);
  }

  private isBarred(polygon: number, barred: Uint8Array | null): boolean {
    const door = this.level.nav.door[polygon];
    return barred !== null && door >= 0 && barred[door] !== 0;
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
