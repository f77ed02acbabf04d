import { createReadStream, existsSync } from 'node:fs';
import { CsvError, parse } from 'csv-parse/sync';
import { InputError } from '../core/errors.ts';
import type { CsvRecord } from '../lab/index.ts';
import { causeOf } from './messages.ts';

const NEWLINE = 10;
const DAMAGED = 'the row is damaged';

/** A file in blocks of whole lines. Returns what follows the last line break. */
async function* blocksOfLines(file: string): AsyncGenerator<Buffer, Buffer> {
  let rest = Buffer.alloc(0);
  for await (const piece of existsSync(file) ? createReadStream(file) : []) {
    const bytes = Buffer.concat([rest, piece]);
    const cut = bytes.lastIndexOf(NEWLINE) + 1;
    if (cut > 0) yield bytes.subarray(0, cut);
    rest = bytes.subarray(cut);
  }
  return rest;
}

/** Each whole record of a table that may have been cut anywhere, with the offset at which it ends. */
export async function* readUnfinished(file: string, header: string): AsyncGenerator<[CsvRecord, number]> {
  const blocks = blocksOfLines(file);
  const [columns]: string[][] = parse(header);
  let [offset, line] = [0, 1];
  function* recordsOf(block: Buffer): Generator<[CsvRecord, number]> {
    let end = 0;
    for (const cells of parse(block, { record_delimiter: '\n', relax_column_count: true })) {
      line++;
      end = block.indexOf(NEWLINE, end) + 1;
      if (cells.length !== columns.length || cells.some((cell) => cell.includes('\n'))) throw new Error(DAMAGED);
      const record: CsvRecord = {};
      for (let i = 0; i < columns.length; i++) record[columns[i]] = cells[i];
      yield [record, offset + end];
    }
    offset += block.length;
  }
  try {
    const first = (await blocks.next()).value;
    offset = first.indexOf(NEWLINE) + 1 || first.length;
    if (!header.startsWith(first.toString('utf8', 0, offset))) {
      throw new Error('its columns are not those that this batch writes');
    }
    yield* recordsOf(first.subarray(offset));
    for await (const block of blocks) yield* recordsOf(block);
  } catch (error) {
    if (error instanceof CsvError)
      throw new InputError(`Cannot resume: ${file}:${line + Number(error.records) + 1}: ${DAMAGED}.`);
    throw new InputError(`Cannot resume: ${file}:${line}: ${causeOf(error)}.`);
  }
}
