import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { normalizePath } from 'vite';
import { defineConfig } from 'vitest/config';

const source = (file: string): string => join(import.meta.dirname, 'src', file);
// The whole path, because the clone may itself lie in a folder named src.
const SOURCE_PATTERN = normalizePath(source('')).replace(/[^\w/]/g, '\\$&');

/** Folders whose tests build the package, start programs or play runs by the hundred. */
const SLOW_FOLDERS = /^test\/(browser|cli|fuzz|package)\//;
const STARTS_PROGRAMS = /\/support\/(browser|command|install|page|programs)\.ts'/;

const tests = readdirSync(join(import.meta.dirname, 'test'), { recursive: true, encoding: 'utf8' })
  .map((file) => normalizePath(join('test', file)))
  .filter((file) => /\.test\.tsx?$/.test(file));
const slow = tests.filter(
  (file) =>
    SLOW_FOLDERS.test(file) ||
    file.includes('.slow.test.') ||
    STARTS_PROGRAMS.test(readFileSync(join(import.meta.dirname, file), 'utf8')),
);

export default defineConfig({
  resolve: {
    alias: [
      { find: /^heistlab$/, replacement: source('index.ts') },
      { find: /^heistlab\/engine$/, replacement: source('api/engine.ts') },
      { find: /^heistlab\/hfsm$/, replacement: source('hfsm/index.ts') },
      { find: /^heistlab\/hfsm\/tools$/, replacement: source('hfsm/tools.ts') },
    ],
  },
  test: {
    projects: [
      // Without isolation a process loads the simulation once, not once a file.
      { extends: true, test: { name: 'quick', include: ['test/**/*.test.{ts,tsx}'], exclude: slow, isolate: false } },
      { extends: true, test: { name: 'slow', include: slow } },
    ],
    globalSetup: 'test/support/global-setup.ts',
    // These only catch hangs: no test may depend on the machine's speed.
    testTimeout: 180_000,
    hookTimeout: 300_000,
    // Vitest turns each imported name into a getter, which slows the tick severalfold, so Node loads the source itself.
    execArgv: ['--import', 'tsx'],
    server: { deps: { external: [new RegExp(`${SOURCE_PATTERN}/(?!sandbox/).*\\.ts$`)] } },
  },
});
