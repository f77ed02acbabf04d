import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { oneLine, toCsv } from '../../src/lab/csv.ts';

test('a table is written as the library alone writes it', () => {
  const text = fc.string({ unit: fc.constantFrom(...'a1 ,"\n\r\t=-+@é'), maxLength: 4 });
  const cell = fc.oneof(text, fc.double(), fc.boolean(), fc.constantFrom(null, undefined));
  const options = { escape_formulas: true, cast: { boolean: String, string: oneLine } };
  fc.assert(
    fc.property(fc.array(fc.array(cell, { minLength: 2 })), (records) => {
      expect(toCsv(records)).toBe(stringify(records, options));
    }),
    { numRuns: 500, seed: 1 },
  );
});
