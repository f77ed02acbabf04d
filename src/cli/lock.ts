import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { digest } from './digest.ts';
import { pause } from './pause.ts';

const IGNORES_CASE = process.platform === 'win32' || process.platform === 'darwin';
const MACHINE = digest(hostname()).slice(0, 8);
const ATTEMPTS = 4;
const LONGEST_PAUSE_MILLISECONDS = 40;

const held = new Set<string>();
process.on('exit', () => {
  for (const lock of held) rmSync(lock, { force: true });
});

/** One spelling for all that the file system takes as the same name. */
export function folded(name: string): string {
  return IGNORES_CASE ? name.normalize().toLowerCase() : name;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Another process's lock with this prefix. Those that a killed process left on this machine are cleared away. */
function rivalIn(folder: string, prefix: string, own: string): string | undefined {
  return readdirSync(folder).find((name) => {
    if (!name.startsWith(prefix) || name === own) return false;
    const [machine, pid] = name.slice(prefix.length).split(/[-.]/);
    if (machine !== MACHINE || isRunning(Number(pid))) return true;
    rmSync(join(folder, name), { force: true });
    return false;
  });
}

/**
 * Keeps other commands from writing a file until this one exits. Each process leaves a lock of its own and then looks
 * for others', so no two can both go ahead, even while taking over from a killed one. Locks that expire by the clock
 * would be lost during a long bake, and would hold up a resume after a kill.
 */
export function lock(target: string): void {
  const folder = dirname(target);
  const prefix = `.heistlab-${digest(folded(basename(target))).slice(0, 12)}-`;
  const own = `${prefix}${MACHINE}-${process.pid}.lock`;
  for (let attempt = 1; ; attempt++) {
    writeFileSync(join(folder, own), '');
    held.add(join(folder, own));
    const rival = rivalIn(folder, prefix, own);
    if (!rival) return;
    rmSync(join(folder, own));
    if (attempt === ATTEMPTS) {
      throw new Error(`another Heistlab command is writing it. If none is, delete ${join(folder, rival)}`);
    }
    // Two that started together have both stepped back.
    pause(Math.random() * LONGEST_PAUSE_MILLISECONDS);
  }
}
