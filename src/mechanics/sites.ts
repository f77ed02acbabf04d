import { BagState, Kind, Life, NOBODY } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import { toTicks } from '../core/units.ts';
import { readDoorstep } from './doorsteps.ts';
import { isWithin, Spot } from './places.ts';
import { isShortWalk, isWithinWalk } from './reach.ts';

const REACH = 1.5;
const DOOR_REACH = 2;
const OPEN_DOOR = toTicks(0.3);
const TAKE_BAG = toTicks(1.2);
const RAISE_ALARM = toTicks(2.5);
const TAKE_AMMO = toTicks(1);
const HEAL = toTicks(1.2);
const REVIVE = toTicks(2.2);

const here = new Spot();
const doorstep = new Spot();

export function needsPicking(world: World, agent: number, door: number): boolean {
  return world.door.barred[world.entity.index[door]] === 1 && !world.team.keys[world.role.team[agent]];
}

/** Whether there is anything for the agent to do to the entity. */
export function isUsable(world: World, agent: number, entity: number): boolean {
  const { health } = world;
  switch (world.entity.kind[entity]) {
    case Kind.door:
      return !world.door.open[world.entity.index[entity]];
    case Kind.vault:
      return !world.vault.open[entity];
    case Kind.bag:
      return world.bag.state[entity] === BagState.loose && world.body.bag[agent] === NOBODY;
    case Kind.alarmPanel:
      return !world.run.alarm[0];
    case Kind.ammoBox:
      return world.ammoBox.magazines[entity] > 0;
    case Kind.agent:
      if (health.medkits[agent] === 0 || world.role.team[entity] !== world.role.team[agent]) return false;
      return (
        health.life[entity] === Life.knocked ||
        (health.life[entity] === Life.standing && health.points[entity] < health.max[entity])
      );
    default:
      return false;
  }
}

/** `slack` is extra metres, so that work once begun survives a nudge. */
export function isInReach(world: World, agent: number, entity: number, slack: number): boolean {
  const { position } = world;
  if (world.entity.kind[entity] !== Kind.door)
    return isWithinWalk(world, position, agent, position, entity, REACH + slack);
  // A shut door is itself in the way, so the walk is to its near side.
  return (
    isWithin(position, agent, position, entity, DOOR_REACH + slack) &&
    readDoorstep(world, agent, entity, doorstep) &&
    isShortWalk(world, here.read(position, agent), doorstep, DOOR_REACH + slack)
  );
}

/** Ticks of work that the entity takes, from the start. */
function workTime(world: World, agent: number, entity: number): number {
  switch (world.entity.kind[entity]) {
    case Kind.door:
      return needsPicking(world, agent, entity) ? toTicks(world.scene.lockTime) : OPEN_DOOR;
    case Kind.vault:
      return toTicks(world.scene.vaults[world.entity.index[entity]].crackTime);
    case Kind.bag:
      return TAKE_BAG;
    case Kind.alarmPanel:
      return RAISE_ALARM;
    case Kind.ammoBox:
      return TAKE_AMMO;
    default:
      return world.health.life[entity] === Life.knocked ? REVIVE : HEAL;
  }
}

export function startUsing(world: World, agent: number, entity: number): void {
  world.intent.use[agent] = entity;
  // A vault stays as far drilled as it was left.
  world.work.done[agent] = world.vault.drilled[entity];
  world.work.needed[agent] = workTime(world, agent, entity);
}
