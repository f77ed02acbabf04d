import * as lab from '../../lab/index.ts';
import { isParquet, openEventsFile } from '../events-file.ts';
import { print, printJson, say } from '../messages.ts';
import type { AskOptions } from '../options.ts';
import { claimOutputs } from '../own-files.ts';
import { loadPlugins, pluginArguments } from '../plugins.ts';
import { withLab } from '../with-lab.ts';

export function deliver(result: lab.Answer, options: AskOptions, open?: lab.Opener): void {
  if (options.json) printJson(result);
  else print(lab.summarise(result, open));
  if (result.failed === 0) return;
  process.exitCode = 1;
  if (options.json) say(lab.summarise(result, open));
}

export async function find(names: string[], options: AskOptions & { where: string }): Promise<void> {
  const { where, by, runs, limit, eventsOut, force } = options;
  if (eventsOut !== undefined) isParquet(eventsOut);
  const plugins = await loadPlugins(options.plugin);
  claimOutputs([{ file: eventsOut, force }]);
  await withLab(names, options, plugins, async (scenes, common) => {
    const file =
      eventsOut === undefined ? null : await openEventsFile(eventsOut, lab.eventTable(scenes, where, plugins));
    const events = file ? where : undefined;
    const result = await lab.find(scenes, { ...common, where, by, runs, limit, events, onRow: file?.write });
    file?.close();
    return () => deliver(result, options, lab.openerFor(scenes, pluginArguments(options.plugin)));
  });
}

export async function profile(name: string, options: AskOptions): Promise<void> {
  const plugins = await loadPlugins(options.plugin);
  await withLab([name], options, plugins, async ([scene], common) => {
    const result = await lab.profile(scene, { ...common, runs: options.runs, team: options.team, role: options.role });
    return () => deliver(result, options);
  });
}
