import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { PAGES, ROOT } from '../../scripts/docs/pages.ts';
import { fillSections } from '../../scripts/docs/sections.ts';
import { readPage } from './read-page.ts';

const unindented = (text) => text.replace(/^ +/gm, '');

describe.each(PAGES)('%s', (page) => {
  const { text, blocks, links } = readPage(page);

  it('has current tables and diagrams (if not, run `npm run docs`)', () => {
    expect(text).toBe(fillSections(text));
  });

  it('has no marks left by a merge', () => {
    expect(text).not.toMatch(/^(<{7}|>{7}) /m);
  });

  it('links only to files and headings that exist', () => {
    const isBroken = (link) => {
      const [file, anchor] = decodeURI(link).split('#');
      const target = file ? join(dirname(page), file) : page;
      return !existsSync(join(ROOT, target)) || (anchor !== undefined && !readPage(target).anchors.includes(anchor));
    };
    expect(links.filter((link) => !URL.canParse(link)).filter(isBroken)).toEqual([]);
  });

  it('names only npm scripts that exist, and quotes examples as they are', () => {
    const scripts = [...text.matchAll(/npm run ([\w:-]+)/g)].map(([, name]) => name);
    expect(Object.keys(manifest.scripts)).toEqual(expect.arrayContaining(scripts));
    for (const { title, body } of blocks.filter((block) => block.title?.startsWith('examples/'))) {
      expect(unindented(readFileSync(join(ROOT, title), 'utf8'))).toContain(unindented(body));
    }
  });
});
