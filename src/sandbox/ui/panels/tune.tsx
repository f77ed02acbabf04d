import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { type AgentSpec, TRAITS, type Traits } from '../../../core/definitions.ts';
import { count } from '../../../lab/wording.ts';
import { realValues } from '../../../mechanics/traits.ts';
import { listParams, type Scene } from '../../../scene/index.ts';
import { restart } from '../../launch.ts';
import { saveScene } from '../../sharing.ts';
import { attempt, extras } from '../../state.ts';
import { lazy, type Props, TeamMark } from '../controls.tsx';

const Forecast = lazy(async () => (await import('../../lab/forecast.tsx')).Forecast);

type Real = ReturnType<typeof realValues>;
const SCALES: Record<keyof Traits, { low: string; high: string; effect: (real: Real) => string }> = {
  aggressiveness: {
    low: 'cautious',
    high: 'bold',
    effect: ({ burstTime, goodRange }) => `${burstTime.toFixed(1)} s bursts, at ${goodRange.toFixed(0)} m`,
  },
  agility: { low: 'steady', high: 'nimble', effect: ({ runSpeed }) => `runs at ${runSpeed.toFixed(1)} m/s` },
  endurance: { low: 'frail', high: 'tough', effect: ({ maxHealth }) => `${maxHealth.toFixed(0)} health` },
};

/** The last slider moved. Moving the same one again keeps `before`, so that small steps add up. */
interface LastChange {
  path: string;
  title: string;
  from: number;
  to: number;
  before: Scene;
  after: Scene;
}

interface SliderProps {
  spec: AgentSpec;
  trait: keyof Traits;
  value: number;
  tuned: boolean;
  onRelease: (value: number) => void;
}

function Slider({ spec, trait, value, tuned, onRelease }: SliderProps): JSX.Element {
  const dragged = useSignal<number | null>(null);
  const shown = dragged.value ?? value;
  const { low, high, effect } = SCALES[trait];
  return (
    <label class={`slider ${tuned ? 'tuned' : ''}`}>
      <span>
        {trait} <b>{shown.toFixed(2)}</b>
        {tuned && <span title="Tuned"> ✎</span>}
      </span>
      <small class="effect">{effect(realValues({ ...spec, [trait]: shown }))}</small>
      <small>{low}</small>
      <input
        type="range"
        min={0}
        max={1}
        step={0.05}
        value={shown}
        style={{ '--played': `${100 * shown}%` }}
        aria-label={`${spec.team} ${spec.role} ${trait}`}
        onInput={({ currentTarget }) => (dragged.value = currentTarget.valueAsNumber)}
        onChange={({ currentTarget }) => {
          onRelease(currentTarget.valueAsNumber);
          dragged.value = null;
        }}
      />
      <small>{high}</small>
    </label>
  );
}

export function Tune({ session }: Props): JSX.Element {
  const scene = session.sceneNow.value;
  const tuned = session.tuned.value;
  const lastChange = useSignal<LastChange | null>(null);
  const values = useMemo(
    () => new Map(listParams(scene, extras.plugins).map(({ path, value }) => [path, value])),
    [scene],
  );
  const roles = [...new Map(scene.agents.map((spec) => [JSON.stringify([spec.team, spec.role]), spec]))];
  const change = lastChange.value?.after.hash === scene.hash ? lastChange.value : null;
  const changed = Object.keys(tuned).length;

  function set(path: string, title: string, from: number, to: number): void {
    session.send({ type: 'set', path, value: to });
    const start = change?.path === path ? change : { path, title, from, before: scene };
    lastChange.value = { ...start, to, after: session.sceneNow.value };
  }

  function reset(): void {
    lastChange.value = null;
    void restart({ overrides: {} });
  }

  return (
    <div class="tune">
      <div class="tune-roles">
        {roles.map(([key, spec]) => (
          <section key={key} class="section" aria-label={`${spec.team} ${spec.role}`}>
            <header>
              <h2>
                <TeamMark scene={scene} team={spec.team} /> {spec.role}
              </h2>
              <small>{spec.team}</small>
            </header>
            {TRAITS.map((trait) => {
              const path = `teams.${spec.team}.roles.${spec.role}.${trait}`;
              const value = Number(values.get(path) ?? spec[trait]);
              const onRelease = (to: number): Promise<void> =>
                attempt(() => set(path, `${spec.role} ${trait}`, value, to));
              return (
                <Slider
                  key={trait}
                  spec={spec}
                  trait={trait}
                  value={value}
                  tuned={Object.hasOwn(tuned, path)}
                  onRelease={onRelease}
                />
              );
            })}
          </section>
        ))}
      </div>
      <div class="section tune-odds">
        {change && session.live ? (
          <>
            <h3>
              Odds with {change.title} {change.from.toFixed(2)} → {change.to.toFixed(2)}
            </h3>
            <Forecast {...extras} scene={change.after} before={change.before} level={session.live.level} />
          </>
        ) : (
          <p class="hint">Move a slider. The run changes at once, and hundreds of fresh runs show how the odds move.</p>
        )}
        {changed > 0 && (
          <div class="row">
            <button type="button" onClick={() => restart()}>
              Restart with {count(changed, 'value')}
            </button>
            <button type="button" onClick={() => saveScene(session)}>
              Export scene
            </button>
            <button type="button" onClick={reset}>
              Reset
            </button>
          </div>
        )}
      </div>
    </div>
  );
}
