import type { JSX } from 'preact';
import { TICKS_PER_SECOND } from '../../../core/units.ts';
import { restart } from '../../launch.ts';
import { curve } from '../../session/odds.ts';
import { SPEEDS } from '../../session/session.ts';
import { attempt, lanesShown } from '../../state.ts';
import { clock } from '../../wording.ts';
import { Icon, IconButton, type Props, Select } from '../controls.tsx';
import { Curve } from './curve.tsx';
import { Lanes } from './lanes.tsx';
import { Marks } from './marks.tsx';
import { along, lengthOf } from './scale.ts';

function Scrubber({ session }: Props): JSX.Element {
  const length = lengthOf(session);
  const tick = session.tick.value;
  function onKeyDown(event: KeyboardEvent): void {
    const stride = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!stride) return;
    event.preventDefault();
    void attempt(() => session.visit(tick + stride * TICKS_PER_SECOND));
  }
  return (
    <input
      class="scrubber"
      type="range"
      aria-label="Time"
      aria-valuetext={clock(tick, true)}
      min={0}
      max={length}
      value={tick}
      style={{ '--played': along(tick, length), '--known': along(session.horizon.value, length) }}
      onKeyDown={onKeyDown}
      onInput={({ currentTarget }) => attempt(() => session.visit(currentTarget.valueAsNumber))}
    />
  );
}

function Clock({ session: { tick, playing } }: Props): JSX.Element {
  return (
    <span class="clock" title={`Tick ${tick.value}`}>
      {clock(tick.value, !playing.value)}
    </span>
  );
}

export function Transport({ session }: Props): JSX.Element {
  const playing = session.playing.value;
  const odds = curve.value?.commands === session.commands.value ? curve.value.points : [];
  return (
    <footer class="transport">
      <div class="buttons">
        <IconButton icon="restart" label="Restart" onClick={() => (session.live ? restart() : session.seek(0))} />
        <IconButton icon="back" label="Step back" onClick={() => attempt(() => session.stepBy(-1))} />
        <IconButton
          icon={playing ? 'pause' : 'play'}
          label={playing ? 'Pause' : 'Play'}
          class="round"
          onClick={() => session.toggle()}
        />
        <IconButton icon="forward" label="Step forward" onClick={() => attempt(() => session.stepBy(1))} />
        <Clock session={session} />
      </div>
      <div class="track">
        <Marks session={session} />
        <Scrubber session={session} />
      </div>
      <div class="buttons end">
        <Select
          bare
          label="Speed"
          value={String(session.speed.value)}
          options={SPEEDS.map((speed) => [String(speed), `${speed}×`])}
          onChange={(speed) => (session.speed.value = Number(speed))}
        />
        <button
          type="button"
          aria-label="Timeline"
          aria-pressed={lanesShown.value}
          onClick={() => (lanesShown.value = !lanesShown.value)}
        >
          <Icon name="lanes" />
          <span class="wide-only">Timeline</span>
        </button>
      </div>
      {odds.length > 0 && <Curve session={session} points={odds} />}
      {lanesShown.value && <Lanes session={session} />}
    </footer>
  );
}
