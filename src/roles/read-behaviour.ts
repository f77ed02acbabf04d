import { CONDITIONS } from '../behaviour/conditions.ts';
import type { Rule, State } from '../hfsm/index.ts';
import { ExtensionError, type Extensions, type Path, type ScheduleData } from './extensions.ts';
import { readTask } from './task-text.ts';
import { respelt, spell, type Vocabulary } from './vocabulary.ts';

/** One scene's or plugin's data while it is read. Its names may refer to each other in any order. */
export interface Reading {
  words: Vocabulary;
  plugin?: string;
  names: Record<'condition' | 'schedule' | 'state' | 'action', string[]>;
}

/** An agent's health alone puts it in these, and takes it out. */
const FALLEN = ['KNOCK', 'DEAD'];
const RESERVED = ['previous', 'global'];
const DEEPEST = 16;

function readName(
  { names }: Reading,
  kind: keyof Reading['names'],
  name: string | undefined,
  path: Path,
): string | undefined {
  return name === undefined ? undefined : spell(kind, name, names[kind], path);
}

function readRule(reading: Reading, state: string, rule: Rule, path: Path): Rule {
  const { names } = reading;
  if (rule.go !== undefined && rule.run !== undefined)
    throw new ExtensionError(path, 'a rule has "go" or "run", not both.');
  if ((rule.go ?? rule.run ?? rule.do) === undefined)
    throw new ExtensionError(path, 'a rule needs "go", "run" or "do".');
  if (FALLEN.includes(state) && (rule.go ?? rule.run) !== undefined) {
    throw new ExtensionError(path, `an agent in ${state} cannot act, so a rule there can only "do".`);
  }
  const conditions = (key: 'when' | 'unless'): string[] | undefined =>
    rule[key]?.map((name, i) => {
      if (!name.startsWith('!')) return spell('condition', name, names.condition, [...path, key, i]);
      const other = key === 'when' ? 'unless' : 'when';
      throw new ExtensionError([...path, key, i], `"!" is only for interrupts. Put "${name.slice(1)}" in "${other}".`);
    });
  const go = rule.go && spell('state', rule.go, [...names.state, 'previous'], [...path, 'go']);
  if (go && FALLEN.includes(go)) throw new ExtensionError([...path, 'go'], `only a loss of health leads to ${go}.`);
  return {
    ...rule,
    when: conditions('when'),
    unless: conditions('unless'),
    go,
    run: readName(reading, 'schedule', rule.run, [...path, 'run']),
    do: readName(reading, 'action', rule.do, [...path, 'do']),
  };
}

/** Notes where a definition was written, for `check`. */
export function noted<Value extends object>({ words, plugin }: Reading, path: Path, value: Value): Value {
  words.sources.set(value, { plugin, path });
  return value;
}

export function readRules(reading: Reading, state: string, rules: readonly Rule[] | undefined, path: Path): Rule[] {
  return (rules ?? []).map((rule, i) => noted(reading, [...path, i], readRule(reading, state, rule, [...path, i])));
}

function addSchedule(reading: Reading, name: string, data: ScheduleData): void {
  const { words, names } = reading;
  const path = ['schedules', name];
  const base = words.schedules.get(name);
  const tasks = data.tasks?.map((text, i) => readTask(text, words.tasks, [...path, 'tasks', i])) ?? base?.tasks;
  if (!tasks?.length) {
    // With no tasks, it was more likely meant to change a schedule than to add one.
    if (!data.tasks) spell('schedule', name, [...words.schedules.keys()], path);
    throw new ExtensionError([...path, 'tasks'], 'a schedule needs at least one task.');
  }
  const interrupts = data.interrupts?.map((text, i) => {
    const sign = text.startsWith('!') ? '!' : '';
    return sign + spell('condition', text.slice(sign.length), names.condition, [...path, 'interrupts', i]);
  });
  const onFail = Object.entries(data.onFail ?? {}).map(([reason, next]) => [
    reason,
    spell('schedule', next, names.schedule, [...path, 'onFail', reason]),
  ]);
  const schedule = {
    tasks,
    interrupts: interrupts ?? base?.interrupts,
    onFail: data.onFail ? Object.fromEntries(onFail) : base?.onFail,
    retryAfter: data.retryAfter ?? base?.retryAfter,
    cooldown: data.cooldown ?? base?.cooldown,
  };
  words.schedules.set(name, noted(reading, path, schedule));
}

function readParent(reading: Reading, name: string, written: string | undefined): string | undefined {
  const { states } = reading.words;
  const path = ['states', name, 'parent'];
  const base = states.get(name);
  const parent = readName(reading, 'state', written, path) ?? base?.parent;
  if (base && parent !== base.parent) throw new ExtensionError(path, `${name} exists already, and cannot be moved.`);
  // Results, traces and the sandbox all go by the nine high states.
  if (!base && (parent === undefined || states.get(parent)?.hidden || FALLEN.includes(parent))) {
    throw new ExtensionError(path, 'a new state needs a "parent" in which an agent acts, such as ALERT or COMBAT.');
  }
  return parent;
}

function addState(reading: Reading, name: string, data: State): void {
  const path = ['states', name];
  if (RESERVED.includes(name.toLowerCase()))
    throw new ExtensionError(path, `"${name}" is reserved, and cannot name a state.`);
  const base = reading.words.states.get(name) ?? {};
  const action = (key: 'enter' | 'run' | 'exit'): string | undefined =>
    readName(reading, 'action', data[key], [...path, key]) ?? base[key];
  const state = {
    ...base,
    parent: readParent(reading, name, data.parent),
    initial: readName(reading, 'state', data.initial, [...path, 'initial']) ?? base.initial,
    enter: action('enter'),
    run: action('run'),
    exit: action('exit'),
    rules: [...readRules(reading, name, data.rules, [...path, 'rules']), ...(base.rules ?? [])],
  };
  reading.words.states.set(name, noted(reading, path, state));
}

function checkNesting(states: Map<string, State>, name: string): void {
  const { initial } = states.get(name) as State;
  if (initial !== undefined && states.get(initial)?.parent !== name) {
    throw new ExtensionError(['states', name, 'initial'], `${initial} is not a child of ${name}.`);
  }
  const path = ['states', name, 'parent'];
  const trail: string[] = [];
  for (let state: string | undefined = name; state !== undefined; state = states.get(state)?.parent) {
    if (trail.includes(state)) {
      throw new ExtensionError(path, `states contain each other in a circle: ${[...trail, state].join(', ')}`);
    }
    if (trail.push(state) > DEEPEST) throw new ExtensionError(path, `states nest at most ${DEEPEST} deep.`);
  }
}

/** Adds the schedules and states, and gives what the roles' rules are then read with. */
export function addBehaviour(words: Vocabulary, extensions: Extensions, plugin?: string): Reading {
  const schedules = respelt(extensions.schedules, words.schedules.keys(), ['schedules']);
  const states = respelt(extensions.states, words.states.keys(), ['states']);
  const names = {
    condition: [...Object.keys(CONDITIONS), ...words.conditions.keys()],
    schedule: [...words.schedules.keys(), ...schedules.keys()],
    state: [...words.states.keys(), ...states.keys()],
    action: [...words.actions.keys()],
  };
  const reading = { words, plugin, names };
  for (const [name, data] of schedules) addSchedule(reading, name, data);
  for (const [name, data] of states) addState(reading, name, data);
  for (const name of states.keys()) checkNesting(words.states, name);
  return reading;
}
