import { BELIEF_SLOTS, Life, Source } from '../../src/components/codes.ts';
import type { SimEvent } from '../../src/core/events.ts';
import { CROUCHED_EYE_HEIGHT, EYE_HEIGHT, STEP_HEIGHT } from '../../src/core/units.ts';
import type { Point } from '../../src/core/vec3.ts';
import type { Level } from '../../src/level/level.ts';
import { agentOf } from '../../src/mechanics/lookup.ts';
import { isPresent } from '../../src/mechanics/neighbours.ts';
import { pointOf } from '../../src/mechanics/places.ts';
import { idOf } from '../../src/mechanics/report.ts';
import type { World } from '../../src/sim/index.ts';
import { Solids } from '../solids.ts';
import { type Check, commanded, gotUp } from './check.ts';

const WAIST = 0.9;
/** Metres from a body's axis within which a bullet that hit it, or its shield, has stopped. */
const BODY_AND_SHIELD = 0.7;
/** Metres from an obstacle within which it may take the ground. */
const BESIDE_OBSTACLE = 1;
const TELEPORTS = ['setPose', 'spawn'] as const;
const BEFORE_LOOKING = [...TELEPORTS, 'setDoor'] as const;

const solidsByLevel = new WeakMap<Level, Solids>();

export function solidsOf(world: World): Solids {
  const { level, scene } = world;
  const solids = solidsByLevel.get(level) ?? new Solids(scene.level);
  solidsByLevel.set(level, solids);
  return solids;
}

const changesObstacles = (events: readonly SimEvent[]): boolean => events.some(({ type }) => type === 'obstacle');

/** Metres by which a climber may be off the line between the ends of its link: it gets on from beside one. */
const OFF_LINK = 0.7;

/** Whether the feet are within the space between a link's ends, and no lower than its lower one. */
function isAtLink({ from, to, crest }: Level['links'][number], feet: Point, within = OFF_LINK): boolean {
  const [low, high] = [Math.min, Math.max].map((most) => from.map((value, axis) => most(value, to[axis])));
  high[1] = crest;
  return feet.every((value, axis) => value > low[axis] - within && value < high[axis] + within);
}

/** No two are on one link, and whoever is on one keeps to it, stands and does not fire. It goes by the events alone. */
export function linksTakeOneAtATime(world: World): Check {
  const taken = new Map<number, string>();
  return (events) => {
    const { climbing, standing, position } = world.components;
    for (const agent of taken.keys()) if (!climbing.has[agent]) taken.delete(agent);
    for (const event of events) {
      if (event.type === 'shot' && taken.has(agentOf(world, event.agent))) return `${event.agent} fired from a link`;
      if (event.type !== 'link') continue;
      const agent = agentOf(world, event.agent);
      taken.delete(agent);
      if ([...taken.values()].includes(event.id)) return `${event.agent} got onto ${event.id}, which was in use`;
      if (climbing.has[agent]) taken.set(agent, event.id);
    }
    for (const [agent, id] of taken) {
      const link = world.level.links.find((each) => each.id === id);
      if (!standing.has[agent]) return `${idOf(world, agent)} is down, and still on ${id}`;
      if (!link || !isAtLink(link, pointOf(position, agent))) return `${idOf(world, agent)} has strayed from ${id}`;
    }
    return null;
  };
}

const raised = (feet: Point, height: number): Point => [feet[0], feet[1] + height, feet[2]];

/** Nobody is off the ground but on a link, or in or through a box, a shut door or an obstacle. */
export function bodiesKeepToTheFloor(world: World): Check {
  const solids = solidsOf(world);
  const last: (Point | null)[] = [];
  const { x, y, z } = world.components.position;
  const wasOpen = world.doorways.open.slice();
  /** Doors shut after everyone has moved, so one may shut behind a fast runner in the tick that it passed. */
  const collides = (from: Point, to: Point): boolean =>
    solids.blocks(from, to, world.doorways.open) &&
    (solids.blocks(from, to, wasOpen) || solids.blocks(to, to, world.doorways.open));
  return (events) => {
    const teleported = commanded(events, TELEPORTS) || changesObstacles(events);
    for (let agent = 1; agent <= world.lastAgent; agent++) {
      if (!isPresent(world, agent)) continue;
      if (world.components.climbing.has[agent] || world.components.posed.has[agent]) {
        last[agent] = null;
        continue;
      }
      const before = teleported ? null : last[agent];
      if (before && before[0] === x[agent] && before[1] === y[agent] + WAIST && before[2] === z[agent]) continue;
      const feet = pointOf(world.components.position, agent);
      const waist = raised(feet, WAIST);
      last[agent] = waist;
      if (!solids.supports(feet, STEP_HEIGHT)) return `${idOf(world, agent)} is off the ground at ${feet}`;
      if (collides(before ?? waist, waist))
        return `${idOf(world, agent)} is in or went through a solid, from ${before} to ${waist}`;
    }
    wasOpen.set(world.doorways.open);
    return null;
  };
}

