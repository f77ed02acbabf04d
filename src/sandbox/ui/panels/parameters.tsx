import { signal, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Overrides, ParameterValue } from '../../../core/commands.ts';
import { type Parameter, searchParameters } from '../../../scene/index.ts';
import { extras } from '../../state.ts';
import { Section } from '../controls.tsx';
import { expectChange, setParameter } from './set-parameter.ts';
import { spanOf } from './slider-span.ts';

const ROWS_AT_ONCE = 20;
const SECTIONS = ['tactics', 'tuning', 'schedules', 'roles', 'weapons', 'teams'];

// The search outlives the panel.
const search = signal('');
const rows = signal(ROWS_AT_ONCE);

function find(text: string): void {
  [search.value, rows.value] = [text, ROWS_AT_ONCE];
}

interface ControlProps {
  parameter: Parameter;
  set: (value: ParameterValue) => void;
}

/** It shows the scene's value again if what was typed is refused. */
function Typed({ parameter: { path, value }, set, shown = value }: ControlProps & { shown?: unknown }): JSX.Element {
  const box = useRef<HTMLInputElement>(null);
  const text = String(shown ?? '');
  // Written only when it changes, so that a run that plays does not wipe what is being typed.
  useLayoutEffect(() => {
    if (box.current) box.current.value = text;
  }, [text]);
  function send({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    const typed = input.value.trim();
    input.value = text;
    // A mistake, such as a decimal comma, goes on as text and gets the scene's own message.
    if (typeof value === 'string') set(typed);
    else if (typed !== '') set(Number.isNaN(Number(typed)) ? typed : Number(typed));
  }
  return <input ref={box} aria-label={`${path} value`} placeholder={value === null ? 'mixed' : ''} onChange={send} />;
}

function Amount({ parameter, range, set }: ControlProps & { range: readonly [number, number] }): JSX.Element {
  const { path, value, unit, whole } = parameter;
  const dragged = useSignal<number | null>(null);
  const now = typeof value === 'number' ? value : range[0];
  // The slider keeps its scale until a typed value falls outside it.
  const kept = useRef(spanOf(range, now, whole));
  if (now < kept.current.min || now > kept.current.max) kept.current = spanOf(range, now, whole);
  const { min, max, step } = kept.current;
  const shown = dragged.value ?? now;
  return (
    <div class="row">
      <input
        class="grow"
        type="range"
        onPointerEnter={() => expectChange(path)}
        onFocus={() => expectChange(path)}
        aria-label={path}
        {...{ min, max, step }}
        value={shown}
        style={{ '--played': `${(100 * (shown - min)) / (max - min)}%` }}
        onInput={({ currentTarget }) => (dragged.value = currentTarget.valueAsNumber)}
        onChange={({ currentTarget }) => {
          set(currentTarget.valueAsNumber);
          dragged.value = null;
        }}
      />
      <Typed parameter={parameter} set={set} shown={dragged.value ?? value} />
      <small>{unit}</small>
    </div>
  );
}

const isAmount = (range: Parameter['range']): range is readonly [number, number] => typeof range?.[0] === 'number';

function Control({ parameter, set }: ControlProps): JSX.Element {
  const { path, value, range } = parameter;
  if (isAmount(range)) return <Amount parameter={parameter} range={range} set={set} />;
  if (!range) return <Typed parameter={parameter} set={set} />;
  const isFlag = range.join() === 'true,false';
  return (
    <select
      aria-label={path}
      value={String(value ?? '')}
      onChange={({ currentTarget: { value: next } }) => set(isFlag ? next === 'true' : next)}
    >
      {value === null && (
        <option value="" disabled>
          mixed
        </option>
      )}
      {range.map((choice) => (
        <option key={choice}>{choice}</option>
      ))}
    </select>
  );
}

export function Parameters({ parameters, tuned }: { parameters: Parameter[]; tuned: Overrides }): JSX.Element {
  const text = search.value.trim();
  const found = useMemo(() => (text ? searchParameters(parameters, text) : []), [parameters, text]);
  const own = extras.plugins.map(({ name }) => `plugins.${name}`);
  const sections = [...own, ...SECTIONS].filter((name) => parameters.some(({ path }) => path.startsWith(`${name}.`)));
  return (
    <Section
      title="Any parameter"
      aside={<small>{text ? `${found.length} of ${parameters.length}` : parameters.length}</small>}
    >
      <input
        type="search"
        aria-label="Search parameters"
        placeholder="Search by name or meaning, such as hearing"
        value={search.value}
        onInput={({ currentTarget }) => find(currentTarget.value)}
      />
      {!text && (
        <div class="chips">
          {sections.map((name) => (
            <button key={name} type="button" aria-label={`Parameters of ${name}`} onClick={() => find(`${name}.`)}>
              {name}
            </button>
          ))}
        </div>
      )}
      {text && (
        <div class="parameters">
          {found.length === 0 && <p class="hint">No parameter has those words in its path or its sentence.</p>}
          {found.slice(0, rows.value).map((parameter) => {
            const { path, about, range, unit } = parameter;
            const isTuned = Object.hasOwn(tuned, path);
            return (
              <div key={path} class={`parameter ${isTuned ? 'tuned' : ''}`}>
                <code>
                  {path}
                  {isTuned && <span title="Tuned"> ✎</span>}
                </code>
                <small>
                  {about} {isAmount(range) && `From ${range[0]} to ${`${range[1]} ${unit}`.trim()}.`}
                </small>
                <Control parameter={parameter} set={(value) => setParameter(path, path, value)} />
              </div>
            );
          })}
          {found.length > rows.value && (
            <button type="button" class="quiet" onClick={() => (rows.value += 2 * ROWS_AT_ONCE)}>
              {found.length - rows.value} more
            </button>
          )}
        </div>
      )}
    </Section>
  );
}
