import { useSignal } from '@preact/signals';
import type { JSX, TargetedPointerEvent } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { Command } from '../../../core/commands.ts';
import { InputError } from '../../../core/errors.ts';
import type { AgentView } from '../../../core/views.ts';
import { count } from '../../../lab/wording.ts';
import { coarsePoint, type Driver, isStanding } from '../../session/driver.ts';
import { heroTeam, shortName } from '../../session/names.ts';
import type { Session } from '../../session/session.ts';
import { attempt, camera, panel, placeWanted, view as viewOnShow } from '../../state.ts';
import type { View } from '../../view/types.ts';
import { Bar, type Props } from '../controls.tsx';
import { isSpokenFor } from '../typing.ts';

/** By place on the keyboard, as [right, up] on the screen. */
const MOVES: Record<string, [number, number]> = {
  KeyW: [0, 1],
  KeyS: [0, -1],
  KeyA: [-1, 0],
  KeyD: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};
const ORDER_BUTTONS = [
  ['follow', 'Follow'],
  ['hold', 'Hold'],
  ['goTo', 'Go there'],
  ['guard', 'Guard me'],
  ['free', 'Free'],
] as const;
const CHEST_HEIGHT = 1.3;

export function toggleDriving(session: Session): void {
  if (session.driver.value) {
    session.handBack();
    camera.value = 'orbit';
    return;
  }
  const team = heroTeam(session.run.scene);
  const able = session.frame.value.agents.filter((agent) => agent.team === team && isStanding(agent));
  const leader = able.find((agent) => agent.leader) ?? able[0];
  if (!leader || session.atEnd.value)
    throw new InputError('There is nobody left to lead. Go back to an earlier moment.');
  session.takeOver(leader.id);
  session.play();
  [camera.value, panel.value] = ['follow', null];
  viewOnShow.value?.canvas.focus();
}

const bodyOf = (session: Session, { agent }: Driver): AgentView =>
  session.frame.value.agents.find(({ id }) => id === agent) as AgentView;

function steerOnScreen(driver: Driver, view: View, right: number, up: number): void {
  const [x, z] = view.heading();
  const length = Math.max(1, Math.hypot(right, up));
  driver.move = [(up * x - right * z) / length, (up * z + right * x) / length];
}

function giveOrder(session: Session, driver: Driver, order: (typeof ORDER_BUTTONS)[number][0]): void {
  const command: Command = { type: 'order', order, team: bodyOf(session, driver).team };
  if (order === 'goTo') placeWanted.value = (at) => session.send({ ...command, at: coarsePoint(at), stay: true });
  else void attempt(() => session.send(order === 'guard' ? { ...command, target: driver.agent } : command));
}

/** Hands the keyboard and the pointer to the driver, until `signal` ends that. */
function listen(session: Session, driver: Driver, view: View, signal: AbortSignal, onCrouch: () => void): void {
  const held = new Set<string>();
  function steer(): void {
    const along = (axis: number): number => [...held].reduce((sum, code) => sum + MOVES[code][axis], 0);
    steerOnScreen(driver, view, along(0), along(1));
  }
  function onKey(event: KeyboardEvent): void {
    const { code, repeat } = event;
    const down = event.type === 'keydown';
    if (down && isSpokenFor(event)) return;
    // A letter would otherwise also pick an option.
    if (event.target instanceof HTMLSelectElement && event.key.length === 1) event.preventDefault();
    if (Object.hasOwn(MOVES, code)) {
      if (down) held.add(code);
      else held.delete(code);
      steer();
    }
    if (code === 'KeyF') {
      driver.aim = null;
      driver.trigger(down);
    }
    if (!down || repeat) return;
    if (code === 'KeyE') driver.use();
    if (code === 'KeyC') onCrouch();
    const order = ORDER_BUTTONS.find((_, i) => code === `Digit${i + 1}`);
    if (order) giveOrder(session, driver, order[0]);
  }
  function onPointer({ type, x, y, button }: PointerEvent): void {
    const self = bodyOf(session, driver);
    const { agent } = view.pick(x, y);
    const enemy = session.frame.value.agents.find(({ id, team }) => id === agent && team !== self.team);
    const at = enemy?.pos ?? view.pickAtHeight(x, y, self.pos[1] + CHEST_HEIGHT);
    driver.aim = at && { at, target: enemy?.id };
    if (type === 'pointerdown' && button === 0 && !placeWanted.value) driver.trigger(true);
  }
  function letGo(): void {
    held.clear();
    steer();
    driver.trigger(false);
  }
  for (const type of ['keydown', 'keyup'] as const) addEventListener(type, onKey, { signal });
  for (const type of ['pointermove', 'pointerdown'] as const) view.canvas.addEventListener(type, onPointer, { signal });
  for (const type of ['pointerup', 'pointercancel']) addEventListener(type, () => driver.trigger(false), { signal });
  view.canvas.addEventListener('pointerleave', () => (driver.aim = null), { signal });
  addEventListener('blur', letGo, { signal });
}

