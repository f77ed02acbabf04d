import type { Plugin } from '../api/plugin.ts';
import { InputError, messageOf } from '../core/errors.ts';
import type { Level } from '../level/level.ts';
import { type Scene, withOverrides } from '../scene/index.ts';
import {
  command,
  createWorld,
  isOver,
  resetWorld,
  restore,
  runToEnd,
  type Snapshot,
  snapshot,
  step,
  tickOf,
  type World,
} from '../sim/index.ts';
import { Observer } from './ask/observer.ts';
import { leavingOut } from './explain/without-rule.ts';
import { times } from './numbers.ts';
import { Recent } from './recent.ts';
import type { Job, Outcome } from './runner.ts';

/** The heavy part of a job, which a worker is sent once. */
export interface Stage {
  scene: Scene;
  level: Level;
}

export interface WorkRequest extends Omit<Job, 'scene'> {
  stageKey: string;
  stage?: Stage;
}

/** A refusal is data, because an error's class does not survive the trip from a worker. */
export type WorkReply = { outcomes: Outcome[] } | { refused: string } | { needsStage: true };

export type Executor = (request: WorkRequest) => WorkReply;

const KEPT = 4;

function playTo(world: World, { seed, tick }: NonNullable<Job['fork']>): Snapshot {
  resetWorld(world, seed);
  while (tickOf(world) < tick && !isOver(world)) step(world);
  return snapshot(world);
}

/** The one place where the lab's runs happen, whichever thread or machine it is on. */
export function createExecutor(plugins: Plugin[] = []): Executor {
  const stages = new Recent<Stage>(KEPT);
  const worlds = new Recent<World>(KEPT);

  function runBlock(request: WorkRequest, stage: Stage): Outcome[] {
    const { stageKey, overrides, firstSeed, count, fork, without, watch } = request;
    const leaveOut = without && leavingOut(without);
    let { from } = request;
    const key = stageKey + JSON.stringify(overrides);
    const observer = watch && new Observer(watch);
    return times(count, (index) => {
      const seed = firstSeed + index;
      const world =
        worlds.get(key) ??
        worlds.set(key, createWorld(withOverrides(stage.scene, overrides, plugins), stage.level, { seed, plugins }));
      try {
        if (fork) from ??= playTo(world, fork);
        if (from) {
          restore(world, from);
          command(world, { type: 'reseed', seed });
        } else resetWorld(world, seed);
        leaveOut?.(world);
        return { ...(observer ? observer.play(world) : runToEnd(world)), seed };
      } catch (error) {
        // It stopped in the middle of a tick, so nothing in it can be trusted.
        worlds.delete(key);
        return { seed, error: messageOf(error) };
      }
    });
  }

  return (request) => {
    const stage = request.stage ? stages.set(request.stageKey, request.stage) : stages.get(request.stageKey);
    if (!stage) return { needsStage: true };
    try {
      return { outcomes: runBlock(request, stage) };
    } catch (error) {
      if (error instanceof InputError) return { refused: error.message };
      throw error;
    }
  };
}
