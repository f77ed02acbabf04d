import { signal, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { ParameterValue } from '../../../core/commands.ts';
import { type AgentSpec, TRAITS, type Traits } from '../../../core/definitions.ts';
import { realValues } from '../../../mechanics/traits.ts';
import { listParams } from '../../../scene/index.ts';
import type { Scene } from '../../../scene/scene.ts';
import { restart, retune } from '../../launch.ts';
import { onOwnWork } from '../../opening.ts';
import { saveScene } from '../../sharing.ts';
import { attempt, extras, ownWork, work as shownWork } from '../../state.ts';
import { clock } from '../../wording.ts';
import { isSetting } from '../../work/steps.ts';
import type { Work } from '../../work/work.ts';
import { lazy, type Props, Section, TeamMark } from '../controls.tsx';
import { expectChange, setParameter } from './set-parameter.ts';

const Parameters = lazy(async () => (await import('./parameters.tsx')).Parameters);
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

interface SliderProps {
  spec: AgentSpec;
  tuning: Scene['tuning'];
  trait: keyof Traits;
  value: number;
  tuned: boolean;
  onRelease: (value: number) => void;
}

function Slider({ spec, tuning, trait, value, tuned, onRelease }: SliderProps): JSX.Element {
  const dragged = useSignal<number | null>(null);
  const shown = dragged.value ?? value;
  const { low, high, effect } = SCALES[trait];
  return (
    <label class={`slider ${tuned ? 'tuned' : ''}`}>
      <span>
        {trait} <b>{shown.toFixed(2)}</b>
        {tuned && <span title="Tuned"> ✎</span>}
      </span>
      <small class="effect">{effect(realValues({ ...spec, [trait]: shown }, tuning))}</small>
      <small>{low}</small>
      <input
        type="range"
        min={0}
        max={1}
        step={0.05}
        value={shown}
        style={{ '--played': `${100 * shown}%` }}
        aria-label={`${spec.team} ${spec.role} ${trait}`}
        onPointerEnter={() => expectChange(pathOf(spec, trait))}
        onFocus={() => expectChange(pathOf(spec, trait))}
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

function change({ from, to }: { from: ParameterValue; to: ParameterValue }, isTrait: boolean): string {
  const show = (value: ParameterValue): string => (isTrait ? Number(value).toFixed(2) : String(value));
  // Agents of one role may have had different values.
  return `${Number.isNaN(from) ? 'mixed' : show(from)} → ${show(to)}`;
}

/** The role on show outlives the panel. */
const picked = signal('');

function TunedValues({ work }: { work: Work }): JSX.Element | null {
  const tuned = work.scene.value.overrides;
  const settings = work.step.value.commands.filter(isSetting);
  if (Object.keys(tuned).length === 0) return null;
  return (
    <Section title="Tuned values">
      <ul>
        {Object.entries(tuned).map(([path, value]) => {
          const since = settings.findLast((setting) => setting.path === path)?.tick;
          return (
            <li key={path}>
              <code>{path}</code> <b>{String(value)}</b> {since ? <small>in this run from {clock(since)}</small> : null}
            </li>
          );
        })}
      </ul>
      <div class="chips">
        <button type="button" onClick={() => onOwnWork(restart)}>
          Restart with these
        </button>
        <button type="button" onClick={() => attempt(() => saveScene(work))}>
          Export scene
        </button>
        <button type="button" onClick={() => onOwnWork(() => retune(null))}>
          Reset
        </button>
      </div>
    </Section>
  );
}

const hasTrait = (path: string): boolean => TRAITS.some((trait) => path.endsWith(`.${trait}`));

export function Tune({ session }: Props): JSX.Element {
  const work = ownWork.value as Work;
  const isVisiting = work !== shownWork.value;
  const scene = isVisiting ? work.scene.value : session.sceneNow.value;
  const tuned = work.scene.value.overrides;
  const { forecast } = work.data.value;
  const parameters = useMemo(() => listParams(scene, extras.plugins), [scene]);
  const roles = new Map(scene.agents.map((spec) => [keyOf(spec), spec]));
  const spec = roles.get(picked.value) ?? scene.agents[0];
  const odds = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const selected = scene.agents.find(({ id }) => id === session.selected.value);
    if (selected) picked.value = keyOf(selected);
  }, [session.selected.value]);
  // On a phone the odds lie below the fold.
  useEffect(() => void odds.current?.scrollIntoView({ block: 'nearest' }), [forecast?.values]);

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
    return (
      <Slider
        tuning={scene.tuning}
        key={path}
        spec={spec}
        trait={trait}
        value={Number(parameters.find((each) => each.path === path)?.value ?? spec[trait])}
        tuned={Object.hasOwn(tuned, path)}
        onRelease={(to) => setParameter(path, `${spec.role} ${trait}`, to)}
      />
    );
  }

  // The odds stand right under whatever was moved, so that both are in view.
  const isOfTrait = !forecast || (/^teams\..+\.roles\./.test(forecast.path) && hasTrait(forecast.path));
  const chances = (
    <Section title={forecast ? `${forecast.title} ${change(forecast, hasTrait(forecast.path))}` : 'The odds'}>
      {forecast ? (
        <div ref={odds} class="forecast">
          <Forecast work={work} forecast={forecast} />
        </div>
      ) : (
        <p class="hint">Move a slider. This run changes at once, and hundreds of fresh runs show how the odds move.</p>
      )}
    </Section>
  );

  return (
    <>
      <section class="section" aria-label="Traits">
        {isVisiting && (
          <p class="hint">These are your own values, not those of the run on show. A slider goes back to your run.</p>
        )}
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
      {isOfTrait && chances}
      <Parameters parameters={parameters} tuned={tuned} />
      {!isOfTrait && chances}
      <TunedValues work={work} />
    </>
  );
}
