import type { Overrides } from '../core/commands.ts';
import type { Scene } from '../scene/index.ts';

// Tuned values stay with the tab, so a run opened afresh to be reproduced never picks up old ones.
// A browser may refuse storage, and the page then simply forgets.

const keyOf = ({ file }: Scene): string => `heistlab.tuned.${file}`;

export function rememberTuning(base: Scene, tuned: Overrides): void {
  try {
    sessionStorage.setItem(keyOf(base), JSON.stringify(tuned));
  } catch {}
}

export function recallTuning(base: Scene): Overrides {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(base)) ?? '{}');
  } catch {
    return {};
  }
}
