import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import type { TimedCommand } from '../../core/commands.ts';
import { toTicks } from '../../core/units.ts';
import type { RunResult } from '../../core/views.ts';
import { columns } from '../../lab/wording.ts';
import type { Scene } from '../../scene/index.ts';
import { command, createWorld, isOver, readResult, step, tickOf, type World } from '../../sim/index.ts';
import { interrupted } from '../interrupt.ts';
import { causeOf, Failure, print, printJson, say } from '../messages.ts';
import type { RunOptions } from '../options.ts';
import { readOverrides } from '../overrides.ts';
import { claimOutputs } from '../own-files.ts';
import { loadPlugins } from '../plugins.ts';
import { ReplayCheck } from '../replay-check.ts';
import { prepareLevel, readRun } from '../scenes.ts';
import { stampPlugins } from '../stamps.ts';

/** Ticks between the turns that the event loop is given, in which it can notice Ctrl-C. */
const TICKS_PER_TURN = 100;
/** Agent-ticks. In a run this short, inlining costs the compiler more time than it saves the run. */
const SHORT_RUN = 1_000_000;

class RunThrew extends Failure {}

async function play(
  world: World,
  commands: TimedCommand[],
  endlessTicks: number,
  afterStep: () => void,
): Promise<void> {
  let next = 0;
  while (!isOver(world) && !(world.scene.endless && tickOf(world) >= endlessTicks)) {
    while (commands[next]?.tick <= tickOf(world)) command(world, commands[next++]);
    try {
      step(world);
    } catch (error) {
      throw new RunThrew(`Seed ${readResult(world).seed} threw at tick ${tickOf(world)}: ${causeOf(error)}`, {
        cause: error,
      });
    }
    afterStep();
    if (tickOf(world) % TICKS_PER_TURN !== 0) continue;
    await setImmediate();
    interrupted.throwIfAborted();
  }
}

function describe(scene: Scene, result: RunResult): string {
  const { seed, winner, winners, reason, seconds, alarm, hash, agents, bystanders } = result;
  const outcome = winner === null ? `no winner (${reason ?? 'endless'})` : `${winners.join(' and ')} won (${reason})`;
  const rows = agents.map((agent) => [
    agent.id,
    agent.escaped ? 'escaped' : (agent.state ?? 'never came'),
    ...[agent.shots, agent.hits, agent.damageDealt, agent.damageTaken, agent.healed, agent.revives].map(Math.round),
  ]);
  return [
    `${scene.name}, seed ${seed}: ${outcome} after ${+seconds.toFixed(2)} s${alarm ? ', with the alarm raised' : ''}.`,
    ...(bystanders > 0
      ? [`Bystanders: ${result.bystandersHurt} of ${bystanders} hurt, ${result.bystandersDown} down.`]
      : []),
    columns([['agent', 'state', 'shots', 'hits', 'dealt', 'taken', 'healed', 'revives'], ...rows]),
    `hash ${hash}`,
  ].join('\n\n');
}

export async function run(argument: string, options: RunOptions): Promise<void> {
  claimOutputs([{ file: options.trace, force: options.force }]);
  const plugins = await loadPlugins(options.plugin);
  const overrides = await readOverrides(options);
  const { scene, trace, seed } = await readRun(argument, overrides, plugins, options.seed);
  const world = createWorld(scene, await prepareLevel(scene, plugins), { seed, plugins });
  const stamps = stampPlugins(plugins);
  const recorder =
    options.trace === undefined
      ? null
      : (await import('../trace-file.ts')).recordToFile(world, options.trace, options.traceEvery, stamps);
  if (scene.agents.length * toTicks(scene.timeLimit) <= SHORT_RUN) setFlagsFromString('--no-turbo-inlining');
  const replay = trace && new ReplayCheck(trace, world);
  const lastTick = trace?.frames.at(-1)?.tick ?? toTicks(scene.timeLimit);
  try {
    await play(world, trace?.commands ?? [], lastTick, () => {
      recorder?.afterStep();
      replay?.afterStep();
    });
  } catch (error) {
    if (error instanceof RunThrew) recorder?.keepSoFar();
    throw error;
  }
  recorder?.finish();
  const result = readResult(world);
  const isWhatIf = seed !== trace?.header.seed || Object.keys(overrides).length > 0;
  const miss = replay?.miss(stamps, isWhatIf);
  if (options.json) printJson(replay ? { ...result, matchesTrace: !miss } : result);
  else print(describe(scene, result));
  if (miss) say(`Warning: this is not the run that ${argument} recorded. ${miss}`);
}