/** Agents look before anything moves, so a sighting is checked against the world of the tick before. */
export function sightStopsAtSolids(world: World): Check {
  const solids = solidsOf(world);
  const { beliefs, position, body, present } = world.components;
  const { doorways } = world;
  const live = [position.x, position.y, position.z, body.crouched, doorways.open, present.has];
  const [x, y, z] = [position.x.slice(), position.y.slice(), position.z.slice()];
  const [crouched, open, wasThere] = [body.crouched.slice(), doorways.open.slice(), present.has.slice()];
  const copies = [x, y, z, crouched, open, wasThere];
  const eye = (agent: number): Point => [
    x[agent],
    y[agent] + (crouched[agent] ? CROUCHED_EYE_HEIGHT : EYE_HEIGHT),
    z[agent],
  ];
  /** One of a wave whose place an obstacle has taken arrives beside it, and so looks from somewhere else. */
  const wasSetAside = (agent: number): boolean =>
    !wasThere[agent] && solids.hasBarrierNear([x[agent], y[agent], z[agent]], open, BESIDE_OBSTACLE);
  return (events) => {
    const last = changesObstacles(events) ? 0 : world.lastAgent;
    for (let agent = 1; agent <= last; agent++) {
      for (let slot = agent * BELIEF_SLOTS; slot < agent * BELIEF_SLOTS + beliefs.count[agent]; slot++) {
        if (beliefs.source[slot] !== Source.seen || beliefs.tick[slot] !== world.run.tick[0]) continue;
        const other = beliefs.who[slot];
        if (!solids.hides(eye(agent), eye(other), open) || commanded(events, [...BEFORE_LOOKING, 'remove'])) continue;
        if (!wasSetAside(agent) && !wasSetAside(other))
          return `${idOf(world, agent)} saw ${idOf(world, other)} through a solid`;
      }
    }
    for (let i = 0; i < live.length; i++) copies[i].set(live[i]);
    return null;
  };
}

/** Whether a bullet that stopped there can have hit the agent. A climber that it felled has since dropped off its link. */
function wasWithinReach(world: World, events: readonly SimEvent[], id: string, stop: Point): boolean {
  const slip = events.find((event) => event.type === 'slip' && event.agent === id);
  const link = slip?.type === 'slip' && world.level.links.find((each) => each.id === slip.id);
  if (link) return isAtLink(link, [stop[0], link.crest, stop[2]], OFF_LINK + BODY_AND_SHIELD);
  const [x, , z] = pointOf(world.components.position, agentOf(world, id));
  return Math.hypot(x - stop[0], z - stop[2]) <= BODY_AND_SHIELD;
}

/** A shot ends on a body, on a solid or at its range, passes through none, and is fired by someone standing. */
export function shotsStopAtSolids(world: World): Check {
  const solids = solidsOf(world);
  const life = world.components.health.life.slice();
  const wasPosed = world.components.posed.has.slice();
  return (events) => {
    for (const event of events) {
      if (event.type !== 'shot') continue;
      const { agent: id, from, to, struck } = event;
      const shooter = agentOf(world, id);
      if (life[shooter] > Life.standing && !gotUp(events, id)) return `${id} fired while down`;
      // A host may pose the shooter inside a wall, where the bullet stops at once.
      const hasFlown = from.some((value, axis) => value !== to[axis]);
      if (hasFlown && solids.blocks(from, to, world.doorways.open))
        return `${id} shot through a solid, from ${from} to ${to}`;
      if (struck !== null) {
        // One who falls from a pose has come down somewhere else.
        const isPosed = wasPosed[agentOf(world, struck)] || commanded(events, ['setPose']);
        if (isPosed && events.some((other) => other.type === 'fall' && other.agent === struck)) continue;
        if (!wasWithinReach(world, events, struck, to)) return `${id} hit ${struck} with a shot at ${to}`;
      } else if (
        Math.hypot(to[0] - from[0], to[1] - from[1], to[2] - from[2]) <
        world.components.weapon.range[shooter] - 1e-3
      ) {
        // What stopped it may have been an obstacle that is gone by the end of the tick.
        const open = changesObstacles(events)
          ? world.doorways.open.slice().fill(0, world.level.doors.length)
          : world.doorways.open;
        if (!solids.blocks(to, to, open, 1e-3)) return `${id}'s shot stopped in the air at ${to}`;
      }
    }
    life.set(world.components.health.life);
    wasPosed.set(world.components.posed.has);
    return null;
  };
}
