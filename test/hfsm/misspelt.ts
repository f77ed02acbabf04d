import { conditionIndex, defineMachine, type Machine } from '../../src/hfsm/index.ts';

// Type-checked by entry.test.ts, where a directive that finds no error is itself an error.

export const machine = defineMachine<{ ammo: number }>()({
  conditions: [['seeEnemy'], ['hit']],
  // @ts-expect-error
  events: ['hti'],
  // @ts-expect-error
  initial: 'IDEL',
  states: {
    IDLE: { enter: 'load', rules: [{ when: ['seeEnemy'], unless: ['hit'], go: 'FIGHT' }, { go: 'previous' }] },
    FIGHT: {
      // @ts-expect-error
      parent: 'ROOT',
      // @ts-expect-error
      exit: 'laod',
      rules: [
        { run: 'shoot', do: 'load' },
        // @ts-expect-error
        { when: ['seeEnemey'], run: 'shoot' },
        // @ts-expect-error
        { go: 'FLEE' },
        // @ts-expect-error
        { run: 'shot' },
      ],
    },
  },
  schedules: {
    shoot: {
      tasks: [{ name: 'fire', run: (gun) => (gun.ammo ? 'done' : 'noAmmo') }],
      interrupts: ['hit', '!seeEnemy'],
      onFail: { noAmmo: 'reload' },
    },
    reload: {
      tasks: [],
      // @ts-expect-error
      interrupts: ['!hti'],
      // @ts-expect-error
      onFail: { noSpares: 'flee' },
    },
  },
  actions: {
    load(gun) {
      gun.ammo = 6;
    },
  },
});

export const widened: Machine<{ ammo: number }> = machine;
conditionIndex(machine, 'hit');
// @ts-expect-error
conditionIndex(machine, 'hti');
