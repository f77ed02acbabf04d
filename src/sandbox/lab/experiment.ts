import { signal } from '@preact/signals';
import { InputError } from '../../core/errors.ts';
import { agentTable, batch, compare, isFailure, league, parseAxis, runTable, sweep, tune } from '../../lab/index.ts';
import type { LabResult } from '../../lab/results.ts';
import type { Row } from '../../lab/runner.ts';
import { teamNames } from '../../lab/study.ts';
import { DEFAULT_VALIDATION_RUNS } from '../../lab/tune.ts';
import type { LabOptions, Progress } from '../../lab/types.ts';
import { count } from '../../lab/wording.ts';
import { listParams, type Scene } from '../../scene/index.ts';
import { extras } from '../state.ts';
import type { ListedRun, Study } from '../work/types.ts';
import type { Work } from '../work/work.ts';
import { attachmentsFor, findingsOf } from './findings.ts';
import { onWorkers } from './host.ts';
import { brainsIn, type Setup } from './setup.ts';

/** The page keeps every run, to list and to download. */
const MOST_RUNS = 100_000;
/** Rows of text gathered before they become a Blob, which the browser may keep on disk. */
const ROWS_PER_BLOB = 500;

// Outside any component, so that a study goes on while its panel is shut to watch a run.
export const running = signal<AbortController | null>(null);
export const progress = signal<Progress>({ done: 0, total: 1 });
export const problem = signal('');

function optional(text: string): number | undefined {
  return text.trim() === '' ? undefined : Number(text);
}

function study(scene: Scene, setup: Setup, options: LabOptions): Promise<LabResult> {
  const { kind, changes, team } = setup;
  const runs = Number(setup.runs[kind]);
  if (kind === 'batch') return batch(scene, { ...options, runs });
  if (kind === 'league') {
    const brains = brainsIn(listParams(scene, options.plugins)).filter((brain) => !setup.benched.includes(brain));
    return league(scene, { ...options, runs, brains: [...brains, ...setup.entries] });
  }
  if (kind === 'compare') {
    const variant = Object.fromEntries(changes.compare.map(({ path, text }) => [path, text]));
    return compare(scene, { ...options, runs, variant });
  }
  const vary = changes[kind].map(({ path, text }) => parseAxis(`${path}=${text}`));
  if (kind === 'sweep') return sweep(scene, { ...options, runs, vary, sample: optional(setup.sample) });
  const goal = setup.maximize ? { maximize: team } : { target: { team, rate: Number(setup.percent) / 100 } };
  const validationRuns = Math.min(DEFAULT_VALIDATION_RUNS, Math.ceil(runs / 2));
  return tune(scene, { ...options, ...goal, vary, maxRuns: runs, validationRuns, budget: optional(setup.budget) });
}

function listed({ group, values, outcome }: Row): ListedRun {
  const start = { seed: outcome.seed, group, values };
  if (isFailure(outcome)) return { ...start, winner: null, ending: outcome.error, seconds: null };
  return { ...start, winner: outcome.winner, ending: String(outcome.reason), seconds: outcome.seconds };
}

/** Studies the work as it now is, with every tuned value, and adds the result to it. */
export async function runExperiment(work: Work, setup: Setup): Promise<void> {
  const scene = work.scene.value;
  const subject = { ...work.conditions, draft: work.draft.value, teams: teamNames(scene) };
  const attachments = attachmentsFor(work);
  const { kind } = setup;
  const paths = kind === 'batch' || kind === 'league' ? [] : setup.changes[kind].map(({ path }) => path);
  const [runsCsv, agentsCsv] = [runTable, agentTable].map((make) => {
    const table = make(paths, kind !== 'batch' && kind !== 'sweep', extras.version);
    return { table, parts: [table.header] as BlobPart[] };
  });
  const runs: ListedRun[] = [];
  const control = new AbortController();
  [running.value, progress.value, problem.value] = [control, { done: 0, total: 1 }, ''];

  let findings: Study['findings'] = null;
  try {
    const result = await study(scene, setup, {
      ...onWorkers({ ...extras, scene }),
      seed: Number(setup.seed),
      signal: control.signal,
      details: true,
      onProgress(next) {
        if (next.total > MOST_RUNS) {
          throw new InputError(
            `That is ${count(next.total, 'run')}; past ${count(MOST_RUNS, 'run')}, use the command line.`,
          );
        }
        progress.value = next;
      },
      onRow(row) {
        runs.push(listed(row));
        for (const { table, parts } of [runsCsv, agentsCsv]) {
          parts.push(table.lines(row));
          if (runs.length % ROWS_PER_BLOB === 0) parts.push(new Blob(parts.splice(-ROWS_PER_BLOB)));
        }
      },
    });
    findings = findingsOf(result, attachments);
  } catch (error) {
    problem.value = control.signal.aborted ? `Cancelled after ${count(runs.length, 'run')}.` : (error as Error).message;
  }
  const tables = { runsCsv: new Blob(runsCsv.parts), agentsCsv: new Blob(agentsCsv.parts) };
  if (runs.length > 0)
    await work.addStudy({ ...subject, ...tables, kind, finishedAt: Date.now(), runs, findings }).save();
  running.value = null;
}
