import { HEISTLAB, runNode } from '../command.ts';
import { type Input, RUN_SECONDS } from './inputs.ts';
import type { Stopwatch } from './stopwatch.ts';

const TELL_CPU = `process.on('exit', () => console.error('cpu %d', process.cpuUsage().user + process.cpuUsage().system));`;

/** Whole processes. The first `check` bakes; the commands after it find the level in the cache. */
export function commandTimes({ file, rows, traceSeconds }: Input, watch: Stopwatch): void {
  const building = file('building.jsonc');
  const trace = file('trace.jsonl.gz');
  const commands = {
    'check, baking': ['check', building],
    check: ['check', building],
    params: ['params', building],
    [`run, ${RUN_SECONDS} s`]: ['run', building, '--set', `timeLimit=${RUN_SECONDS}`],
    'check, with a plugin in TypeScript': ['check', building, '--plugin', 'examples/overwatch/overwatch.ts'],
    'run --trace': ['run', 'bank', '--set', 'endless=true', '--set', `timeLimit=${traceSeconds}`, '--trace', trace],
    'run TRACE': ['run', trace],
    'why TRACE': ['why', trace, '--tick', '20', '--agent', 'crew.medic.1'],
    'batch --resume': [
      'batch',
      'bank',
      '--runs',
      `${rows}`,
      '--resume',
      '--out',
      file('runs.csv'),
      '--agents-out',
      file('agents.csv'),
    ],
  };
  for (const [name, words] of Object.entries(commands)) {
    const start = performance.now();
    const { stderr } = runNode('--import', `data:text/javascript,${encodeURIComponent(TELL_CPU)}`, HEISTLAB, ...words);
    watch.note(`heistlab ${name}`, performance.now() - start, Number(/cpu (\d+)\n$/.exec(stderr)?.[1]) / 1e3);
  }
}
