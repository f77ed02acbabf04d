import type { Path } from '../../core/data-path.ts';
import type { Edit } from '../../scene/edit-text.ts';
import type { Scene } from '../../scene/index.ts';
import { groupsOf } from '../../scene/resolve/layers.ts';
import { valueAt } from '../../scene/schema/walk.ts';
import { startsWith } from './items.ts';
import { setupOf } from './setup.ts';

interface Entry {
  path: Path;
  /** As written, but for the marker that renaming a team writes in. */
  written: string;
  ids: string[];
}

function entriesOf(scene: Scene): Entry[] {
  let next = 0;
  return groupsOf(setupOf(scene)).map(({ path, entry: { count = 1 } }) => {
    next += count;
    const written = JSON.stringify({ ...(valueAt(scene.source, path) as object), spawn: undefined });
    return { path, written, ids: scene.agents.slice(next - count, next).map(({ id }) => id) };
  });
}

/** Each agent's id after the changes at these paths. Those that are gone are left out. */
function followAgents(before: Scene, after: Scene, changed: readonly Path[]): Map<string, string> {
  const [waiting, free] = [new Set(entriesOf(before)), new Set(entriesOf(after))];
  const isTouched = ({ path }: Entry): boolean =>
    changed.some((other) => startsWith(path, other) || startsWith(other, path));
  // The untouched go first, so that of two alike it is the deleted one that is missed.
  const likenesses = [
    (was: Entry, is: Entry): boolean => was.written === is.written && !isTouched(was),
    (was: Entry, is: Entry): boolean => was.written === is.written,
    (was: Entry, is: Entry): boolean => startsWith(was.path, is.path),
  ];
  const ids = new Map<string, string>();
  for (const isLike of likenesses) {
    for (const was of waiting) {
      const is = [...free].find((entry) => isLike(was, entry));
      if (!is) continue;
      waiting.delete(was);
      free.delete(is);
      for (const [i, id] of is.ids.slice(0, was.ids.length).entries()) ids.set(was.ids[i], id);
    }
  }
  return ids;
}

/**
 * An id such as `security.sentry.2` counts agents, so it passes to another when one is deleted, moved or recast.
 * These edits keep each script with its own agent, and delete those whose agent is gone.
 */
export function recastScripts(
  before: Scene,
  after: Scene,
  changed: readonly Path[],
): { edits: Edit[]; lost: string[] } {
  const ids = followAgents(before, after, changed);
  const edits = before.scripts.flatMap(({ agent }, i): Edit[] => {
    const id = ids.get(agent);
    return id === agent ? [] : [{ path: id === undefined ? ['scripts', i] : ['scripts', i, 'agent'], value: id }];
  });
  // Last first, so that each path is still right when its turn comes.
  return { edits: edits.reverse(), lost: before.scripts.filter(({ agent }) => !ids.has(agent)).map(({ id }) => id) };
}
