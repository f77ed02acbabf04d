import type { World as GameWorld, Ticks, Tuning } from '../components/world.ts';
import type { ResolvedScene } from '../core/definitions.ts';
import { toTicks } from '../core/units.ts';
import { shaped } from '../ecs/shaped.ts';
import type { Vocabulary } from '../plugins/vocabulary.ts';

type Numbers = Pick<GameWorld, 'tuning' | 'ticks'>;

const known = new WeakMap<ResolvedScene['tuning'], Numbers>();

function reshaped<Value>(
  groups: Readonly<Record<string, Readonly<Record<string, Value>>>>,
  keep: (group: string, name: string, value: Value) => Value[],
): unknown {
  const entriesOf = (group: string): [string, Value][] =>
    Object.entries(groups[group]).flatMap(([name, value]) =>
      keep(group, name, value).map((kept): [string, Value] => [name, kept]),
    );
  return shaped(Object.keys(groups).map((group) => [group, shaped(entriesOf(group))]));
}

/** A scene's tuning and switches in the form that the tick reads fastest. */
export function numbersOf(
  { tuning, teams }: ResolvedScene,
  declared: Vocabulary,
): Numbers & Pick<GameWorld, 'switchedOn'> {
  const isTime = (group: string, name: string): boolean => declared.tuning.get(group)?.[name].unit === 's';
  const numbers = known.get(tuning) ?? {
    tuning: reshaped(tuning, (_group, _name, value) => [value]) as Tuning,
    ticks: reshaped(tuning, (group, name, value) => (isTime(group, name) ? [toTicks(value)] : [])) as Ticks,
  };
  known.set(tuning, numbers);
  const switches = teams.flatMap(({ tactics }) => [...declared.tactics.keys()].map((name) => +tactics[name]));
  return { ...numbers, switchedOn: Uint8Array.from(switches) };
}
