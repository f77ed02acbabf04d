import { dialog, editing } from '../state.ts';

/** Whether a key press belongs to something else: a text field, a dialog, the editor or the browser. */
export function isSpokenFor({ target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const typing =
    target instanceof Element && target.matches('select, textarea, input:not([type=range], [type=checkbox])');
  return typing || ctrlKey || metaKey || altKey || editing.value || dialog.value !== null;
}
