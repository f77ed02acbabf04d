import type { Plugin } from '../../api/plugin.ts';
import { InputError } from '../../core/errors.ts';
import { cautionTexts } from '../../lab/cautions.ts';
import { CHANGED_TWICE } from '../../lab/compare.ts';
import * as lab from '../../lab/index.ts';
import type { Scene } from '../../scene/index.ts';
import { interrupted } from '../interrupt.ts';
import { print, printJson, say, toJson } from '../messages.ts';
import type { StudyOptions } from '../options.ts';
import { writeOutput } from '../output.ts';
import { claimOutputs } from '../own-files.ts';
import { loadPlugins, pluginArguments } from '../plugins.ts';
import { createPool } from '../pool.ts';
import { createProgress } from '../progress.ts';
import { queueUrl } from '../queue/url.ts';
import { parseSettings, prepareLevel, readOverrides, readParams, readSubject } from '../scenes.ts';
import { stampPlugins, versionWith } from '../stamps.ts';
import { Tables } from '../tables.ts';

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
    const { runs, precision, resume } = options;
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
      start: (scenes, common) => lab.compare(scenes, { ...common, variant, runs: options.runs }),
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
    const target = options.target === undefined ? undefined : lab.parseTarget(options.target);
    const { vary, paths } = axesOf(options);
    return {
      tables: new Tables(options, paths, true, version),
      start: (scenes, common) =>
        lab.tune(scenes, { ...common, vary, target, maximize, budget, maxRuns, validationRuns }),
    };
  },
};

async function readScenes(names: string[], options: StudyOptions, plugins: Plugin[]): Promise<Scene[]> {
  const overrides = await readOverrides(options);
  const scenes = new Map<string, Scene>();
  for (const name of names) {
    const { scene } = await readSubject(name, overrides, plugins);
    // A copy would repeat the same runs, and make the pool's interval too narrow.
    const key = JSON.stringify([scene.hash, scene.overrides]);
    if (scenes.has(key)) {
      say(`${name} is the same scene as ${scenes.get(key)?.file}, and counts once.`);
      continue;
    }
    await prepareLevel(scene, plugins);
    scenes.set(key, scene);
  }
  return [...scenes.values()];
}

async function createRunner({ queue, workers }: StudyOptions, plugins: Plugin[]): Promise<lab.Runner> {
  const url = queueUrl(queue);
  if (url === undefined) return createPool(workers, plugins);
  const { connectRunner } = await import('../queue/runner.ts');
  return connectRunner(url, plugins);
}

/** The result is printed first, so that a disk which has filled up meanwhile cannot cost the user all of it. */
function deliver(result: lab.LabResult, options: StudyOptions): void {
  const { details: _details, ...figures } = result;
  if (options.json) printJson(figures);
  else print(lab.summarise(result));

  const isOffTarget = result.kind === 'tune' && result.verdict !== null && result.verdict !== 'reached';
  const isUnmet = isOffTarget || (result.kind === 'batch' && result.expectations?.some(({ met }) => !met));
  if (isUnmet || result.failed > 0) process.exitCode = 1;
  if (options.json && (isUnmet || result.failed > 0)) say(lab.summarise(result));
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
  const { out, agentsOut, report, saveParams, force, resume, seed } = options;
  const plugins = await loadPlugins(options.plugin);
  const { tables, start } = PLANS[kind](options, versionWith(stampPlugins(plugins)));
  claimOutputs([
    ...[out, agentsOut].map((file) => ({ file, force: force || resume })),
    { file: report, force },
    { file: saveParams, force, updates: 'parameters' },
  ]);
  if (resume && report && !agentsOut) {
    say(`Without --agents-out, the charts of roles, lengths and falls in ${report} cover only the runs still to come.`);
  }
  // Threads start up while the scenes are read and baked.
  const runner = await createRunner(options, plugins);
  const progress = createProgress();
  let result: lab.LabResult;
  try {
    result = await start(await readScenes(names, options, plugins), {
      seed,
      runner,
      plugins,
      signal: interrupted,
      details: report !== undefined,
      onProgress: progress.update,
      onRow: (row) => tables.write(row),
    });
  } finally {
    progress.stop();
    if (interrupted.aborted) say(`Interrupted.${kind === 'batch' && out ? ` Add --resume to complete ${out}.` : ''}`);
    await runner.close();
  }
  await tables.close();
  deliver(result, options);
}
