import { expect, test } from 'vitest';
import { compile, createMinds, setCondition, think } from '../../src/hfsm/index.ts';
import { checkMachine, whyNot } from '../../src/hfsm/tools.ts';

function trace(definition, thinks, before = () => {}) {
  const log = [];
  let now = 0;
  const machine = compile({
    conditions: ['hot'],
    initial: 'a',
    actions: { ring: () => void log.push(`${now} ring`) },
    onState: (_context, _id, _from, to) => log.push(`${now} ${to.join('/')}`),
    ...definition,
  });
  const minds = createMinds({ capacity: 1, words: machine.words, schedules: machine.schedules.size });
  for (now = 1; now <= thinks; now++) {
    before(now, (on) => setCondition(minds, 0, 0, on));
    think(machine, minds, { long: 4 }, 0);
  }
  return { log, machine, minds };
}

test('each state has its own clock, which a change of child leaves running', () => {
  const states = {
    a: { rules: [{ after: 7, go: 'b' }] },
    x: { parent: 'a', rules: [{ after: 2, go: 'y' }] },
    y: { parent: 'a', rules: [{ after: 3, go: 'x' }] },
    b: {},
  };
  expect(trace({ states }, 20).log).toEqual(['1 a/x', '3 a/y', '6 a/x', '8 b']);
});

test('a rule needs both its time and its conditions', () => {
  const states = { a: { rules: [{ when: ['hot'], after: 5, go: 'b' }] }, b: {} };
  expect(trace({ states }, 20, (now, set) => set(now === 3 || now > 10)).log).toEqual(['1 a', '11 b']);
});

test('a do rule fires once, and a rule that enters its own state again repeats', () => {
  const rules = [
    { after: 2, do: 'ring' },
    { after: 5, go: 'a', reenter: true },
  ];
  expect(trace({ states: { a: { rules } } }, 11).log).toEqual(['1 a', '3 ring', '6 a', '8 ring', '11 a']);
});

test('time is counted in the unit of thinkTime, and can be looked up by name', () => {
  const states = { a: { rules: [{ after: 0.6, go: 'b' }] }, b: { rules: [{ after: 'long', go: 'c' }] }, c: {} };
  const definition = { states, thinkTime: 0.2, durationOf: (context, name) => context[name] };
  expect(trace(definition, 40).log).toEqual(['1 a', '4 b', '24 c']);
});

test('why not names the time, and the checker knows that a timed rule hides nothing', () => {
  const idle = { tasks: [{ name: 'idle', run: () => 'running' }] };
  const states = { a: { rules: [{ after: 9, run: 'late', urgent: true }, { run: 'idle' }] } };
  const { machine, minds } = trace({ states, schedules: { idle, late: idle } }, 5);
  expect(whyNot(machine, minds, 0, 'late').rules[0].missing).toEqual(['after 9']);
  const loop = { a: { rules: [{ after: 1, go: 'b' }] }, b: { rules: [{ after: 1, go: 'a' }] } };
  expect(checkMachine({ conditions: [], initial: 'a', states: loop })).toEqual([]);
});

test('refuses a thirteenth timed rule in one state, counting those of its parent', () => {
  const rules = (count) => Array.from({ length: count }, (_, i) => ({ after: i + 1, go: 'b' }));
  const define = (own) => ({
    conditions: [],
    initial: 'a',
    states: { a: { rules: rules(6) }, x: { parent: 'a', rules: rules(own) }, b: {} },
  });
  expect(compile(define(6)).words).toBe(2);
  expect(() => compile(define(7))).toThrow('x.7: the state has more than 12 timed rules');
});
