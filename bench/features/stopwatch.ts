/** Milliseconds for which a quick feature is repeated. A slow one runs once. */
const PATIENCE = 150;

/** Milliseconds of CPU time under which its count is too coarse to use. */
const COARSE = 20;

/** Keeps the least nanoseconds that each feature took. CPU time counts where it is less, so that a busy machine matters little. */
export class Stopwatch {
  readonly times = new Map<string, number>();

  /** Both are in milliseconds. */
  note(feature: string, wall: number, cpu: number): void {
    const least = Math.min(wall, Math.max(cpu, COARSE)) * 1e6;
    this.times.set(feature, Math.min(least, this.times.get(feature) ?? Infinity));
  }

  async once<Result>(feature: string, work: () => Result | Promise<Result>): Promise<Result> {
    const [usage, start] = [process.cpuUsage(), performance.now()];
    const result = await work();
    const [wall, { user, system }] = [performance.now() - start, process.cpuUsage(usage)];
    this.note(feature, wall, (user + system) / 1e3);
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
