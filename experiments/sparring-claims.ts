import type { Overrides } from '../src/core/commands.ts';
import { difference, type Estimate, rate, ratio, share } from './estimates.ts';
import { atLeast, atMost, type Claim, context, type Figure, type Measure } from './figures.ts';
import type { Sample } from './probes.ts';

const BRAINS = ['ball', 'camper', 'rusher'];
const MIXED = ['scout', 'sniper', 'medic', 'guardian'];
const SIDES = [
  ['red', 'blue'],
  ['blue', 'red'],
];

const GRENADES: Overrides = Object.fromEntries(
  MIXED.flatMap((role) => ['frags', 'flashes'].map((kind) => [`roles.${role}.${kind}`, 1])),
);

/** The fights of a team from each side, with values for it and for the other. */
async function bothSides(measure: Measure, valuesFor: (team: string, other: string) => Overrides): Promise<Sample[]> {
  const sides = SIDES.map(([team, other]) =>
    measure({ kind: 'skirmish', team, effort: 0.5, overrides: valuesFor(team, other) }),
  );
  return (await Promise.all(sides)).flat();
}

const fourOf = (team: string, role: string): Overrides =>
  Object.fromEntries(MIXED.map((_, i) => [`teams.${team}.agents.${i}.role`, role]));

const CHANGES = [
  ['openVault', 'an open vault 2 m away, in 5 s'],
  ['openDoor', 'a locked door left open 2 m away, in 5 s'],
  ['missingColleague', 'a missing colleague, in 60 s'],
] as const;

/** What shows each trait, as a count and what it is counted against. */
const SIGNS = {
  aggressiveness: ['shots a second of fighting', 'shots', 'fighting'],
  agility: ['metres a second of fighting', 'metres', 'fighting'],
  endurance: ['hits taken for each fall', 'hitsTaken', 'falls'],
};

/** What each role should be the best at. */
const FORTES = {
  scout: ['sighting the enemy first', 'sighted', 'agents'],
  sniper: ['damage dealt from over 20 m', 'farDamage', 'agents'],
  medic: ['health given back', 'healed', 'agents'],
  guardian: ['shots stopped', 'stopped', 'agents'],
  rifleman: ['damage dealt from 10 to 20 m', 'midDamage', 'agents'],
};

/** A role's share of what it and the best of the others do between them. */
function lead(samples: Sample[], role: string, key: string, per: string): Estimate {
  const level = (name: string): number => share(samples, `${name}.${key}`, `${name}.${per}`).value || 0;
  const [next] = Object.keys(FORTES)
    .filter((other) => other !== role)
    .sort((a, b) => level(b) - level(a));
  if (level(next) === 0) return { value: level(role) > 0 ? 1 : 0, interval: level(role) > 0 ? [1, 1] : [0, 0] };
  const of = (name: string): Sample[] =>
    samples.map((each) => ({ key: each[`${name}.${key}`], per: each[`${name}.${per}`] }));
  const { value, interval } = ratio(of(role), of(next), 'key', 'per');
  const toShare = (times: number): number => times / (1 + times);
  return { value: toShare(value), interval: [toShare(interval[0]), toShare(interval[1])] };
}

export const SPARRING_CLAIMS: Record<string, Claim> = {
  sparring: (measure) =>
    Promise.all(
      [{}, GRENADES].flatMap((kit) =>
        BRAINS.map(async (brain) => {
          const fights = await bothSides(measure, (_, other) => ({ ...kit, [`teams.${other}.brain`]: brain }));
          const label = `\`squad\` beats \`${brain}\`${kit === GRENADES ? ', with a frag and a flash each' : ''}`;
          return atLeast(label, rate(fights, 'won'), 0.65, '%');
        }),
      ),
    ),

  noticing: (measure) =>
    Promise.all(
      CHANGES.map(async ([probe, what]) => {
        const samples = await measure({ kind: 'heist', team: 'security', probe, effort: 0.25 });
        return atLeast(
          `Sentries who react to ${what}`,
          rate(
            samples.filter(({ staged }) => staged),
            'reacted',
          ),
          0.9,
          '%',
        );
      }),
    ),

  async cutOff(measure) {
    const setting = { kind: 'heist', team: 'security' } as const;
    const [on, off] = await Promise.all([
      measure(setting),
      measure({ ...setting, overrides: { 'tuning.defend.cutOffFor': 0 } }),
    ]);
    return [
      context('Heists foiled by police who cut off the way out, against chasing', difference(on, off, 'won'), 'points'),
    ];
  },

  fourOfAKind: (measure) =>
    Promise.all(
      Object.keys(FORTES).map(async (role) => {
        const fights = await bothSides(measure, (team) => fourOf(team, role));
        const name = role === 'rifleman' ? 'riflemen' : `${role}s`;
        return atMost(`Four ${name} beat the mixed squad`, rate(fights, 'won'), 0.5, '%');
      }),
    ),

  async fortes(measure) {
    const samples = await measure({ kind: 'heist', team: 'crew', probe: 'byRole', effort: 0.25 });
    return Object.entries(FORTES).map(([role, [what, key, per]]) =>
      atLeast(`The ${role}'s share against the next best role: ${what}`, lead(samples, role, key, per), 0.5, '%'),
    );
  },

  sliders: (measure) =>
    Promise.all(
      MIXED.flatMap((role) =>
        Object.entries(SIGNS).map(async ([trait, [what, key, per]]): Promise<Figure> => {
          const [high, low] = await Promise.all(
            [0.9, 0.1].map((value) => {
              const overrides = { [`teams.red.roles.${role}.${trait}`]: value };
              return measure({ kind: 'skirmish', team: 'red', probe: 'byRole', effort: 0.25, overrides });
            }),
          );
          const times = ratio(high, low, `${role}.${key}`, `${role}.${per}`);
          return atLeast(`The ${role}'s ${trait}, 0.9 against 0.1: ${what}`, times, 1.25, 'x');
        }),
      ),
    ),
};
