import type { Path } from '../core/data-path.ts';
import { isFallen } from '../core/definitions.ts';
import { matchName } from '../core/names.ts';
import type { Rule } from '../hfsm/index.ts';
import { checkDuration } from './check-references.ts';
import { ExtensionError } from './fault.ts';
import { spell, type Vocabulary } from './vocabulary.ts';

type NameKind = 'condition' | 'schedule' | 'state' | 'action';

/** A scene's or a plugin's data while it is read. Its names may refer to each other in any order. */
export interface Reading {
  words: Vocabulary;
  plugin?: string;
  /** The game's own data. It may name what a feature adds, and does without if that feature is left out. */
  shipped: boolean;
  names: Record<NameKind, string[]>;
}

export const RESERVED_STATES = ['previous', 'global'];

export function readName({ names }: Reading, kind: NameKind, name: string | undefined, path: Path): string | undefined {
  return name === undefined ? undefined : spell(kind, name, names[kind], path);
}

/** Notes where a definition was written, for `check`. */
export function noted<Value extends object>({ words, plugin, shipped }: Reading, path: Path, value: Value): Value {
  if (!shipped) words.sources.set(value, { plugin, path });
  return value;
}

export function readConditions(reading: Reading, rule: Rule, key: 'when' | 'unless', path: Path): string[] | undefined {
  return rule[key]?.map((name, i) => {
    if (!name.startsWith('!')) return spell('condition', name, reading.names.condition, [...path, key, i]);
    const other = key === 'when' ? 'unless' : 'when';
    throw new ExtensionError([...path, key, i], `"!" is only for interrupts. Put "${name.slice(1)}" in "${other}".`);
  });
}

function refuseWrongVerb({ names }: Reading, { go, run }: Rule, path: Path): void {
  const isOnly = (name: string | undefined, kind: NameKind, not: NameKind): boolean =>
    name !== undefined && matchName(name, names[not]) === undefined && matchName(name, names[kind]) !== undefined;
  if (isOnly(run, 'state', 'schedule')) throw new ExtensionError([...path, 'run'], `"${run}" is a state, so use "go".`);
  if (isOnly(go, 'schedule', 'state'))
    throw new ExtensionError([...path, 'go'], `"${go}" is a schedule, so use "run".`);
}

function readRule(reading: Reading, state: string, rule: Rule, path: Path): Rule {
  if (rule.go !== undefined && rule.run !== undefined)
    throw new ExtensionError(path, 'a rule has "go" or "run", not both.');
  if ((rule.go ?? rule.run ?? rule.do) === undefined)
    throw new ExtensionError(path, 'a rule needs "go", "run" or "do".');
  if (isFallen(state) && (rule.go ?? rule.run) !== undefined) {
    throw new ExtensionError(path, `an agent in ${state} cannot act, so a rule there can only "do".`);
  }
  checkDuration(reading.words, rule.after, [...path, 'after']);
  refuseWrongVerb(reading, rule, path);
  const go = rule.go && spell('state', rule.go, [...reading.names.state, 'previous'], [...path, 'go']);
  if (go && isFallen(go)) throw new ExtensionError([...path, 'go'], `only a loss of health leads to ${go}.`);
  return {
    ...rule,
    when: readConditions(reading, rule, 'when', path),
    unless: readConditions(reading, rule, 'unless', path),
    go,
    run: readName(reading, 'schedule', rule.run, [...path, 'run']),
    do: readName(reading, 'action', rule.do, [...path, 'do']),
  };
}

/** Shipped rules, less those that need a feature which is left out. */
export function withoutMissing(
  rules: readonly Rule[],
  names: Pick<Reading['names'], 'condition' | 'schedule'>,
): Rule[] {
  const exists = (name: string): boolean => names.condition.includes(name);
  return rules
    .filter(({ when = [], run }) => when.every(exists) && (run === undefined || names.schedule.includes(run)))
    .map((rule) => (rule.unless?.every(exists) === false ? { ...rule, unless: rule.unless.filter(exists) } : rule));
}

export function readRules(reading: Reading, state: string, rules: readonly Rule[] = [], path: Path): Rule[] {
  if (reading.shipped) return withoutMissing(rules, reading.names);
  return rules.map((rule, i) => noted(reading, [...path, i], readRule(reading, state, rule, [...path, i])));
}
