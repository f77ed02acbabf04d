import { signal, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { type AgentSpec, TRAITS, type Traits } from '../../../core/definitions.ts';
import { realValues } from '../../../mechanics/traits.ts';
import { listParams, type Scene } from '../../../scene/index.ts';
import { restart, retune } from '../../launch.ts';
import { saveScene } from '../../sharing.ts';
import { attempt, extras } from '../../state.ts';
import { lazy, type Props, Section, TeamMark } from '../controls.tsx';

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

const pathOf = ({ team, role }: AgentSpec, trait: string): string => `teams.${team}.roles.${role}.${trait}`;
const keyOf = ({ team, role }: AgentSpec): string => JSON.stringify([team, role]);

/** The role on show outlives the panel. */
const picked = signal('');

export function Tune({ session }: Props): JSX.Element {
  const scene = session.sceneNow.value;
  const tuned = session.tuned.value;
  const lastChange = useSignal<LastChange | null>(null);
  const values = useMemo(
    () => new Map(listParams(scene, extras.plugins).map(({ path, value }) => [path, value])),
    [scene],
  );
  const roles = new Map(scene.agents.map((spec) => [keyOf(spec), spec]));
  const spec = roles.get(picked.value) ?? scene.agents[0];
  const change = lastChange.value?.after.hash === scene.hash ? lastChange.value : null;
  const changed = Object.entries(tuned);
  const odds = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const selected = scene.agents.find(({ id }) => id === session.selected.value);
    if (selected) picked.value = keyOf(selected);
  }, [session.selected.value]);
  // On a phone the odds lie below the fold.
  useEffect(() => void odds.current?.scrollIntoView({ block: 'nearest' }), [change]);

  function roleButton(other: AgentSpec): JSX.Element {
    const key = keyOf(other);
    return (
      <button
        key={key}
        type="button"
        aria-label={`${other.team} ${other.role}`}
        aria-pressed={key === keyOf(spec)}
        onClick={() => (picked.value = key)}
      >
        {other.role}
        {TRAITS.some((trait) => Object.hasOwn(tuned, pathOf(other, trait))) && ' ✎'}
      </button>
    );
  }

  function slider(trait: keyof Traits): JSX.Element {
    const path = pathOf(spec, trait);
    const from = Number(values.get(path) ?? spec[trait]);
    function set(to: number): void {
      session.send({ type: 'set', path, value: to });
      const start = change?.path === path ? change : { path, title: `${spec.role} ${trait}`, from, before: scene };
      lastChange.value = { ...start, to, after: session.sceneNow.value };
    }
    return (
      <Slider
        key={path}
        spec={spec}
        trait={trait}
        value={from}
        tuned={Object.hasOwn(tuned, path)}
        onRelease={(to) => attempt(() => set(to))}
      />
    );
  }

  function reset(): void {
    lastChange.value = null;
    void retune({});
  }

  return (
    <>
      <section class="section" aria-label="Traits">
        {scene.teams.map(({ name }) => (
          <div key={name} class="roles">
            <small>
              <TeamMark scene={scene} team={name} /> {name}
            </small>
            <div class="chips">{[...roles.values()].filter(({ team }) => team === name).map(roleButton)}</div>
          </div>
        ))}
        {spec && TRAITS.map(slider)}
      </section>
      <Section title={change ? `${change.title} ${change.from.toFixed(2)} → ${change.to.toFixed(2)}` : 'The odds'}>
        {change && session.live ? (
          <div ref={odds} class="forecast">
            <Forecast {...extras} scene={change.after} before={change.before} level={session.live.level} />
          </div>
        ) : (
          <p class="hint">
            Move a slider. This run changes at once, and hundreds of fresh runs show how the odds move.
          </p>
        )}
      </Section>
      {changed.length > 0 && (
        <Section title="Tuned values">
          <ul>
            {changed.map(([path, value]) => (
              <li key={path}>
                <code>{path}</code> <b>{String(value)}</b>
              </li>
            ))}
          </ul>
          <div class="chips">
            <button type="button" onClick={() => restart()}>
              Restart with these
            </button>
            <button type="button" onClick={() => saveScene(session)}>
              Export scene
            </button>
            <button type="button" onClick={reset}>
              Reset
            </button>
          </div>
        </Section>
      )}
    </>
  );
}
