import { TRAITS } from '../src/core/definitions.ts';

export interface Problem {
  name: string;
  /** Red's roles, each with three traits to set. */
  red: string[];
  blue: string[];
  budget: number;
  /** A rate that the ranges hold. */
  target: number;
}

export const PROBLEMS: Problem[] = [
  { name: 'Pair', red: ['rifleman', 'scout'], blue: ['rifleman', 'rifleman'], budget: 2.5, target: 0.4 },
  {
    name: 'Trio',
    red: ['rifleman', 'scout', 'sniper'],
    blue: ['rifleman', 'rifleman', 'rifleman'],
    budget: 3.5,
    target: 0.4,
  },
  {
    name: 'Squad',
    red: ['rifleman', 'scout', 'sentry', 'police'],
    blue: ['rifleman', 'rifleman', 'rifleman', 'rifleman'],
    budget: 5,
    target: 0.4,
  },
];

export function pathsOf({ red }: Problem): string[] {
  return red.flatMap((role) => TRAITS.map((trait) => `teams.red.roles.${role}.${trait}`));
}

/** A small room and frail bodies, so that the several hundred thousand runs take minutes. */
export function sceneOf({ name, red, blue }: Problem): object {
  const team = (roles: string[], x: number, facing: number): object => ({
    goal: 'eliminate',
    agents: roles.map((role, index) => ({ role, at: [x, 0, 2 + 1.5 * index], facing: [facing, 0] })),
  });
  return {
    name,
    timeLimit: 20,
    roles: Object.fromEntries([...red, ...blue].map((role) => [role, { health: 50 }])),
    level: {
      rooms: [{ from: [0, 0], to: [14, 9] }],
      props: [3.5, 10.5].map((x) => ({ look: 'crate', at: [x, 0, 7.5] })),
    },
    teams: { red: team(red, 2, 1), blue: team(blue, 12, -1) },
  };
}
