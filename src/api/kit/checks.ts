import { Spot } from '../../components/spot.ts';
import type { World } from '../../components/world.ts';
import { toTicks } from '../../core/units.ts';
import type { Point } from '../../core/vec3.ts';

export const LONGEST = 86_400;

/** A NaN in a store would spread through the run, far from its cause. */
export function checked(what: string, value: number, least: number, most: number): number {
  if (typeof value === 'number' && value >= least && value <= most) return value;
  throw new RangeError(`${what} must be a number from ${least} to ${most}, not ${value}`);
}

export const ticksOf = (time: number): number => toTicks(checked('a time', time, 0, LONGEST));

export function spotAt(point: Point): Spot {
  if (point?.length === 3 && point.every(Number.isFinite)) return new Spot().load(point);
  throw new TypeError(`a point is [x, y, z], not ${point}`);
}

export function checkWorld(world: World): void {
  if (!world?.roster) throw new TypeError('the world comes first, as in kit.readSelf(world, agent)');
}

const hintAt = (entity: unknown): string => (typeof entity === 'string' ? '. kit.entityOf gives that of an id' : '');

export function checkedEntity(world: World, entity: number): number {
  if (Number.isInteger(entity) && entity > 0 && entity < world.registry.capacity) return entity;
  throw new RangeError(`${entity} is not an entity${hintAt(entity)}`);
}

export function checkedAgent(world: World, agent: number): number {
  if (world.roster[agent]) return agent;
  throw new RangeError(`${agent} is not the entity of an agent${hintAt(agent)}`);
}

export function checkedSquad(world: World, squad: number): number {
  if (world.components.squad.has[squad]) return squad;
  throw new RangeError(`${squad} is not the entity of a squad. kit.squadOf gives an agent's`);
}
