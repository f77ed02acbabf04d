import { Presets, SingleBar } from 'cli-progress';
import type { Progress } from '../lab/types.ts';

/** A bar on a terminal; in a log, a line every ten seconds. */
export function createProgress(): { update(progress: Progress): void; stop(): void } {
  const bar = new SingleBar(
    {
      format: `${process.stderr.isTTY ? '{bar} ' : ''}{value} of {total} runs, {duration_formatted}`,
      barsize: 30,
      clearOnComplete: true,
      noTTYOutput: true,
      notTTYSchedule: 10_000,
      linewrap: true,
      gracefulExit: false,
    },
    Presets.shades_classic,
  );
  return {
    update({ done, total }: Progress): void {
      if (done === 0) return;
      if (!bar.isActive) bar.start(total, done);
      bar.setTotal(total);
      bar.update(done);
    },
    stop: () => bar.stop(),
  };
}
