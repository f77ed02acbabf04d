import { expect, test } from 'vitest';
import { mergeTexts } from '../../src/sandbox/work/merge.ts';

const BASE = '{\n  "a": 1,\n  "b": [2, 3], // Two.\n  "c": "x y"\n}\n';
const changed = (...swaps) => swaps.reduce((text, [from, to]) => text.replace(from, to), BASE);

test.each([
  ['on different lines', ['1', '10'], ['x y', 'z']],
  ['on one line', ['1', '10'], [',\n', ', // One.\n']],
  ['in one list', ['2', '-2.5'], ['3', '4']],
  ['on neighbouring lines', ['1', '10'], ['  "b"', '  // New.\n  "b"']],
])('changes %s are both kept, whichever side made which', (_, one, other) => {
  expect(mergeTexts(changed(one), BASE, changed(other))).toBe(changed(one, other));
  expect(mergeTexts(changed(other), BASE, changed(one))).toBe(changed(one, other));
});

test.each([
  ['a number', ['1', '1.5'], ['1', '21']],
  ['a string', ['x y', 'w y'], ['x y', 'x z']],
  ['a comment', ['Two.', 'Two. Mine.'], ['Two.', 'Theirs. Two.']],
  ['a line that the other removes', ['1', '5'], ['  "a": 1,\n', '']],
])('two changes to %s are not mixed', (_, one, other) => {
  expect(mergeTexts(changed(one), BASE, changed(other))).toBeNull();
});

test('a file saved with other line ends still merges, and keeps them', () => {
  const theirs = changed(['3', '4']).replaceAll('\n', '\r\n');
  expect(mergeTexts(changed(['1', '5']), BASE, theirs)).toBe(theirs.replace('1', '5'));
});
