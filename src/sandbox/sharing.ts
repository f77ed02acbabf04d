import { InputError } from '../core/errors.ts';
import { VERSION } from '../core/version.ts';
import { packScene } from '../scene/index.ts';
import type { Scene } from '../scene/scene.ts';
import { lastPart, SCENE_FILE, stemOf } from './chosen-files.ts';
import { download } from './download.ts';
import { isShipped } from './origins.ts';
import { withHandBacks } from './session/driver.ts';
import { LINK_HASH_LENGTH, type Link, writeLink } from './session/link.ts';
import { Recording } from './session/recording.ts';
import type { Session } from './session/session.ts';
import { attempt, busy } from './state.ts';
import { sceneOf } from './work/draft.ts';
import type { Work } from './work/work.ts';

/** A mesh with more numbers than this cannot fit, and packing it to find that out would take long. */
const LARGEST_LINKED_MESH = 30_000;

export function pageAddress(): string {
  return location.href.split('#')[0];
}

function addressOf(base: Scene, run: Omit<Link, 'scene'>): string | null {
  if ((base.level.mesh?.positions.length ?? 0) > LARGEST_LINKED_MESH) return null;
  const text = writeLink({
    version: VERSION,
    scene: isShipped(base) ? base.file : { ...packScene(base), file: `${stemOf(base.file)}.jsonc` },
    hash: base.hash.slice(0, LINK_HASH_LENGTH),
    ...run,
  });
  return text && `${pageAddress()}#${text}`;
}

/** The address of this run, or of this very moment. Null if only a trace can hold it. */
export function linkTo({ live, base, selected, driver }: Session, atThisTick: boolean): string | null {
  if (!live) return null;
  return addressOf(base, {
    seed: live.seed,
    overrides: live.scene.overrides,
    commands: driver.peek() ? withHandBacks(live.commands, live.tick) : live.commands,
    ...(atThisTick && { tick: live.tick, agent: selected.peek() ?? undefined }),
  });
}

export function linkToQuestion({ draft, scene, plugins }: Work, find: Link['find']): string {
  const link = addressOf(sceneOf(draft.value, plugins), {
    seed: 1,
    overrides: scene.value.overrides,
    commands: [],
    find,
  });
  if (link === null) throw new InputError('This scene is too large for a link.');
  return link;
}

export async function saveTrace({ run, live }: Session): Promise<void> {
  if (run instanceof Recording) download(run.file.name, run.file);
  if (!live) return;
  busy.value = 'Writing the trace…';
  await attempt(async () => {
    const { writeTrace } = await import('./session/traces.ts');
    download(`${stemOf(run.scene.file)}-${run.seed}.jsonl.gz`, await writeTrace(live));
  });
  busy.value = '';
}

/** Downloads the scene with its tuned values written in, and gives the file's name. */
export function saveScene(saved: Work): string {
  const { file, text } = saved.written.value;
  const name = SCENE_FILE.test(file) ? lastPart(file) : `${stemOf(file)}.jsonc`;
  download(name, text);
  saved.update({ downloaded: text });
  if (saved.isWritten.value) void saved.save();
  return name;
}
