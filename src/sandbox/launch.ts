import { batch } from '@preact/signals';
import type { Overrides, TimedCommand } from '../core/commands.ts';
import { checkPlacement, type Scene } from '../scene/index.ts';
import { bakeInWorker } from './bake.ts';
import { rememberTuning } from './remember.ts';
import { breakpointsFor } from './session/breakpoints.ts';
import { Session } from './session/session.ts';
import { Simulation } from './session/simulation.ts';
import { exploreTo } from './session/slices.ts';
import { applyInOrder } from './session/tuning.ts';
import { attempt, busy, camera, extras, notice, placeWanted, question, session, tell } from './state.ts';

export interface Launch {
  /** With no overrides. */
  base: Scene;
  seed: number;
  overrides: Overrides;
  commands?: readonly TimedCommand[];
  /** Pauses there. */
  tick?: number;
}

let loading = new AbortController();

/** Runs one load at a time: a newer one cancels it, and if it fails the run on show stays. */
export function load(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  loading.abort();
  loading = new AbortController();
  const { signal } = loading;
  notice.value = null;
  busy.value = 'Loading…';
  return attempt(() => work(signal)).then(() => {
    if (!signal.aborted) busy.value = '';
  });
}

/** Puts a session on the page. It keeps the speed, and within one scene the selection and the breakpoints. */
export function show(next: Session, paused: boolean): void {
  const last = session.value;
  batch(() => {
    if (last) {
      last.pause();
      next.speed.value = last.speed.value;
    }
    if (last?.base.file === next.base.file) {
      next.breakpoints.value = breakpointsFor(next.run.scene, last.breakpoints.value);
      next.selected.value = last.selected.value;
    } else if (camera.value === 'free') camera.value = 'orbit';
    question.value = placeWanted.value = null;
    session.value = next;
    if (!paused && !matchMedia('(prefers-reduced-motion: reduce)').matches) next.play();
  });
}

export async function launch(
  { base, seed, overrides, commands = [], tick }: Launch,
  signal: AbortSignal,
): Promise<Session> {
  const { plugins } = extras;
  const scene = applyInOrder(base, overrides, plugins);
  busy.value = `Preparing ${scene.name}…`;
  const level = await bakeInWorker(scene.level);
  signal.throwIfAborted();
  const run = new Simulation({ scene, level, seed, plugins, commands });
  await exploreTo(run, tick ?? 0, signal);
  run.seek(tick ?? 0);
  const next = new Session(run, base);

  const warnings = base === session.value?.base ? [] : checkPlacement(scene, level, plugins);
  if (warnings.length > 0) tell(warnings.map(({ message }) => message).join('\n'));
  show(next, tick !== undefined);
  return next;
}

/** Starts the scene on show again. Tuned values then hold from the first tick; orders are forgotten. */
export function restart(changes: Partial<Launch> = {}): Promise<void> {
  return load(async (signal) => {
    if (!session.value) return;
    const { base, run, tuned } = session.value;
    await launch({ base, seed: run.seed, overrides: tuned.value, ...changes }, signal);
  });
}

/** Starts again with these values in place of the tuned ones, for later visits too. */
export function retune(overrides: Overrides): Promise<void> {
  if (session.value) rememberTuning('localStorage', session.value.base, overrides);
  return restart({ overrides });
}
