// The browser build carries its own Buffer, so it runs anywhere.

import { stringify } from 'csv-stringify/browser/esm/sync';
import type { Overrides } from '../core/commands.ts';
import { type AgentSpec, HIGH_STATES } from '../core/definitions.ts';
import { InputError } from '../core/errors.ts';
import type { EndReason } from '../core/events.ts';
import { VERSION } from '../core/version.ts';
import type { AgentResult } from '../core/views.ts';
import type { Scene } from '../scene/index.ts';
import type { MetricValue } from './ask/watch.ts';
import { AGENT_FIGURES } from './detail.ts';
import { tidy } from './numbers.ts';
import { isFailure, type Outcome } from './runner.ts';
import { teamNames } from './study.ts';
import type { CsvRecord, RecordedRun, Row } from './types.ts';

type Cell = string | number | boolean | null | undefined;

export interface Table {
  header: string;
  lines(row: Row): string;
}

const RUN_COLUMNS = [
  'winner',
  'reason',
  'seconds',
  'ticks',
  'agentTicks',
  'alarm',
  'stuck',
  'dithering',
  'hash',
] as const;
const BYSTANDER_COLUMNS = ['bystanders', 'bystandersHurt', 'bystandersDown'] as const;
const AGENT_COLUMNS = ['id', 'team', 'role', 'state', 'escaped', 'maxHealth', ...AGENT_FIGURES] as const;
/** What a table of 0.1.0, which has none of these columns, stands for. */
const NO_BYSTANDERS = { bystanders: '0', bystandersHurt: '0', bystandersDown: '0', bystanderDamage: '0' };
const FALL_COLUMNS = ['fellX', 'fellY', 'fellZ'] as const;

/** A record is always one line, so that a file cut short can be mended at its last line break. */
function oneLine(text: string): string {
  return text.replaceAll('\n', '\\n').replaceAll('\r', '\\r');
}

export function toCsv(records: Cell[][]): string {
  return stringify(records, { escape_formulas: true, cast: { boolean: String, string: oneLine } });
}

function overridesText(overrides: Overrides): string {
  return JSON.stringify(overrides, Object.keys(overrides).sort());
}

/** Every table starts with the seed and what was varied, and ends with what it takes to repeat the run. */
function table(
  paths: string[],
  grouped: boolean,
  version: string,
  columns: string[],
  records: (row: Row) => Cell[][],
): Table {
  const header = ['seed', ...(grouped ? ['group'] : []), ...paths, ...columns];
  return {
    header: toCsv([[...header, 'scene', 'sceneHash', 'version', 'overrides']]),
    lines(row: Row): string {
      const { scene, group, values, outcome } = row;
      const varied = paths.map((path) => values[path] ?? scene.overrides[path]);
      const start = [outcome.seed, ...(grouped ? [group] : []), ...varied];
      const end = [scene.name, scene.hash, version, overridesText({ ...scene.overrides, ...values })];
      return toCsv(records(row).map((cells) => [...start, ...cells, ...end]));
    },
  };
}

const RESULT_COLUMNS = [...RUN_COLUMNS, 'error', 'winners', ...BYSTANDER_COLUMNS];

/** A metric's column has its name, unless another has that already. */
function metricColumn(name: string): string {
  const taken = [...RESULT_COLUMNS, 'seed', 'group', 'scene', 'sceneHash', 'version', 'overrides'];
  return taken.includes(name) ? `metric.${name}` : name;
}

function runCells(outcome: Outcome, metrics: string[]): Cell[] {
  if (isFailure(outcome)) {
    const known: Record<string, string> = { reason: 'error', error: outcome.error };
    return [...RESULT_COLUMNS.map((name) => known[name]), ...metrics.map(() => null)];
  }
  return [
    ...RUN_COLUMNS.map((name) => outcome[name]),
    null,
    JSON.stringify(outcome.winners),
    ...BYSTANDER_COLUMNS.map((name) => outcome[name]),
    ...metrics.map((name) => outcome.seen?.metrics?.[name]),
  ];
}

/** A row for each run. `paths` are the varied ones; `grouped` adds the column that comparing and tuning need. */
export function runTable(
  paths: string[] = [],
  grouped = false,
  version: string = VERSION,
  metrics: string[] = [],
): Table {
  const columns = [...RESULT_COLUMNS, ...metrics.map(metricColumn)];
  return table(paths, grouped, version, columns, ({ outcome }) => [runCells(outcome, metrics)]);
}

function agentCells(agent: AgentResult): Cell[] {
  const cells = [
    ...AGENT_COLUMNS.map((name) => agent[name]),
    ...(agent.fellAt ?? [null, null, null]),
    ...HIGH_STATES.map((state) => agent.seconds[state] ?? 0),
    agent.bystanderDamage,
  ];
  return cells.map((cell) => (typeof cell === 'number' ? tidy(cell) : cell));
}

/** A row for each agent of each run, with its seconds in each state. */
export function agentTable(paths: string[] = [], grouped = false, version: string = VERSION): Table {
  const columns = ['won', ...AGENT_COLUMNS, ...FALL_COLUMNS, ...HIGH_STATES, 'bystanderDamage'];
  return table(paths, grouped, version, columns, ({ outcome }) =>
    isFailure(outcome)
      ? []
      : outcome.agents.map((agent) => [outcome.winners.includes(agent.team), ...agentCells(agent)]),
  );
}

function readNumbers<Column extends string>(record: CsvRecord, columns: readonly Column[]): Record<Column, number> {
  const numbers = {} as Record<Column, number>;
  for (const column of columns) {
    numbers[column] = Number.parseFloat(record[column]);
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
    ...readNumbers({ ...NO_BYSTANDERS, ...record }, ['maxHealth', ...AGENT_FIGURES, 'bystanderDamage']),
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
    ...readNumbers({ ...NO_BYSTANDERS, ...run }, BYSTANDER_COLUMNS),
  };
}
