// The browser build carries its own Buffer, so it runs anywhere.

import { stringify } from 'csv-stringify/browser/esm/sync';
import type { Overrides } from '../core/commands.ts';
import { HIGH_STATES } from '../core/definitions.ts';
import { VERSION } from '../core/version.ts';
import type { AgentResult } from '../core/views.ts';
import { AGENT_FIGURES } from './detail.ts';
import { tidy } from './numbers.ts';
import { isFailure, type Outcome, type Row } from './runner.ts';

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
export const BYSTANDER_COLUMNS = ['bystanders', 'bystandersHurt', 'bystandersDown'] as const;
const AGENT_COLUMNS = ['id', 'team', 'role', 'state', 'escaped', 'maxHealth', ...AGENT_FIGURES] as const;
export const FALL_COLUMNS = ['fellX', 'fellY', 'fellZ'] as const;

/** A record is always one line, so that a file cut short can be mended at its last line break. */
export function oneLine(text: string): string {
  return text.replaceAll('\n', '\\n').replaceAll('\r', '\\r');
}

/** Each text as a cell. Most come again and again, and the library takes far longer over a cell than a look-up does. */
const quoted = new Map<string, string>();
const MOST_QUOTED = 20_000;

export function toCsv(records: Cell[][]): string {
  if (quoted.size > MOST_QUOTED) quoted.clear();
  const fresh = new Set<string>();
  for (const cells of records)
    for (const cell of cells) if (typeof cell === 'string' && !quoted.has(cell)) fresh.add(cell);
  if (fresh.size > 0) {
    const texts = [...fresh];
    const lines = stringify(
      texts.map((text) => [oneLine(text)]),
      { escape_formulas: true },
    ).split('\n');
    for (const [index, text] of texts.entries()) quoted.set(text, lines[index]);
  }
  const written = (cell: Cell): Cell => (typeof cell === 'string' ? quoted.get(cell) : cell);
  return records.map((cells) => `${cells.map(written).join(',')}\n`).join('');
}

export function overridesText(overrides: Overrides): string {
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
export function metricColumn(name: string): string {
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
