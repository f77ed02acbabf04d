import type { JSX } from 'preact';
import { goBack } from '../opening.ts';
import { visit, work } from '../state.ts';
import { refused } from '../work/store.ts';
import { IconButton } from './controls.tsx';

/** Says when what is on show is not the user's work, or when that work is not safe. */
export function WorkBar(): JSX.Element | null {
  if (refused.value) {
    return (
      <p class="work-bar error" role="alert">
        This browser will not store your work. Export the scene before you leave.
      </p>
    );
  }
  const { what, home } = visit.value ?? {};
  if (!home) return null;
  const isKept = work.value?.isWritten.value;
  return (
    <section class="work-bar" aria-label="Visit">
      <p>
        {isKept ? 'Your changes here are kept apart, under Recent.' : `Visiting ${what}.`}{' '}
        <span class="wide-only">Your own work is as you left it.</span>
      </p>
      <button type="button" onClick={goBack}>
        Back to {home.name}
      </button>
      {isKept && <IconButton icon="close" label="Stay here" onClick={() => (visit.value = null)} />}
    </section>
  );
}
