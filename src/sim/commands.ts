import type { Command, TimedCommand } from '../core/commands.ts';
import { InputError } from '../core/errors.ts';
import type { SimEvent } from '../core/events.ts';
import { fileAgents } from '../mechanics/neighbours.ts';
import { readCommand } from './command-schema.ts';
import { planDamage, planHealth } from './health-commands.ts';
import * as host from './host-commands.ts';
import { planOrder } from './order-command.ts';
import type { Plan } from './plan.ts';
import { planPose } from './pose-command.ts';
import { planRelation } from './relation-command.ts';
import { planRemove, planSpawn } from './roster-commands.ts';
import { planSet } from './set-command.ts';
import type { World } from './world.ts';

const PLANNERS = {
  ...host,
  damage: planDamage,
  setHealth: planHealth,
  setPose: planPose,
  order: planOrder,
  set: planSet,
  spawn: planSpawn,
  remove: planRemove,
  setRelation: planRelation,
};
/** These change who there is to command. */
const RECASTING = new Set(['spawn', 'remove', 'control']);

function mayPutRight(earlier: Command, later: Command): boolean {
  if (earlier.type !== 'set') return later.type !== 'set' && RECASTING.has(earlier.type);
  return later.type === 'set' || (later.type === 'order' && earlier.path.endsWith('.brain'));
}

/** Checks a command against the world, changing nothing, and returns what carries it out. */
function plan(world: World, input: Command): Plan {
  const planner = world.catalogue.words.commands.get(input.type)?.plan ?? PLANNERS[input.type as keyof typeof PLANNERS];
  return planner(world, input as never);
}

/**
 * Queues outside input for its tick, which is the next step unless given. A command that is wrong in itself, or wrong
 * for the world as it is now with nothing queued that could change that, throws. One that turns out wrong when its tick
 * comes, or to have no effect, is skipped, and its event says why.
 */
export function command(world: World, input: Command & { tick?: number }): TimedCommand {
  const now = world.run.tick[0];
  const checked = readCommand(input, world.plugins);
  const timed: TimedCommand = { ...checked, tick: checked.tick ?? now };
  if (world.stepping) timed.fromPlugin = true;
  if (timed.tick < now) throw new InputError(`command: tick ${timed.tick} has passed; the world is at tick ${now}`);
  const { pending } = world;
  // Plugins go first in a tick, so that it does not matter whether the host sent its own as it went or all in advance.
  const comesFirst = (other: TimedCommand): boolean =>
    other.tick < timed.tick || (other.tick === timed.tick && (other.fromPlugin ?? !timed.fromPlugin));
  try {
    if (timed.tick === now) plan(world, timed);
  } catch (error) {
    const mayComeRight = pending.some(
      (earlier) => earlier.tick === now && comesFirst(earlier) && mayPutRight(earlier, timed),
    );
    if (!mayComeRight || !(error instanceof InputError)) throw error;
  }
  pending.splice(pending.findLastIndex(comesFirst) + 1, 0, timed);
  return timed;
}

function attempt(world: World, input: Command): string | undefined {
  let carryOut: Plan;
  try {
    carryOut = plan(world, input);
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
  return carryOut();
}

export function applyCommands(world: World): void {
  const now = world.run.tick[0];
  if (world.pending[0].tick >= now) return;
  // The grid is not part of a snapshot, so it may not be trusted before this tick has filed everyone.
  fileAgents(world);
  const firstLater = world.pending.findIndex(({ tick }) => tick >= now);
  for (const next of world.pending.splice(0, firstLater < 0 ? world.pending.length : firstLater)) {
    // Filed first, so that it comes before the events that it causes.
    const event: SimEvent = { type: 'command', command: next, tick: now };
    if (world.listening) world.events.push(event);
    const refused = attempt(world, next);
    if (refused) event.refused = refused;
  }
}
