import { batch } from '@preact/signals';
import type { Overrides } from '../core/commands.ts';
import { InputError } from '../core/errors.ts';
import { count } from '../lab/wording.ts';
import { checkPlacement } from '../scene/index.ts';
import { bakeInWorker } from './bake.ts';
import { breakpointsFor } from './session/breakpoints.ts';
import { Driver } from './session/driver.ts';
import { Session } from './session/session.ts';
import { Simulation } from './session/simulation.ts';
import { exploreTo } from './session/slices.ts';
import { applyInOrder } from './session/tuning.ts';
import {
  attempt,
  busy,
  camera,
  editing,
  extras,
  keepNoticeWhile,
  notice,
  placeWanted,
  question,
  report,
  session,
  tell,
  type Visit,
  visit,
  work,
} from './state.ts';
import { sceneOf } from './work/draft.ts';
import { Recorder } from './work/recorder.ts';
import { isSameRun, isSetting } from './work/steps.ts';
import type { Step } from './work/types.ts';
import type { Work } from './work/work.ts';

// The run on show follows from the open work: an action changes the work, and `load` then shows its present step.

const UNPLAYABLE = 'Your edits cannot be played yet. The editor lists what is wrong.';

let loading = new AbortController();
let recorder: Recorder | null = null;
/** The last session shown, even while none is. */
let last: Session | null = null;

/** Runs one load at a time: a newer one cancels it. Whether or not it fails, the open work is then put on show. */
export async function load(action: (signal: AbortSignal) => unknown): Promise<void> {
  loading.abort();
  loading = new AbortController();
  const { signal } = loading;
  notice.value = null;
  busy.value = 'Loading…';
  recorder?.markPlayhead();
  await attempt(() => action(signal));
  // A cancelled action may yet have changed the work, after the newer load has ended.
  if (signal.aborted && busy.value) return;
  const latest = loading.signal;
  await catchUp(latest);
  if (!latest.aborted) busy.value = '';
}

/** Adds to the notice of this load, keeping its button. */
export function tellToo(text: string): void {
  notice.value = notice.value ? { ...notice.value, text: `${notice.value.text}\n${text}` } : { text, isError: false };
}

/** Puts a session on the page. It keeps the speed, and within one scene the selection and the breakpoints. */
function show(next: Session, of: Work | null, paused: boolean): void {
  recorder?.stop();
  recorder = of && new Recorder(of, next);
  batch(() => {
    if (last) {
      last.pause();
      next.speed.value = last.speed.value;
    }
    if (last?.base.file === next.base.file) {
      next.breakpoints.value = breakpointsFor(next.run.scene, last.breakpoints.value);
      next.select(last.selected.value, last.selectedThing.value);
    } else if (camera.value === 'free') camera.value = 'orbit';
    if (next.driver.value) {
      [camera.value, next.selected.value] = ['follow', next.driver.value.agent];
      tellToo('You are still leading. Press Space or Play to go on.');
      keepNoticeWhile(() => next.driver.value !== null && !next.playing.value);
    } else if (last?.driver.value) camera.value = 'orbit';
    question.value = placeWanted.value = null;
    session.value = last = next;
    if (!paused && !matchMedia('(prefers-reduced-motion: reduce)').matches) next.play();
  });
}

async function prepare(step: Step, signal: AbortSignal): Promise<Session> {
  const { draft, seed, overrides, commands, tick = 0, driven } = step;
  const { plugins } = extras;
  const base = sceneOf(draft, plugins);
  const scene = applyInOrder(base, overrides, plugins);
  busy.value = `Preparing ${scene.name}…`;
  const level = await bakeInWorker(scene.level);
  signal.throwIfAborted();
  const run = new Simulation({ scene, level, seed, plugins, commands });
  await exploreTo(run, tick, signal);
  run.seek(tick);
  const next = new Session(run, base);
  if (driven !== undefined && !next.atEnd.value) next.driver.value = new Driver(driven);
  if (base !== last?.base) for (const { message } of checkPlacement(scene, level, plugins)) tellToo(message);
  return next;
}

