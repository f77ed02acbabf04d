import type { BakedLink, Level } from '../level.ts';
import { costOfLink, isOnGround, type LinkCosts } from '../links.ts';
import { labelConnected } from '../regions.ts';
import type { Request } from './request.ts';

/** A way out of a room: on foot, through a gate or -1, or by a link. */
interface Exit {
  beyond: number;
  gate: number;
  link: BakedLink | null;
}

/**
 * The level as rooms, doorways and the ground of obstacles. It tells at once that a goal is cut off, which a search
 * learns last.
 */
export class Rooms {
  private readonly roomOf: Int32Array;
  private readonly exits: Exit[][] = [];
  private readonly seen: Uint8Array;
  private readonly pending: Int32Array;

  constructor({ nav, links }: Level) {
    const { gate, twin, neighbour, firstEdge } = nav;
    const { exits } = this;
    const roomOf = labelConnected(nav, (edge) => gate[edge] < 0 && gate[twin[edge]] < 0);
    roomOf.forEach((room, polygon) => {
      exits[room] ??= [];
      for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1]; edge++) {
        const beyond = neighbour[edge] < 0 ? room : roomOf[neighbour[edge]];
        if (beyond === room || exits[room].some((exit) => exit.beyond === beyond && exit.gate === gate[edge])) continue;
        exits[room].push({ beyond, gate: gate[edge], link: null });
      }
    });
    for (const link of links.filter(isOnGround)) {
      const [from, to] = [roomOf[link.fromPolygon], roomOf[link.toPolygon]];
      exits[from].push({ beyond: to, gate: -1, link });
      if (link.kind !== 'drop') exits[to].push({ beyond: from, gate: -1, link });
    }
    this.roomOf = roomOf;
    this.seen = new Uint8Array(exits.length);
    this.pending = new Int32Array(exits.length);
  }

  connects({ fromPolygon, toPolygon, barred, open }: Request, costs: LinkCosts | null): boolean {
    const { seen, pending } = this;
    const goal = this.roomOf[toPolygon];
    pending[0] = this.roomOf[fromPolygon];
    if (pending[0] === goal) return true;
    seen.fill(0);
    seen[pending[0]] = 1;
    for (let done = 0, count = 1; done < count; done++) {
      for (const { beyond, gate, link } of this.exits[pending[done]]) {
        if (seen[beyond] || (gate >= 0 && barred !== null && barred[gate])) continue;
        if (link !== null && (costs === null || costOfLink(link, costs, open) === Infinity)) continue;
        if (beyond === goal) return true;
        seen[beyond] = 1;
        pending[count++] = beyond;
      }
    }
    return false;
  }
}
