import { addComponents } from 'bitecs';
import { giveSpot } from '../../behaviour/tasks/spots.ts';
import { lookAt as turnTo } from '../../behaviour/tasks/task.ts';
import { BLAST_SLOTS, NOBODY } from '../../components/codes.ts';
import { componentNamed, setMembership } from '../../components/membership.ts';
import { giveNews } from '../../components/signals.ts';
import type { World } from '../../components/world.ts';
import { ACTIVITIES, type Activity } from '../../core/definitions.ts';
import { unknownName } from '../../core/errors.ts';
import type { SimEvent } from '../../core/events.ts';
import { toTicks } from '../../core/units.ts';
import type { Point } from '../../core/vec3.ts';
import { playActivity, raise as raiseCondition } from '../../hfsm/index.ts';
import { Blow, harm } from '../../mechanics/harm.ts';
import { makeNoiseAt, Sound } from '../../mechanics/noise.ts';
import { announce, specOf } from '../../mechanics/report.ts';
import { isStanding } from '../../mechanics/squads.ts';
import { checked, checkedAgent, checkedEntity, checkWorld, LONGEST, spotAt, ticksOf } from './checks.ts';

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

const WIDEST = 1000;
const MOST_DAMAGE = 1e9;

/**
 * Hurts the enemies and neutrals that no wall shields, along with the other blows of the tick in which it goes off, even
 * if the agent has fallen by then. False, with no effect, if it has four blasts and noises waiting already.
 */
export function blast(world: World, agent: number, options: Blast): boolean {
  checkWorld(world);
  const { at, radius, damage, loudness = 0, delay = 0 } = options;
  const { blast: store } = world.components;
  const place = spotAt(at);
  const first = checkedAgent(world, agent) * BLAST_SLOTS;
  const free = store.landsAt.subarray(first, first + BLAST_SLOTS).indexOf(0);
  if (free < 0) return false;
  const slot = first + free;
  setMembership(world, agent, store, true);
  store.radius[slot] = checked('radius', radius, 0, WIDEST);
  store.damage[slot] = checked('damage', damage, 0, MOST_DAMAGE);
  store.loudness[slot] = Math.round(checked('loudness', loudness, 0, WIDEST));
  store.landsAt[slot] = Math.max(1, world.run.tick[0] + toTicks(checked('delay', delay, 0, LONGEST)));
  place.settle(world, 2);
  place.write(store.place, slot);
  return true;
}

/** A noise that the agent's enemies look into. It waits its turn as a blast does. With agent 0, everyone hears it now. */
export function noise(world: World, agent: number, at: Point, loudness: number): boolean {
  checkWorld(world);
  if (agent !== NOBODY) return blast(world, agent, { at, radius: 0, damage: 0, loudness });
  const place = spotAt(at);
  place.settle(world, 2);
  makeNoiseAt(world, place, Math.round(checked('loudness', loudness, 0, WIDEST)), Sound.ordinary, NOBODY);
  return true;
}

/** Takes health, less for endurance, from someone who stands. It reacts, or falls, in the phase `wound`. */
export function hurt(world: World, agent: number, amount: number, by = NOBODY): void {
  checkWorld(world);
  const blow = Object.assign(new Blow(), { amount: checked('damage', amount, 0, MOST_DAMAGE) });
  if (isStanding(world, checkedAgent(world, agent))) harm(world, agent, blow, by && checkedAgent(world, by));
}

/** Gives health, up to the maximum, to someone who stands and whose health is not the host's. Returns how much. */
export function heal(world: World, agent: number, amount: number): number {
  checkWorld(world);
  const { health, hostVitals } = world.components;
  const offered = checked('health', amount, 0, MOST_DAMAGE);
  if (!isStanding(world, checkedAgent(world, agent)) || hostVitals.has[agent]) return 0;
  const gain = Math.max(0, Math.min(offered, health.max[agent] - health.points[agent]));
  health.points[agent] += gain;
  giveNews(world, agent);
  return gain;
}

/** Gives an entity a component that is `timed`, such as `stunned`, for at least this long. */
export function applyEffect(world: World, entity: number, component: string, seconds: number): void {
  checkWorld(world);
  const { timed } = world.game;
  if (!timed.includes(component)) throw new Error(unknownName('timed component', component, timed));
  const store = componentNamed(world, component);
  const until = store.until as Int32Array;
  const end = world.run.tick[0] + ticksOf(seconds) + 1;
  setMembership(world, checkedEntity(world, entity), store, true);
  until[entity] = Math.max(until[entity], end);
  if (entity <= world.lastAgent) giveNews(world, entity);
}

/** Raises a condition that is an `event`. */
export function raise(world: World, agent: number, condition: string): void {
  checkWorld(world);
  const { raisable } = world.game;
  const index = raisable.get(condition);
  if (index === undefined) throw new Error(unknownName('event condition', condition, [...raisable.keys()]));
  raiseCondition(world.minds, checkedAgent(world, agent), index);
  giveNews(world, agent);
}

/** Reports one of the plugin's `events`. An `agent` given as an entity becomes its id. */
export function emit(world: World, type: string, fields: Readonly<Record<string, unknown>> = {}): void {
  checkWorld(world);
  const { eventTexts } = world.game;
  const template = eventTexts.get(type);
  if (template === undefined) {
    throw new Error(`${unknownName('event', type, [...eventTexts.keys()])} A plugin lists its own in "events".`);
  }
  const agent = typeof fields.agent === 'number' ? specOf(world, checkedAgent(world, fields.agent)).id : fields.agent;
  if (!world.listening) return;
  const all: Record<string, unknown> = { ...fields, agent: agent ?? null };
  const text = template.replace(/\{(\w+)\}/g, (_, name) => String(all[name]));
  world.events.push({ ...all, type, text, tick: world.run.tick[0] } as unknown as SimEvent);
}

/** A spare entity at this point, or 0 if all of the plugins' `spares` are in use. Add its components with bitECS. */
export function spawn(world: World, at: Point): number {
  checkWorld(world);
  const { spawned, position } = world.components;
  const spot = spotAt(at);
  const entity = spawned.has.indexOf(0, world.firstSpare);
  if (entity < 0) return NOBODY;
  addComponents(world, entity, [spawned, position]);
  spot.write(position, entity);
  return entity;
}

export function despawn(world: World, entity: number): void {
  checkWorld(world);
  if (!world.components.spawned.has[entity]) throw new RangeError(`${entity} is not an entity from kit.spawn`);
  world.registry.strip(world, entity);
  world.registry.forget(entity);
}

export function say(world: World, agent: number, text: string): void {
  checkWorld(world);
  announce(world, checkedAgent(world, agent), String(text));
}

/** Shows an activity for a while. It has no other effect. */
export function play(world: World, agent: number, activity: Activity, seconds: number): void {
  checkWorld(world);
  if (!ACTIVITIES.includes(activity)) throw new Error(unknownName('activity', String(activity), ACTIVITIES));
  playActivity(world.minds, checkedAgent(world, agent), ACTIVITIES.indexOf(activity), ticksOf(seconds));
}

/** Turns the agent toward a point until its task ends. */
export function lookAt(world: World, agent: number, point: Point): void {
  checkWorld(world);
  turnTo(world, checkedAgent(world, agent), spotAt(point));
}

/** Sets the place that tasks such as `runTo(spot)` go to. False if there is no ground within 2 m of it. */
export function setSpot(world: World, agent: number, point: Point): boolean {
  checkWorld(world);
  const spot = spotAt(point);
  if (!spot.settle(world, 2)) return false;
  giveSpot(world, checkedAgent(world, agent), spot);
  return true;
}
