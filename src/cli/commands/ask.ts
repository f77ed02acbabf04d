import { explanationLines } from '../../lab/explain/wording.ts';
import * as lab from '../../lab/index.ts';
import { isParquet, openEventsFile } from '../events-file.ts';
import { print, printJson, say } from '../messages.ts';
import type { AskOptions } from '../options.ts';
import { writeOutput } from '../output.ts';
import { claimOutputs } from '../own-files.ts';
import { loadPlugins, pluginArguments } from '../plugins.ts';
import { withLab } from '../with-lab.ts';

function deliver(result: lab.Answer, options: AskOptions, open?: lab.Opener): void {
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

/** Prints each part as it comes. With `--json` those go to standard error, and the JSON follows at the end. */
export async function explain(name: string, options: AskOptions): Promise<void> {
  const { team, runs, causes, allRules, report, force, json } = options;
  const plugins = await loadPlugins(options.plugin);
  const replayArguments = pluginArguments(options.plugin);
  claimOutputs([{ file: report, force }]);
  await withLab([name], options, plugins, async ([scene], common) => {
    const open = lab.openerFor(scene, replayArguments);
    let shown = 0;
    function show(lines: string[]): void {
      if (lines.length > shown) (json ? say : print)(lines.slice(shown).join('\n'));
      shown = lines.length;
    }
    const onUpdate = (sofar: lab.Explanation): void => show(explanationLines(sofar, open).join('\n').split('\n'));
    const result = await lab.explain(scene, { ...common, team, runs, causes, allRules, onUpdate });
    return () => {
      show(lab.summarise(result, open).split('\n'));
      if (json) printJson(result);
      if (result.failed > 0) process.exitCode = 1;
      if (report) writeOutput(report, lab.renderExplanation(result, scene, { replayArguments }));
    };
  });
}
