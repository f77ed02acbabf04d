import { once } from 'node:events';
import { constants } from 'node:os';

/** Milliseconds that a command has to tidy up. */
const GRACE = 3000;
const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

const control = new AbortController();

/** Aborts on Ctrl-C or a request to terminate. */
export const interrupted: AbortSignal = control.signal;

function interrupt(signal: NodeJS.Signals): void {
  if (interrupted.aborted) process.exit();
  process.exitCode = 128 + constants.signals[signal];
  control.abort();
  setTimeout(() => process.exit(), GRACE).unref();
}

export function listenForInterrupts(): void {
  for (const signal of SIGNALS) process.on(signal, interrupt);
}

/** For long work that gives the event loop no turn, and so no listener its say: a signal ends the process outright. */
export function killable<Result>(work: () => Result): Result {
  for (const signal of SIGNALS) process.off(signal, interrupt);
  try {
    return work();
  } finally {
    listenForInterrupts();
  }
}

export async function untilInterrupted(): Promise<void> {
  if (!interrupted.aborted) await once(interrupted, 'abort');
}
