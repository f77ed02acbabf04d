import type { Command, TimedCommand } from '../core/commands.ts';
import { InputError } from '../core/errors.ts';
import { fileAgents } from '../mechanics/neighbours.ts';
import { emit } from '../mechanics/report.ts';
import { readCommand } from './command-schema.ts';
import * as host from './host-commands.ts';
import { planOrder } from './order-command.ts';
import { planSet } from './set-command.ts';
import type { World } from './world.ts';

const PLANNERS = { ...host, order: planOrder, set: planSet };

/** Checks a command against the world, changing nothing, and returns what carries it out. */
function plan(world: World, input: Command): () => void {
  return (PLANNERS[input.type] as (world: World, input: Command) => () => void)(world, input);
}

/**
 * Queues outside input for its tick, which is the next step unless given. A command that is wrong in itself, or wrong
 * for the world as it is now with nothing queued that could change that, throws. One that turns out wrong when its tick
 * comes is skipped, and its event says why.
 */
export function command(world: World, input: Command & { tick?: number }): TimedCommand {
  const now = world.run.tick[0];
  const checked = readCommand(input);
  const timed: TimedCommand = { ...checked, tick: checked.tick ?? now };
  if (timed.tick < now) throw new InputError(`command: tick ${timed.tick} has passed; the world is at tick ${now}`);
  const { pending } = world;
  const after = pending.findLastIndex((other) => other.tick <= timed.tick);
  const settled =
    timed.tick === now &&
    !pending.slice(0, after + 1).some(({ type }) => type === 'spawn' || type === 'remove' || type === 'control');
  if (settled) plan(world, timed);
  pending.splice(after + 1, 0, timed);
  return timed;
}

export function applyCommands(world: World): void {
  while (world.pending.length > 0 && world.pending[0].tick < world.run.tick[0]) {
    const next = world.pending.shift() as TimedCommand;
    let carryOut: () => void;
    try {
      carryOut = plan(world, next);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (world.listening) emit(world, { type: 'command', command: next, refused: error.message });
      continue;
    }
    if (world.listening) emit(world, { type: 'command', command: next });
    // The grid is not part of a snapshot, so it may not be trusted before this tick has filed everyone.
    if (next.type === 'noise') fileAgents(world);
    carryOut();
  }
}
