import { readFileSync } from 'node:fs';
import * as library from 'heistlab';
import { expect, it } from 'vitest';

const manual = ['library', 'plugins'].map((page) => readFileSync(`docs/${page}.md`, 'utf8')).join();
const undocumented = (names) => names.filter((name) => !new RegExp(`\`${name}[\`(]`).test(manual));

it('exports nothing that the manual does not describe', () => {
  expect(undocumented(Object.keys(library))).toEqual([]);
  expect(undocumented(Object.keys(library.kit))).toEqual([]);
});

it("exports every function in the library page's tables", () => {
  const listed = [...readFileSync('docs/library.md', 'utf8').matchAll(/^\| `(\w+)\(/gm)].map(([, name]) => name);
  expect(listed.length).toBeGreaterThan(20);
  expect(Object.keys(library)).toEqual(expect.arrayContaining(listed));
});
