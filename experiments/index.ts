import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { bundle } from '../bench/bundle.ts';

const root = join(import.meta.dirname, '..');
const program = await bundle(join(root, 'experiments/main.ts'), join(root, 'node_modules/.cache/heistlab/experiments'));
process.exitCode = spawnSync(process.execPath, [program, ...process.argv.slice(2)], { stdio: 'inherit' }).status ?? 1;
