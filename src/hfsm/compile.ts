import type { Action, MachineDefinition, Rule, State } from './definition.ts';
import type { CompiledRule, CompiledSchedule, CompiledState, Machine, Step } from './machine.ts';
import { MOST_TIMERS } from './minds.ts';

const DEFAULT_RETRY_THINKS = 20;

function refuse(where: string, message: string): never {
  throw new Error(`${where}: ${message}`, { cause: { where, message } });
}

export function lookUp<Value>(table: ReadonlyMap<string, Value>, kind: string, name: string, where: string): Value {
  return table.get(name) ?? refuse(where, `unknown ${kind} "${name}"`);
}

function indexConditions(lists: MachineDefinition<unknown>['conditions']): Map<string, number> {
  const indices = new Map<string, number>();
  lists.forEach((entry, place) => {
    [entry].flat().forEach((name, bit) => {
      if (bit === 32) refuse('conditions', `list ${place + 1} has more than 32 names`);
      if (indices.has(name)) refuse('conditions', `"${name}" is listed twice`);
      indices.set(name, typeof entry === 'string' ? place : place * 32 + bit);
    });
  });
  return indices;
}

function compileSchedules<Context>(
  definition: MachineDefinition<Context>,
  conditions: Map<string, number>,
): Pick<Machine<Context>, 'schedules' | 'steps'> {
  const schedules = new Map<string, CompiledSchedule>();
  const steps: (Step<Context> | null)[] = [null];
  const sources = Object.entries(definition.schedules ?? {});
  for (const [name, { tasks, interrupts = [], retryAfter = DEFAULT_RETRY_THINKS, cooldown = 0 }] of sources) {
    if (!tasks.length) refuse(name, 'a schedule needs a task');
    if (!(retryAfter >= 0 && cooldown >= 0)) refuse(name, 'retryAfter and cooldown must be 0 or more');
    const schedule: CompiledSchedule = {
      index: schedules.size,
      name,
      firstStep: steps.length,
      lastStep: steps.length + tasks.length - 1,
      interrupts: interrupts.map((text) => ({
        text,
        condition: lookUp(conditions, 'condition', text.replace(/^!/, ''), name),
        whenSet: text[0] !== '!',
      })),
      onFail: new Map(),
      retryAfter,
      cooldown,
    };
    schedules.set(name, schedule);
    for (const task of tasks) steps.push({ task, schedule, start: task.start, run: task.run, stop: task.stop });
  }
  const resolve = (onFail: Readonly<Record<string, string>> = {}, where: string): [string, CompiledSchedule][] =>
    Object.entries(onFail).map(([reason, name]) => [reason, lookUp(schedules, 'schedule', name, where)]);
  const shared = resolve(definition.onFail, 'onFail');
  for (const schedule of schedules.values()) {
    schedule.onFail = new Map([
      ...shared.filter(([, fallback]) => fallback !== schedule),
      ...resolve(sources[schedule.index][1].onFail, schedule.name),
    ]);
  }
  return { schedules, steps };
}

function createState<Context>(name: string, index: number): CompiledState<Context> {
  return {
    index,
    name,
    lineage: [],
    depth: 0,
    path: [],
    initial: null,
    resumeIn: null,
    enter: undefined,
    exit: undefined,
    runActions: [],
    goRules: [],
    runRules: [],
    doRules: [],
    timers: [],
    watched: [],
  };
}

