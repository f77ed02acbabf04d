import { constants } from 'node:os';

/** Milliseconds that a command has to tidy up. */
const GRACE = 3000;

const control = new AbortController();

/** Aborts on Ctrl-C or a request to terminate. */
export const interrupted: AbortSignal = control.signal;

export function listenForInterrupts(): void {
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    process.on(signal, () => {
      if (interrupted.aborted) process.exit();
      process.exitCode = 128 + constants.signals[signal];
      control.abort();
      setTimeout(() => process.exit(), GRACE).unref();
    });
  }
}

export function untilInterrupted(): Promise<void> {
  return new Promise((resolve) =>
    interrupted.aborted ? resolve() : interrupted.addEventListener('abort', () => resolve()),
  );
}
