import { NO_PART, NOBODY, SQUAD_SIZE, StationCode } from '../components/codes.ts';
import { giveNews } from '../components/signals.ts';
import type { World } from '../components/world.ts';
import { STATIONS, type Station, type Traits } from '../core/definitions.ts';
import { unknownName } from '../core/errors.ts';
import { announce, specOf } from '../mechanics/report.ts';
import { isAvailable, memberOf } from '../mechanics/squads.ts';

/** Who gets a part when its tactic begins. */
export interface Casting {
  /** How many, or below 1 what share of those who are free. All who are left, unless given. */
  count?: number;
  /** With fewer than this the tactic cannot begin. 1 unless given. */
  least?: number;
  roles?: readonly string[];
  stations?: readonly Station[];
  /** Those with the most of this come first. */
  prefer?: keyof Traits | 'health';
}

export interface Opening extends Casting {
  code: number;
}

/** Has no job and no order from outside. */
export function isSpare(world: World, agent: number): boolean {
  const { duty, order } = world.components;
  return isAvailable(world, agent) && duty.job[agent] === NOBODY && !order.fromOutside[agent];
}

/** Makes a score for `bestMember` that picks a spare member of one station. */
export function atStation(station: Station): (world: World, agent: number) => number {
  const code = StationCode[station];
  return (world, agent) => (world.components.role.station[agent] === code && isSpare(world, agent) ? 1 : 0);
}

function codeOf({ game }: World, part: string): number {
  const code = game.partCodes.get(part);
  if (code === undefined) throw new Error(unknownName('part', part, [...game.partCodes.keys()]));
  return code;
}

function assign(world: World, agent: number, code: number, go: boolean): void {
  const { part } = world.components;
  part.code[agent] = code;
  part.go[agent] = go ? 1 : 0;
  giveNews(world, agent);
}

/** Gives the agent a part, or with null none. `go` is the condition `squadSaysGo`. */
export function cast(world: World, agent: number, part: string | null, go = false): void {
  if (agent !== NOBODY) assign(world, agent, part === null ? NO_PART : codeOf(world, part), go);
}

export function plays(world: World, agent: number, part: string): boolean {
  return world.components.part.code[agent] === codeOf(world, part);
}

/** The first member with the part, or nobody. */
export function memberPlaying(world: World, squad: number, part: string): number {
  for (let i = 0; i < world.components.squad.size[squad]; i++) {
    if (plays(world, memberOf(world, squad, i), part)) return memberOf(world, squad, i);
  }
  return NOBODY;
}

/** Says go to those with one of these parts, and wait to the rest. */
export function setMoving(world: World, squad: number, parts: readonly string[]): void {
  const { part, squad: squads } = world.components;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    assign(world, member, part.code[member], parts.includes(world.game.parts[part.code[member]].name));
  }
}

export function leaderSays(world: World, squad: number, text: string): void {
  const leader = world.components.squad.leader[squad];
  if (leader !== NOBODY) announce(world, leader, text);
}

function suits(world: World, agent: number, { roles, stations }: Casting): boolean {
  const station = STATIONS[world.components.role.station[agent]];
  return (!roles || roles.includes(specOf(world, agent).role)) && (!stations || stations.includes(station));
}

/** The best member for a part among those whose bit is set in `free`, as its place in the squad, or -1. */
function pick(world: World, squad: number, free: number, casting: Casting): number {
  const { health, traits, squad: squads } = world.components;
  const merit = casting.prefer && (casting.prefer === 'health' ? health.points : traits[casting.prefer]);
  let best = -1;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (!(free & (1 << i)) || !suits(world, member, casting)) continue;
    if (best < 0 || (merit && merit[member] > merit[memberOf(world, squad, best)])) best = i;
  }
  return best;
}

/** Whether the squad can fill these parts, in order. It hands them out only if `forReal`. */
export function fillParts(world: World, squad: number, openings: readonly Opening[], forReal: boolean): boolean {
  let free = 0;
  let spare = 0;
  for (let i = 0; openings.length > 0 && i < world.components.squad.size[squad]; i++) {
    if (!isSpare(world, memberOf(world, squad, i))) continue;
    free |= 1 << i;
    spare++;
  }
  for (let at = 0; at < openings.length; at++) {
    const { count = SQUAD_SIZE, least = 1, code } = openings[at];
    const wanted = count < 1 ? Math.ceil(count * spare) : count;
    let filled = 0;
    for (; filled < wanted; filled++) {
      const place = pick(world, squad, free, openings[at]);
      if (place < 0) break;
      free &= ~(1 << place);
      if (forReal) assign(world, memberOf(world, squad, place), code, false);
    }
    if (filled < least && !forReal) return false;
  }
  return true;
}
