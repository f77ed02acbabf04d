import { InputError } from '../core/errors.ts';
import { toCsv } from '../lab/csv.ts';
import type { EventCell, EventTable } from '../lab/event-table.ts';
import type { Row } from '../lab/runner.ts';
import { Output } from './output.ts';

/** Parquet is written a group of rows at a time, and this many are all that is ever held. */
const ROWS_IN_GROUP = 20_000;
const WHOLE = ['seed', 'tick'];

interface EventsFile {
  write(row: Row): void;
  close(): void;
}

export function isParquet(file: string): boolean {
  if (/\.(?!(csv|parquet)$)\w+$/i.test(file)) throw new InputError(`${file}: events are written as .csv or .parquet.`);
  return /\.parquet$/i.test(file);
}

function csvFile(output: Output, table: EventTable): EventsFile {
  let header = toCsv([table.columns.map(({ name }) => name)]);
  function write(lines: string): void {
    output.write(header + lines);
    header = '';
  }
  return {
    write: (row) => write(toCsv(table.records(row))),
    close() {
      write('');
      output.close();
    },
  };
}

async function parquetFile(output: Output, table: EventTable): Promise<EventsFile> {
  const { ByteWriter, ParquetWriter, schemaFromColumnData } = await import('hyparquet-writer');
  const TYPES = { number: 'DOUBLE', flag: 'BOOLEAN', text: 'STRING' } as const;
  const columns = table.columns.map(({ name, kind }) => ({
    name,
    type: WHOLE.includes(name) ? ('INT64' as const) : TYPES[kind],
  }));
  const writer = new ByteWriter();
  const parquet = new ParquetWriter({
    writer,
    schema: schemaFromColumnData({ columnData: columns.map((column) => ({ ...column, data: [], nullable: true })) }),
  });
  let rows: EventCell[][] = [];
  function drain(): void {
    output.write(writer.getBytes());
    writer.index = 0;
  }
  function flush(): void {
    const columnData = columns.map(({ name, type }, place) => ({
      name,
      data: rows.map((cells) => (type === 'INT64' ? BigInt(cells[place] as number) : cells[place])),
    }));
    if (rows.length > 0) parquet.write({ columnData, rowGroupSize: rows.length });
    rows = [];
    drain();
  }
  return {
    write(row) {
      for (const cells of table.records(row)) if (rows.push(cells) === ROWS_IN_GROUP) flush();
    },
    close() {
      flush();
      parquet.finish();
      drain();
      output.close();
    },
  };
}

/** The file of `--events-out`. It takes its name only when it is whole. */
export async function openEventsFile(file: string, table: EventTable): Promise<EventsFile> {
  return (isParquet(file) ? parquetFile : csvFile)(new Output(file), table);
}
