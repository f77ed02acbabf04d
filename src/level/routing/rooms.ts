import type { NavMesh } from '../level.ts';
import { labelConnected } from '../regions.ts';

/** The level as rooms, doorways and the ground of obstacles. It tells at once that barred gates cut a goal off, which a search learns last. */
export class Rooms {
  private readonly roomOf: Int32Array;
  private readonly firstWay: Int32Array;
  /** The room beyond and the gate, or -1, of each way out of a room. */
  private readonly ways: Int32Array;
  private readonly seen: Uint8Array;
  private readonly pending: Int32Array;

  constructor(nav: NavMesh) {
    const { gate, twin, neighbour, firstEdge } = nav;
    const roomOf = labelConnected(nav, (edge) => gate[edge] < 0 && gate[twin[edge]] < 0);
    const exits: Map<number, number>[] = [];
    roomOf.forEach((room, polygon) => {
      exits[room] ??= new Map();
      for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1]; edge++) {
        const beyond = neighbour[edge] < 0 ? room : roomOf[neighbour[edge]];
        if (beyond !== room) exits[room].set(beyond, gate[edge]);
      }
    });
    this.roomOf = roomOf;
    this.ways = Int32Array.from(exits.flatMap((ways) => [...ways].flat()));
    this.firstWay = new Int32Array(exits.length + 1);
    exits.forEach((ways, room) => {
      this.firstWay[room + 1] = this.firstWay[room] + ways.size * 2;
    });
    this.seen = new Uint8Array(exits.length);
    this.pending = new Int32Array(exits.length);
  }

  connects(fromPolygon: number, toPolygon: number, barred: Uint8Array): boolean {
    const { firstWay, ways, seen, pending } = this;
    const goal = this.roomOf[toPolygon];
    seen.fill(0);
    pending[0] = this.roomOf[fromPolygon];
    for (let done = 0, count = 1; done < count; done++) {
      const room = pending[done];
      if (room === goal) return true;
      seen[room] = 1;
      for (let way = firstWay[room]; way < firstWay[room + 1]; way += 2) {
        const gate = ways[way + 1];
        if (seen[ways[way]] || (gate >= 0 && barred[gate])) continue;
        seen[ways[way]] = 1;
        pending[count++] = ways[way];
      }
    }
    return false;
  }
}
