import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { inject, onTestFinished, vi } from 'vitest';
import { built } from './build.ts';

export const until = (condition) => vi.waitUntil(condition, { timeout: 150_000, interval: 20 });

/** A new folder holding these files, removed after the test. Objects are written as JSON. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'heistlab '));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), isRaw ? content : JSON.stringify(content, null, 2));
  }
  return folder;
}

/** Starts a program, which is killed when the test ends. `output` grows as it prints. */
export function start(program, args, { env, ...options } = {}) {
  const cache = join(inject('runFolder'), 'bakes');
  const child = spawn(program, args, {
    ...options,
    env: { ...process.env, HEISTLAB_CACHE: cache, HEISTLAB_QUEUE: '', ...env },
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name]?.setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  const ended = once(child, 'close').then(([status, signal]) => ({ status, signal, ...output }));
  onTestFinished(() => {
    child.kill('SIGKILL');
  });
  /** The first match in what it has printed, once there is one. */
  const printed = (pattern) =>
    until(() => {
      const match = pattern.exec(output.stdout + output.stderr);
      if (!match && child.exitCode !== null) throw new Error(`It ended without printing ${pattern}: ${output.stderr}`);
      return match;
    });
  return { child, output, ended, printed };
}

export async function startHeistlab(args, options) {
  return start(process.execPath, [join(await built('code'), 'heistlab.js'), ...args], options);
}

/** Runs the built command to its end: `{ status, stdout, stderr }`. */
export async function heistlab(args, options) {
  return (await startHeistlab(args, options)).ended;
}

/** Starts `heistlab open` on a free port. */
export async function openSandbox(args, options) {
  await built('sandbox');
  const server = await startHeistlab(['open', ...args, '--port', '0'], options);
  const [url] = await server.printed(/http:\S+(?=\n)/);
  return { ...server, url };
}
