import type { Overrides } from '../core/commands.ts';
import type { BystanderHarm, Interval, Rate, TeamDifference, TuneResult } from './types.ts';

export function count(number: number, noun: string): string {
  return `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;
}

/** Rows of cells as aligned columns. */
export function columns(rows: (string | number)[][], indent = ''): string {
  const cells = rows.map((row) => row.map((cell) => String(typeof cell === 'number' ? +cell.toFixed(3) : cell)));
  const widths = cells[0].map((_, i) => cells.reduce((widest, row) => Math.max(widest, row[i].length), 0));
  const pad = (cell: string, i: number): string => cell.padEnd(widths[i]);
  return cells.map((row) => indent + row.map(pad).join('  ').trimEnd()).join('\n');
}

export function percent(rate: number): string {
  return `${(100 * rate).toFixed(1)}%`;
}

export function percentRange([low, high]: Interval): string {
  return `${percent(low)} to ${percent(high)}`;
}

export function rateText({ winRate, interval }: Pick<Rate, 'winRate' | 'interval'>): string {
  return `${percent(winRate)} (${percentRange(interval)})`;
}

/** In percentage points, with its sign. */
export function signed(difference: number): string {
  return `${difference > 0 ? '+' : ''}${(100 * difference).toFixed(1)}`;
}

/** For a POSIX shell. */
export function quote(word: string): string {
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export function valuesText(values: Overrides): string {
  return Object.entries(values)
    .map(([path, value]) => `${path}=${value}`)
    .join(', ');
}

export function differenceText(team: string, { difference, interval, clear }: TeamDifference): string {
  const figures = `${signed(difference)} points (${signed(interval[0])} to ${signed(interval[1])})`;
  if (!clear) return `No clear change for ${team}: ${figures}.`;
  return `Team ${team} wins ${difference > 0 ? 'more' : 'less'} often: ${figures}.`;
}

export function verdictText({ team, target, verdict, validation }: TuneResult): string {
  const measured = `team ${team} wins ${rateText(validation)} of ${count(validation.runs, 'run')} on unused seeds`;
  if (target === null) return `With the best values found, ${measured}.`;
  const goal = `The target of ${percent(target)}`;
  if (verdict === 'reached') return `${goal} is reached: ${measured}.`;
  if (verdict === 'unconfirmed') {
    return `${goal} is not confirmed: ${measured}. It takes more runs to be sure of it to within 3 points.`;
  }
  if (verdict === 'unreachable') {
    return `${goal} cannot be reached within these ranges, as far as the search can tell. At the nearest, ${measured}.`;
  }
  return `${goal} is missed by more than 3 points: ${measured}. More runs may get nearer.`;
}

export function harmText({ present, hurt, down, hurtShare, interval }: BystanderHarm): string {
  const share = `${percent(hurtShare)} (${percentRange(interval)})`;
  return `${share} of bystanders hurt; in a mean run ${hurt.toFixed(2)} of ${+present.toFixed(1)}, and ${down.toFixed(2)} down`;
}
