import type { Overrides } from '../core/commands.ts';
import { OPENED_ELEMENT } from '../core/opened.ts';
import type { Scene } from '../scene/index.ts';

/**
 * The tab keeps the values of the run on show, wherever they came from. The browser keeps only what the user tuned, so
 * that following someone's link loses none of it.
 */
type Keeper = 'sessionStorage' | 'localStorage';

/** What the tab kept under another `heistlab open` would hide this one's `--set`. */
function keyOf(keeper: Keeper, { file }: Scene): string {
  const opening = keeper === 'sessionStorage' ? document.getElementById(OPENED_ELEMENT)?.textContent : null;
  return `heistlab.tuned.${file}${opening ?? ''}`;
}

// A browser may refuse storage, and the page then simply forgets.

export function rememberTuning(keeper: Keeper, base: Scene, tuned: Overrides): void {
  try {
    window[keeper].setItem(keyOf(keeper, base), JSON.stringify(tuned));
  } catch {}
}

export function recallTuning(keeper: Keeper, base: Scene): Overrides | null {
  try {
    return JSON.parse(window[keeper].getItem(keyOf(keeper, base)) ?? 'null');
  } catch {
    return null;
  }
}
