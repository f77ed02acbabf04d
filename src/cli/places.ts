import * as fs from 'node:fs';
import { basename, dirname, isAbsolute, join, sep } from 'node:path';

const NAMED_DESCRIPTOR = /^\/(?:dev|proc\/self)\/fd\/(\d+)$/;
const STANDARD_OUTPUTS = [1, 2];

/** Undefined for a file that cannot be looked at: whoever opens it learns why. */
export function statOf(file: string | number): fs.BigIntStats | undefined {
  try {
    return typeof file === 'number' ? fs.fstatSync(file, { bigint: true }) : fs.statSync(file, { bigint: true });
  } catch {
    return undefined;
  }
}

/** The same for every name of a file that exists, through any link. */
export function identityOf(file: string | number): string | undefined {
  const stat = statOf(file);
  // Some network drives give every file the number 0.
  if (stat?.ino === 0n) return typeof file === 'string' && stat.isFile() ? targetOf(file) : undefined;
  return stat && `${stat.dev}:${stat.ino}`;
}

/** Where a name leads, whether or not a file is there yet. Writing to that leaves any link in place. */
export function targetOf(file: string): string {
  try {
    return fs.realpathSync.native(file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
  }
  const folder = fs.realpathSync.native(dirname(file));
  const place = join(folder, basename(file));
  if (!fs.lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink()) return place;
  const link = fs.readlinkSync(place);
  return targetOf(isAbsolute(link) ? link : folder + sep + link);
}

/** The descriptor, already open, that a name such as `/dev/stdout` stands for. */
export function descriptorOf(file: string): number | undefined {
  const identity = identityOf(file);
  if (identity === undefined) return undefined;
  const named = NAMED_DESCRIPTOR.exec(file);
  return named ? Number(named[1]) : STANDARD_OUTPUTS.find((descriptor) => identityOf(descriptor) === identity);
}
