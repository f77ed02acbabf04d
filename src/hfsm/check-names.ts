import { closest } from 'fastest-levenshtein';
import type { MachineDefinition, Rule } from './definition.ts';

export interface Finding {
  kind: 'unknownName' | 'invalid' | 'unreachable' | 'neverFires' | 'shadowed' | 'cycle';
  /** A rule's id, the name of a state or schedule, or a key of the definition. */
  where: string;
  message: string;
}

export function findUnknownNames<Context>(definition: MachineDefinition<Context>): Finding[] {
  const findings: Finding[] = [];
  const known = {
    condition: definition.conditions.flat(),
    state: Object.keys(definition.states),
    schedule: Object.keys(definition.schedules ?? {}),
    action: Object.keys(definition.actions ?? {}),
  };

  function expect(kind: keyof typeof known, where: string, names: readonly (string | undefined)[] = []): void {
    for (const name of names) {
      if (name === undefined || known[kind].includes(name)) continue;
      const nearest = known[kind].find((other) => other.toLowerCase() === name.toLowerCase());
      const hint = known[kind].length ? `Did you mean "${nearest ?? closest(name, known[kind])}"?` : 'There are none.';
      findings.push({ kind: 'unknownName', where, message: `unknown ${kind} "${name}". ${hint}` });
    }
  }

  function expectTargets(where: string, names: readonly (string | undefined)[] = []): void {
    const named = names.filter((name) => name !== 'previous');
    expect('state', where, named);
  }

  function expectRules(owner: string, rules: readonly Rule[] = []): void {
    rules.forEach((rule, place) => {
      const where = `${owner}.${place + 1}`;
      expect('condition', where, rule.when);
      expect('condition', where, rule.unless);
      expectTargets(where, [rule.go]);
      expect('schedule', where, [rule.run]);
      expect('action', where, [rule.do]);
    });
  }

  expect('state', 'initial', [definition.initial]);
  expect('condition', 'events', definition.events);
  expect('schedule', 'onFail', Object.values(definition.onFail ?? {}));
  expectRules('global', definition.rules);
  for (const [name, state] of Object.entries(definition.states)) {
    expect('state', name, [state.parent, state.initial, state.resumeIn]);
    expect('action', name, [state.enter, state.run, state.exit]);
    expectTargets(name, state.redirects);
    expectRules(name, state.rules);
  }
  for (const [name, schedule] of Object.entries(definition.schedules ?? {})) {
    const interrupts = schedule.interrupts?.map((text) => text.replace(/^!/, ''));
    expect('condition', name, interrupts);
    expect('schedule', name, Object.values(schedule.onFail ?? {}));
  }
  return findings;
}
