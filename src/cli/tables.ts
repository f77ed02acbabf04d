import { InputError } from '../core/errors.ts';
import { citationFault } from '../lab/csv.ts';
import { agentTable, type CsvRecord, type RecordedRun, type Row, runTable, type Table } from '../lab/index.ts';
import type { Scene } from '../scene/index.ts';
import type { StudyOptions } from './options.ts';
import { Output } from './output.ts';
import { readUnfinished } from './unfinished-table.ts';

const CITATION = ['seed', 'sceneHash', 'version', 'overrides'];

/** Touches its file only at the first row, by when the whole study has been found sound. */
class TableFile {
  readonly file: string;
  readonly table: Table;
  /** Bytes of the existing file that stay. */
  keep = 0;
  #output: Output | null = null;

  constructor(file: string, table: Table) {
    this.file = file;
    this.table = table;
  }

  open(): Output {
    if (this.#output) return this.#output;
    this.#output = new Output(this.file, this.keep);
    if (this.keep === 0) this.#output.write(this.table.header);
    this.#output.publish();
    return this.#output;
  }

  records(): AsyncGenerator<[CsvRecord, number]> {
    return readUnfinished(this.file, this.table.header);
  }
}

/** The files of `--out` and `--agents-out`. */
export class Tables {
  readonly #runs: TableFile | null;
  readonly #agents: TableFile | null;
  /** Agents first: then every run that is in its file has all its agents in theirs, whenever the process dies. */
  readonly #files: TableFile[];
  readonly #version: string;

  constructor({ out, agentsOut }: StudyOptions, paths: string[], grouped: boolean, version: string) {
    this.#runs = out === undefined ? null : new TableFile(out, runTable(paths, grouped, version));
    this.#agents = agentsOut === undefined ? null : new TableFile(agentsOut, agentTable(paths, grouped, version));
    this.#files = [this.#agents, this.#runs].filter((file) => file !== null);
    this.#version = version;
  }

  write(row: Row): void {
    for (const file of this.#files) file.open().write(file.table.lines(row));
  }

  close(): void {
    for (const file of this.#files) file.open().close();
  }

  /** The runs that an earlier batch finished. Writing carries on after the last of them. */
  async *finished(scenes: Scene[], firstSeed: number): AsyncGenerator<RecordedRun> {
    const [runs, agents] = [this.#runs, this.#agents];
    if (!runs) throw new InputError('--resume needs --out, the file to complete.');
    const agentRecords = agents?.records();
    let nextSeed = firstSeed;
    for await (const [run, end] of runs.records()) {
      const cast = scenes.find(({ hash }) => hash === run.sceneHash)?.agents;
      const recorded: CsvRecord[] = [];
      while (agents && cast && run.reason !== 'error' && recorded.length < cast.length) {
        const [agent, agentEnd] = (await agentRecords?.next())?.value ?? [];
        if (CITATION.some((column) => agent?.[column] !== run[column])) {
          throw new InputError(`Cannot resume: ${agents.file} lacks the agents of seed ${run.seed} in ${runs.file}.`);
        }
        recorded.push(agent);
        agents.keep = agentEnd;
      }
      yield agents ? { run, agents: recorded } : { run };
      runs.keep = end;
      nextSeed++;
    }
    if (!agents || agents.keep > 0) return;
    // No run has shown that the file is this batch's, and it is about to be replaced.
    for await (const [agent] of agentRecords ?? []) {
      const fault = citationFault(agent, scenes[0], nextSeed, this.#version);
      if (fault) throw new InputError(`Cannot resume: ${agents.file} has ${fault}.`);
      return;
    }
  }
}
