import { spawnSync } from 'node:child_process';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { expect, it } from 'vitest';

it('the kernel stands alone in under 5 kB, minified and gzipped', async () => {
  const { output } = await build({
    configFile: false,
    logLevel: 'silent',
    build: { write: false, rolldownOptions: { input: 'src/hfsm/index.ts', preserveEntrySignatures: 'strict' } },
  });
  const [{ code, exports, moduleIds }] = output;
  expect(exports).toContain('think');
  expect(moduleIds.filter((id) => !id.includes('/src/hfsm/'))).toEqual([]);
  expect(gzipSync(code).length).toBeLessThan(5000);
}, 60_000);

it('a misspelt name is a type error, and the examples have none', () => {
  const { stdout, status } = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'test/hfsm']);
  expect([String(stdout), status]).toEqual(['', 0]);
}, 60_000);
