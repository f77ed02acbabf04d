import { describe, expect, it } from 'vitest';
import { haltMind, resetMind, think } from '../../src/hfsm/index.ts';
import { createRig, endless, startRig } from './rig.ts';

const tree = (rules) => ({
  states: {
    P: {},
    A: { parent: 'P' },
    B: { parent: 'P' },
    Q: { initial: 'D' },
    C: { parent: 'Q' },
    D: { parent: 'Q' },
  },
  rules,
});
const say = (text, result?) => (rig) => {
  rig.log.push(text);
  return result;
};

describe('transitions', () => {
  it('the first think enters the initial state down to its first child', () => {
    const rig = createRig(tree([]));
    expect(rig.path()).toEqual([]);
    expect(rig.think()).toEqual(['enter P', 'enter A']);
    expect(rig.causes).toEqual(['The machine started.']);
    expect(rig.think()).toEqual([]);
  });

  it.each([
    ['a move between siblings leaves the parent alone', { go: 'B' }, ['exit A', 'enter B']],
    ['exits run leaf upward, then enters downward', { go: 'C' }, ['exit A', 'exit P', 'enter Q', 'enter C']],
    ['a parent enters its named initial child', { go: 'Q' }, ['exit A', 'exit P', 'enter Q', 'enter D']],
    ['a rule whose target is active is skipped', { go: 'P' }, []],
    ['reenter restarts a leaf', { go: 'A', reenter: true }, ['exit A', 'enter A']],
    ['reenter restarts a parent', { go: 'P', reenter: true }, ['exit A', 'exit P', 'enter P', 'enter A']],
  ])('%s, once', (_name, rule, trace) => {
    const rig = startRig(tree([{ when: ['a'], ...rule }]));
    expect(rig.think('a')).toEqual(trace);
    expect(rig.think('b')).toEqual([]);
  });

  it("do, then the task's stop, exits, enters, run actions from the parent down, and the new task", () => {
    const rig = startRig({
      states: {
        A: { rules: [{ when: ['a'], go: 'C', do: 'shout' }, { run: 'old' }] },
        Q: { run: 'outer' },
        C: { parent: 'Q', run: 'inner', rules: [{ run: 'new' }] },
      },
      schedules: { ...endless('old'), ...endless('new') },
      actions: { shout: say('shout'), outer: say('run Q'), inner: say('run C') },
    });
    expect(rig.think('a')).toEqual([
      'shout',
      'stop old',
      'exit A',
      'enter Q',
      'enter C',
      'run Q',
      'run C',
      'start new',
    ]);
    expect(rig.causes).toEqual([
      'Rule A.1 matched (a).',
      'old ended with the change of state; rule C.1 matched (always).',
    ]);
    expect(rig.think()).toEqual(['run Q', 'run C']);
  });

  it("global rules come before a parent's, and a parent's before its child's", () => {
    const definition = {
      rules: [{ when: ['a'], go: 'X' }],
      states: {
        P: { rules: [{ when: ['b'], go: 'Y' }] },
        A: { parent: 'P', rules: [{ when: ['c'], go: 'Z' }] },
        X: {},
        Y: {},
        Z: {},
      },
    };
    const entered = (...conditions) => startRig(definition).think(...conditions)[2];
    expect([entered('a', 'b', 'c'), entered('b', 'c'), entered('c')]).toEqual(['enter X', 'enter Y', 'enter Z']);
  });

  it('a hidden state is entered but left out of paths', () => {
    const rig = createRig({ states: { P: { hidden: true }, A: { parent: 'P' } } });
    expect(rig.think()).toEqual(['enter P', 'enter A']);
    expect(rig.path()).toEqual(['A']);
  });
});

describe('the previous state', () => {
  const definition = {
    states: {
      A: { rules: [{ when: ['a'], go: 'B' }] },
      B: { rules: [{ when: ['b'], go: 'VIA' }] },
      VIA: { rules: [{ go: 'WORK' }] },
      WORK: {
        rules: [
          { when: ['ping'], go: 'WORK', reenter: true },
          { unless: ['b'], go: 'previous' },
        ],
      },
    },
  };

  it('is never one that was only passed through, nor one that was re-entered', () => {
    const rig = startRig(definition);
    rig.think('a');
    rig.think('b');
    expect(rig.think('ping')).toEqual(['exit WORK', 'enter WORK']);
    expect(rig.think('!b')).toEqual(['exit WORK', 'enter B']);
  });

  it('is the initial state after a move in the very first think', () => {
    expect(startRig(definition, 'a', 'b').think('!a', '!b')).toEqual(['exit WORK', 'enter A']);
  });
});

