import fc from 'fast-check';
import { expect, it } from 'vitest';
import * as hfsm from '../../src/hfsm/index.ts';
import { checkMachine } from '../../src/hfsm/tools.ts';
import { randomCase } from './random-machines.ts';
import { createReference } from './reference.ts';

const holds = (check) => fc.assert(fc.property(randomCase, check), { numRuns: 300 });

function createAgent(definition, statuses, hooks = {}) {
  const machine = hfsm.compile({ ...definition, onCycle: (context) => context.log.push('cycle'), ...hooks });
  const arrays = [];
  const allocate = (length) => arrays[arrays.push(new Int32Array(length)) - 1];
  const minds = hfsm.createMinds({ capacity: 3, words: 2, schedules: 3 }, allocate);
  const context = { log: [], statuses, turn: 0 };
  function think(conditions) {
    for (const [name, index] of machine.conditions) hfsm.setCondition(minds, 1, index, conditions.includes(name));
    hfsm.think(machine, minds, context, 1);
    return { path: hfsm.statePath(machine, minds, 1), schedule: hfsm.scheduleName(machine, minds, 1) };
  }
  return { machine, minds, arrays, context, think };
}

it('any machine makes the same calls, in the same order, as the naive reference', () =>
  holds(({ definition, statuses, thinks }) => {
    const agent = createAgent(definition, statuses);
    const context = { log: [], statuses, turn: 0 };
    const reference = createReference(definition, context);
    expect(thinks.map(agent.think)).toEqual(thinks.map(reference));
    expect(agent.context).toEqual(context);
  }));

it('by the time of a halt, every enter has had one exit and every start one stop, innermost first', () =>
  holds(({ definition, statuses, thinks }) => {
    const { think, machine, minds, context } = createAgent(definition, statuses);
    thinks.forEach(think);
    hfsm.haltMind(machine, minds, context, 1);
    const open = [];
    const unpaired = context.log.filter((line) => {
      const [verb, name] = line.split(' ');
      if (verb === 'enter' || verb === 'start') open.push(name);
      return (verb === 'exit' || verb === 'stop') && open.pop() !== name;
    });
    expect([...unpaired, ...open]).toEqual([]);
  }));

it('the state path and the schedule can be rebuilt from the hooks alone', () =>
  holds(({ definition, statuses, thinks }) => {
    const rebuilt = { path: [], schedule: null };
    const follow = (key) => (_context, _id, from, to) => {
      expect(String(from)).toBe(String(rebuilt[key]));
      rebuilt[key] = to;
    };
    const agent = createAgent(definition, statuses, { onState: follow('path'), onSchedule: follow('schedule') });
    for (const conditions of thinks) expect(agent.think(conditions)).toEqual(rebuilt);
  }));

it('a copy of the arrays, taken before any think, carries on exactly as the original', () =>
  holds(({ definition, statuses, thinks }) => {
    const original = createAgent(definition, statuses);
    const cut = statuses.length % thinks.length;
    thinks.slice(0, cut).forEach(original.think);
    const copy = createAgent(definition, statuses);
    for (const [index, array] of original.arrays.entries()) copy.arrays[index].set(array);
    Object.assign(copy.context, structuredClone(original.context));
    expect(thinks.slice(cut).map(copy.think)).toEqual(thinks.slice(cut).map(original.think));
    expect([copy.context, copy.arrays]).toEqual([original.context, original.arrays]);
  }));

it('no state that the checker calls unreachable is entered, and no rule that it calls dead fires', () =>
  holds(({ definition, statuses, thinks }) => {
    const used = new Set();
    const note = (_context, _id, _from, _to, cause) => used.add(cause.rule?.id);
    const agent = createAgent(definition, statuses, { onState: note, onSchedule: note });
    thinks.forEach(agent.think);
    // A machine cut short by the cap may rest where its rules would never leave it.
    fc.pre(!agent.context.log.includes('cycle'));
    for (const line of agent.context.log) used.add(line.replace('enter ', ''));
    expect(
      checkMachine(definition).filter(
        ({ kind, where }) => ['unreachable', 'neverFires'].includes(kind) && used.has(where),
      ),
    ).toEqual([]);
  }));
