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

test('a comment stays beside its number when a point moves, and in place when its entry goes', () => {
  const text = '{\n  "at": [1, /* floor */ 0, 2], "list": [\n    { "a": 1 // why\n    },\n    2\n  ]\n}';
  expect(applyEdits(text, [{ path: ['at'], value: [5, 0, 6] }])).toContain('"at": [5, /* floor */ 0, 6],');
  expect(applyEdits(text, [{ path: ['list', 0], value: undefined }])).toContain('[\n    // why\n    2\n  ]');
});

test('a moved entry takes its comments along', () => {
  expect(applyEdits(LIST, [{ path: ['later', APPEND], from: ['list', 0] }])).toBe(`{
  "list": [
    // second
    { "a": 2 } // after second
  ],
  "later": [
      // first
      // after first
      { "a": 1 }]
}`);
});

test('setting, removing or moving any value at any depth keeps every comment', () => {
  const gap = fc.constantFrom('', ' ', '\n  ', '\r\n  ', ' /* # */ ', ' // #\n  ', '\n  // #\n  ');
  const padded = (inner) => fc.tuple(gap, inner, gap).map((parts) => parts.join(''));
  const { value } = fc.letrec((tie) => {
    const entries = fc.array(padded(tie('value')), { maxLength: 3 });
    const list = fc.tuple(entries, gap).map(([all, last]) => `[${all}${last}]`);
    const object = entries.map((all) => `{${all.map((entry, i) => `"k${i}":${entry}`)}}`);
    return { value: fc.oneof({ maxDepth: 3 }, fc.nat(9).map(String), list, object) };
  });
  const pathsIn = (data, path) =>
    Object.entries(typeof data === 'object' ? data : {}).flatMap(([key, inner]) => {
      const here = [...path, Array.isArray(data) ? Number(key) : key];
      return [here, ...pathsIn(inner, here)];
    });
  const comments = (text) => text.match(/note\d+/g)?.sort();
  const kind = fc.constantFrom('set', 'remove', 'move');
  fc.assert(
    fc.property(value, value, fc.nat(), kind, (layout, other, pick, kind) => {
      let count = 0;
      const text = `{ "a": ${layout} }`.replaceAll('#', () => `note${count++}`);
      const expected = parse(text);
      const paths = pathsIn(expected, []);
      const path = paths[pick % paths.length];
      const [parent, key] = [path.slice(0, -1).reduce((data, step) => data[step], expected), path.at(-1)];
      if (kind === 'move') expected.b = [parent[key]];
      if (kind === 'set') parent[key] = parse(other);
      else if (Array.isArray(parent)) parent.splice(key, 1);
      else delete parent[key];
      const edit = { set: { path, value: parse(other) }, remove: { path }, move: { path: ['b', APPEND], from: path } };
      const [edited, errors] = [applyEdits(text, [edit[kind]]), []];
      expect(parse(edited, errors, { allowTrailingComma: true })).toEqual(expected);
      expect([errors, comments(edited)]).toEqual([[], comments(text)]);
    }),
    { numRuns: 3000 },
  );
});
