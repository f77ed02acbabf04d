import { getSystemErrorMap } from 'node:util';

/** The input was sound, but the work could not be done. Shown with no stack trace. */
export class Failure extends Error {
  override name = 'Failure';
}

/** What went wrong in a few words: a system error's code, call and path are left out. */
export function causeOf(error: unknown): string {
  if (error instanceof AggregateError) return causeOf(error.errors[0]);
  if (!(error instanceof Error)) return String(error);
  const { errno } = error as NodeJS.ErrnoException;
  return (errno !== undefined && getSystemErrorMap().get(errno)?.[1]) || error.message;
}

/** As when `| head` has seen enough, which is no fault. */
export function isReaderGone(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code === 'EPIPE';
}

/** A mistyped option can put a queue's URL into any message. */
function withoutPasswords(text: string): string {
  return text.replace(/(rediss?:\/*)\S*@/gi, '$1***@').replace(/([?&]password=)[^\s&']*/gi, '$1***');
}

/** Users' names stay text: none may steer the terminal. */
function harmless(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

const OVER_PROGRESS_BAR = '\r\x1b[K';

/** A message, on standard error. */
export function say(text: string): void {
  const overProgressBar = process.stderr.isTTY ? OVER_PROGRESS_BAR : '';
  process.stderr.write(`${overProgressBar}${harmless(withoutPasswords(text.trimEnd()))}\n`);
}

/** A result, on standard output. */
export function print(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(OVER_PROGRESS_BAR);
  process.stdout.write(`${harmless(text.trimEnd())}\n`);
}

export function toJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function printJson(value: unknown): void {
  process.stdout.write(toJson(value));
}
