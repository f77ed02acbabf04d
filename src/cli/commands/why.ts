import { why as ask, whyLines } from '../../lab/why.ts';
import { interrupted } from '../interrupt.ts';
import { print, printJson } from '../messages.ts';
import type { WhyOptions } from '../options.ts';
import { readOverrides } from '../overrides.ts';
import { loadPlugins } from '../plugins.ts';
import { prepareLevel, readRun } from '../scenes.ts';

export async function why(argument: string, schedule: string | undefined, options: WhyOptions): Promise<void> {
  const plugins = await loadPlugins(options.plugin);
  const { scene, trace, seed } = await readRun(argument, await readOverrides(options), plugins, options.seed);
  const answer = await ask(scene, await prepareLevel(scene, plugins), {
    seed,
    tick: options.tick,
    agent: options.agent,
    schedule: options.schedule ?? schedule,
    commands: trace?.commands,
    plugins,
    signal: interrupted,
  });
  if (options.json) printJson(answer);
  else print(whyLines(answer).join('\n'));
}
