import { createReadStream } from 'node:fs';
import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';
import { CsvError, parse } from 'csv-parse/sync';
import { InputError } from '../core/errors.ts';
import type { CsvRecord } from '../lab/types.ts';
import { causeOf } from './messages.ts';
import { descriptorOf, statOf } from './places.ts';

const DAMAGED = 'the row is damaged';
const DIALECT = { bom: true, record_delimiter: ['\r\n', '\n'], relax_column_count: true };

function refuseColumns(found: string[], columns: string[]): void {
  const at = [...columns, undefined].findIndex((column, index) => found[index] !== column);
  if (at < 0) return;
  const [was, wanted] = [found, columns].map((names) =>
    at < names.length ? `"${names[at].slice(0, 30)}"` : 'nothing',
  );
  throw new Error(
    `its columns are not those that this batch writes: column ${at + 1} has ${was} in place of ${wanted}`,
  );
}

/** Every row ends with its overrides, as JSON, and no shorter part of those is JSON. */
function isWholeRow(text: string, columns: string[]): boolean {
  try {
    const [cells]: string[][] = parse(text, DIALECT);
    return cells.length === columns.length && typeof JSON.parse(cells[cells.length - 1]) === 'object';
  } catch {
    return false;
  }
}

/** A table that may have been cut anywhere, or saved again by another program. New rows follow its form. */
export class UnfinishedTable {
  /** How much of the file is whole lines. Known once every record has been read. */
  wholeBytes = 0;
  /** Whether the last of them has no line break. */
  lacksBreak = false;
  readonly #file: string;
  readonly #header: string;
  readonly #columns: string[];
  #encoding: 'utf8' | 'utf16le' = 'utf8';
  #lineBreak = '\n';

  constructor(file: string, header: string) {
    this.#file = file;
    this.#header = header;
    [this.#columns] = parse(header);
  }

  /** Of a line break, a quote or a brace. */
  get #bytesPerMark(): number {
    return this.#encoding === 'utf8' ? 1 : 2;
  }

  encode(lines: string): Uint8Array {
    return Buffer.from(lines.replaceAll('\n', this.#lineBreak), this.wholeBytes > 0 ? this.#encoding : 'utf8');
  }

  async *records(): AsyncGenerator<CsvRecord> {
    const columns = this.#columns;
    let line = 0;
    try {
      for await (const block of this.#blocksOfLines()) {
        for (const cells of parse(block, DIALECT)) {
          if (++line === 1) {
            refuseColumns(cells, columns);
            if (/^.*\r\n/.test(block)) this.#lineBreak = '\r\n';
          } else if (cells.some((cell) => cell.trim() !== '')) {
            if (cells.length !== columns.length || cells.some((cell) => cell.includes('\n'))) throw new Error(DAMAGED);
            const record: CsvRecord = {};
            for (let i = 0; i < columns.length; i++) record[columns[i]] = cells[i];
            yield record;
          }
        }
      }
    } catch (error) {
      const isSyntax = error instanceof CsvError;
      const place = `${this.#file}:${isSyntax ? line + Number(error.records) + 1 : line || 1}`;
      throw new InputError(`Cannot resume: ${place}: ${isSyntax ? DAMAGED : causeOf(error)}.`);
    }
  }

  async *#blocksOfLines(): AsyncGenerator<string> {
    const stat = statOf(this.#file);
    if (!stat) return;
    if (!stat.isFile() || descriptorOf(this.#file) !== undefined) throw new Error('it is not an ordinary file');
    let rest = Buffer.alloc(0);
    for await (const piece of createReadStream(this.#file)) {
      const bytes = Buffer.concat([rest, piece]);
      if (this.wholeBytes === 0 && getBOMEncoding(bytes) === 'utf-16le') this.#encoding = 'utf16le';
      const lastBreak = bytes.lastIndexOf('\n', undefined, this.#encoding);
      const cut = lastBreak < 0 ? 0 : lastBreak + this.#bytesPerMark;
      this.wholeBytes += cut;
      rest = bytes.subarray(cut);
      yield bytes.toString(this.#encoding, 0, cut);
    }
    const last = rest.toString(this.#encoding);
    if (this.wholeBytes === 0 && !this.#header.startsWith(last.replace(/^\uFEFF/, '')))
      refuseColumns([last], this.#columns);
    const row = last.trimEnd();
    if (!isWholeRow(row, this.#columns)) return;
    this.wholeBytes += rest.lastIndexOf(row.slice(-1), undefined, this.#encoding) + this.#bytesPerMark;
    this.lacksBreak = true;
    yield row;
  }
}
