import type { SimEvent } from '../core/events.ts';
import { fileAgents } from '../mechanics/neighbours.ts';
import { bringWaves } from '../systems/alarm.ts';
import { avoid } from '../systems/avoid.ts';
import { landBlasts } from '../systems/blasts.ts';
import { swingDoors } from '../systems/doors.ts';
import { resolveWounds } from '../systems/health.ts';
import { watchForIdleness } from '../systems/idleness.ts';
import { landBlows } from '../systems/melee.ts';
import { move } from '../systems/move.ts';
import { countHeads, judge, useExits } from '../systems/objectives.ts';
import { reviewSquads } from '../systems/review-squads.ts';
import { runScripts } from '../systems/scripts.ts';
import { sense } from '../systems/sense.ts';
import { steer } from '../systems/steer.ts';
import { thinkAsAgents, thinkAsSquads } from '../systems/think.ts';
import { fireWeapons } from '../systems/weapons.ts';
import { work } from '../systems/work.ts';
import { applyCommands } from './commands.ts';
import type { World } from './world.ts';

export function tickOf(world: World): number {
  return world.run.tick[0];
}

export function isOver(world: World): boolean {
  return world.run.ending[0] !== 0;
}

/** Advances one tick. A world that is over stays as it ended. */
export function step(world: World): void {
  if (isOver(world)) return;
  world.stepping = true;
  try {
    runSystems(world);
  } finally {
    world.stepping = false;
  }
  if (world.events.length > 0) deliverEvents(world);
}

function runSystems(world: World): void {
  world.run.tick[0]++;
  if (world.pending.length > 0) applyCommands(world);
  bringWaves(world);
  fileAgents(world);
  sense(world);
  runScripts(world);
  reviewSquads(world);
  thinkAsSquads(world);
  thinkAsAgents(world);
  steer(world);
  avoid(world);
  move(world);
  work(world);
  swingDoors(world);
  fireWeapons(world);
  landBlows(world);
  landBlasts(world);
  resolveWounds(world);
  watchForIdleness(world);
  useExits(world);
  countHeads(world);
  judge(world);
}

function deliverEvents(world: World): void {
  for (const event of world.events.splice(0)) for (const listener of world.listeners) listener(event);
}

/** Calls `listener` at the end of each step with its events, in order. Returns the way to stop. */
export function onEvent(world: World, listener: (event: SimEvent) => void): () => void {
  world.listeners = [...world.listeners, listener];
  world.listening = true;
  return () => {
    world.listeners = world.listeners.filter((other) => other !== listener);
    world.listening = world.listeners.length > 0;
  };
}
