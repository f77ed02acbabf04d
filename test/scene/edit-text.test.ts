import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { APPEND, applyEdits } from '../../src/scene/edit-text.ts';

const LIST = `{
  "list": [
    // first
    { "a": 1 }, // after first
    // second
    { "a": 2 } // after second
  ]
}`;

test('an added entry gets a line of its own, and a comment stays with its entry', () => {
  expect(applyEdits(LIST, [{ path: ['list', APPEND], value: { at: [1, 2] } }])).toBe(
    LIST.replace('{ "a": 2 } // after second', '{ "a": 2 }, // after second\n    { "at": [1, 2] }'),
  );
});

test('adding and then removing leaves the text as it was', () => {
  for (const path of [['list', 2], ['list', 0, 'b'], ['name']]) {
    expect(
      applyEdits(LIST, [
        { path, value: 'x' },
        { path, value: undefined },
      ]),
    ).toBe(LIST);
  }
});

test('missing objects and lists on the way are made', () => {
  const text = applyEdits('{}', [{ path: ['teams', '__proto__', 'agents', APPEND], value: 1 }]);
  expect(text).toBe('{ "teams": { "__proto__": { "agents": [1] } } }');
});

test('any edits to any layout give the right data and keep every comment', () => {
  const gap = fc.constantFrom('', ' ', '\n  ', '\r\n  ', ' /* a, b */ ', ' // c, ]\n  ');
  const entry = fc.tuple(gap, fc.nat(9), gap);
  const edit = fc.tuple(fc.constantFrom('add', 'set', 'remove'), fc.nat(), fc.nat(9));
  const comments = (text) => text.match(/\/\* a, b \*\/|\/\/ c, \]/g);
  fc.assert(
    fc.property(fc.array(entry), fc.boolean(), gap, fc.array(edit), (entries, trailing, last, edits) => {
      const original = `[${entries.map((parts) => parts.join('')).join(',')}${trailing && entries.length ? ',' : ''}${last}]`;
      const expected = entries.map(([, value]) => value);
      let text = original;
      for (const [kind, pick, value] of edits) {
        const index = kind === 'add' || expected.length === 0 ? APPEND : pick % expected.length;
        const removing = kind === 'remove' && index !== APPEND;
        text = applyEdits(text, [{ path: [index], value: removing ? undefined : value }]);
        if (index === APPEND) expected.push(value);
        else expected.splice(index, 1, ...(removing ? [] : [value]));
      }
      const errors = [];
      expect(parse(text, errors, { allowTrailingComma: true })).toEqual(expected);
      expect(errors).toEqual([]);
      expect(comments(text)).toEqual(comments(original));
    }),
    { numRuns: 1000 },
  );
});
