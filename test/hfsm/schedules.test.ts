import { describe, expect, it } from 'vitest';
import { activityOf, playActivity, setActivity, taskName } from '../../src/hfsm/index.ts';
import { createRig, endless, startRig, task } from './rig.ts';

const oneState = (rules, schedules, rest = {}) => ({ states: { S: { rules } }, schedules, ...rest });
const timeline = (rig, thinks) =>
  Array.from({ length: thinks }, () => {
    rig.think();
    return rig.schedule();
  });

describe('tasks', () => {
  it('run in order, each stopped once, and a finished schedule is replaced in the same think', () => {
    const rig = createRig(
      oneState([{ run: 'open' }], { open: { tasks: [task('walk', 'running', 'done'), task('use', 'done')] } }),
    );
    expect(rig.think()).toEqual(['enter S', 'start walk']);
    expect(taskName(rig.machine, rig.minds, rig.id)).toBe('walk');
    expect(rig.think()).toEqual(['stop walk', 'start use', 'stop use', 'start walk']);
    expect(rig.causes).toEqual(['open finished; rule S.1 matched (always).']);
  });

  it('a start that ends the task skips run but not stop', () => {
    const refuse = { ...task('claim'), start: () => 'taken', run: () => expect.unreachable() };
    const rig = createRig(oneState([{ run: 'claim' }], { claim: { tasks: [refuse, task('never')] } }));
    expect(rig.think()).toEqual(['enter S', 'stop claim']);
    expect(rig.causes.at(-1)).toBe('claim failed (taken); no rule offers a schedule.');
  });

  it('a task with no run is done once started, and a think takes at most ten steps', () => {
    const rig = startRig(oneState([{ run: 'spin' }], { spin: { tasks: [{ ...task('spin'), run: undefined }] } }));
    expect(rig.think()).toEqual(Array(10).fill(['start spin', 'stop spin']).flat());
    expect(rig.schedule()).toBe('spin');
  });

  it('a task may be an instance of a class', () => {
    class Greet {
      name = 'greet';
      run(rig) {
        rig.log.push(this.name);
        return 'running';
      }
    }
    expect(startRig(oneState([{ run: 'greet' }], { greet: { tasks: [new Greet()] } })).think()).toEqual(['greet']);
  });
});

describe('interrupts', () => {
  const definition = (interrupts) =>
    oneState([{ when: ['b'], run: 'other' }, { run: 'work' }], {
      ...endless('work', { interrupts }),
      ...endless('other'),
    });
  const restart = ['stop work', 'start work'];

  it('a better rule waits until the schedule is interrupted', () => {
    const rig = startRig(definition(['a']));
    expect([rig.think('b'), rig.think('a')]).toEqual([[], ['stop work', 'start other']]);
    expect(rig.causes).toEqual(['work was interrupted by a; rule S.1 matched (b).']);
  });

  it('only an edge after the start interrupts', () => {
    const rig = startRig(definition(['a']), 'a');
    expect([rig.think('c'), rig.think('!a'), rig.think('a'), rig.think()]).toEqual([[], [], restart, []]);
  });

  it('!name interrupts when the condition clears', () => {
    const rig = startRig(definition(['!a']));
    expect([rig.think('a'), rig.think('!a')]).toEqual([[], restart]);
    expect(rig.causes[0]).toMatch('interrupted by the end of a');
  });

  it('an event interrupts every time that it is raised', () => {
    const rig = startRig(definition(['ping']));
    expect([rig.think('ping'), rig.think('ping'), rig.think()]).toEqual([restart, restart, []]);
  });
});

describe('urgent rules', () => {
  const definition = oneState(
    [
      { when: ['a'], run: 'first' },
      { when: ['b'], run: 'dodge', urgent: true },
      { when: ['c'], run: 'dodge' },
      { run: 'idle' },
    ],
    { ...endless('first'), ...endless('dodge'), ...endless('idle') },
  );

  it('replace what a later rule chose', () => {
    const rig = startRig(definition);
    expect(rig.think('b')).toEqual(['stop idle', 'start dodge']);
    expect(rig.causes).toEqual(['idle was outranked; urgent rule S.2 matched (b).']);
  });

  it('spare what an earlier rule chose, and their own schedule', () => {
    expect([startRig(definition, 'a').think('b'), startRig(definition, 'c').think('b')]).toEqual([[], []]);
  });

  it('spare their own fail schedule', () => {
    const schedules = {
      shoot: { tasks: [task('shoot', 'noAmmo')], onFail: { noAmmo: 'reload' } },
      ...endless('reload'),
    };
    const rig = startRig(oneState([{ run: 'shoot', urgent: true }], schedules));
    expect([rig.think('a'), rig.schedule()]).toEqual([[], 'reload']);
  });

  it('are looked at again when a rest ends, though no condition changed', () => {
    const schedules = { try: { tasks: [task('try', 'running', 'blocked')], retryAfter: 2 }, ...endless('idle') };
    const rig = createRig(oneState([{ run: 'try', urgent: true }, { run: 'idle' }], schedules));
    expect(timeline(rig, 5)).toEqual(['try', 'idle', 'idle', 'try', 'idle']);
  });
});

