import { signal } from '@preact/signals';
import { explain } from '../../lab/explain/explain.ts';
import { find } from '../../lab/find.ts';
import { profile } from '../../lab/profile.ts';
import { assertCount } from '../../lab/study.ts';
import type { LabOptions, Progress } from '../../lab/types.ts';
import type { Scene } from '../../scene/index.ts';
import { onWorkers } from '../lab/host.ts';
import { extras } from '../state.ts';
import type { Answers } from '../work/types.ts';
import type { Work } from '../work/work.ts';

const MOST_RUNS = 100_000;
/** They are stored with the work, and each is a mark on the level. */
const MOST_MOMENTS = 3000;

export type Mode = keyof Answers;
type ResultOf<M extends Mode> = NonNullable<Answers[M]>['result'];

// Outside any component, so that a question goes on while its panel is shut.
export const asking = signal<{ mode: Mode; stop: AbortController } | null>(null);
export const progress = signal<Progress>({ done: 0, total: 1 });
export const problem = signal('');

/** Asks about the work as it now is, with every tuned value, and keeps the answer with it. It ends any earlier question. */
async function ask<M extends Mode>(
  work: Work,
  mode: M,
  runs: number,
  answer: (
    scene: Scene,
    options: LabOptions & { runs: number },
    keep: (result: ResultOf<M>) => void,
  ) => Promise<ResultOf<M>>,
): Promise<void> {
  const scene = work.scene.value;
  const subject = { ...work.conditions, draft: work.draft.value };
  const stop = new AbortController();
  const keep = (result: ResultOf<M>): void => {
    work.update({ answers: { ...work.data.peek().answers, [mode]: { ...subject, result } } });
  };
  const before = work.data.peek().answers;
  asking.value?.stop.abort();
  [asking.value, progress.value, problem.value] = [{ mode, stop }, { done: 0, total: 1 }, ''];
  try {
    assertCount('Runs', runs, 1, MOST_RUNS);
    const onProgress = (next: Progress): void => {
      progress.value = next;
    };
    keep(await answer(scene, { ...onWorkers({ ...extras, scene }), runs, signal: stop.signal, onProgress }, keep));
  } catch (error) {
    if (!stop.signal.aborted) problem.value = (error as Error).message;
  }
  if (asking.value?.stop === stop) asking.value = null;
  if (work.data.peek().answers !== before) await work.save();
}

export function askFind(work: Work, runs: number, where: string, by: string[]): Promise<void> {
  return ask(work, 'find', runs, (scene, options) => find(scene, { ...options, where, by, limit: MOST_MOMENTS }));
}

/** What has been found so far is kept if it is stopped. */
export function askExplain(work: Work, runs: number, team: string): Promise<void> {
  return ask(work, 'explain', runs, (scene, options, onUpdate) => explain(scene, { ...options, team, onUpdate }));
}

export function askProfile(work: Work, runs: number): Promise<void> {
  return ask(work, 'profile', runs, profile);
}