describe('events', () => {
  const toggle = {
    states: { OFF: { rules: [{ when: ['ping'], go: 'ON' }] }, ON: { rules: [{ when: ['ping'], go: 'OFF' }] } },
  };

  it('a go rule consumes the event that it needs', () => {
    const rig = startRig(toggle);
    expect(rig.think('ping')).toEqual(['exit OFF', 'enter ON']);
    expect(rig.think('ping')).toEqual(['exit ON', 'enter OFF']);
    expect(rig.think()).toEqual([]);
  });

  it('an event that no rule wants lasts one think', () => {
    const rig = startRig({ states: { A: { rules: [{ when: ['a'], unless: ['pong'], go: 'B' }] }, B: {} } });
    rig.raise('pong');
    expect(rig.has('pong')).toBe(true);
    expect(rig.think('a')).toEqual([]);
    expect(rig.has('pong')).toBe(false);
    expect(rig.think()).toEqual(['exit A', 'enter B']);
  });

  it('one raised while a task runs waits for the next think', () => {
    const rig = startRig({
      states: { A: { run: 'ping', rules: [{ when: ['ping'], go: 'B' }, { run: 'work' }] }, B: {} },
      schedules: endless('work'),
      actions: { ping: (rig) => rig.has('a') && rig.raise('ping') },
    });
    expect([rig.think('a'), rig.think()]).toEqual([[], ['stop work', 'exit A', 'enter B']]);
  });
});

describe('a rule that only does', () => {
  const definition = {
    rules: [{ when: ['ping'], do: 'flinch' }],
    states: { A: { rules: [{ when: ['b'], go: 'B' }] }, B: { rules: [{ when: ['a'], do: 'shout' }] } },
    actions: { shout: say('shout'), flinch: say('flinch') },
  };

  it('fires when its state is entered matching, and again only when it starts to match', () => {
    const rig = startRig(definition, 'a');
    expect(rig.think('b')).toEqual(['exit A', 'enter B', 'shout']);
    expect([rig.think('c'), rig.think('!a'), rig.think('a')]).toEqual([[], [], ['shout']]);
  });

  it('fires once for each raise of an event, even across a change of state', () => {
    const rig = startRig(definition);
    expect([rig.think('ping'), rig.think('ping', 'b')]).toEqual([['flinch'], ['flinch', 'exit A', 'enter B']]);
  });

  it('cannot hang a think by raising its own event', () => {
    const rig = startRig({
      states: { A: { rules: [{ when: ['ping'], do: 'echo' }] } },
      actions: { echo: (rig) => void rig.log.push(rig.raise('ping')) },
    });
    expect(rig.think('ping').length).toBeLessThanOrEqual(20);
  });
});

describe('redirects', () => {
  const chain = (last) => ({
    states: {
      A: { rules: [{ when: ['a'], go: 'B' }] },
      B: { enter: 'toC' },
      B1: { parent: 'B' },
      C: { enter: 'on' },
      D: {},
    },
    actions: { toC: say('enter B', 'C'), on: say('enter C', last) },
  });

  it('each state on the way is entered and left, and its children are not', () => {
    const rig = startRig(chain('D'));
    expect(rig.think('a')).toEqual(['exit A', 'enter B', 'exit B', 'enter C', 'exit C', 'enter D']);
    expect(rig.causes.slice(1)).toEqual([
      'The enter action toC passed control on.',
      'The enter action on passed control on.',
    ]);
  });

  it('a cycle stops after ten changes and is reported by name', () => {
    const log = startRig(chain('B')).think('a');
    expect(log.filter((line) => line.startsWith('enter'))).toHaveLength(10);
    expect(log.filter((line) => line.startsWith('cycle'))).toEqual(['cycle B C']);
  });

  it('so does a cycle of rules, in every think that it lasts', () => {
    const rig = startRig({ states: { A: { rules: [{ when: ['a'], go: 'B' }] }, B: { rules: [{ go: 'A' }] } } });
    expect([rig.think('a').at(-1), rig.think().at(-1), rig.think('!a')]).toEqual(['cycle B A', 'cycle B A', []]);
  });

  it('an unknown target is an error that names it', () => {
    expect(() => startRig(chain('E')).think('a')).toThrow('C: unknown state "E"');
  });
});

describe('ending a mind', () => {
  const definition = { ...tree([{ run: 'work' }]), schedules: endless('work') };

  it('halt stops the task, exits leaf upward and leaves only zeros', () => {
    const rig = startRig(definition, 'a');
    rig.log = [];
    haltMind(rig.machine, rig.minds, rig, rig.id);
    expect(rig.log).toEqual(['stop work', 'exit A', 'exit P']);
    expect(rig.minds).toEqual(createRig(definition).minds);
  });

  it('reset calls nothing and spares the neighbours', () => {
    const rig = startRig(definition);
    think(rig.machine, rig.minds, rig, 0);
    rig.log = [];
    resetMind(rig.minds, 0);
    expect(rig.log).toEqual([]);
    expect(rig.minds).toEqual(startRig(definition).minds);
  });
});

it('previous leads to the leaf of resumeIn, and not back to the state that names it', () => {
  const rig = startRig({
    states: {
      DOWN: { resumeIn: 'UP', rules: [{ when: ['a'], go: 'WORK' }] },
      WORK: { rules: [{ unless: ['a'], go: 'previous' }] },
      UP: {},
      wary: { parent: 'UP' },
    },
  });
  rig.think('a');
  expect(rig.think('!a')).toEqual(['exit WORK', 'enter UP', 'enter wary']);
});
