import { resolve } from 'node:path';

/** One line of the report. Each part named in index.ts exports `run(): Promise<Figure[]>`. */
export interface Figure {
  work: string;
  /** The measurements behind the value, in words. */
  detail: string;
  value: number;
  /** `x` unless given. */
  unit?: string;
  target?: { atLeast: number } | { atMost: number };
}

/** Does one round of work and returns how many operations that was. */
export type Contender = () => number | Promise<number>;

/** A trial: shows that a part works, with figures too rough to quote. */
export const QUICK = process.argv.includes('--quick');
/** Inside the project, so that bundles written there find its dependencies. */
export const SCRATCH = resolve('node_modules/.cache/heistlab-bench');

export function median(samples: readonly number[]): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * The median nanoseconds an operation of each contender. They take turns, in an order that reverses every round, so
 * that drift in the machine's speed falls on all alike.
 */
export async function race<Name extends string>(
  contenders: Record<Name, Contender>,
  { rounds = QUICK ? 3 : 11, warmUps = QUICK ? 1 : 2, clock = () => performance.now() } = {},
): Promise<Record<Name, number>> {
  const entries = Object.entries<Contender>(contenders).map(([name, work]) => ({
    name,
    work,
    samples: [] as number[],
  }));
  for (let round = -warmUps; round < rounds; round++) {
    for (const { work, samples } of entries.reverse()) {
      const start = clock();
      const operations = await work();
      if (round >= 0) samples.push(((clock() - start) * 1e6) / operations);
    }
  }
  return Object.fromEntries(entries.map(({ name, samples }) => [name, median(samples)])) as Record<Name, number>;
}

/** Stops the part: a ratio means nothing if the two sides did different work. */
export function agree(holds: boolean, what: string): void {
  if (!holds) throw new Error(`No agreement: ${what}`);
}

export function formatNumber(value: number): string {
  return value.toLocaleString('en', { maximumSignificantDigits: 3 });
}

export function formatTime(nanoseconds: number): string {
  if (nanoseconds < 1e3) return `${formatNumber(nanoseconds)} ns`;
  if (nanoseconds < 1e6) return `${formatNumber(nanoseconds / 1e3)} µs`;
  return nanoseconds < 1e9 ? `${formatNumber(nanoseconds / 1e6)} ms` : `${formatNumber(nanoseconds / 1e9)} s`;
}

export function formatBytes(bytes: number): string {
  return `${formatNumber(bytes / 1e6)} MB`;
}

/** How many times faster Heistlab is than a peer, from two results of `race`. */
export function speedUp(work: string, ours: number, peerName: string, peer: number, atLeast: number): Figure {
  const detail = `Heistlab ${formatTime(ours)}, ${peerName} ${formatTime(peer)}`;
  return { work, detail, value: peer / ours, target: { atLeast } };
}

export function formatFigure({ work, detail, value, unit = 'x', target }: Figure): string {
  let verdict = '';
  if (target) {
    const [bound, limit, met] =
      'atLeast' in target
        ? ['at least', target.atLeast, value >= target.atLeast]
        : ['at most', target.atMost, value <= target.atMost];
    verdict = ` (target ${bound} ${limit}${unit}: ${met ? 'met' : 'MISSED'})`;
  }
  return `${work}: ${formatNumber(value)}${unit}${verdict}\n    ${detail}`;
}
