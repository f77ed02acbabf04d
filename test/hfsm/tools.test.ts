import { describe, expect, it } from 'vitest';
import { checkMachine, toGraph, toMermaid, whyNot } from '../../src/hfsm/tools.ts';
import { createRig, endless, startRig, task } from './rig.ts';

describe('whyNot', () => {
  const definition = {
    states: {
      FIGHT: {
        rules: [
          { when: ['c'], run: 'flee' },
          { when: ['a'], unless: ['b'], run: 'heal' },
          { when: ['ping'], run: 'shoot' },
          { run: 'wait' },
        ],
      },
      REST: { rules: [{ run: 'sleep' }, { run: 'heal' }] },
    },
    schedules: {
      ...Object.assign({}, ...['flee', 'heal', 'wait', 'sleep', 'reload', 'dance'].map((name) => endless(name))),
      shoot: { tasks: [task('shoot', 'jammed')], onFail: { noAmmo: 'reload' } },
    },
  };
  const ask = (rig, name) => whyNot(rig.machine, rig.minds, rig.id, name);

  it.each([
    ['heal', [], 'Rule FIGHT.2 needs a, which is not set.'],
    ['heal', ['b'], 'Rule FIGHT.2 needs a, which is not set, and is ruled out by b, which is set.'],
    ['heal', ['a', 'c'], 'Rule FIGHT.2 matches, but rule FIGHT.1, which runs flee, comes first.'],
    ['heal', ['a'], 'It is running heal now.'],
    ['sleep', [], 'sleep is offered only in REST, and the agent is in FIGHT.'],
    ['reload', [], 'No rule offers reload; it runs only when shoot fails with noAmmo.'],
    ['dance', [], 'No rule of this agent offers dance.'],
    ['toString', [], 'It has no schedule "toString".'],
  ])('%s with %j', (name, conditions, verdict) => {
    expect(ask(startRig(definition, ...conditions), name).verdict).toBe(verdict);
  });

  it('lists every rule that offers it, the nearest first', () => {
    expect(ask(startRig(definition, 'a', 'c'), 'heal').rules).toMatchObject([
      { id: 'FIGHT.2', state: 'FIGHT', active: true, missing: [], forbidden: [], outrankedBy: 'FIGHT.1' },
      { id: 'REST.2', state: 'REST', active: false, outrankedBy: null },
    ]);
  });

  it('says when a better rule is waiting, and when a schedule rests', () => {
    const rig = startRig(definition, 'ping');
    rig.think('a');
    expect(ask(rig, 'heal').verdict).toMatch('is not urgent, so it waits for wait to end');
    rig.think('!a');
    rig.raise('ping');
    expect(ask(rig, 'shoot').verdict).toMatch('shoot is resting after a failure, for 18 more thinks');
  });

  it('changes nothing, and answers before the first think', () => {
    const rig = createRig(definition);
    expect(ask(rig, 'heal').obstacle).toBe('notStarted');
    expect(rig.minds).toEqual(createRig(definition).minds);
  });
});

