import { VERSION } from '../core/version.ts';
import { exportScene, packScene } from '../scene/index.ts';
import { download } from './download.ts';
import { isShipped } from './opening.ts';
import { LINK_HASH_LENGTH, writeLink } from './session/link.ts';
import { Recording } from './session/recording.ts';
import type { Session } from './session/session.ts';
import { writeTrace } from './session/traces.ts';
import { attempt, busy, extras } from './state.ts';

/** A mesh with more numbers than this cannot fit, and packing it to find that out would take long. */
const LARGEST_LINKED_MESH = 30_000;

export function pageAddress(): string {
  return location.href.split('#')[0];
}

/** The address of this run, or of this very moment. Null if only a trace can hold it. */
export function linkTo({ live, base, selected }: Session, atThisTick: boolean): string | null {
  if (!live || (base.level.mesh?.positions.length ?? 0) > LARGEST_LINKED_MESH) return null;
  const text = writeLink({
    version: VERSION,
    scene: isShipped(base) ? base.file : { ...packScene(base), file: `${stemOf(base.file)}.jsonc` },
    hash: base.hash.slice(0, LINK_HASH_LENGTH),
    seed: live.seed,
    overrides: live.scene.overrides,
    commands: live.commands,
    ...(atThisTick && { tick: live.tick, agent: selected.peek() ?? undefined }),
  });
  return text && `${pageAddress()}#${text}`;
}

/** A file's name without its folders or its ending. */
function stemOf(file: string): string {
  return file.replace(/^.*[\\/]|\.jsonc?$/g, '');
}

export async function saveTrace({ run, live }: Session): Promise<void> {
  if (run instanceof Recording) download(run.file.name, run.file);
  if (!live) return;
  busy.value = 'Writing the trace…';
  await attempt(async () => download(`${stemOf(run.scene.file)}-${run.seed}.jsonl.gz`, await writeTrace(live)));
  busy.value = '';
}

export function saveScene({ base, sceneTuned }: Session): Promise<void> {
  return attempt(() => download(`${stemOf(base.file)}.jsonc`, exportScene(sceneTuned.value, extras.plugins)));
}
