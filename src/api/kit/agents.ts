import { BELIEF_SLOTS, NO_PART, NOBODY, Source } from '../../components/codes.ts';
import { entitiesWith } from '../../components/membership.ts';
import type { World } from '../../components/world.ts';
import type { Traits } from '../../core/definitions.ts';
import { unknownName } from '../../core/errors.ts';
import { RELATIONS, type Relation } from '../../core/relations.ts';
import { TICKS_PER_SECOND } from '../../core/units.ts';
import type { Heading, Point } from '../../core/vec3.ts';
import { hasCondition } from '../../hfsm/index.ts';
import { MAX_EXTENT } from '../../level/limits.ts';
import { findNear } from '../../mechanics/neighbours.ts';
import { pointOf } from '../../mechanics/places.ts';
import { relationOf } from '../../mechanics/relations.ts';
import { idOrNull, specOf } from '../../mechanics/report.ts';
import { isStanding } from '../../mechanics/squads.ts';
import { checked, checkedAgent, checkWorld, spotAt } from './checks.ts';

export interface Self extends Traits {
  entity: number;
  id: string;
  team: string;
  role: string;
  /** The feet. */
  pos: Point;
  facing: Heading;
  health: number;
  maxHealth: number;
  /** Rounds in the magazine, and outside it. */
  ammo: number;
  spareRounds: number;
  /** How far its weapon carries. */
  range: number;
  standing: boolean;
  /** Its part in its squad's tactic, and the id of the enemy that it has picked. */
  part: string | null;
  target: string | null;
  /** The cover point that it has claimed. */
  cover: number | null;
}

export interface Teammate extends Self {
  inSquad: boolean;
  distance: number;
}

/** What an agent believes of an enemy. */
export interface Believed {
  id: string;
  /** Where its feet were when it was last seen, heard or reported. */
  pos: Point;
  distance: number;
  visible: boolean;
  /** Seconds since then. */
  age: number;
  source: keyof typeof Source;
  /** 1 once it is recognised as an enemy. */
  awareness: number;
  /** Only while it is in view: what an onlooker can tell. */
  seen: { role: string; health: number; facing: Heading; crouched: boolean } | null;
}

const SOURCES = Object.keys(Source) as Believed['source'][];

export function distance(a: Point, b: Point): number {
  const [dx, dy, dz] = [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
  return Math.sqrt(dx * dx + dy * dy + dz * dz);
}

export function readSelf(world: World, agent: number): Self {
  checkWorld(world);
  const { id, team, role, aggressiveness, agility, endurance } = specOf(world, checkedAgent(world, agent));
  const { body, health, ammo, position, weapon, part, combat, cover } = world.components;
  return {
    entity: agent,
    id,
    team,
    role,
    aggressiveness,
    agility,
    endurance,
    pos: pointOf(position, agent),
    facing: [body.faceX[agent], body.faceZ[agent]],
    health: health.points[agent],
    maxHealth: health.max[agent],
    ammo: ammo.loaded[agent],
    spareRounds: ammo.spare[agent],
    range: weapon.range[agent],
    standing: isStanding(world, agent),
    part: part.code[agent] === NO_PART ? null : world.game.parts[part.code[agent]].name,
    target: idOrNull(world, combat.target[agent]),
    cover: cover.point[agent] < 0 ? null : cover.point[agent],
  };
}

/** The rest of its team who are in the level, fallen or not, nearest first. */
export function readTeammates(world: World, agent: number): Teammate[] {
  checkWorld(world);
  const { role, present, position } = world.components;
  const here = pointOf(position, checkedAgent(world, agent));
  return entitiesWith(present)
    .filter((other) => other !== agent && role.team[other] === role.team[agent])
    .map((other) => {
      const mate = readSelf(world, other);
      return Object.assign(mate, {
        inSquad: role.squad[other] === role.squad[agent],
        distance: distance(here, mate.pos),
      });
    })
    .sort((a, b) => a.distance - b.distance);
}

function readSlot(world: World, agent: number, slot: number): Believed {
  const { beliefs, position, body, health } = world.components;
  const enemy = beliefs.who[slot];
  const { id, role } = specOf(world, enemy);
  const pos = pointOf(beliefs, slot);
  const visible = beliefs.visible[slot] !== 0;
  const facing = [body.faceX[enemy], body.faceZ[enemy]] as const;
  return {
    id,
    pos,
    distance: distance(pointOf(position, agent), pos),
    visible,
    age: (world.run.tick[0] - beliefs.tick[slot]) / TICKS_PER_SECOND,
    source: SOURCES[beliefs.source[slot]],
    awareness: beliefs.awareness[slot],
    seen: visible ? { role, health: health.points[enemy], facing, crouched: body.crouched[enemy] === 1 } : null,
  };
}

/** Every enemy that it has in mind, nearest first. */
export function readBeliefs(world: World, agent: number): Believed[] {
  checkWorld(world);
  const beliefs: Believed[] = [];
  const count = world.components.beliefs.count[checkedAgent(world, agent)];
  for (let i = 0; i < count; i++) beliefs.push(readSlot(world, agent, agent * BELIEF_SLOTS + i));
  return beliefs.sort((a, b) => a.distance - b.distance);
}

/** The enemy that it has picked. Null if it knows of none. */
export function readTarget(world: World, agent: number): Believed | null {
  checkWorld(world);
  const { combat } = world.components;
  if (combat.target[checkedAgent(world, agent)] === NOBODY) return null;
  return { ...readSlot(world, agent, combat.slot[agent]), distance: combat.distance[agent] };
}

/** How two agents stand to each other now. Teammates are allied. */
export function relationBetween(world: World, agent: number, other: number): Relation {
  checkWorld(world);
  return RELATIONS[relationOf(world, checkedAgent(world, agent), checkedAgent(world, other))];
}

/** Whether a condition held when the agent last took stock. */
export function holds(world: World, agent: number, condition: string): boolean {
  checkWorld(world);
  const { conditions } = world.machines[checkedAgent(world, agent)];
  const index = conditions.get(condition);
  if (index === undefined) throw new Error(unknownName('condition', condition, [...conditions.keys()]));
  return hasCondition(world.minds, agent, index);
}

/** The entity of the agent or thing with this id. */
export function entityOf(world: World, id: string): number {
  checkWorld(world);
  const entity = world.agentsById.get(id) ?? world.sites.get(id);
  if (entity !== undefined) return entity;
  throw new Error(unknownName('agent or thing', id, [...world.agentsById.keys(), ...world.sites.keys()]));
}

/** The id of an agent or a thing; null for any other entity. */
export function idOf(world: World, entity: number): string | null {
  checkWorld(world);
  return world.roster[entity]?.id ?? (world.things[entity]?.id || null);
}

export function positionOf(world: World, entity: number): Point {
  checkWorld(world);
  return pointOf(world.components.position, entity);
}

/** Everyone who stands within `radius` of a point, in id order. This is the truth, for devices: no agent knows it. */
export function agentsNear(world: World, point: Point, radius: number): number[] {
  checkWorld(world);
  const { position } = world.components;
  // The grid has everyone where the tick began.
  const found = findNear(world, spotAt(point), Math.ceil(checked('radius', radius, 0, MAX_EXTENT)) + 2);
  const isNear = (agent: number): boolean =>
    isStanding(world, agent) && distance(point, pointOf(position, agent)) <= radius;
  return [...world.grid.found.subarray(0, found)].filter(isNear).sort((a, b) => a - b);
}
