import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';

const { dependencies, devDependencies } = createRequire(import.meta.url)('../package.json');
const isInstalled = (name) => existsSync(new URL(`../node_modules/${name}/package.json`, import.meta.url));

if (!Object.keys({ ...dependencies, ...devDependencies }).every(isInstalled)) {
  console.error('Installing the dependencies ...');
  // With scripts, `prepare` would make a build that the caller is about to make itself.
  const { status } = spawnSync('npm ci --include=dev --ignore-scripts', { shell: true, stdio: ['ignore', 2, 2] });
  process.exitCode = status ?? 1;
}
