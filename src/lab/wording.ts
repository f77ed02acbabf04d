import type { Overrides } from '../core/commands.ts';
import { TICKS_PER_SECOND } from '../core/units.ts';
import type { Moment } from './ask/watch.ts';
import type {
  BystanderHarm,
  Interval,
  MetricDifference,
  MetricFigure,
  Rate,
  TeamDifference,
  TunedAim,
  TuneResult,
} from './types.ts';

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

/** With about three figures that count, and never more decimals than it needs. */
export function rounded(value: number, decimals = 1): string {
  const isSmall = Math.abs(value) < 10;
  return String(Number(isSmall ? value.toPrecision(decimals + 1) : value.toFixed(1)) + 0);
}

export function metricValue(kind: MetricFigure['kind'], value: number): string {
  return kind === 'rate' ? percent(value) : rounded(value, 2);
}

export function figureText({ kind, mean, interval }: Pick<MetricFigure, 'kind' | 'mean' | 'interval'>): string {
  if (mean === null) return 'without a value';
  const range = interval.every(Number.isFinite)
    ? ` (${interval.map((end) => metricValue(kind, end)).join(' to ')})`
    : '';
  return metricValue(kind, mean) + range;
}

export function metricChangeText(
  name: string,
  kind: MetricFigure['kind'],
  { difference, interval, clear }: MetricDifference,
): string {
  if (difference === null) return `${name} has no value on one side.`;
  const shown = (value: number): string =>
    kind === 'rate' ? signed(value) : (value > 0 ? '+' : '') + rounded(value, 2);
  const range = interval.every(Number.isFinite) ? ` (${interval.map(shown).join(' to ')})` : '';
  const figures = `${shown(difference)}${kind === 'rate' ? ' points' : ''}${range}`;
  return clear
    ? `${name} is ${difference > 0 ? 'higher' : 'lower'}: ${figures}.`
    : `No clear change in ${name}: ${figures}.`;
}

export function timeText(tick: number): string {
  return `${+(tick / TICKS_PER_SECOND).toFixed(2)} s (tick ${tick})`;
}

export function momentText({ seed, tick, event, agent, team, room, schedule }: Moment): string {
  const about = [event, agent ?? team, room && `in ${room}`, schedule && `on ${schedule}`];
  return `Seed ${seed}, ${timeText(tick)}: ${about.filter(Boolean).join(', ')}`;
}

function aimText(aim: TunedAim): string {
  const { name, isTeam, kind, target, verdict, tolerance, runs } = aim;
  const measured = `${isTeam ? `team ${name} wins` : `${name} is`} ${figureText(aim)} ${isTeam ? 'of' : 'over'} ${count(runs, 'run')} on unused seeds`;
  if (target === null) return `With the best values found, ${measured}.`;
  const goal = `The target of ${metricValue(kind, target)}`;
  const margin = kind === 'rate' ? '3 points' : rounded(tolerance);
  if (verdict === 'reached') return `${goal} is reached: ${measured}.`;
  if (verdict === 'unconfirmed') {
    return `${goal} is not confirmed: ${measured}. It takes more runs to be sure of it to within ${margin}.`;
  }
  if (verdict === 'unreachable') {
    return `${goal} cannot be reached within these ranges, as far as the search can tell. At the nearest, ${measured}.`;
  }
  return `${goal} is missed by more than ${margin}: ${measured}. More runs may get nearer.`;
}

export function verdictText({ aims }: TuneResult): string {
  return aims.map(aimText).join(' ');
}

export function harmText({ present, hurt, down, hurtShare, interval }: BystanderHarm): string {
  const share = `${percent(hurtShare)} (${percentRange(interval)})`;
  return `${share} of bystanders hurt; in a mean run ${hurt.toFixed(2)} of ${+present.toFixed(1)}, and ${down.toFixed(2)} down`;
}

/** An event's field as text. */
export function textOf(value: unknown): string {
  if (typeof value === 'string') return value;
  return Array.isArray(value) && value.every((part) => typeof part === 'string')
    ? value.join('/')
    : JSON.stringify(value);
}
