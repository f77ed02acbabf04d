// Brings the manual's generated tables and diagrams up to date.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PAGES, ROOT } from './pages.ts';
import { fillSections } from './sections.ts';

for (const page of PAGES) {
  const before = readFileSync(join(ROOT, page), 'utf8');
  const after = fillSections(before);
  if (after === before) continue;
  writeFileSync(join(ROOT, page), after);
  console.log(`Updated ${page}`);
}
