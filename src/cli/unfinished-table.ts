import { createReadStream, existsSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { InputError } from '../core/errors.ts';
import { causeOf } from './messages.ts';

export type CsvRecord = Record<string, string>;

const NEWLINE = 10;

async function* wholeLines(file: string): AsyncGenerator<Buffer, Buffer> {
  let rest = Buffer.alloc(0);
  for await (const piece of existsSync(file) ? createReadStream(file) : []) {
    rest = Buffer.concat([rest, piece]);
    for (let end = rest.indexOf(NEWLINE); end >= 0; end = rest.indexOf(NEWLINE)) {
      yield rest.subarray(0, end + 1);
      rest = rest.subarray(end + 1);
    }
  }
  return rest;
}

/** Each whole record of a table that may have been cut anywhere, with the offset at which it ends. */
export async function* readUnfinished(file: string, header: string): AsyncGenerator<[CsvRecord, number]> {
  const lines = wholeLines(file);
  let [end, lineNumber] = [0, 1];
  try {
    const first = (await lines.next()).value;
    if (!header.startsWith(first.toString())) throw new Error('its columns are not those that this batch writes');
    end = first.length;
    const [columns]: string[][] = parse(header);
    for await (const line of lines) {
      lineNumber++;
      end += line.length;
      const [cells = []]: string[][] = parse(line);
      if (cells.length !== columns.length) throw new Error('the row is damaged');
      yield [Object.fromEntries(columns.map((column, i) => [column, cells[i]])), end];
    }
  } catch (error) {
    throw new InputError(`Cannot resume: ${file}:${lineNumber}: ${causeOf(error)}.`);
  }
}
