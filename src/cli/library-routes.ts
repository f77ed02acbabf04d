import { readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

type ModuleRoute = [path: string, route: () => Promise<[type: string, body: string]>];

/**
 * The built library as a page's plugins import it. A browser cannot look up a package, and an import map would not reach
 * the page's workers, so imports of bitECS are pointed at the installed copy.
 */
export function libraryRoutes(folder: string, url: string): ModuleRoute[] {
  const bitecs = `${url}/installed/bitecs.js`;
  const route = (path: string, file: string | URL): ModuleRoute => [
    path,
    async () => [
      'text/javascript; charset=utf-8',
      (await readFile(file, 'utf8')).replace(/^((?:import|export)\b.*)"bitecs";$/gm, `$1"${bitecs}";`),
    ],
  ];
  const modules = readdirSync(folder).filter((name) => name.endsWith('.js'));
  return [
    route(bitecs, new URL(import.meta.resolve('bitecs'))),
    ...modules.map((name) => route(`${url}/${name}`, join(folder, name))),
  ];
}