describe('checkMachine', () => {
  const check = (states, rest = {}) =>
    checkMachine({
      conditions: ['seeEnemy', 'hurt', 'ping'],
      events: ['ping'],
      initial: 'A',
      schedules: { ...endless('shoot'), ...endless('wait', { retryAfter: 0 }) },
      states,
      ...rest,
    }).map(({ where, message }) => `${where}: ${message}`);
  const go = (target, ...when) => ({ when, go: target });

  it('lists every unknown name with the nearest valid one', () => {
    expect(check({ A: { enter: 'wave', rules: [go('combat', 'seeEnemey'), { run: 'shot' }] }, COMBAT: {} })).toEqual([
      'A: unknown action "wave". There are none.',
      'A.1: unknown condition "seeEnemey". Did you mean "seeEnemy"?',
      'A.1: unknown state "combat". Did you mean "COMBAT"?',
      'A.2: unknown schedule "shot". Did you mean "shoot"?',
    ]);
  });

  it.each([
    [{ A: { parent: 'A' } }, /^A: a state cannot be inside itself/],
    [{ A: {}, B: { rules: [go('C')] }, C: { parent: 'B' } }, /^B: state B is unreachable/],
    [{ A: { rules: [{ when: ['hurt'], unless: ['hurt'], run: 'shoot' }] } }, /^A.1: .*both needs and forbids hurt/],
    [{ A: { rules: [go('A', 'hurt')] } }, /^A.1: .*already active/],
    [{ A: { rules: [go('B', 'hurt'), go('B', 'hurt', 'ping')] }, B: {} }, /^A.2: .*A.1 always leaves for B first/],
    [{ A: { rules: [{ when: ['hurt'], run: 'shoot' }, go('B', 'hurt')] }, B: {} }, /^A.1: .*A.2 always leaves/],
    [{ A: { rules: [{ run: 'shoot' }, { when: ['hurt'], run: 'shoot' }] } }, /^A.2: .*A.1 always matches first/],
    [{ A: { rules: [go('B', 'hurt')] }, B: { rules: [go('A')] } }, /^A.1: while hurt, .* A -> B -> A/],
    [{ A: { redirects: ['B'] }, B: { redirects: ['A'] } }, /^A: redirects can .* A -> B -> A/],
  ])('finds the one fault in %j', (states, finding) => {
    expect(check(states)).toEqual([expect.stringMatching(finding)]);
  });

  it.each([
    ['a fallback for a schedule that may fail', { A: { rules: [{ run: 'shoot' }, { run: 'wait' }] } }],
    ['a fallback for one that rests only if it fails at once', { A: { rules: [{ run: 'wait' }, { run: 'shoot' }] } }],
    ['an urgent twin', { A: { rules: [{ run: 'shoot' }, { when: ['hurt'], run: 'shoot', urgent: true }] } }],
    ['a toggle on an event', { A: { rules: [go('B', 'ping')] }, B: { rules: [go('A', 'ping')] } }],
    [
      'conditions that may exclude each other',
      { A: { rules: [go('B', 'hurt')] }, B: { rules: [go('A', 'seeEnemy')] } },
    ],
    ['a state reached by a redirect', { A: { redirects: ['C'] }, B: { parent: 'A' }, C: { parent: 'A' } }],
  ])('raises no alarm for %s', (_name, states) => {
    expect(check(states)).toEqual([]);
  });
});

describe('diagrams', () => {
  const definition = {
    conditions: ['hit', 'calm'],
    initial: 'UP',
    rules: [{ when: ['hit'], go: 'DOWN' }],
    states: {
      UP: { hidden: true },
      IDLE: { parent: 'UP', rules: [{ run: 'wait' }] },
      DOWN: { rules: [{ when: ['calm'], unless: ['hit'], go: 'previous' }] },
    },
    schedules: endless('wait'),
  };

  it('the graph has every state and every go rule', () => {
    expect(toGraph(definition).states[1]).toEqual({
      name: 'IDLE',
      parent: 'UP',
      hidden: false,
      initial: true,
      schedules: ['wait'],
      offers: [{ rule: 'IDLE.1', label: 'run wait' }],
    });
    expect(toGraph(definition).edges).toEqual([
      { from: null, to: 'DOWN', label: 'hit', rule: 'global.1' },
      { from: 'DOWN', to: 'previous', label: 'calm and not hit', rule: 'DOWN.1' },
    ]);
  });

  it('Mermaid nests children in their parents', () => {
    expect(toMermaid(definition)).toBe(`stateDiagram-v2
  state "UP" as s1
  state s1 {
    state "IDLE" as s2
    [*] --> s2
  }
  state "DOWN" as s3
  state "any state" as any
  state "previous state" as previous
  [*] --> s1
  any --> s3: hit
  s3 --> previous: calm and not hit
  note right of s2
    1. run wait
  end note
`);
  });

  it("Mermaid starts a parent's edge to its own child from inside it", () => {
    const states = { ...definition.states, UP: { rules: [{ when: ['calm'], go: 'IDLE' }] } };
    expect(toMermaid({ ...definition, states })).toMatch(/ {4}state "anywhere in UP" as s1any\n.*s1any --> s2: calm/s);
  });

  it('a name stays text', () => {
    const name = 'é"\n} <b>%%; direction LR';
    expect(toMermaid({ conditions: [], initial: name, states: { [name]: {} } }).split('\n')[1]).toBe(
      '  state "é#34;#10;#125; #60;b#62;#37;#37;#59; direction#32;LR" as s1',
    );
  });
});
