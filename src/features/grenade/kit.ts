// For brains and tactics written in code, exported as `grenades`.
import { checkedAgent, checkWorld, type Point, Spot, spotAt, unknownName, type World } from '../../api/engine.ts';
import { type GrenadeKind, KINDS, Reason } from './declarations.ts';
import { readClearOfGrenade } from './dodge.ts';
import { countLeft, whyNoThrow, windUp } from './throwing.ts';

function codeOf(kind: GrenadeKind): number {
  if (!KINDS.includes(kind)) throw new Error(unknownName('kind of grenade', String(kind), KINDS));
  return KINDS.indexOf(kind);
}

export function left(world: World, agent: number, kind: GrenadeKind): number {
  checkWorld(world);
  return countLeft(world, checkedAgent(world, agent), codeOf(kind));
}

/** Begins a throw. False if it has none, is busy, or no throw gets there and spares friends and bystanders. */
export function throwAt(world: World, agent: number, kind: GrenadeKind, at: Point): boolean {
  checkWorld(world);
  const spot = spotAt(at);
  return (
    !whyNoThrow(world, checkedAgent(world, agent), codeOf(kind)) &&
    windUp(world, agent, codeOf(kind), Reason.told, spot, spot)
  );
}

/** Where to run from a grenade that it knows of. Null unless the condition `grenadeNear` holds. */
export function wayOut(world: World, agent: number): Point | null {
  checkWorld(world);
  const spot = new Spot();
  const hasReacted = world.run.tick[0] >= world.components.dodging.reactsAt[checkedAgent(world, agent)];
  return hasReacted && readClearOfGrenade(world, agent, spot) ? spot.toPoint() : null;
}
