import type { ScheduleData } from '../behaviour/schedules/schedule.ts';
import { isFallen } from '../core/definitions.ts';
import type { State } from '../hfsm/index.ts';
import { ExtensionError } from './fault.ts';
import { noted, RESERVED_STATES, type Reading, readName, readRules } from './reading.ts';
import { readTask } from './task-text.ts';
import { spell } from './vocabulary.ts';

const DEEPEST = 16;

export function addSchedule(reading: Reading, name: string, data: ScheduleData): void {
  const { words, names } = reading;
  const path = ['schedules', name];
  const base = words.schedules.get(name);
  const tasks = data.tasks?.map((text, i) => readTask(text, words, [...path, 'tasks', i])) ?? base?.tasks;
  if (!tasks?.length) {
    // With no tasks, it was more likely meant to change a schedule than to add one.
    if (!data.tasks) spell('schedule', name, [...words.schedules.keys()], path);
    throw new ExtensionError([...path, 'tasks'], 'a schedule needs at least one task.');
  }
  const interrupts = data.interrupts?.flatMap((text, i) => {
    const sign = text.startsWith('!') ? '!' : '';
    const condition = text.slice(sign.length);
    if (reading.shipped && !names.condition.includes(condition)) return [];
    return sign + spell('condition', condition, names.condition, [...path, 'interrupts', i]);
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
  if (!base && !reading.shipped && (parent === undefined || states.get(parent)?.hidden || isFallen(parent))) {
    throw new ExtensionError(path, 'a new state needs a "parent" in which an agent acts, such as ALERT or COMBAT.');
  }
  return parent;
}

export function addState(reading: Reading, name: string, data: State): void {
  const path = ['states', name];
  if (RESERVED_STATES.includes(name.toLowerCase())) {
    throw new ExtensionError(path, `"${name}" is reserved, and cannot name a state.`);
  }
  const base = reading.words.states.get(name) ?? {};
  const action = (key: 'enter' | 'run' | 'exit'): string | undefined =>
    readName(reading, 'action', data[key], [...path, key]) ?? base[key];
  const state = {
    ...base,
    ...data,
    parent: readParent(reading, name, data.parent),
    initial: readName(reading, 'state', data.initial, [...path, 'initial']) ?? base.initial,
    enter: action('enter'),
    run: action('run'),
    exit: action('exit'),
    rules: [...readRules(reading, name, data.rules, [...path, 'rules']), ...(base.rules ?? [])],
  };
  reading.words.states.set(name, noted(reading, path, state));
}

export function checkNesting(states: Map<string, State>, name: string): void {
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
