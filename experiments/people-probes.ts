import { TICK_SECONDS } from '../src/core/units.ts';
import { onEvent, readResult, type World } from '../src/sim/index.ts';
import { outcome, type Sample } from './probes.ts';

/** A run with no alarm by now, or none at all, counts as this many seconds of quiet. */
const LONGEST_QUIET = 120;

function crowd(world: World, team: string): Sample {
  const civilians = new Set(world.scene.agents.flatMap(({ id, role }) => (role === 'civilian' ? id : [])));
  const sample = { quietSeconds: LONGEST_QUIET, aimedAtOne: 0 };
  const stop = onEvent(world, (event) => {
    if (event.type === 'alarm') sample.quietSeconds = Math.min(LONGEST_QUIET, event.tick * TICK_SECONDS);
    if ((event.type === 'shot' || event.type === 'melee') && civilians.has(event.target ?? '')) sample.aimedAtOne = 1;
  });
  const ending = outcome(world, team);
  stop();
  const { bystanders, bystandersHurt } = readResult(world);
  return { ...ending, ...sample, bystanders, bystandersHurt };
}

export const PEOPLE_PROBES = { crowd };
