import type { JSX } from 'preact';
import { count } from '../../lab/wording.ts';
import { asking, type Mode, problem, progress } from './asking.ts';

interface Props {
  mode: Mode;
  verb: string;
  runs: string;
  onRuns(text: string): void;
}

/** The foot of each form: how many runs, and the button that starts or stops them. */
export function RunRow({ mode, verb, runs, onRuns }: Props): JSX.Element {
  const stop = asking.value?.mode === mode ? asking.value.stop : null;
  const { done, total } = progress.value;
  function press(event: MouseEvent): void {
    // The second click of a double click would stop what the first began.
    const isRepeat = event.detail > 1;
    if (stop || isRepeat) event.preventDefault();
    if (!isRepeat) stop?.abort();
  }
  return (
    <div class="lab-line ask-run">
      <label>
        Runs
        <input
          type="number"
          required
          min={1}
          value={runs}
          onInput={({ currentTarget }) => onRuns(currentTarget.value)}
        />
      </label>
      <button type={stop ? 'button' : 'submit'} class="lab-main" onClick={press}>
        {stop ? 'Stop' : verb}
      </button>
      {stop && <progress aria-label="Progress" value={done} max={total} />}
      {stop && <small>{count(done, 'run')}</small>}
    </div>
  );
}

export function onSubmit(start: () => Promise<void>): (event: Event) => void {
  return (event) => {
    event.preventDefault();
    void start();
  };
}

/** Why the last question failed. It keeps its columns, since it may point at a place in an expression. */
export function Problem(): JSX.Element {
  return (
    <p role="alert" class="ask-problem">
      {problem.value}
    </p>
  );
}
