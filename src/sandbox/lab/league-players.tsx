import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import type { Entry } from '../../lab/league/types.ts';
import { parseParams } from '../../scene/read-params.ts';
import type { Setup } from './setup.ts';

interface Props {
  setup: Setup;
  brains: readonly string[];
  onChange(patch: Partial<Setup>): void;
}

/** The brains and the parameter files that enter a league. */
export function LeaguePlayers({ setup: { benched, entries }, brains, onChange }: Props): JSX.Element {
  const fault = useSignal('');
  async function add(input: HTMLInputElement): Promise<void> {
    const files = [...(input.files ?? [])];
    input.value = '';
    try {
      const read = async (file: File): Promise<Entry> => ({
        name: file.name,
        params: parseParams(new Uint8Array(await file.arrayBuffer()), file.name),
      });
      const added = await Promise.all(files.map(read));
      onChange({ entries: [...entries.filter(({ name }) => added.every((entry) => entry.name !== name)), ...added] });
      fault.value = '';
    } catch (error) {
      fault.value = (error as Error).message;
    }
  }
  const toggled = (brain: string): string[] =>
    benched.includes(brain) ? benched.filter((other) => other !== brain) : [...benched, brain];
  return (
    <>
      <fieldset class="lab-players">
        <legend>Players</legend>
        {brains.map((brain) => (
          <label key={brain}>
            <input
              type="checkbox"
              checked={!benched.includes(brain)}
              onChange={() => onChange({ benched: toggled(brain) })}
            />
            {brain}
          </label>
        ))}
        {entries.map((entry, index) => (
          <span key={entry.name}>
            {entry.name}
            <TeamChoice
              entry={entry}
              onTeam={(team) => onChange({ entries: entries.with(index, { ...entry, team }) })}
            />
            <button
              type="button"
              aria-label={`Remove ${entry.name}`}
              onClick={() => onChange({ entries: entries.toSpliced(index, 1) })}
            >
              ✕
            </button>
          </span>
        ))}
      </fieldset>
      <label>
        Enter a parameter file
        <input type="file" accept=".json,.jsonc" multiple onChange={({ currentTarget }) => add(currentTarget)} />
      </label>
      {fault.value && <p role="alert">{fault.value}</p>}
    </>
  );
}

/** Only for a file with values for both sides. */
function TeamChoice({ entry, onTeam }: { entry: Entry; onTeam(team: string): void }): JSX.Element | null {
  const teams = [...new Set(Object.keys(entry.params).flatMap((path) => /^teams\.([^.]+)\./.exec(path)?.[1] ?? []))];
  if (teams.length < 2) return null;
  return (
    <select
      aria-label={`Whose values in ${entry.name}`}
      required
      value={entry.team ?? ''}
      onChange={({ currentTarget }) => onTeam(currentTarget.value)}
    >
      <option value="">whose values?</option>
      {teams.map((team) => (
        <option key={team}>{team}</option>
      ))}
    </select>
  );
}
