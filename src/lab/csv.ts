// The browser build carries its own Buffer, so it runs anywhere.
import { stringify } from 'csv-stringify/browser/esm/sync';
import type { Overrides } from '../core/commands.ts';
import { HIGH_STATES } from '../core/definitions.ts';
import { InputError } from '../core/errors.ts';
import type { EndReason } from '../core/events.ts';
import { VERSION } from '../core/version.ts';
import type { Scene } from '../scene/index.ts';
import type { AgentResult } from '../sim/view-types.ts';
import { AGENT_FIGURES } from './detail.ts';
import { tidy } from './numbers.ts';
import { isFailure } from './runner.ts';
import { teamNames } from './study.ts';
import type { Counted } from './tally.ts';
import type { Row } from './types.ts';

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
const AGENT_COLUMNS = ['id', 'team', 'role', 'state', 'escaped', 'maxHealth', ...AGENT_FIGURES] as const;

/** A record is always one line, so that a file cut short can be mended at its last line break. */
function oneLine(text: string): string {
  return text.replaceAll('\n', '\\n').replaceAll('\r', '\\r');
}

function toCsv(records: Cell[][]): string {
  return stringify(records, { escape_formulas: true, cast: { boolean: String, string: oneLine } });
}

function overridesText(overrides: Overrides): string {
  return JSON.stringify(overrides, Object.keys(overrides).sort());
}

/** Every table starts with the seed and what was varied, and ends with what it takes to repeat the run. */
function table(paths: string[], grouped: boolean, columns: string[], records: (row: Row) => Cell[][]): Table {
  const header = ['seed', ...(grouped ? ['group'] : []), ...paths, ...columns];
  return {
    header: toCsv([[...header, 'scene', 'sceneHash', 'version', 'overrides']]),
    lines(row: Row): string {
      const { scene, group, values, outcome } = row;
      const varied = paths.map((path) => values[path] ?? scene.overrides[path]);
      const start = [outcome.seed, ...(grouped ? [group] : []), ...varied];
      const end = [scene.name, scene.hash, VERSION, overridesText({ ...scene.overrides, ...values })];
      return toCsv(records(row).map((cells) => [...start, ...cells, ...end]));
    },
  };
}

/** A row for each run. `paths` are the varied ones; `grouped` adds the column that comparing and tuning need. */
export function runTable(paths: string[] = [], grouped = false): Table {
  return table(paths, grouped, [...RUN_COLUMNS, 'error'], ({ outcome }) => [
    isFailure(outcome)
      ? [...RUN_COLUMNS.map((name) => (name === 'reason' ? 'error' : null)), outcome.error]
      : [...RUN_COLUMNS.map((name) => outcome[name]), null],
  ]);
}

function agentCells(agent: AgentResult): Cell[] {
  const cells = [
    ...AGENT_COLUMNS.map((name) => agent[name]),
    ...(agent.fellAt ?? [null, null, null]),
    ...HIGH_STATES.map((state) => agent.seconds[state] ?? 0),
  ];
  return cells.map((cell) => (typeof cell === 'number' ? tidy(cell) : cell));
}

/** A row for each agent of each run, with its seconds in each state. */
export function agentTable(paths: string[] = [], grouped = false): Table {
  const columns = ['won', ...AGENT_COLUMNS, 'fellX', 'fellY', 'fellZ', ...HIGH_STATES];
  return table(paths, grouped, columns, ({ outcome }) =>
    isFailure(outcome) ? [] : outcome.agents.map((agent) => [agent.team === outcome.winner, ...agentCells(agent)]),
  );
}

/** Reads back a record of `runTable`, refusing it unless it is this very run. */
export function readRecord(record: Record<string, string>, scene: Scene, seed: number): Counted {
  const expected = {
    version: VERSION,
    sceneHash: scene.hash,
    overrides: overridesText(scene.overrides),
    seed: String(seed),
  };
  for (const [column, value] of Object.entries(expected)) {
    if (record[column] === value) continue;
    const found = record[column] === undefined ? `no ${column} column` : `${column} ${record[column]}`;
    throw new InputError(`Cannot resume: the file has ${found} where this batch has ${value}.`);
  }
  if (record.reason === 'error') return { seed, error: record.error };

  const teams = teamNames(scene);
  const winner =
    record.winner === ''
      ? null
      : (teams.find((team) => oneLine(team) === record.winner) ??
        teams.find((team) => `'${oneLine(team)}` === record.winner));
  const [ticks, agentTicks] = [record.ticks, record.agentTicks].map((cell) => Number.parseInt(cell, 10));
  if (winner === undefined || Number.isNaN(ticks + agentTicks)) {
    throw new InputError(`Cannot resume: the file's row for seed ${seed} is damaged.`);
  }
  return { winner, reason: record.reason as EndReason, ticks, agentTicks };
}