describe('failures and rests', () => {
  const shoot = (onFail?) => ({ shoot: { tasks: [task('shoot', 'running', 'noAmmo')], onFail } });
  const reload = (status) => ({ reload: { tasks: [task('reload', 'running', status)] } });
  const rules = [{ run: 'shoot' }];

  it('a fail schedule runs at once, in the same state, and the failure earns no rest', () => {
    const rig = startRig(oneState(rules, { ...shoot({ noAmmo: 'reload' }), ...reload('done') }));
    expect(rig.think()).toEqual(['stop shoot', 'start reload']);
    expect(rig.causes).toEqual(['shoot failed (noAmmo); this is its fail schedule.']);
    expect(rig.think()).toEqual(['stop reload', 'start shoot']);
  });

  it("a schedule's own onFail wins over the machine's", () => {
    const after = (own) => {
      const schedules = { ...shoot(own), ...reload('done'), ...endless('flee') };
      return timeline(createRig(oneState(rules, schedules, { onFail: { noAmmo: 'flee' } })), 2)[1];
    };
    expect([after({ noAmmo: 'reload' }), after({ other: 'reload' })]).toEqual(['reload', 'flee']);
  });

  it('a fail schedule that has just failed covers nothing, so the agent does something else', () => {
    const schedules = { ...shoot({ noAmmo: 'reload' }), ...reload('noSpares'), ...endless('flee') };
    const rig = createRig(oneState([...rules, { run: 'flee' }], schedules));
    expect(timeline(rig, 4)).toEqual(['shoot', 'reload', 'shoot', 'flee']);
  });

  it('an uncovered failure rests the schedule for 20 thinks', () => {
    expect(timeline(startRig(oneState(rules, shoot())), 21)).toEqual([...Array(20).fill(null), 'shoot']);
  });

  it('one that fails at once rests for 5 thinks at least, even if a fail schedule covers it', () => {
    const starts = (options) => {
      const schedules = { try: { tasks: [task('try', 'no')], ...options }, shrug: { tasks: [task('shrug', 'done')] } };
      const rig = createRig(oneState([{ run: 'try' }], schedules));
      return Array.from({ length: 7 }, () => rig.think().filter((line) => line === 'start try').length);
    };
    expect(starts({ retryAfter: 0 })).toEqual([1, 0, 0, 0, 0, 1, 0]);
    expect(starts({ onFail: { no: 'shrug' } })).toEqual([1, 0, 0, 0, 0, 1, 0]);
  });

  it('a cooldown follows success, and may be endless', () => {
    const wave = (cooldown) =>
      createRig(oneState([{ run: 'wave' }], { wave: { tasks: [task('wave', 'running', 'done')], cooldown } }));
    expect(timeline(wave(2), 4)).toEqual(['wave', null, null, 'wave']);
    expect(timeline(wave(Infinity), 4)).toEqual(['wave', null, null, null]);
  });
});

describe('events and schedules', () => {
  it('an event that a task raises changes the state before the next schedule is picked', () => {
    const crack = { name: 'crack', run: (rig) => rig.raise('ping') ?? 'done' };
    const rig = createRig({
      states: { A: { rules: [{ when: ['ping'], go: 'B' }, { run: 'crack' }] }, B: { rules: [{ run: 'flee' }] } },
      schedules: { crack: { tasks: [crack] }, ...endless('flee') },
    });
    expect(rig.think()).toEqual(['enter A', 'exit A', 'enter B', 'start flee']);
  });

  it('an event is answered once, by the first schedule that does not fail', () => {
    const rules = [
      { when: ['ping'], run: 'look' },
      { when: ['ping'], run: 'bark' },
    ];
    const rig = startRig(
      oneState(rules, { look: { tasks: [task('look', 'blind')] }, bark: { tasks: [task('bark', 'done')] } }),
    );
    expect(rig.think('ping')).toEqual(['start look', 'stop look', 'start bark', 'stop bark']);
  });
});

describe('activities', () => {
  const shown = (rig, thinks) => Array.from({ length: thinks }, () => rig.think() && activityOf(rig.minds, rig.id));

  it('a one-shot returns to the lasting activity, even when it cut another short', () => {
    const rig = startRig({ states: { S: {} } });
    setActivity(rig.minds, rig.id, 1);
    playActivity(rig.minds, rig.id, 5, 9);
    playActivity(rig.minds, rig.id, 7, 3);
    expect([activityOf(rig.minds, rig.id), ...shown(rig, 4)]).toEqual([7, 7, 7, 1, 1]);
  });

  it('a one-shot played by a task shows for that many thinks, over the ideal activity', () => {
    const punch = { ...task('punch'), start: (rig, id) => playActivity(rig.minds, id, 7, 2) ?? 'running' };
    const rig = createRig(oneState([{ run: 'punch' }], { punch: { tasks: [punch] } }, { idealActivity: () => 3 }));
    expect(shown(rig, 3)).toEqual([7, 7, 3]);
  });
});