/** A step that cannot be played leaves no run on show, since any other would not be the user's. */
async function catchUp(signal: AbortSignal): Promise<void> {
  const open = work.value;
  if (!open || editing.value || (session.value && recorder?.isShowing(open))) return;
  const step = open.step.value;
  const goesOn = recorder?.work === open && last?.playing.value && step.driven === undefined;
  try {
    show(await prepare(step, signal), open, step.tick !== undefined && !goesOn);
  } catch (error) {
    if (signal.aborted) return;
    putAway();
    const edit = { label: 'Edit the level', take: () => load(() => (editing.value = true)) };
    if (step.commands.length > 0) report(error, { label: 'Restart', take: () => restart() });
    // Its message would cite a line of a text that the user has not seen.
    else report(error instanceof InputError && open.isEdited.value ? new InputError(UNPLAYABLE) : error, edit);
  }
}

function putAway(): void {
  recorder?.stop();
  session.value = recorder = null;
}

/** Takes the run off the page if the work has moved on from it, so that nothing is done to it in vain. */
export function dropStaleRun(): void {
  if (work.value && !recorder?.isShowing(work.value)) putAway();
}

/** Makes this the open work. Its run follows at the end of the load. */
export function switchTo(next: Work | null, visiting: Visit | null = null): void {
  batch(() => {
    work.value = next;
    visit.value = visiting;
  });
}

/** The work that a new visit comes back to. */
export function homeNow(): Work | null {
  return visit.value && !work.value?.isWritten.value ? visit.value.home : work.value;
}

/** Shows a visit, once it is known to play. */
export async function enter(next: Work, visiting: Visit | null, signal: AbortSignal): Promise<void> {
  const step = next.step.value;
  enterWith(await prepare(step, signal), next, visiting, step.tick !== undefined);
}

export function enterWith(run: Session, next: Work | null, visiting: Visit | null, paused = false): void {
  batch(() => {
    editing.value = false;
    switchTo(next, visiting);
    show(run, next, paused);
  });
}

/** Saves a change that does not by itself make a visit the user's own. */
export function saveUnlessVisiting(changed: Work): void {
  if (!visit.value || changed.isWritten.value) void changed.save();
}

/** -1 undoes and 1 redoes. */
export function travel(direction: -1 | 1): Promise<void> {
  const [open, step] = [work.value, work.value?.stepToward(direction)];
  if (!open || !step) return Promise.resolve();
  return load(() => {
    saveUnlessVisiting(open.travel(direction));
    tell(`${direction < 0 ? 'Undid' : 'Redid'} the ${step.label}.`);
  });
}

export function offerUndo(text: string, changed: Work): void {
  const step = changed.step.value;
  tell(text, { label: 'Undo', take: () => travel(-1) });
  keepNoticeWhile(() => isSameRun(changed.step.value, step));
}

/** Starts the run again. Tuned values then hold from the first tick, and other commands are left behind. */
export function restart({ seed }: { seed?: number } = {}): Promise<void> {
  return load(() => {
    const open = work.value;
    if (!open) return;
    const step = open.step.value;
    const fresh = { seed: seed ?? step.seed, overrides: open.scene.value.overrides, commands: [] };
    if (step.commands.length > 0) open.push(seed === undefined ? 'restart' : 'new seed', fresh);
    else open.amend({ ...fresh, tick: undefined });
    saveUnlessVisiting(open);
    const left = step.commands.filter((command) => !isSetting(command)).length;
    if (left > 0) offerUndo(`Started again, without your ${count(left, 'command')}.`, open);
  });
}

/** Starts again with these values on top of the tuned ones, or with null in place of them all. */
export function retune(values: Overrides | null): Promise<void> {
  return load(() => {
    const open = work.value;
    if (!open) return;
    const overrides = values ? { ...open.scene.value.overrides, ...values } : {};
    void open.push(values ? 'tuned values' : 'reset', { overrides, commands: [] }).save();
    offerUndo(`Started again with ${count(Object.keys(overrides).length, 'tuned value')}.`, open);
  });
}
