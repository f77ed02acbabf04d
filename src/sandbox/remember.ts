import type { Overrides } from '../core/commands.ts';
import type { Scene } from '../scene/index.ts';

/**
 * The tab keeps the values of the run on show, wherever they came from. The browser keeps only what the user tuned, so
 * that following someone's link loses none of it.
 */
export type Keeper = 'sessionStorage' | 'localStorage';

const keyOf = ({ file }: Scene): string => `heistlab.tuned.${file}`;

// A browser may refuse storage, and the page then simply forgets.

export function rememberTuning(keeper: Keeper, base: Scene, tuned: Overrides): void {
  try {
    window[keeper].setItem(keyOf(base), JSON.stringify(tuned));
  } catch {}
}

export function recallTuning(keeper: Keeper, base: Scene): Overrides | null {
  try {
    return JSON.parse(window[keeper].getItem(keyOf(base)) ?? 'null');
  } catch {
    return null;
  }
}
