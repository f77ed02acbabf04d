// The files that this command reads and writes, so that it never writes over one of its own.
import { accessSync, constants } from 'node:fs';
import { InputError } from '../core/errors.ts';
import { folded, lock } from './lock.ts';
import { causeOf } from './messages.ts';
import { descriptorOf, identityOf, statOf, targetOf } from './places.ts';

export type InputKind = 'parameters';

interface Claim {
  file: string;
  /** An input of this kind may be the same file, since the output carries on all that it held. */
  updates?: InputKind;
}

const inputs = new Map<string, InputKind | undefined>();
const outputs = new Map<string, Claim>();

function refuseIfRead(identity: string): void {
  const claim = outputs.get(identity);
  if (!claim || !inputs.has(identity) || (claim.updates && claim.updates === inputs.get(identity))) return;
  throw new InputError(`Cannot write ${claim.file}: this command reads that file. Give the output another name.`);
}

export function noteInput(file: string, kind?: InputKind): void {
  const identity = statOf(file)?.isFile() && identityOf(file);
  if (!identity) return;
  inputs.set(identity, kind);
  refuseIfRead(identity);
}

function claim(output: Claim, force: boolean): void {
  const { file } = output;
  const existing = statOf(file);
  if (existing?.isDirectory() || /(^|[/\\])$/.test(file)) throw new Error('that is a folder, not a file');
  const identity = identityOf(file) ?? folded(targetOf(file));
  if (outputs.has(identity)) throw new InputError(`${file} is named for two outputs. Give each its own file.`);
  outputs.set(identity, output);
  refuseIfRead(identity);
  if (descriptorOf(file) !== undefined) return;
  if (existing) accessSync(file, constants.W_OK);
  if (existing && !existing.isFile()) return;
  lock(targetOf(file));
  // Looked at again, since another command may have finished it meanwhile.
  if (statOf(file) && !force) throw new InputError(`${file} exists. Add --force to overwrite it.`);
}

/** Refuses, before any work, files that could not be written at the end of it, and keeps other commands off the rest. */
export function claimOutputs(wanted: (Partial<Claim> & { force?: boolean })[]): void {
  for (const { file, updates, force = false } of wanted) {
    if (file === undefined) continue;
    try {
      claim({ file, updates }, force);
    } catch (error) {
      throw error instanceof InputError ? error : new InputError(`Cannot write ${file}: ${causeOf(error)}.`);
    }
  }
}

export function isOnlyOutput(): boolean {
  return outputs.size === 1;
}
