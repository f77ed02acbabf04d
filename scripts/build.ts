// Usage: tsx scripts/build.ts [--out FOLDER] [code] [types] [sandbox]
import { execFileSync } from 'node:child_process';
import { chmodSync, copyFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'vite';
import manifest from '../package.json' with { type: 'json' };
import { constantBindings } from './build/constant-bindings.ts';
import { licences } from './build/licences.ts';
import { portableDraco } from './build/portable-draco.ts';

const root = join(import.meta.dirname, '..');
const { values, positionals } = parseArgs({ options: { out: { type: 'string' } }, allowPositionals: true });
const out = resolve(values.out ?? join(root, 'dist'));

/** Installed for the declarations that name them, but bundled: their many files would slow every start. */
const FOR_TYPES_ONLY = ['jsonc-parser', 'zod'];
const installed = Object.keys(manifest.dependencies).filter((name) => !FOR_TYPES_ONLY.includes(name));

const PARTS: Record<string, () => unknown> = {
  /** One build, so that a plugin which imports the library shares its modules with the command that loaded it. */
  async code() {
    const entry = {
      index: 'src/index.ts',
      engine: 'src/api/engine.ts',
      hfsm: 'src/hfsm/index.ts',
      'hfsm-tools': 'src/hfsm/tools.ts',
      bitecs: 'src/cli/shared-bitecs.ts',
      heistlab: 'src/cli/main.ts',
      'bake-thread': 'src/cli/queue/bake-thread.ts',
      'pool-worker': 'src/cli/pool-worker.ts',
    };
    await build({
      root,
      configFile: false,
      logLevel: 'warn',
      plugins: [portableDraco, constantBindings, ...Object.values(licences())],
      build: {
        lib: { entry, formats: ['es'] },
        outDir: join(out, 'code'),
        emptyOutDir: true,
        target: 'es2023',
        minify: false,
        reportCompressedSize: false,
        rolldownOptions: {
          external: (id) => id.startsWith('node:') || installed.some((name) => `${id}/`.startsWith(`${name}/`)),
          output: { topLevelVar: false },
        },
      },
    });
    copyFileSync(join(root, 'src/cli/pool-entry.cjs'), join(out, 'code/pool-entry.cjs'));
    chmodSync(join(out, 'code/heistlab.js'), 0o755);
  },

  types() {
    const outDir = join(out, 'types');
    rmSync(outDir, { recursive: true, force: true });
    const tsc = join(root, 'node_modules/typescript/bin/tsc');
    execFileSync(process.execPath, [tsc, '-p', join(root, 'tsconfig.types.json'), '--outDir', outDir], {
      stdio: 'inherit',
    });
  },

  sandbox: () =>
    build({ configFile: join(root, 'vite.config.ts'), logLevel: 'warn', build: { outDir: join(out, 'sandbox') } }),
};

for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) await PARTS[name]();
