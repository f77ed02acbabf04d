import { createStore, entries, set } from 'idb-keyval';
import type { Scene } from '../../scene/index.ts';
import type { History } from './draft.ts';

/** The work begun on one scene. */
export interface Work {
  history: History;
  /** The key of the scene last played from it: opening the editor on that scene goes on with the same work. */
  played: string | null;
}

const store = createStore('heistlab-editor', 'work');

export function keyOf({ hash, overrides }: Scene): string {
  return hash + JSON.stringify(overrides);
}

export async function findWork(scene: Scene): Promise<[key: string, work: Work] | undefined> {
  const all = await entries<string, Work>(store);
  return all.find(([, { played }]) => played === keyOf(scene)) ?? all.find(([key]) => key === keyOf(scene));
}

export function keepWork(key: string, work: Work): Promise<void> {
  return set(key, work, store);
}
