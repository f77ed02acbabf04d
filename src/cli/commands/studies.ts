import { InputError } from '../../core/errors.ts';
import { cautionTexts } from '../../lab/cautions.ts';
import { CHANGED_TWICE } from '../../lab/compare.ts';
import { isUnmet } from '../../lab/expectations.ts';
import * as lab from '../../lab/index.ts';
import type { Scene } from '../../scene/index.ts';
import { digest } from '../digest.ts';
import { isParquet, openEventsFile } from '../events-file.ts';
import { print, printJson, say, toJson } from '../messages.ts';
import type { StudyOptions } from '../options.ts';
import { writeOutput } from '../output.ts';
import { parseSettings, readParams } from '../overrides.ts';
import { claimOutputs } from '../own-files.ts';
import { loadPlugins, pluginArguments } from '../plugins.ts';
import { stampPlugins, versionWith } from '../stamps.ts';
import { Tables } from '../tables.ts';
import { withLab } from '../with-lab.ts';

const EVERY_EVENT = 'true';

interface Plan {
  tables: Tables;
  start(scenes: Scene[], common: lab.LabOptions): Promise<lab.LabResult>;
}

function axesOf({ vary = [] }: StudyOptions): { vary: lab.Axis[]; paths: string[] } {
  const axes = vary.map(lab.parseAxis);
  return { vary: axes, paths: axes.map(({ path }) => path) };
}

/** A brain's name, or a file of parameters with perhaps `:TEAM` after it. */
async function readPlayer(name: string): Promise<string | lab.Entry> {
  const [, file, team] = /^(.*\.jsonc?)(?::(.+))?$/i.exec(name) ?? [];
  return file === undefined ? name : { name, params: await readParams(file), team };
}

const PLANS = {
  batch(options: StudyOptions, version: string): Plan {
    const { runs, precision, resume, never, eventsOut, where } = options;
    if (where !== undefined && eventsOut === undefined) {
      throw new InputError('--where narrows --events-out. To list the moments that match, use `heistlab find`.');
    }
    if (resume && (never || eventsOut !== undefined)) {
      throw new InputError('--resume cannot go with --never or --events-out: the events of the earlier runs are gone.');
    }
    const expect = options.expect?.map(lab.parseExpectation);
    const tables = new Tables(options, [], false, version);
    return {
      tables,
      start: (scenes, common) =>
        lab.batch(scenes, {
          ...common,
          runs,
          precision,
          expect,
          never,
          events: eventsOut === undefined ? undefined : (where ?? EVERY_EVENT),
          done: resume ? tables.finished(scenes) : [],
          doneVersion: version,
        }),
    };
  },

  compare(options: StudyOptions, version: string): Plan {
    const settings = parseSettings('--with', options.with);
    const twice = settings.find(([path], index) => settings.findIndex(([other]) => other === path) !== index);
    if (twice) throw new InputError(`${twice[0]} ${CHANGED_TWICE}`);
    const variant = Object.fromEntries(settings);
    return {
      tables: new Tables(options, Object.keys(variant), true, version),
      start: (scenes, common) =>
        lab.compare(scenes, { ...common, variant, runs: options.runs, profile: options.profile }),
    };
  },

  sweep(options: StudyOptions, version: string): Plan {
    const { vary, paths } = axesOf(options);
    return {
      tables: new Tables(options, paths, false, version),
      start: (scenes, common) => lab.sweep(scenes, { ...common, vary, runs: options.runs, sample: options.sample }),
    };
  },

  league(options: StudyOptions, version: string): Plan {
    const { runs, teams } = options;
    return {
      tables: new Tables(options, [], true, version),
      async start(scenes, common) {
        const brains = options.brains && (await Promise.all(options.brains.map(readPlayer)));
        return lab.league(scenes, { ...common, brains, teams, runs });
      },
    };
  },

  tune(options: StudyOptions, version: string): Plan {
    const { maximize, budget, maxRuns, validationRuns } = options;
    if ((options.target ?? maximize) === undefined) {
      throw new InputError('tune needs --target TEAM=RATE or --maximize TEAM.');
    }
    const target = options.target?.map(lab.parseTarget);
    const { vary, paths } = axesOf(options);
    return {
      tables: new Tables(options, paths, true, version),
      start: (scenes, common) =>
        lab.tune(scenes, { ...common, vary, target, maximize, budget, maxRuns, validationRuns }),
    };
  },
};

/** The result is printed first, so that a disk which has filled up meanwhile cannot cost the user all of it. */
function deliver(result: lab.LabResult, options: StudyOptions, open: lab.Opener): void {
  const { details: _details, ...figures } = result;
  if (options.json) printJson(figures);
  else print(lab.summarise(result, open));

  const isOffTarget = result.kind === 'tune' && result.verdict !== null && result.verdict !== 'reached';
  const hasFailed = isOffTarget || (result.kind === 'batch' && isUnmet(result)) || result.failed > 0;
  if (hasFailed) process.exitCode = 1;
  if (options.json && hasFailed) say(lab.summarise(result, open));
  else if (options.json) for (const caution of cautionTexts(result)) say(caution);

  if (result.kind === 'tune' && options.saveParams) {
    if (isOffTarget) say(`${options.saveParams} was not written, since the target was not reached.`);
    else writeOutput(options.saveParams, toJson(result.params));
  }
  if (options.report) {
    const replayArguments = pluginArguments(options.plugin);
    writeOutput(options.report, lab.renderReport(result, { replayArguments }));
  }
}

export async function study(kind: keyof typeof PLANS, names: string[], options: StudyOptions): Promise<void> {
  const { out, agentsOut, report, saveParams, force, resume, eventsOut } = options;
  if (eventsOut !== undefined) isParquet(eventsOut);
  const metrics = lab.parseMetrics(options.metric);
  const plugins = await loadPlugins(options.plugin);
  // Stamped, so that a resumed batch cannot mix two meanings of one metric.
  const stamp = options.metric ? `+metrics.${digest(JSON.stringify(metrics)).slice(0, 12)}` : '';
  const { tables, start } = PLANS[kind](options, versionWith(stampPlugins(plugins)) + stamp);
  claimOutputs([
    ...[out, agentsOut].map((file) => ({ file, force: force || resume })),
    { file: report, force },
    { file: eventsOut, force },
    { file: saveParams, force, updates: 'parameters' },
  ]);
  if (resume && report && !agentsOut) {
    say(`Without --agents-out, the charts of roles, lengths and falls in ${report} cover only the runs still to come.`);
  }
  const advice = kind === 'batch' && out ? ` Add --resume to complete ${out}.` : '';
  async function work(scenes: Scene[], common: lab.LabOptions): Promise<() => Promise<void>> {
    const events =
      eventsOut === undefined
        ? null
        : await openEventsFile(eventsOut, lab.eventTable(scenes, options.where ?? EVERY_EVENT, plugins));
    function onRow(row: lab.Row): Promise<void> {
      events?.write(row);
      return tables.write(row);
    }
    const result = await start(scenes, { ...common, metrics, details: report !== undefined, onRow });
    return async () => {
      await tables.close();
      events?.close();
      deliver(result, options, lab.openerFor(scenes, pluginArguments(options.plugin)));
    };
  }
  await withLab(names, options, plugins, work, advice);
}
