import { InputError } from '../core/errors.ts';
import type { Axis, Expectation } from './types.ts';

/** Splits at the last `=`, since a team's name may hold one. */
function nameAndValue(text: string, form: string): [string, string] {
  const at = text.lastIndexOf('=');
  if (at < 1 || at === text.length - 1) throw new InputError(`"${text}" is not of the form ${form}.`);
  return [text.slice(0, at).trim(), text.slice(at + 1)];
}

function nameAndNumbers(text: string, form: string, counts: number[]): [string, number[]] {
  const [name, value] = nameAndValue(text, form);
  const numbers = value.split(':').map((part) => (part.trim() === '' ? Number.NaN : Number(part)));
  if (!counts.includes(numbers.length) || !numbers.every(Number.isFinite)) {
    throw new InputError(`"${text}" is not of the form ${form}.`);
  }
  return [name, numbers];
}

export function parseAxis(text: string): Axis {
  const form = 'PATH=FROM:TO, PATH=FROM:TO:STEP or PATH=A,B,C';
  const [path, value] = nameAndValue(text, form);
  if (value.includes(':')) {
    const [, [from, to, step]] = nameAndNumbers(text, form, [2, 3]);
    return { path, from, to, step };
  }
  const values = value.split(',').map((part) => part.trim());
  if (values.includes('')) throw new InputError(`"${text}" has an empty value in its list.`);
  return { path, values };
}

/** `team` may name a metric. An end that is left out is no limit. */
export function parseExpectation(text: string): Expectation {
  const form = 'TEAM=LOW:HIGH or METRIC=LOW:HIGH, such as crew=0.5:0.7';
  const [team, range] = nameAndValue(text, form);
  const ends = range.split(':').map((end, index) => (end.trim() === '' ? [-Infinity, Infinity][index] : Number(end)));
  if (ends.length !== 2 || ends.some(Number.isNaN) || !ends.some(Number.isFinite)) {
    throw new InputError(`"${text}" is not of the form ${form}.`);
  }
  return { team, low: ends[0], high: ends[1] };
}

/** `team` may name a metric. */
export function parseTarget(text: string): { team: string; rate: number } {
  const [team, [rate]] = nameAndNumbers(text, 'TEAM=RATE or METRIC=VALUE, such as crew=0.6', [1]);
  return { team, rate };
}

export function parseMetrics(texts: string[] = []): Record<string, string> {
  const metrics = new Map<string, string>();
  for (const text of texts) {
    const [, name, expression] = /^\s*([^=]*?)\s*=(?!=)(.*)$/s.exec(text) ?? [];
    if (!name) throw new InputError(`"${text}" is not of the form NAME=EXPRESSION, such as quiet=!alarm.`);
    if (metrics.has(name)) throw new InputError(`The metric ${name} is defined twice.`);
    metrics.set(name, expression);
  }
  return Object.fromEntries(metrics);
}
