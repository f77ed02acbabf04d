import { effect, untracked } from '@preact/signals';
import type { TimedCommand } from '../../core/commands.ts';
import { isDriving } from '../session/driver.ts';
import type { Session } from '../session/session.ts';
import { isSameRun } from './steps.ts';
import type { Step } from './types.ts';
import type { Work } from './work.ts';

/** Driving changes the run on every tick. */
const DRIVING_SAVE_MILLISECONDS = 250;
const DRIVING = 'driving';

function labelFor(added: readonly TimedCommand[]): string {
  if (added.length === 0) return 'removal of a change';
  if (added.some(isDriving)) return DRIVING;
  return added[0].type === 'set' ? 'tuned value' : added[0].type;
}

/** Writes what the user does to a run into the work that it shows. */
export class Recorder {
  readonly work: Work;
  readonly #session: Session;
  readonly #ended = new AbortController();
  /** The step that the session plays. */
  #step: Step;
  #commands: readonly TimedCommand[];
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(work: Work, session: Session) {
    this.work = work;
    this.#session = session;
    this.#step = work.step.peek();
    this.#commands = session.commands.peek();
    const { signal } = this.#ended;
    const unwatch = effect(() => {
      void [session.commands.value, session.driver.value && session.tick.value];
      untracked(() => this.#record());
    });
    signal.addEventListener('abort', unwatch);
    addEventListener('pagehide', () => this.#flush(), { signal });
  }

  isShowing(work: Work): boolean {
    return work === this.work && isSameRun(work.step.peek(), this.#step);
  }

  /** So that coming back to this step comes back to this moment. */
  markPlayhead(): void {
    if (this.isShowing(this.work)) this.work.amend(this.#playhead());
  }

  stop(): void {
    this.#flush();
    this.#ended.abort();
  }

  #playhead(): Pick<Step, 'tick' | 'driven'> {
    return { tick: this.#session.tick.peek(), driven: this.#session.driver.peek()?.agent };
  }

  #record(): void {
    const { work } = this;
    const [before, commands] = [this.#commands, this.#session.commands.peek()];
    const playhead = this.#playhead();
    const { label, tick, driven } = work.step.peek();
    const hasMoved = playhead.driven !== driven || (driven !== undefined && playhead.tick !== tick);
    if (!this.isShowing(work) || (commands === before && !hasMoved)) return;
    this.#commands = commands;
    if (commands === before) work.amend(playhead);
    else {
      const known = new Set(before);
      const added = commands.filter((command) => !known.has(command));
      // One spell of driving, with its orders, is one step.
      const goesOn = label === DRIVING && (driven !== undefined || added.every(isDriving)) && !work.stepToward(1);
      const onlyAdds = before.length + added.length === commands.length && !added.some(({ type }) => type === 'set');
      if (goesOn && onlyAdds) work.amend({ commands, ...playhead });
      else work.amend({ tick: playhead.tick }).push(labelFor(added), { commands, ...playhead });
    }
    this.#step = work.step.peek();
    if (driven === undefined || playhead.driven === undefined) void work.save();
    else this.#timer ??= setTimeout(() => this.#flush(), DRIVING_SAVE_MILLISECONDS);
  }

  #flush(): void {
    if (this.#timer === undefined) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    void this.work.save();
  }
}
