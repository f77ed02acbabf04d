import { openEventsFile } from '../../src/cli/events-file.ts';
import * as heistlab from '../../src/index.ts';
import { type Input, VARIED } from './inputs.ts';
import { replaying } from './replaying.ts';
import type { Stopwatch } from './stopwatch.ts';

/** Enough for wins and losses. */
const SEEDS_PLAYED = 4;
/** A run has about a hundred times as many events as agents. */
const ROWS_FOR_A_RUN_OF_EVENTS = 100;

/** The studies of `bank`, less their runs. */
export async function questionTimes(
  { rows: runs, file }: Input,
  watch: Stopwatch,
  scene: heistlab.Scene,
  level: heistlab.Level,
): Promise<void> {
  const runner = replaying(level, SEEDS_PLAYED);
  const variant = { [VARIED]: 0.9 };
  async function writeEvents(name: string): Promise<void> {
    const events = await openEventsFile(file(name), heistlab.eventTable([scene], 'true'));
    const onRow = (row: heistlab.Row): void => events.write(row);
    await heistlab.batch(scene, { runs: Math.ceil(runs / ROWS_FOR_A_RUN_OF_EVENTS), runner, events: 'true', onRow });
    events.close();
  }
  const studies: Record<string, (runs: number) => Promise<unknown>> = {
    find: (runs) => heistlab.find(scene, { runs, runner, where: 'event == "fall"', by: ['role', 'room'] }),
    profile: (runs) => heistlab.profile(scene, { runs, runner }),
    explain: (runs) => heistlab.explain(scene, { runs, runner, causes: false }),
    'explain, with causes': (runs) =>
      heistlab.explain(scene, { runs: Math.max(SEEDS_PLAYED, Math.ceil(runs / 10)), runner }),
    compare: (runs) => heistlab.compare(scene, { runs, runner, variant }),
    league: (runs) => heistlab.league(scene, { runs: Math.ceil(runs / 20), runner }),
    async forecast(runs) {
      for await (const _ of heistlab.forecast(scene, heistlab.withOverrides(scene, variant), {
        runs,
        runner,
        profile: true,
      }));
    },
  };
  for (const [name, study] of Object.entries(studies)) {
    await study(SEEDS_PLAYED);
    await watch.best(`${name}, less its runs`, () => study(runs));
  }
  await heistlab.batch(scene, { runs: 1, runner, events: 'true' });
  await watch.once('CSV of events', () => writeEvents('events.csv'));
  await watch.once('Parquet of events', () => writeEvents('events.parquet'));
}
