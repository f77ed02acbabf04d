// What a plugin's conditions, tasks and actions call, exported as `kit`. Distances are metres and times are seconds.
import { lookAt as turnTo } from '../behaviour/tasks/task.ts';
import { NOBODY, Purpose } from '../components/codes.ts';
import { BLAST_SLOTS } from '../components/plugin-stores.ts';
import type { World } from '../components/world.ts';
import { ACTIVITIES, type Activity, type Traits } from '../core/definitions.ts';
import { unknownName } from '../core/errors.ts';
import { TICKS_PER_SECOND, toTicks } from '../core/units.ts';
import type { Heading, Point } from '../core/vec3.ts';
import { playActivity } from '../hfsm/index.ts';
import { isClear } from '../level/sight.ts';
import { roll } from '../mechanics/dice.ts';
import { pointOf, Spot } from '../mechanics/places.ts';
import { announce, idOf, specOf } from '../mechanics/report.ts';

export interface Self extends Traits {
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
}

/** What an agent believes of the enemy that it has picked. */
export interface Target {
  id: string;
  /** Where its feet were when it was last seen, heard or reported. */
  pos: Point;
  distance: number;
  visible: boolean;
  /** Seconds since then. */
  age: number;
}

export interface Blast {
  at: Point;
  radius: number;
  /** At the centre. It falls evenly to nothing at the radius. */
  damage: number;
  /** How far it is heard. Default 0. */
  loudness?: number;
  /** Default 0: in this tick. */
  delay?: number;
}

const LONGEST = 86_400;
const WIDEST = 1000;
const MOST_DAMAGE = 1e9;
const SIDES = 0x40000000;

/** A NaN in a store would spread through the run, far from its cause. */
function checked(what: string, value: number, least: number, most: number): number {
  if (typeof value === 'number' && value >= least && value <= most) return value;
  throw new RangeError(`${what} must be a number from ${least} to ${most}, not ${value}`);
}

function spotAt(point: Point): Spot {
  if (point?.length === 3 && point.every(Number.isFinite)) return new Spot().load(point);
  throw new TypeError(`a point is [x, y, z], not ${point}`);
}

function placeOf({ numberNames }: World, agent: number, name: string): number {
  const index = numberNames.get(name);
  if (index !== undefined) return agent * numberNames.size + index;
  throw new Error(`${unknownName('number', name, [...numberNames.keys()])} A plugin lists its own in "numbers".`);
}

export function readSelf(world: World, agent: number): Self {
  const { id, team, role, aggressiveness, agility, endurance } = specOf(world, agent);
  const { body, health, ammo } = world;
  return {
    id,
    team,
    role,
    aggressiveness,
    agility,
    endurance,
    pos: pointOf(world.position, agent),
    facing: [body.faceX[agent], body.faceZ[agent]],
    health: health.points[agent],
    maxHealth: health.max[agent],
    ammo: ammo.loaded[agent],
    spareRounds: ammo.spare[agent],
  };
}

/** Null if it knows of no enemy. */
export function readTarget(world: World, agent: number): Target | null {
  const { combat, beliefs } = world;
  if (combat.target[agent] === NOBODY) return null;
  const slot = combat.slot[agent];
  return {
    id: idOf(world, combat.target[agent]),
    pos: pointOf(beliefs, slot),
    distance: combat.distance[agent],
    visible: beliefs.visible[slot] !== 0,
    age: (world.run.tick[0] - beliefs.tick[slot]) / TICKS_PER_SECOND,
  };
}

/** Whether no wall, floor, prop or shut door lies between two points. One on the floor touches it: raise it first. */
export function isLineClear(world: World, from: Point, to: Point): boolean {
  return isClear(world.level, world.door.open, spotAt(from), spotAt(to));
}

/** From 0 up to 1, from a stream of the run's seed and this agent that no shipped code draws on. */
export function random(world: World, agent: number): number {
  return roll(world, agent, Purpose.plugin, SIDES) / SIDES;
}

export function getNumber(world: World, agent: number, name: string): number {
  return world.plugin.numbers[placeOf(world, agent, name)];
}

export function setNumber(world: World, agent: number, name: string, value: number): void {
  if (!Number.isFinite(value)) throw new RangeError(`${name} must be a finite number, not ${value}`);
  world.plugin.numbers[placeOf(world, agent, name)] = value;
}

/** Uses one of the plugin's `numbers` as a timer. */
export function startTimer(world: World, agent: number, name: string, seconds: number): void {
  setNumber(world, agent, name, world.run.tick[0] + toTicks(checked('a time', seconds, 0, LONGEST)));
}

/** True too of a timer that was never started. */
export function isTimeUp(world: World, agent: number, name: string): boolean {
  return world.run.tick[0] >= getNumber(world, agent, name);
}

/**
 * Hurts the agent's enemies that no wall shields, along with the other blows of the tick in which it goes off, even
 * if the agent has fallen by then. False, with no effect, if it has four blasts and noises waiting already.
 */
export function blast(world: World, agent: number, { at, radius, damage, loudness = 0, delay = 0 }: Blast): boolean {
  const { blast: store } = world;
  const now = world.run.tick[0];
  const place = spotAt(at);
  const free = store.landsAt.subarray(agent * BLAST_SLOTS, (agent + 1) * BLAST_SLOTS).findIndex((tick) => tick < now);
  if (free < 0) return false;
  const slot = agent * BLAST_SLOTS + free;
  store.radius[slot] = checked('radius', radius, 0, WIDEST);
  store.damage[slot] = checked('damage', damage, 0, MOST_DAMAGE);
  store.loudness[slot] = Math.round(checked('loudness', loudness, 0, WIDEST));
  store.landsAt[slot] = now + toTicks(checked('delay', delay, 0, LONGEST));
  place.settle(world, 2);
  place.write(store.place, slot);
  return true;
}

/** A noise that the agent's enemies look into. It waits its turn as a blast does. */
export function noise(world: World, agent: number, at: Point, loudness: number): boolean {
  return blast(world, agent, { at, radius: 0, damage: 0, loudness });
}

export function say(world: World, agent: number, text: string): void {
  announce(world, agent, String(text));
}

/** Shows an activity for a while. It has no other effect. */
export function play(world: World, agent: number, activity: Activity, seconds: number): void {
  if (!ACTIVITIES.includes(activity)) throw new Error(unknownName('activity', String(activity), ACTIVITIES));
  playActivity(world.minds, agent, ACTIVITIES.indexOf(activity), toTicks(checked('a time', seconds, 0, LONGEST)));
}

/** Turns the agent toward a point until its task ends. */
export function lookAt(world: World, agent: number, point: Point): void {
  turnTo(world, agent, spotAt(point));
}

/** Sets the place that tasks such as `runTo(spot)` go to. False if there is no ground within 2 m of it. */
export function setSpot(world: World, agent: number, point: Point): boolean {
  const spot = spotAt(point);
  if (!spot.settle(world, 2)) return false;
  spot.write(world.duty.spot, agent);
  world.duty.hasSpot[agent] = 1;
  return true;
}
