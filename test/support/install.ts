import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { built, ROOT } from './build.ts';
import { folderWith } from './command.ts';

/** A new folder with these files and the examples, in which `import 'heistlab'` finds this run's build. */
export async function projectWith(files = {}, examples = 'examples') {
  const dist = dirname(await built('code'));
  const folder = folderWith({ 'package.json': { type: 'module' }, ...files });
  const installed = join(folder, 'node_modules/heistlab');
  mkdirSync(installed, { recursive: true });
  cpSync(join(ROOT, 'package.json'), join(installed, 'package.json'));
  symlinkSync(dist, join(installed, 'dist'), 'junction');
  for (const name of ['three', 'bitecs']) {
    symlinkSync(join(ROOT, 'node_modules', name), join(folder, 'node_modules', name), 'junction');
  }
  cpSync(join(ROOT, examples), join(folder, 'examples'), { recursive: true });
  return folder;
}
