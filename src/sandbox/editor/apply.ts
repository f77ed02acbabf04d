import { findNodeAtLocation } from 'jsonc-parser';
import type { Path } from '../../core/data-path.ts';
import { applyEdits, type Edit } from '../../scene/edit-text.ts';
import type { Scene } from '../../scene/index.ts';
import { treeOf } from '../../scene/locate.ts';
import { recastScripts } from './casting.ts';
import { carryOpenings } from './openings.ts';
import { inEditorsWords } from './refusals.ts';

/** Gives an entry of an object another key, in the same place. */
interface Renaming {
  path: Path;
  newKey: string;
}
export type Change = Edit | Renaming;

export interface Applied {
  text: string;
  scene: Scene;
  /** What else was lost by it, for the user to be told. */
  note: string | null;
}

function rename(text: string, { path, newKey }: Renaming): string {
  const [{ offset, length }] = findNodeAtLocation(treeOf(text), [...path])?.parent?.children ?? [];
  return text.slice(0, offset) + JSON.stringify(newKey) + text.slice(offset + length);
}

function describeLoss(scripts: string[]): string | null {
  if (scripts.length === 0) return null;
  const [noun, verb] = scripts.length > 1 ? ['scripts', 'are'] : ['script', 'is'];
  return `With nobody left to play, the ${noun} ${scripts.join(', ')} ${verb} deleted too. Undo takes that back.`;
}

/**
 * Makes changes to the text of a scene, together with those that keep it meaning what it did: openings stay in their
 * walls, and scripts with their agents. Throws InputError, naming the object at fault.
 */
export function applyChanges(
  before: Scene,
  source: string,
  changes: readonly Change[],
  read: (text: string) => Scene,
): Applied {
  const edits = changes.filter((change) => 'value' in change);
  const paths = changes.flatMap((change) =>
    'from' in change && change.from ? [change.path, change.from] : [change.path],
  );
  try {
    let text = applyEdits(source, [...edits, ...carryOpenings(before, edits)]);
    text = changes.filter((change) => 'newKey' in change).reduce(rename, text);
    if (before.scripts.length === 0 || !paths.some(([top]) => top === 'teams'))
      return { text, scene: read(text), note: null };
    const unscripted = read(applyEdits(text, [{ path: ['scripts'], value: undefined }]));
    const { edits: recasting, lost } = recastScripts(before, unscripted, paths);
    text = applyEdits(text, recasting);
    return { text, scene: read(text), note: describeLoss(lost) };
  } catch (error) {
    const removed = edits.filter(({ value }) => value === undefined).map(({ path, from }) => from ?? path);
    throw inEditorsWords(error, before, removed);
  }
}
