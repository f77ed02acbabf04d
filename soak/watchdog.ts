import { Worker } from 'node:worker_threads';

/** What ends a process that has used up its processor time. */
export const OUT_OF_TIME = 'SIGALRM';

// On a thread of its own, since a job that hangs never lets a timer run.
const WATCHDOG = `
  const deadline = require('node:worker_threads').workerData;
  setInterval(() => {
    const { user, system } = process.cpuUsage();
    if ((user + system) / 1e6 > deadline[0]) process.kill(process.pid, '${OUT_OF_TIME}');
  }, 250);
`;

/** Returns the way to say how many more seconds of processor time this process may take. */
export function startWatchdog(): (seconds: number) => void {
  const deadline = new Float64Array(new SharedArrayBuffer(8)).fill(Infinity);
  new Worker(WATCHDOG, { eval: true, workerData: deadline }).unref();
  return (seconds) => {
    const { user, system } = process.cpuUsage();
    deadline[0] = (user + system) / 1e6 + seconds;
  };
}
