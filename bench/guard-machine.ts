import { defineMachine } from '../src/hfsm/index.ts';

export const [DOWN, SEE_ENEMY, SUSPICIOUS, HAS_ROUTE, HEARD_NOISE, UNDER_FIRE] = [1, 2, 4, 8, 16, 32];

/** Conditions that lead to each leaf. */
export const SITUATIONS = [0, HAS_ROUTE, SUSPICIOUS, SUSPICIOUS | HEARD_NOISE, SEE_ENEMY, SEE_ENEMY | UNDER_FIRE, DOWN];

const STATES = [
  'UP',
  'IDLE',
  'STAND',
  'PATROL',
  'ALERT',
  'SEARCH',
  'LOOK',
  'COMBAT',
  'ATTACK',
  'COVER',
  'KNOCK',
] as const;
export type StateName = (typeof STATES)[number];

/** What a state's enter adds to a trace; its exit adds the negative. */
export function codeOf(state: StateName): number {
  return STATES.indexOf(state) + 1;
}

/** Folds one enter or exit into an agent's hash, which therefore depends on their order. */
export function record(traces: Int32Array, id: number, code: number): void {
  traces[id] = Math.imul(traces[id], 31) + code;
}

const actions = Object.fromEntries(
  STATES.flatMap((state) => {
    const code = codeOf(state);
    return [
      [`enter ${state}`, (traces: Int32Array, id: number) => record(traces, id, code)],
      [`exit ${state}`, (traces: Int32Array, id: number) => record(traces, id, -code)],
    ];
  }),
);
const traced = (state: StateName): { enter: string; exit: string } => ({
  enter: `enter ${state}`,
  exit: `exit ${state}`,
});

export const guardMachine = defineMachine<Int32Array>()({
  conditions: ['down', 'seeEnemy', 'suspicious', 'hasRoute', 'heardNoise', 'underFire'],
  initial: 'UP',
  states: {
    UP: { ...traced('UP'), rules: [{ when: ['down'], go: 'KNOCK' }] },
    IDLE: {
      ...traced('IDLE'),
      parent: 'UP',
      rules: [
        { when: ['seeEnemy'], go: 'COMBAT' },
        { when: ['suspicious'], go: 'ALERT' },
      ],
    },
    STAND: { ...traced('STAND'), parent: 'IDLE', rules: [{ when: ['hasRoute'], go: 'PATROL' }] },
    PATROL: { ...traced('PATROL'), parent: 'IDLE', rules: [{ unless: ['hasRoute'], go: 'STAND' }] },
    ALERT: {
      ...traced('ALERT'),
      parent: 'UP',
      rules: [
        { when: ['seeEnemy'], go: 'COMBAT' },
        { unless: ['suspicious'], go: 'IDLE' },
      ],
    },
    SEARCH: { ...traced('SEARCH'), parent: 'ALERT', rules: [{ when: ['heardNoise'], go: 'LOOK' }] },
    LOOK: { ...traced('LOOK'), parent: 'ALERT', rules: [{ unless: ['heardNoise'], go: 'SEARCH' }] },
    COMBAT: { ...traced('COMBAT'), parent: 'UP', rules: [{ unless: ['seeEnemy'], go: 'ALERT' }] },
    ATTACK: { ...traced('ATTACK'), parent: 'COMBAT', rules: [{ when: ['underFire'], go: 'COVER' }] },
    COVER: { ...traced('COVER'), parent: 'COMBAT', rules: [{ unless: ['underFire'], go: 'ATTACK' }] },
    KNOCK: { ...traced('KNOCK'), rules: [{ unless: ['down'], go: 'UP' }] },
  },
  actions,
});