function Stick({ onMove }: { onMove: (right: number, up: number) => void }): JSX.Element {
  const knob = useSignal([0, 0]);
  function move(right: number, up: number): void {
    const length = Math.max(1, Math.hypot(right, up));
    knob.value = [right / length, up / length];
    onMove(right, up);
  }
  function drag({ type, currentTarget: pad, pointerId, x, y }: TargetedPointerEvent<HTMLElement>): void {
    if (type === 'pointerdown') pad.setPointerCapture(pointerId);
    if (!pad.hasPointerCapture(pointerId)) return;
    const { left, top, width } = pad.getBoundingClientRect();
    move((3 * (x - left)) / width - 1.5, 1.5 - (3 * (y - top)) / width);
  }
  return (
    <div
      class="stick"
      role="application"
      aria-label="Drag to move"
      onPointerDown={drag}
      onPointerMove={drag}
      onLostPointerCapture={() => move(0, 0)}
    >
      <span style={{ translate: `${knob.value[0] * 26}px ${-knob.value[1] * 26}px` }} />
    </div>
  );
}

export function Driving({ session, driver, view }: Props & { driver: Driver; view: View }): JSX.Element {
  const crouched = useSignal(false);
  function toggleCrouch(): void {
    driver.crouch = !driver.crouch;
    crouched.value = driver.crouch;
  }
  useLayoutEffect(() => {
    const stop = new AbortController();
    listen(session, driver, view, stop.signal, toggleCrouch);
    view.reserveInput(true);
    return () => {
      stop.abort();
      view.reserveInput(false);
    };
  }, [driver]);
  function tapTrigger(): void {
    driver.trigger(true);
    driver.trigger(false);
  }
  const self = bodyOf(session, driver);
  return (
    <section class="driving" aria-label="Leader's controls">
      <Stick onMove={(right, up) => steerOnScreen(driver, view, right, up)} />
      <div class="card">
        <div class="row">
          <b>{shortName(session.run.scene, self.id)}</b>
          <Bar share={self.health / self.maxHealth} label={`Health ${Math.ceil(self.health)}`} />
          <small>{isStanding(self) ? count(self.ammo, 'round') : 'out of action'}</small>
          <small class="with-keys">
            <kbd>WASD</kbd> move · mouse aims
          </small>
          <span class="grow" />
          <button type="button" onPointerDown={() => driver.trigger(true)} onClick={tapTrigger}>
            <kbd class="with-keys">F</kbd> Fire
          </button>
          <button type="button" onClick={() => driver.use()}>
            <kbd class="with-keys">E</kbd> Use
          </button>
          <button type="button" aria-pressed={crouched.value} onClick={toggleCrouch}>
            <kbd class="with-keys">C</kbd> Crouch
          </button>
        </div>
        <div class="row">
          <small class="with-keys grow">Orders</small>
          {ORDER_BUTTONS.map(([order, text], i) => (
            <button key={order} type="button" onClick={() => giveOrder(session, driver, order)}>
              <kbd class="with-keys">{i + 1}</kbd> {text}
            </button>
          ))}
        </div>
      </div>
    </section>
  );
}
