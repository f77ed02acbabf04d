import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

const PACKAGE_FOLDER = /^.*\/node_modules\/(@[^/]+\/)?[^/]+/;
const LEGAL_FILE = /^(licen[cs]e|copying|notice)\b/i;

/** For packages that name a licence and ship no text of it. */
const TEXTS: Record<string, string> = {
  draco3dgltf: [
    'Copyright 2017 The Draco Authors. Changed for this bundle: its loader no longer reads files.',
    readFileSync(join(import.meta.dirname, 'Apache-2.0.txt'), 'utf8'),
  ].join('\n\n'),
};

function sectionFor(folder: string): string {
  const { name, version, license, repository } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => LEGAL_FILE.test(file));
  const texts = files.length > 0 ? files.map((file) => readFileSync(join(folder, file), 'utf8').trim()) : [TEXTS[name]];
  if (!texts[0]) throw new Error(`${name} is bundled, but ships no licence text. Add it to ${import.meta.filename}.`);
  // Section 3.2 of the MPL: say how to get the source.
  const source = /^MPL/.test(license) && [
    `${name} is included unchanged, under the Mozilla Public License 2.0.`,
    `Its source code is available under that licence at ${repository.url ?? repository}.`,
  ];
  return [`## ${name} - ${version} (${license})`, ...(source ? [source.join('\n')] : []), ...texts].join('\n\n');
}

/**
 * Writes `licences.md`. Vite's own list leaves out what only a worker uses, so give `collect` to the workers' builds,
 * and both plugins to the main one.
 */
export function licences(): { collect: Plugin; write: Plugin } {
  const folders = new Set<string>();
  return {
    collect: {
      name: 'collect licences',
      renderChunk(_code, { moduleIds }) {
        for (const id of moduleIds.filter((each) => !each.startsWith('\0'))) {
          const folder = PACKAGE_FOLDER.exec(id.replaceAll('\\', '/'))?.[0];
          if (folder) folders.add(folder);
        }
      },
    },
    write: {
      name: 'write licences',
      generateBundle() {
        const head = '# Licences\n\nThe code in this folder includes these packages.';
        const source = `${[head, ...[...folders].sort().map(sectionFor)].join('\n\n')}\n`;
        this.emitFile({ type: 'asset', fileName: 'licences.md', source });
      },
    },
  };
}
