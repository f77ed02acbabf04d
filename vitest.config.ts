import { join } from 'node:path';
import { normalizePath } from 'vite';
import { defineConfig } from 'vitest/config';

const source = (file: string): string => join(import.meta.dirname, 'src', file);
// The whole path, because the clone may itself lie in a folder named src.
const SOURCE_PATTERN = normalizePath(source('')).replace(/[^\w/]/g, '\\$&');

export default defineConfig({
  resolve: {
    alias: [
      { find: /^heistlab$/, replacement: source('index.ts') },
      { find: /^heistlab\/hfsm$/, replacement: source('hfsm/index.ts') },
      { find: /^heistlab\/hfsm\/tools$/, replacement: source('hfsm/tools.ts') },
    ],
  },
  test: {
    include: ['test/**/*.test.{ts,tsx}'],
    globalSetup: 'test/support/global-setup.ts',
    // These only catch hangs: no test may depend on the machine's speed.
    testTimeout: 180_000,
    hookTimeout: 300_000,
    // Vitest turns each imported name into a getter, which slows the tick severalfold, so Node loads the source itself.
    execArgv: ['--import', 'tsx'],
    server: { deps: { external: [new RegExp(`${SOURCE_PATTERN}/(?!sandbox/).*\\.ts$`)] } },
  },
});
