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

export function parseExpectation(text: string): Expectation {
  const [team, [low, high]] = nameAndNumbers(text, 'TEAM=LOW:HIGH, such as crew=0.5:0.7', [2]);
  return { team, low, high };
}

export function parseTarget(text: string): { team: string; rate: number } {
  const [team, [rate]] = nameAndNumbers(text, 'TEAM=RATE, such as crew=0.6', [1]);
  return { team, rate };
}
