/** Milliseconds for which a quick feature is repeated. A slow one runs once. */
const PATIENCE = 150;

/** Keeps the least nanoseconds that each feature took. */
export class Stopwatch {
  readonly times = new Map<string, number>();

  async once<Result>(feature: string, work: () => Result | Promise<Result>): Promise<Result> {
    const start = performance.now();
    const result = await work();
    this.times.set(feature, Math.min((performance.now() - start) * 1e6, this.times.get(feature) ?? Infinity));
    return result;
  }

  async best<Result>(feature: string, work: () => Result | Promise<Result>): Promise<Result> {
    const end = performance.now() + PATIENCE;
    for (;;) {
      const result = await this.once(feature, work);
      if (performance.now() >= end) return result;
    }
  }
}
