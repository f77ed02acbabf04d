import { InputError } from '../core/errors.ts';
import type { SimEvent } from '../core/events.ts';
import { noteRooms } from '../systems/rooms.ts';
import { applyCommands } from './commands.ts';
import { runProgram } from './program.ts';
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
  if (world.listening) noteRooms(world);
  if (world.pending.length > 0) applyCommands(world);
  runProgram(world, world.program);
}

function deliverEvents(world: World): void {
  for (const event of world.events.splice(0)) for (const listener of world.listeners) listener(event);
}

/** Calls `listener` at the end of each step with its events, in order. Returns the way to stop. */
export function onEvent(world: World, listener: (event: SimEvent) => void): () => void {
  if (typeof listener !== 'function')
    throw new InputError('onEvent takes a world and a function, which gets every event. Test `event.type` in it.');
  world.listeners = [...world.listeners, listener];
  world.listening = true;
  return () => {
    world.listeners = world.listeners.filter((other) => other !== listener);
    world.listening = world.listeners.length > 0;
  };
}
