import { spawnSync } from 'node:child_process';
import manifest from '../package.json' with { type: 'json' };
import type { BatchResult } from '../src/lab/index.ts';

/** The built command, as an installed package runs it. */
export const HEISTLAB: string = manifest.bin.heistlab;

export function runNode(...options: string[]): { stdout: string; stderr: string } {
  const { status, stdout, stderr } = spawnSync(process.execPath, options, { encoding: 'utf8', maxBuffer: Infinity });
  if (status !== 0) throw new Error(`node ${options.join(' ')} ended with status ${status}\n${stderr}`);
  return { stdout, stderr };
}

/** What must be equal between two batches of the same runs. */
export function digest({ agentTicks, teams }: BatchResult): string {
  return JSON.stringify({ agentTicks, teams });
}

export function batchBank(runs: number, workers: number): BatchResult {
  return JSON.parse(
    runNode(HEISTLAB, 'batch', 'bank', '--runs', `${runs}`, '--workers', `${workers}`, '--json').stdout,
  );
}
