import { NOBODY } from '../../components/codes.ts';
import { componentNamed } from '../../components/membership.ts';
import type { World } from '../../components/world.ts';
import { unknownName } from '../../core/errors.ts';
import type { Point } from '../../core/vec3.ts';
import { isFreeFor, setJob } from '../../mechanics/claims.ts';
import { pointOf } from '../../mechanics/places.ts';
import { isUsable } from '../../mechanics/sites.ts';
import { isStanding, memberOf } from '../../mechanics/squads.ts';
import { cast, plays } from '../../squad/casting.ts';
import { isIdle } from '../../squad/jobs.ts';
import { Arrival, headFor, setObjective } from '../../squad/objectives.ts';
import { checked, checkedAgent, checkedSquad, checkWorld, spotAt } from './checks.ts';

export interface SquadView {
  team: string;
  leader: number;
  /** The entities of those who stand. */
  members: number[];
  centre: Point;
  objective: Point | null;
  /** Where it believes its main enemy to be, and the most enemies that a member has lately known of. */
  threat: Point | null;
  enemies: number;
  tactic: string | null;
}

/** A note's first number says what it is, and the next three hold it. */
export const NOTE_SIZE = 4;
const Note = { none: 0, number: 1, point: 2 } as const;

export function squadOf(world: World, agent: number): number {
  checkWorld(world);
  return world.components.role.squad[checkedAgent(world, agent)];
}

/** Those who stand; with a part, only those who have it. */
export function membersOf(world: World, squad: number, part?: string): number[] {
  checkWorld(world);
  const size = world.components.squad.size[checkedSquad(world, squad)];
  const all = Array.from({ length: size }, (_, i) => memberOf(world, squad, i));
  return all.filter((member) => isStanding(world, member) && (part === undefined || plays(world, member, part)));
}

export function readSquad(world: World, squad: number): SquadView {
  checkWorld(world);
  const { squad: squads, tactical } = world.components;
  return {
    members: membersOf(world, squad),
    team: world.scene.teams[squads.team[squad]].name,
    leader: squads.leader[squad],
    centre: pointOf(squads.centre, squad),
    objective: squads.hasObjective[squad] ? pointOf(squads.objective, squad) : null,
    threat: squads.enemy[squad] === NOBODY ? null : pointOf(squads.threat, squad),
    enemies: squads.enemies[squad],
    tactic: world.game.tactics[tactical.tactic[squad] - 1]?.name ?? null,
  };
}

/** Sends the squad to a point, or to a thing, around which its members then stop. False with no ground within 2 m. */
export function sendSquad(world: World, squad: number, to: Point | number): boolean {
  checkWorld(world);
  checkedSquad(world, squad);
  if (typeof to === 'number') headFor(world, squad, to, Arrival.around);
  else {
    const spot = spotAt(to);
    if (!spot.settle(world, 2)) return false;
    setObjective(world, squad, spot);
  }
  return true;
}

/** Gives the agent a part in its squad's tactic, or with null none. `go` is the condition `squadSaysGo`. */
export function givePart(world: World, agent: number, part: string | null, go = false): void {
  checkWorld(world);
  cast(world, checkedAgent(world, agent), part, go);
}

/** Sets whom tasks such as `runTo(partner)` go to. */
export function setPartner(world: World, agent: number, partner: number): void {
  checkWorld(world);
  world.components.part.partner[checkedAgent(world, agent)] = checkedAgent(world, partner);
}

/** Sends the agent to work a thing. False if it is busy, a teammate has the thing, or there is nothing to do there. */
export function giveJob(world: World, agent: number, thing: number): boolean {
  checkWorld(world);
  const can =
    isIdle(world, checkedAgent(world, agent)) && isUsable(world, agent, thing) && isFreeFor(world, agent, thing);
  if (can) setJob(world, agent, thing);
  return can;
}

function noteOf(world: World, owner: number, name: string): Float64Array {
  const { notes } = world.game;
  const place = notes.get(name);
  if (place === undefined) {
    throw new Error(`${unknownName('note', name, [...notes.keys()])} A plugin lists its own in "blackboard".`);
  }
  const squad = owner <= world.lastAgent ? squadOf(world, owner) : checkedSquad(world, owner);
  const at = (squad * notes.size + place) * NOTE_SIZE;
  return (componentNamed(world, 'blackboard').notes as Float64Array).subarray(at, at + NOTE_SIZE);
}

/** Writes on the blackboard of a squad, or of an agent's squad. Null rubs the note out. */
export function setNote(world: World, owner: number, name: string, value: number | Point | null): void {
  checkWorld(world);
  const note = noteOf(world, owner, name);
  if (value === null) note.fill(0);
  else if (typeof value !== 'number') note.set([Note.point, ...spotAt(value).toPoint()]);
  else note.set([Note.number, checked(name, value, -Number.MAX_VALUE, Number.MAX_VALUE), 0, 0]);
}

export function getNote(world: World, owner: number, name: string): number | Point | null {
  checkWorld(world);
  const [kind, x, y, z] = noteOf(world, owner, name);
  return kind === Note.none ? null : kind === Note.number ? x : [x, y, z];
}
