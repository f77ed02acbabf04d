import { type AgentSpec, HIGH_STATES } from '../core/definitions.ts';
import { InputError } from '../core/errors.ts';
import type { EndReason } from '../core/events.ts';
import { VERSION } from '../core/version.ts';
import type { AgentResult } from '../core/views.ts';
import type { Scene } from '../scene/index.ts';
import type { MetricValue } from './ask/watch.ts';
import { BYSTANDER_COLUMNS, FALL_COLUMNS, metricColumn, oneLine, overridesText } from './csv.ts';
import { AGENT_FIGURES } from './detail.ts';
import type { Outcome } from './runner.ts';
import { teamNames } from './study.ts';
import type { CsvRecord, RecordedRun } from './types.ts';

/** What a table of 0.1.0, which has none of these columns, stands for. */
const NO_BYSTANDERS: CsvRecord = { bystanders: '0', bystandersHurt: '0', bystandersDown: '0', bystanderDamage: '0' };

function readNumbers<Column extends string>(record: CsvRecord, columns: readonly Column[]): Record<Column, number> {
  const numbers = {} as Record<Column, number>;
  for (const column of columns) {
    numbers[column] = Number.parseFloat(record[column] ?? NO_BYSTANDERS[column]);
    if (!Number.isFinite(numbers[column])) throw damaged(record);
  }
  return numbers;
}

/** A spreadsheet saves it as TRUE. */
function isTrue(cell: string): boolean {
  return cell.toLowerCase() === 'true';
}

function damaged({ seed }: CsvRecord): InputError {
  return new InputError(`Cannot resume: the file's row for seed ${seed} is damaged.`);
}

/** Names come from the scene, because a table may have escaped them. */
function readAgent(record: CsvRecord, { id, team, role }: AgentSpec): AgentResult {
  const fall = record.fellX === '' ? null : readNumbers(record, FALL_COLUMNS);
  return {
    id,
    team,
    role,
    state: record.state || null,
    escaped: isTrue(record.escaped),
    fellAt: fall && [fall.fellX, fall.fellY, fall.fellZ],
    seconds: readNumbers(record, HIGH_STATES),
    ...readNumbers(record, ['maxHealth', ...AGENT_FIGURES, 'bystanderDamage']),
  };
}

function readWinners(run: CsvRecord, teams: string[], winner: string | null): string[] {
  if (run.winners === undefined) return winner === null ? [] : [winner];
  let listed: unknown;
  try {
    listed = JSON.parse(run.winners);
  } catch {
    throw damaged(run);
  }
  if (!Array.isArray(listed) || (listed[0] ?? null) !== winner || listed.some((team) => !teams.includes(team)))
    throw damaged(run);
  return listed;
}

function readMetric(run: CsvRecord, name: string): MetricValue {
  const column = metricColumn(name);
  if (run[column] === '') return null;
  return /^(true|false)$/i.test(run[column]) ? isTrue(run[column]) : readNumbers(run, [column])[column];
}

/** How a row of either table differs from one of this very run, or null if it does not. */
export function citationFault(record: CsvRecord, scene: Scene, seed: number, version: string): string | null {
  const expected = { version, sceneHash: scene.hash, overrides: overridesText(scene.overrides), seed: String(seed) };
  for (const [column, value] of Object.entries(expected)) {
    if (record[column] === value) continue;
    const found = record[column] === undefined ? `no ${column} column` : `${column} ${record[column]}`;
    return `${found} where this batch has ${value}`;
  }
  return null;
}

/** Reads back what the tables hold of a run, refusing it unless it is this very run. */
export function readRun(
  { run, agents = [] }: RecordedRun,
  scene: Scene,
  seed: number,
  version: string = VERSION,
  metrics: string[] = [],
): Outcome {
  const fault = citationFault(run, scene, seed, version);
  if (fault) throw new InputError(`Cannot resume: the file has ${fault}.`);
  if (run.reason === 'error') return { seed, error: run.error };

  const teams = teamNames(scene);
  const winner =
    run.winner === ''
      ? null
      : (teams.find((team) => oneLine(team) === run.winner) ??
        teams.find((team) => `'${oneLine(team)}` === run.winner));
  if (winner === undefined) throw damaged(run);
  return {
    version: VERSION,
    sceneHash: scene.hash,
    overrides: scene.overrides,
    seed,
    winner,
    winners: readWinners(run, teams, winner),
    reason: run.reason as EndReason,
    hash: run.hash,
    alarm: isTrue(run.alarm),
    ...(metrics.length > 0 && {
      seen: { metrics: Object.fromEntries(metrics.map((name) => [name, readMetric(run, name)])) },
    }),
    agents: agents.map((agent, i) => readAgent(agent, scene.agents[i])),
    ...readNumbers(run, ['seconds', 'ticks', 'agentTicks', 'stuck', 'dithering']),
    ...readNumbers(run, BYSTANDER_COLUMNS),
  };
}
