import { conflict, dialog, editing } from '../state.ts';

/** What a closed drop-down needs for itself. It would also take letters, to jump to an option, but those are shortcuts. */
const DROP_DOWN_KEYS = /^(Arrow|Page|Home|End|Enter|Tab)/;

/** Whether a key press belongs to the field or drop-down that has the focus. */
export function isTyped({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target instanceof HTMLSelectElement) return DROP_DOWN_KEYS.test(key);
  return target.matches('textarea, input:not([type=range], [type=checkbox])');
}

/** Whether a key press belongs to something else: a field, a dialog, the editor or the browser. */
export function isSpokenFor(event: KeyboardEvent): boolean {
  return isTyped(event) || event.ctrlKey || event.metaKey || event.altKey || isCovered();
}

/** Whether the editor or a dialog lies over the sandbox. */
export function isCovered(): boolean {
  return editing.value || dialog.value !== null || conflict.value !== null;
}

/** A drop-down gives up the focus once a pointer has chosen from it, so that the arrows are the page's again. */
export function releaseDropDowns(signal: AbortSignal): void {
  let byKeyboard = false;
  for (const type of ['keydown', 'pointerdown'])
    addEventListener(type, () => (byKeyboard = type === 'keydown'), { capture: true, signal });
  function release({ target }: Event): void {
    if (target instanceof HTMLSelectElement && !byKeyboard) target.blur();
  }
  addEventListener('change', release, { signal });
}
