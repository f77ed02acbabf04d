import type { Command, TimedCommand } from '../core/commands.ts';
import { InputError } from '../core/errors.ts';
import { fileAgents } from '../mechanics/neighbours.ts';
import { emit } from '../mechanics/report.ts';
import { readCommand } from './command-schema.ts';
import * as host from './host-commands.ts';
import { planOrder } from './order-command.ts';
import { planRemove, planSpawn } from './roster-commands.ts';
import { planSet } from './set-command.ts';
import type { World } from './world.ts';

const PLANNERS = { ...host, order: planOrder, set: planSet, spawn: planSpawn, remove: planRemove };
/** These change who there is to command. */
const RECASTING = new Set(['spawn', 'remove', 'control']);

function mayPutRight(earlier: Command, later: Command): boolean {
  if (earlier.type !== 'set') return later.type !== 'set' && RECASTING.has(earlier.type);
  return later.type === 'set' || (later.type === 'order' && earlier.path.endsWith('.brain'));
}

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
  try {
    if (timed.tick === now) plan(world, timed);
  } catch (error) {
    const mayComeRight = pending.some((earlier) => earlier.tick === now && mayPutRight(earlier, timed));
    if (!mayComeRight || !(error instanceof InputError)) throw error;
  }
  pending.splice(pending.findLastIndex((other) => other.tick <= timed.tick) + 1, 0, timed);
  return timed;
}

export function applyCommands(world: World): void {
  const now = world.run.tick[0];
  if (world.pending[0].tick >= now) return;
  // The grid is not part of a snapshot, so it may not be trusted before this tick has filed everyone.
  fileAgents(world);
  const firstLater = world.pending.findIndex(({ tick }) => tick >= now);
  for (const next of world.pending.splice(0, firstLater < 0 ? world.pending.length : firstLater)) {
    let carryOut: () => void;
    try {
      carryOut = plan(world, next);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (world.listening) emit(world, { type: 'command', command: next, refused: error.message });
      continue;
    }
    if (world.listening) emit(world, { type: 'command', command: next });
    carryOut();
  }
}
