import { Purpose } from '../../components/codes.ts';
import { componentNamed } from '../../components/membership.ts';
import type { World } from '../../components/world.ts';
import { unknownName } from '../../core/errors.ts';
import { TICKS_PER_SECOND } from '../../core/units.ts';
import { roll } from '../../mechanics/dice.ts';
import { checkedAgent, checkWorld, ticksOf } from './checks.ts';

const SIDES = 0x40000000;

function numbersOf(world: World): Float64Array {
  return componentNamed(world, 'numbers').values as Float64Array;
}

function placeOf(world: World, agent: number, name: string): number {
  const { numbers } = world.game;
  const index = numbers.get(name);
  if (index !== undefined) return checkedAgent(world, agent) * numbers.size + index;
  throw new Error(`${unknownName('number', name, [...numbers.keys()])} A plugin lists its own in "numbers".`);
}

/** Seconds since the run began. */
export function now(world: World): number {
  checkWorld(world);
  return world.run.tick[0] / TICKS_PER_SECOND;
}

/** From 0 up to 1, from a stream of the run's seed and this agent that no shipped code draws on. */
export function random(world: World, agent: number): number {
  checkWorld(world);
  return roll(world, checkedAgent(world, agent), Purpose.plugin, SIDES) / SIDES;
}

export function getNumber(world: World, agent: number, name: string): number {
  checkWorld(world);
  const place = placeOf(world, agent, name);
  return numbersOf(world)[place];
}

export function setNumber(world: World, agent: number, name: string, value: number): void {
  checkWorld(world);
  if (!Number.isFinite(value)) throw new RangeError(`${name} must be a finite number, not ${value}`);
  const place = placeOf(world, agent, name);
  numbersOf(world)[place] = value;
}

/** Uses one of the plugin's `numbers` as a timer. */
export function startTimer(world: World, agent: number, name: string, seconds: number): void {
  checkWorld(world);
  setNumber(world, agent, name, world.run.tick[0] + ticksOf(seconds));
}

/** True too of a timer that was never started. */
export function isTimeUp(world: World, agent: number, name: string): boolean {
  checkWorld(world);
  return world.run.tick[0] >= getNumber(world, agent, name);
}
