import type { Plugin } from '../api/plugin.ts';
import type { Condition, Goal, System } from '../components/contracts.ts';
import type { Component } from '../components/definition.ts';
import type { Path } from '../core/data-path.ts';
import { unknownName } from '../core/errors.ts';
import type { Settings } from '../core/settings.ts';
import { checkMachine } from '../hfsm/check.ts';
import type { Rule } from '../hfsm/index.ts';
import { definePlan } from '../squad/plan.ts';
import { ExtensionError } from './fault.ts';
import type { Declarations, KnownKind } from './vocabulary.ts';

function expect(kind: string, name: string | undefined, known: Iterable<string>, path: Path): void {
  const names = [...known];
  if (name !== undefined && !names.includes(name)) throw new ExtensionError(path, unknownName(kind, name, names));
}

function checkSystem(declared: Declarations, { phase, before, query, run, each }: System, path: Path): void {
  if (!run === !each) throw new ExtensionError(path, 'a system has "run" or "each", and not both.');
  if (each && !query) throw new ExtensionError(path, '"each" needs a "query".');
  if (query?.every((term) => term.startsWith('!'))) {
    throw new ExtensionError([...path, 'query'], 'a query needs a component that must be present.');
  }
  query?.forEach((term, i) => {
    expect('component', term.replace(/^!/, ''), declared.components.keys(), [...path, 'query', i]);
  });
  const inPhase = [...declared.systems].filter(([name, other]) => other.phase === phase && name !== path[1]);
  expect(`system of the phase ${phase}`, before, new Map(inPhase).keys(), [...path, 'before']);
}

function checkCondition({ conditions, components }: Declarations, name: string): void {
  const path = ['conditions', name];
  const { test, of, is, event, given, needs, refresh = 'tick' } = conditions.get(name) as Condition;
  if ([test, of, event].filter(Boolean).length !== 1) {
    throw new ExtensionError(path, 'a condition has exactly one of "test", "of" and "event".');
  }
  if (!of !== (is === undefined)) throw new ExtensionError(path, '"of" and "is" go together.');
  expect('component', needs, components.keys(), [...path, 'needs']);
  if (given === undefined) return;
  const earlier = [...conditions].slice(0, [...conditions.keys()].indexOf(name));
  const fitting = earlier.filter(([, other]) => other.test && (other.refresh ?? 'tick') === refresh);
  expect(`earlier condition with a test and refresh "${refresh}"`, given, new Map(fitting).keys(), [...path, 'given']);
}

function checkKind(declared: Declarations, name: string): void {
  const path = ['things', name];
  const { list, look, fields = {} } = declared.things.get(name) as KnownKind;
  const component = declared.components.get(name) as Component;
  if ((component.of ?? 'any') !== 'any') {
    throw new ExtensionError(['components', name, 'of'], 'a thing\'s own component is of "any".');
  }
  const other = [...declared.things].find(([key, kind]) => key !== name && kind.list === list);
  if (other) throw new ExtensionError([...path, 'list'], `"${list}" lists the kind ${other[0]} already.`);
  const taken = ['id', 'at'].find((key) => Object.hasOwn(fields, key));
  if (taken) throw new ExtensionError([...path, 'fields', taken], `every thing has "${taken}" already.`);
  expect('field', look?.lit?.field, Object.keys(component.fields ?? {}), [...path, 'look', 'lit', 'field']);
}

function checkGoal(declared: Declarations, goal: Goal, path: Path): void {
  const lists = [...declared.things.values()].map(({ list }) => list);
  for (const [i, list] of goal.reaches?.entries() ?? []) expect('list of things', list, lists, [...path, 'reaches', i]);
  if (goal.plan && Object.keys(goal.plan.states).length === 0) {
    throw new ExtensionError([...path, 'plan', 'states'], 'a plan needs a state.');
  }
  const [fault] = checkMachine(definePlan(goal)).filter(({ kind }) => kind === 'unknownName' || kind === 'invalid');
  if (fault) throw new ExtensionError([...path, 'plan', fault.where], fault.message);
  for (const [state, { rules = [] }] of Object.entries(goal.plan?.states ?? {})) {
    for (const [i, { after }] of rules.entries())
      checkDuration(declared, after, [...path, 'plan', state, 'rules', i, 'after']);
  }
}

/** A rule's `after` may be the path of a parameter that is in seconds. */
export function checkDuration({ tuning, params }: Declarations, after: Rule['after'], path: Path): void {
  if (typeof after !== 'string') return;
  const timesIn = (section: string, groups: Map<string, Settings>): string[] =>
    [...groups].flatMap(([group, settings]) =>
      Object.keys(settings).flatMap((name) => (settings[name].unit === 's' ? `${section}.${group}.${name}` : [])),
    );
  expect('parameter in seconds', after, [...timesIn('tuning', tuning), ...timesIn('plugins', params)], path);
}

/** Every name that a plugin's code refers to must exist, in it or before it. */
export function checkReferences(declared: Declarations, plugin: Plugin): void {
  for (const [name, system] of Object.entries(plugin.systems ?? {})) checkSystem(declared, system, ['systems', name]);
  for (const name of Object.keys(plugin.conditions ?? {})) checkCondition(declared, name);
  for (const name of Object.keys(plugin.things ?? {})) checkKind(declared, name);
  for (const [name, goal] of Object.entries(plugin.goals ?? {})) checkGoal(declared, goal, ['goals', name]);
  if (!plugin.hooks?.intercept !== !plugin.hooks?.absorb) {
    throw new ExtensionError(['hooks'], '"intercept" and "absorb" go together.');
  }
  for (const [name, { takes }] of Object.entries(plugin.triggers ?? {})) {
    expect('kind of thing', takes, declared.things.keys(), ['triggers', name, 'takes']);
  }
  for (const [name, { all, of = 'any' }] of Object.entries(plugin.components ?? {})) {
    if (all && of === 'any')
      throw new ExtensionError(['components', name, 'all'], 'it needs "of": "agent" or "squad".');
  }
}
