#!/usr/bin/env node
import { inspect } from 'node:util';
import { CommanderError } from 'commander';
import { InputError } from '../core/errors.ts';
import { interrupted, listenForInterrupts } from './interrupt.ts';
import { causeOf, Failure, isReaderGone, say } from './messages.ts';
import { createProgram } from './program.ts';

const FAILED = 1;
const BAD_INPUT = 2;

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_INPUT;
  if (process.env.HEISTLAB_DEBUG) say(inspect(error));
  if (error instanceof InputError || error instanceof Failure) {
    say(error.message);
    return error instanceof InputError ? BAD_INPUT : FAILED;
  }
  say(`Heistlab failed: ${causeOf(error)}\nSet HEISTLAB_DEBUG=1 to see where.`);
  return FAILED;
}

function fail(error: unknown): void {
  if (!interrupted.aborted) process.exitCode = report(error);
}

listenForInterrupts();
// With nobody to read the messages, the results are still worth finishing.
process.stderr.on('error', () => {});
process.stdout.on('error', (error) => {
  if (!isReaderGone(error)) fail(new Failure(`Cannot write to standard output: ${causeOf(error)}.`));
});
process.on('uncaughtException', (error) => {
  fail(error);
  process.exit();
});

// Not awaited: in the bundle, a command's chunk may import from this one, and would wait for it for ever.
createProgram().parseAsync().catch(fail);
