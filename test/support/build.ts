import { execFile } from 'node:child_process';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { inject, vi } from 'vitest';

export const ROOT = join(import.meta.dirname, '../..');

function claim(file) {
  try {
    writeFileSync(file, '', { flag: 'wx' });
    return true;
  } catch (error) {
    if (error.code !== 'EEXIST') throw error;
    return false;
  }
}

/** The folder of a built part. The first test of a run to ask builds it, and the others wait. */
export async function built(part: 'code' | 'sandbox'): Promise<string> {
  const out = inject('runFolder');
  const [lock, log, done] = ['lock', 'log', 'done'].map((kind) => join(out, `${part}.${kind}`));
  if (claim(lock)) {
    writeFileSync(join(out, 'package.json'), '{ "type": "module" }');
    const options = { cwd: ROOT, env: { ...process.env, NODE_ENV: 'production' } };
    const script = ['--import', 'tsx', 'scripts/build.ts', '--out', out, part];
    const building = promisify(execFile)(process.execPath, script, options);
    writeFileSync(log, await building.then(() => '', String));
    renameSync(log, done);
  }
  await vi.waitUntil(() => existsSync(done), { timeout: 280_000, interval: 100 });
  const failure = readFileSync(done, 'utf8');
  if (failure) throw new Error(`The build failed: ${failure}`);
  return join(out, part);
}
