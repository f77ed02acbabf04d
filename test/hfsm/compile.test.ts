import { expect, it } from 'vitest';
import * as hfsm from '../../src/hfsm/index.ts';
import { task } from './rig.ts';

const base = { conditions: ['a'], initial: 'A', states: { A: {} } };
const names = (count) => Array.from({ length: count }, (_, index) => `c${index}`);

it.each([
  [{ initial: 'toString' }, 'initial: unknown state "toString"'],
  [{ rules: [{ when: ['b'], go: 'A' }] }, 'global.1: unknown condition "b"'],
  [{ states: { A: { rules: [{ run: 'x' }] } } }, 'A.1: unknown schedule "x"'],
  [{ states: { A: { enter: 'constructor' } } }, 'A: unknown action "constructor"'],
  [{ states: { A: { parent: 'B' }, B: { parent: 'A' } } }, 'cannot be inside itself'],
  [{ states: { A: { initial: 'B' }, B: {} } }, 'A: initial "B" is not its child'],
  [{ states: { A: {}, previous: {} } }, '"previous" is reserved'],
  [{ rules: [{ when: ['a'] }] }, 'needs go, run or do'],
  [{ rules: [{ go: 'A', run: 'x' }] }, 'cannot both go and run'],
  [{ schedules: { x: { tasks: [] } } }, 'x: a schedule needs a task'],
  [{ schedules: { x: { tasks: [task('t')], cooldown: Number.NaN } } }, 'must be 0 or more'],
  [{ schedules: { x: { tasks: [task('t')], interrupts: ['!b'] } } }, 'x: unknown condition "b"'],
  [{ conditions: ['a', 'a'] }, '"a" is listed twice'],
  [{ conditions: [names(33)] }, 'more than 32'],
])('refuses %j', (change, message) => {
  expect(() => hfsm.compile({ ...base, ...change })).toThrow(message);
});

it('tests every bit of every word', () => {
  const conditions = names(100);
  for (const [index, name] of conditions.entries()) {
    const machine = hfsm.compile({ ...base, conditions, states: { A: { rules: [{ when: [name], go: 'B' }] }, B: {} } });
    const minds = hfsm.createMinds({ capacity: 2, words: 4, schedules: 0 });
    for (let word = 0; word < 4; word++) hfsm.setConditionWord(minds, 0, word, 0xffffffff);
    hfsm.setCondition(minds, 0, index, false);
    hfsm.setCondition(minds, 1, index, true);
    for (const id of [0, 1]) hfsm.think(machine, minds, null, id);
    expect([0, 1].map((id) => hfsm.statePath(machine, minds, id)[0])).toEqual(['A', 'B']);
    expect(hfsm.activeConditions(machine, minds, 1)).toEqual([name]);
  }
});

it('gives each list of conditions its own word, and writing a word keeps raised events', () => {
  const machine = hfsm.compile({ ...base, conditions: [['a'], ['b', 'ping']], events: ['ping'] });
  const minds = hfsm.createMinds({ capacity: 1, words: machine.words, schedules: 0 });
  hfsm.raise(minds, 0, hfsm.conditionIndex(machine, 'ping'));
  hfsm.setConditionWord(minds, 0, 1, 1);
  expect(hfsm.conditionIndex(machine, 'ping')).toBe(33);
  expect(hfsm.activeConditions(machine, minds, 0)).toEqual(['b', 'ping']);
});

it('takes any name for a state', () => {
  const states = JSON.parse('{ "__proto__": {}, "é.1": { "parent": "__proto__" } }');
  const machine = hfsm.compile({ conditions: [], initial: '__proto__', states });
  const minds = hfsm.createMinds({ capacity: 1, words: machine.words, schedules: 0 });
  hfsm.think(machine, minds, null, 0);
  expect(hfsm.statePath(machine, minds, 0)).toEqual(['__proto__', 'é.1']);
});

it.each([
  [1, {}],
  [-1, {}],
  [0, { conditions: names(33) }],
  [0, { schedules: { x: { tasks: [task('t')] } } }],
])('refuses to think in minds that are too small (case %#)', (id, change) => {
  const minds = hfsm.createMinds({ capacity: 1, words: 1, schedules: 0 });
  expect(() => hfsm.think(hfsm.compile({ ...base, ...change }), minds, null, id)).toThrow('no room');
});

it('lets an action think for another agent, on another machine, in the same minds', () => {
  const minds = hfsm.createMinds({ capacity: 2, words: 1, schedules: 0 });
  const causes = [];
  const onState = (_context, id, _from, to, cause) => causes.push(`${id} ${to} ${cause.kind}`);
  const part = hfsm.compile({ ...base, onState });
  const squad = hfsm.compile({
    ...base,
    states: { A: { rules: [{ go: 'B' }] }, B: { enter: 'lead' } },
    actions: { lead: () => hfsm.think(part, minds, null, 1) },
    onState,
  });
  hfsm.think(squad, minds, null, 0);
  expect(causes).toEqual(['0 A start', '1 A start', '0 B rule']);
});