/** Turns a definition into tables, once for any number of agents. Throws on the first fault; `checkMachine` lists all. */
export function compile<Context>(definition: MachineDefinition<Context>): Machine<Context> {
  const conditions = indexConditions(definition.conditions);
  const { schedules, steps } = compileSchedules(definition, conditions);
  const actions = new Map(Object.entries(definition.actions ?? {}));
  const sources: [string, State][] = [['global', { rules: definition.rules }], ...Object.entries(definition.states)];
  const isTimed = sources.some(([, source]) => source.rules?.some((rule) => rule.after));
  const words = (Math.max(0, ...conditions.values()) >> 5) + (isTimed ? 2 : 1);
  const states = sources.map(([name], index) => createState<Context>(name, index));
  const statesByName = new Map(states.slice(1).map((state) => [state.name, state]));
  if (statesByName.has('previous')) refuse('states', '"previous" is reserved');

  const findAction = (name: string | undefined, where: string): Action<Context> | undefined =>
    name === undefined ? undefined : lookUp(actions, 'action', name, where);

  const findState = (name: string | undefined, where: string): CompiledState<Context> | null =>
    name === undefined ? null : lookUp(statesByName, 'state', name, where);

  function toMasks(names: readonly string[] = [], where: string): number[] {
    const masks = [...new Int32Array(words)];
    for (const name of names) {
      const index = lookUp(conditions, 'condition', name, where);
      masks[index >> 5] |= 1 << index;
    }
    return masks;
  }

  function compileRule(rule: Rule, id: string, state: CompiledState<Context>): CompiledRule<Context> {
    const { go, run, after } = rule;
    if (go !== undefined && run !== undefined) refuse(id, 'a rule cannot both go and run');
    if ((go ?? run ?? rule.do) === undefined) refuse(id, 'a rule needs go, run or do');
    const needed = toMasks(rule.when, id);
    const forbidden = toMasks(rule.unless, id);
    if (after) {
      if (typeof after === 'string' ? !definition.durationOf : after < 0)
        refuse(id, 'after must be 0 or more, or have a durationOf');
      needed[words - 1] = 1 << state.timers.length;
      if (state.timers.push(after) > MOST_TIMERS) refuse(id, `the state has more than ${MOST_TIMERS} timed rules`);
    }
    const masks = needed.flatMap((required, word) =>
      required | forbidden[word] ? [word, required, forbidden[word]] : [],
    );
    return {
      source: { ...rule, id },
      depth: state.depth,
      masks,
      action: findAction(rule.do, id),
      target: go === 'previous' ? null : findState(go, id),
      schedule: run === undefined ? null : lookUp(schedules, 'schedule', run, id),
      urgent: !!rule.urgent,
    };
  }

  function link(state: CompiledState<Context>): CompiledState<Context> {
    if (state.lineage.length) return state;
    const [name, source] = sources[state.index];
    // Until it is linked, its depth counts the visits.
    if (state.depth++) refuse(name, 'a state cannot be inside itself');
    // The root inherits from itself, which is still empty.
    const parent = source.parent === undefined ? states[0] : link(lookUp(statesByName, 'state', source.parent, name));
    state.depth = parent.lineage.length;
    state.lineage = [...parent.lineage, state];
    state.path = source.hidden || !state.depth ? parent.path : [...parent.path, name];
    state.resumeIn = findState(source.resumeIn, name);
    state.enter = findAction(source.enter, name);
    state.exit = findAction(source.exit, name);
    state.runActions = parent.runActions.concat(findAction(source.run, name) ?? []);
    state.timers = [...parent.timers];
    const rules = (source.rules ?? []).map((rule, place) => compileRule(rule, `${name}.${place + 1}`, state));
    state.goRules = parent.goRules.concat(rules.filter((rule) => rule.source.go !== undefined));
    state.runRules = parent.runRules.concat(rules.filter((rule) => rule.schedule));
    state.doRules = parent.doRules.concat(rules.filter((rule) => rule.source.go === undefined && !rule.schedule));
    state.watched = toMasks([], name);
    for (const { masks } of state.goRules.concat(state.doRules)) {
      for (let term = 0; term < masks.length; term += 3)
        state.watched[masks[term]] |= masks[term + 1] | masks[term + 2];
    }
    return state;
  }
  states.forEach(link);

  for (const state of statesByName.values()) {
    state.lineage[state.depth - 1].initial ??= state;
    const { initial } = sources[state.index][1];
    if (initial === undefined) continue;
    state.initial = lookUp(statesByName, 'state', initial, state.name);
    if (state.initial.lineage.at(-2) !== state) refuse(state.name, `initial "${initial}" is not its child`);
  }

  return {
    definition,
    words,
    conditions,
    eventMasks: toMasks(definition.events, 'events'),
    states,
    statesByName,
    initial: lookUp(statesByName, 'state', definition.initial, 'initial'),
    schedules,
    steps,
    gatherConditions: definition.gatherConditions,
    idealActivity: definition.idealActivity,
  };
}
