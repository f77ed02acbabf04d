// A user's own definition may have a name that the game has come to ship. It then keeps the name, and the shipped one
// goes on as `shippedName`, in every definition that came before the user's.

import type { Brain } from '../api/brain.ts';
import type { Extensions, Plugin } from '../api/plugin.ts';
import { matchName, nameAside } from '../core/names.ts';
import { isRecord, mapValues, toRecord } from '../core/records.ts';
import type { Rule } from '../hfsm/index.ts';
import type { Tactic } from '../squad/tactic.ts';
import { RESERVED_NAMES } from './reserved-names.ts';
import { copied, type Vocabulary } from './vocabulary.ts';

type Kind = keyof typeof RESERVED_NAMES;
type Aside = Vocabulary['aside'];
type OwnNames = Partial<Record<Kind, string[]>>;

/** What a shipped definition is called now. Code that has the name of one written into it must ask. */
export function shippedName(aside: Aside, kind: Kind, name: string): string {
  return aside.get(`${kind} ${name}`) ?? name;
}

/** A plugin's data is checked only later, so an entry may be anything. */
function keysWhere<Value>(
  section: Readonly<Record<string, Value>> | undefined,
  isOwn: (value: Value, name: string) => unknown,
): string[] {
  return Object.entries(section ?? {}).flatMap(([name, value]) => (isRecord(value) && isOwn(value, name) ? name : []));
}

export function ownCodeOf({ conditions = {}, tasks = {}, actions = {} }: Plugin): OwnNames {
  return { conditions: Object.keys(conditions), tasks: Object.keys(tasks), actions: Object.keys(actions) };
}

/** The entries that define something, as against those that only change it. A plugin's role needs no `extends`. */
export function ownDataOf({ roles, weapons, schedules, states }: Extensions, inPlugin: boolean): OwnNames {
  const isNew = ({ extends: base }: { extends?: string }, name: string): boolean =>
    base === undefined ? inPlugin : !matchName(String(base), [name]);
  return {
    roles: keysWhere(roles, isNew),
    weapons: keysWhere(weapons, isNew),
    schedules: keysWhere(schedules, ({ tasks }) => tasks),
    states: keysWhere(states, ({ parent }) => parent),
  };
}

export function renameInRule(aside: Aside, rule: Rule): Rule {
  const conditions = (names?: readonly string[]): string[] | undefined =>
    names?.map((name) => shippedName(aside, 'conditions', name));
  return {
    ...rule,
    when: conditions(rule.when),
    unless: conditions(rule.unless),
    go: rule.go && shippedName(aside, 'states', rule.go),
    run: rule.run && shippedName(aside, 'schedules', rule.run),
    do: rule.do && shippedName(aside, 'actions', rule.do),
  };
}

function renameInBrain(aside: Aside, brain: Brain): Brain {
  const schedule = (name: string): string =>
    brain.options?.includes(name) ? name : shippedName(aside, 'schedules', name);
  return {
    ...brain,
    borrows: brain.borrows?.map(schedule),
    think(world, agent, outlook) {
      const is = outlook.is.bind(outlook);
      outlook.is = (condition) => is(shippedName(aside, 'conditions', condition));
      const decision = brain.think(world, agent, outlook);
      return decision?.doing ? { ...decision, doing: schedule(decision.doing) } : decision;
    },
  };
}

/** A copy of `words` in which these definitions, and all that refers to them, have their new names. */
export function renamed(words: Vocabulary, aside: Aside): Vocabulary {
  const result = { ...copied(words), aside: new Map([...words.aside, ...aside]) };
  if (aside.size === 0) return result;
  const name = <Name extends string | undefined>(kind: Kind, old: Name): Name =>
    (old && shippedName(aside, kind, old)) as Name;
  const edited = <Value extends object>(old: Value, changes: Partial<Value>): Value => {
    const [next, source] = [{ ...old, ...changes }, words.sources.get(old)];
    if (source) result.sources.set(next, source);
    return next;
  };
  const table = <Value extends object>(
    kind: Kind | null,
    old: Map<string, Value>,
    change: (value: Value) => Partial<Value> = () => ({}),
  ): Map<string, Value> =>
    new Map([...old].map(([key, value]) => [kind ? name(kind, key) : key, edited(value, change(value))]));
  const rules = (old: readonly Rule[] = []): Rule[] => old.map((rule) => edited(rule, renameInRule(aside, rule)));
  /** An agent's condition is what follows the `!` of an interrupt, or the `any:` in a squad's rule. */
  const after = (prefix: RegExp, texts?: readonly string[]): string[] | undefined =>
    texts?.map((text) => text.replace(prefix, (condition) => name('conditions', condition)));
  const lifted = ({ when, unless }: Pick<Tactic, 'when' | 'unless'>): Pick<Tactic, 'when' | 'unless'> => ({
    when: after(/(?<=:).+/, when),
    unless: after(/(?<=:).+/, unless),
  });
  const squadRules = (old: readonly Rule[] = []): Rule[] => old.map((rule) => edited(rule, lifted(rule)));

  return {
    ...result,
    conditions: table('conditions', words.conditions, ({ given }) => ({ given: name('conditions', given) })),
    tasks: table('tasks', words.tasks),
    actions: table('actions', words.actions),
    weapons: table('weapons', words.weapons),
    brains: table(null, words.brains, (brain) => renameInBrain(aside, brain)),
    schedules: table('schedules', words.schedules, ({ interrupts, onFail }) => ({
      interrupts: after(/[^!].*/, interrupts),
      onFail: onFail && mapValues(onFail, (next) => name('schedules', next)),
    })),
    states: table('states', words.states, (state) => ({
      parent: name('states', state.parent),
      initial: name('states', state.initial),
      enter: name('actions', state.enter),
      run: name('actions', state.run),
      exit: name('actions', state.exit),
      rules: rules(state.rules),
    })),
    roles: table('roles', words.roles, (role) => ({
      weapon: name('weapons', role.weapon),
      rules: toRecord(Object.entries(role.rules).map(([state, own]) => [name('states', state), rules(own)])),
    })),
    tactics: table(null, words.tactics, (tactic) => ({
      ...lifted(tactic),
      rules: squadRules(tactic.rules),
      phases: mapValues(tactic.phases ?? {}, (phase) => edited(phase, { rules: squadRules(phase.rules) })),
      parts: mapValues(tactic.parts ?? {}, ({ take, ...part }) => ({
        ...part,
        take: take && { ...take, roles: take.roles?.map((role) => name('roles', role)) },
      })),
    })),
  };
}

/** A copy of `words` that leaves these names free, but for reserved ones and those that an earlier plugin took. */
export function makeWay(words: Vocabulary, shipped: Vocabulary, own: OwnNames): Vocabulary {
  const aside: Aside = new Map();
  for (const [kind, names] of Object.entries(own) as [Kind, string[]][]) {
    for (const written of names) {
      const name = matchName(written, [...shipped[kind].keys()]);
      if (!name || words.aside.has(`${kind} ${name}`) || RESERVED_NAMES[kind].split(/\s+/).includes(name)) continue;
      aside.set(`${kind} ${name}`, nameAside(name));
    }
  }
  return renamed(words, aside);
}
