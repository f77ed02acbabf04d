import { InputError } from '../core/errors.ts';
import { agentTable, parseMetrics, runTable, type Table } from '../lab/index.ts';
import { citationFault } from '../lab/read-csv.ts';
import type { Row } from '../lab/runner.ts';
import type { CsvRecord, RecordedRun } from '../lab/types.ts';
import type { Scene } from '../scene/index.ts';
import { say } from './messages.ts';
import type { StudyOptions } from './options.ts';
import { Output } from './output.ts';
import { UnfinishedTable } from './unfinished-table.ts';

const CITATION = ['seed', 'sceneHash', 'version', 'overrides'];

/** Touches its file only at the first row, by when the whole study has been found sound. It never drops a whole row. */
class TableFile {
  readonly file: string;
  readonly table: Table;
  #earlier: UnfinishedTable | null = null;
  #output: Output | null = null;

  constructor(file: string, table: Table) {
    this.file = file;
    this.table = table;
  }

  /** The rows that are there. Writing will carry on after them, once they have all been read. */
  records(): AsyncGenerator<CsvRecord> {
    this.#earlier = new UnfinishedTable(this.file, this.table.header);
    return this.#earlier.records();
  }

  write(lines: string): void {
    this.#open().write(this.#earlier?.encode(lines) ?? lines);
  }

  close(): void {
    this.#open().close();
  }

  #open(): Output {
    if (this.#output) return this.#output;
    const { wholeBytes = 0, lacksBreak = false } = this.#earlier ?? {};
    this.#output = new Output(this.file, wholeBytes);
    if (wholeBytes === 0) this.write(this.table.header);
    else if (lacksBreak) this.write('\n');
    this.#output.publish();
    return this.#output;
  }
}

/** The files of `--out` and `--agents-out`. */
export class Tables {
  readonly #runs: TableFile | null;
  readonly #agents: TableFile | null;
  /** When resuming, the agents' rows that no run has yet accounted for. */
  #agentsAhead: AsyncGenerator<CsvRecord> | null = null;
  readonly #version: string;

  constructor({ out, agentsOut, metric }: StudyOptions, paths: string[], grouped: boolean, version: string) {
    this.#runs =
      out === undefined
        ? null
        : new TableFile(out, runTable(paths, grouped, version, Object.keys(parseMetrics(metric))));
    this.#agents = agentsOut === undefined ? null : new TableFile(agentsOut, agentTable(paths, grouped, version));
    this.#version = version;
  }

  /** Agents first: then every run that is in its file has all its agents in theirs, whenever the process dies. */
  async write(row: Row): Promise<void> {
    if (this.#agents) await this.#writeAgents(this.#agents, row);
    this.#runs?.write(this.#runs.table.lines(row));
  }

  async #writeAgents(agents: TableFile, row: Row): Promise<void> {
    let lines = agents.table.lines(row);
    while (this.#agentsAhead && lines !== '') {
      const { done, value: record } = await this.#agentsAhead.next();
      if (done) this.#agentsAhead = null;
      else {
        const fault = citationFault(record, row.scene, row.outcome.seed, this.#version);
        if (fault) throw new InputError(`Cannot resume: ${agents.file} has ${fault}.`);
        lines = lines.slice(lines.indexOf('\n') + 1);
      }
    }
    if (lines !== '') agents.write(lines);
  }

  async close(): Promise<void> {
    const ahead = await this.#agentsAhead?.next();
    if (ahead && !ahead.done) {
      say(`${this.#agents?.file} goes on past this batch, from seed ${ahead.value.seed}. It was left as it is.`);
    } else this.#agents?.close();
    this.#runs?.close();
  }

  /** The runs that an earlier batch finished. Writing carries on after the last of them. */
  async *finished(scenes: Scene[]): AsyncGenerator<RecordedRun> {
    const [runs, agents] = [this.#runs, this.#agents];
    if (!runs) throw new InputError('--resume needs --out, the file to complete.');
    this.#agentsAhead = agents?.records() ?? null;
    for await (const run of runs.records()) {
      const cast = scenes.find(({ hash }) => hash === run.sceneHash)?.agents;
      const recorded: CsvRecord[] = [];
      while (agents && cast && run.reason !== 'error' && recorded.length < cast.length) {
        const agent = (await this.#agentsAhead?.next())?.value;
        if (CITATION.some((column) => agent?.[column] !== run[column])) {
          throw new InputError(`Cannot resume: ${agents.file} lacks the agents of seed ${run.seed} in ${runs.file}.`);
        }
        recorded.push(agent);
      }
      yield agents ? { run, agents: recorded } : { run };
    }
  }
}
