import { TICKS_PER_SECOND } from '../../core/units.ts';
import { restart, travel } from '../launch.ts';
import { type Session, SPEEDS } from '../session/session.ts';
import { attempt, camera, dialog, inspect, lanesShown, panel, placeWanted, session } from '../state.ts';
import { CAMERA_MODES, type CameraMode } from '../view/types.ts';
import { toggleDriving } from './stage/driving.tsx';
import { isCovered, isSpokenFor, isTyped } from './typing.ts';

function selectNext({ frame, selected }: Session, stride: number): void {
  const ids = frame.value.agents.filter(({ present }) => present).map(({ id }) => id);
  const now = ids.indexOf(selected.value ?? '');
  inspect(ids.at((now < 0 ? Math.min(stride, 0) : now + stride) % ids.length) ?? null);
}

function changeSpeed({ speed }: Session, stride: number): void {
  speed.value = SPEEDS[SPEEDS.indexOf(speed.value) + stride] ?? speed.value;
}

function backOut(current: Session): void {
  if (placeWanted.value) placeWanted.value = null;
  else if (panel.value) panel.value = null;
  else if (current.driver.value) current.handBack();
  else current.select(null);
}

const ACTIONS: Record<string, (current: Session) => unknown> = {
  ' ': (current) => current.toggle(),
  ',': (current) => current.stepBy(-1),
  '.': (current) => current.stepBy(1),
  '<': (current) => current.stepBy(-TICKS_PER_SECOND),
  '>': (current) => current.stepBy(TICKS_PER_SECOND),
  '[': (current) => changeSpeed(current, -1),
  ']': (current) => changeSpeed(current, 1),
  n: (current) => selectNext(current, 1),
  N: (current) => selectNext(current, -1),
  r: (current) => (current.live ? restart() : current.seek(0)),
  t: toggleDriving,
  v: () => (camera.value = CAMERA_MODES[(CAMERA_MODES.indexOf(camera.value as CameraMode) + 1) % CAMERA_MODES.length]),
  l: () => (lanesShown.value = !lanesShown.value),
  '?': () => (dialog.value = 'keys'),
  Escape: backOut,
};

/** Ctrl+Z, Ctrl+Shift+Z and Ctrl+Y. They work with no run on show too, to come back from a scene that cannot play. */
function undoOrRedo(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !['z', 'y'].includes(key) || isCovered() || isTyped(event)) return;
  event.preventDefault();
  void travel(key === 'y' || event.shiftKey ? 1 : -1);
}

export function onKey(event: KeyboardEvent): void {
  undoOrRedo(event);
  const current = session.value;
  if (!current || isSpokenFor(event) || !Object.hasOwn(ACTIONS, event.key)) return;
  const pressesAControl =
    event.key === ' ' && (event.target as Element).matches('button, summary, [type=checkbox], [role=button]');
  if (pressesAControl || (event.key === 'Escape' && document.querySelector(':popover-open'))) return;
  event.preventDefault();
  void attempt(() => ACTIONS[event.key](current));
}
