import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { machineOf } from '../../../sim/index.ts';
import { BREAK_KINDS, type Breakpoint, describeBreakpoint } from '../../session/breakpoints.ts';
import type { Session } from '../../session/session.ts';
import { tell } from '../../state.ts';
import { IconButton, type Props, Section, Select } from '../controls.tsx';

/** Every state or schedule of the scene's machines, or of a recording those that it holds. */
function namesFor({ live, run }: Session, kind: Breakpoint['kind']): string[] {
  if (kind === 'stuck' || kind === 'dithering') return [];
  const type = kind === 'state' ? kind : 'schedule';
  const names = live
    ? [...new Set(run.scene.agents.map(({ id }) => machineOf(live.world, id)))].flatMap(
        ({ definition: { states }, schedules }) =>
          kind === 'state' ? Object.keys(states).filter((name) => !states[name].hidden) : [...schedules.keys()],
      )
    : run.history.events.flatMap((event) => (event.type === type ? (event.to ?? []) : []));
  return [...new Set(names)].sort();
}

export function Breakpoints({ session }: Props): JSX.Element {
  const draft = useSignal<Breakpoint>({ kind: 'state', name: 'KNOCK', agent: '' });
  const { breakpoints, run } = session;
  const { kind } = draft.value;
  const names = useMemo(() => namesFor(session, kind), [session, kind]);
  // The form outlives a change of scene, and what it named may not.
  const agent = run.scene.agents.some(({ id }) => id === draft.value.agent) ? draft.value.agent : '';
  const name = names.includes(draft.value.name) ? draft.value.name : '';
  const shown = { kind, name, agent };
  const kinds = Object.entries(BREAK_KINDS) as [Breakpoint['kind'], string][];
  const without = (text: string): Breakpoint[] =>
    breakpoints.value.filter((other) => describeBreakpoint(other) !== text);
  function change(patch: Partial<Breakpoint>): void {
    draft.value = { ...shown, ...patch };
  }
  const skip = breakpoints.value.length > 0 && (
    <button type="button" onClick={() => session.runToBreakpoint() || tell('No breakpoint is hit later in this run.')}>
      Skip to the next hit
    </button>
  );
  return (
    <Section title="Breakpoints" aside={skip}>
      <div class="row">
        <Select
          label="Pause when"
          value={agent}
          options={[['', 'anyone'], ...run.scene.agents.map(({ id }) => id)]}
          onChange={(value) => change({ agent: value })}
        />
        <Select label="Event" value={kind} options={kinds} onChange={(value) => change({ kind: value, name: '' })} />
        {names.length > 0 && (
          <Select
            label={kind === 'state' ? 'State' : 'Schedule'}
            value={name}
            options={[['', 'any'], ...names]}
            onChange={(value) => change({ name: value })}
          />
        )}
        <button type="button" onClick={() => (breakpoints.value = [...without(describeBreakpoint(shown)), shown])}>
          Add
        </button>
      </div>
      {breakpoints.value.length > 0 && (
        <ul class="changes">
          {breakpoints.value.map(describeBreakpoint).map((text) => (
            <li key={text}>
              <span class="grow">{text}</span>
              <IconButton icon="close" label={`Remove: ${text}`} onClick={() => (breakpoints.value = without(text))} />
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}
