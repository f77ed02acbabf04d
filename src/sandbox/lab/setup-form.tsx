import type { ComponentChildren, JSX } from 'preact';
import type { Parameter } from '../../scene/params.ts';
import { LeaguePlayers } from './league-players.tsx';
import {
  brainsIn,
  type Change,
  type Kind,
  nextChange,
  type Setup,
  suggest,
  type VaryingKind,
  withAim,
} from './setup.ts';

const KINDS: Record<Kind, { name: string; about: string; runs: string; values?: string }> = {
  batch: { name: 'Batch', about: 'Is it balanced? Runs the scene on many seeds.', runs: 'Runs' },
  compare: {
    name: 'Compare',
    about: 'Does this change matter? Runs the same seeds without it and with it.',
    runs: 'Seeds',
    values: 'New value',
  },
  sweep: {
    name: 'Sweep',
    about: 'Which parameters matter? Give each as from:to:step, or as a list such as a,b,c.',
    runs: 'Runs a point',
    values: 'Values',
  },
  tune: {
    name: 'Tune',
    about: 'Finds values for a win rate within each from:to, then tries them on unused seeds.',
    runs: 'Search runs',
    values: 'Range',
  },
  league: { name: 'League', about: 'Which brain is best? Every pair plays from both sides.', runs: 'Runs a side' },
};

interface Props {
  setup: Setup;
  parameters: Parameter[];
  teams: string[];
  onChange(patch: Partial<Setup>): void;
}

type FieldProps = { label: string; value: string; onValue(text: string): void };

function Field({ label, onValue, ...input }: FieldProps & Record<string, unknown>): JSX.Element {
  return (
    <label>
      {label}
      <input type="number" required {...input} onInput={(event) => onValue(event.currentTarget.value)} />
    </label>
  );
}

function Choice({ label, value, onValue, children }: FieldProps & { children: ComponentChildren }): JSX.Element {
  return (
    <label>
      {label}
      <select value={value} onChange={(event) => onValue(event.currentTarget.value)}>
        {children}
      </select>
    </label>
  );
}

function Changes({ setup, parameters, onChange, kind }: Props & { kind: VaryingKind }): JSX.Element {
  const changes = setup.changes[kind];
  const set = (next: Change[]): void => onChange({ changes: { ...setup.changes, [kind]: next } });
  function pick(index: number, path: string): void {
    const known = parameters.find((parameter) => parameter.path === path);
    set(changes.with(index, known ? suggest(kind, known) : { ...changes[index], path }));
  }
  return (
    <>
      {changes.map((change, index) => (
        <div class="lab-change" key={index}>
          <Field
            label="Parameter"
            type="text"
            list="lab-paths"
            value={change.path}
            onValue={(path) => pick(index, path)}
          />
          <Field
            label={KINDS[kind].values as string}
            type="text"
            value={change.text}
            onValue={(text) => set(changes.with(index, { ...change, text }))}
          />
          <button
            type="button"
            aria-label={`Remove ${change.path}`}
            disabled={changes.length === 1}
            onClick={() => set(changes.toSpliced(index, 1))}
          >
            ✕
          </button>
        </div>
      ))}
      <datalist id="lab-paths">
        {parameters.map(({ path, value, unit }) => (
          <option key={path} value={path} label={value === null ? undefined : `now ${value} ${unit}`} />
        ))}
      </datalist>
      <button type="button" onClick={() => set([...changes, nextChange(kind, parameters, setup.team, changes)])}>
        Add a parameter
      </button>
    </>
  );
}

function Goal({ setup, teams, onChange }: Props): JSX.Element {
  return (
    <div class="lab-fields">
      <Choice label="Team" value={setup.team} onValue={(team) => onChange({ team })}>
        {teams.map((team) => (
          <option key={team} value={team}>
            {team}
          </option>
        ))}
      </Choice>
      <Choice
        label="Aim"
        value={setup.maximize ? 'most' : 'target'}
        onValue={(aim) => onChange(withAim(setup, aim === 'most'))}
      >
        <option value="target">A target</option>
        <option value="most">Most wins</option>
      </Choice>
      {!setup.maximize && (
        <Field
          label="Win rate, %"
          min={0}
          max={100}
          step="any"
          value={setup.percent}
          onValue={(percent) => onChange({ percent })}
        />
      )}
      <Field
        label="Trait points"
        placeholder="no limit"
        required={false}
        min={0}
        step="any"
        value={setup.budget}
        onValue={(budget) => onChange({ budget })}
      />
    </div>
  );
}

export function SetupFields(props: Props): JSX.Element {
  const { setup, onChange } = props;
  const { kind } = setup;
  return (
    <>
      <div class="lab-kinds" role="radiogroup" aria-label="Kind of study">
        {(Object.keys(KINDS) as Kind[]).map((each) => (
          <label key={each}>
            <input type="radio" name="lab-kind" checked={each === kind} onChange={() => onChange({ kind: each })} />
            {KINDS[each].name}
          </label>
        ))}
      </div>
      <p class="note">{KINDS[kind].about}</p>
      {kind === 'league' && <LeaguePlayers {...props} brains={brainsIn(props.parameters)} />}
      {kind !== 'batch' && kind !== 'league' && <Changes {...props} kind={kind} />}
      {kind === 'tune' && <Goal {...props} />}
      <div class="lab-fields">
        <Field
          label={KINDS[kind].runs}
          min={1}
          value={setup.runs[kind]}
          onValue={(runs) => onChange({ runs: { ...setup.runs, [kind]: runs } })}
        />
        <Field label="First seed" min={0} value={setup.seed} onValue={(seed) => onChange({ seed })} />
        {kind === 'sweep' && (
          <Field
            label="Sample points"
            placeholder="full grid"
            required={false}
            min={2}
            value={setup.sample}
            onValue={(sample) => onChange({ sample })}
          />
        )}
      </div>
    </>
  );
}
