import type { Overrides } from '../src/core/commands.ts';
import { difference, rate, ratio, share } from './estimates.ts';
import { atLeast, atMost, type Claim, context, type Figure, type Measure, type Setting } from './figures.ts';

const SKIRMISH: Setting = { kind: 'skirmish', team: 'red' };
const HEIST: Setting = { kind: 'heist', team: 'crew' };
const HIDERS: Setting = { ...HEIST, staging: 'hiders', probe: 'search', effort: 0.25 };

const camping = (corner: number, more: Overrides = {}): Setting => ({
  ...HEIST,
  staging: 'vaultCampers',
  probe: 'killZone',
  effort: 0.25,
  overrides: { 'plugins.camper.place': 'vault', 'plugins.camper.corner': corner, ...more },
});

const without = (setting: Setting, tactic: string): Setting => ({
  ...setting,
  overrides: { ...setting.overrides, [`teams.${setting.team}.tactics.${tactic}`]: false },
});

/** Points of its wins that a team owes to a tactic, on paired seeds. */
async function worth(
  measure: Measure,
  setting: Setting,
  tactic: string,
  where: string,
  least: number,
): Promise<Figure> {
  const [on, off] = await Promise.all([measure(setting), measure(without(setting, tactic))]);
  return atLeast(`Worth of \`${tactic}\` ${where}`, difference(on, off, 'won'), least, 'points');
}

export const FIELDCRAFT_CLAIMS: Record<string, Claim> = {
  async campers(measure) {
    const corners = await Promise.all([1, 2, 3, 4].map((corner) => measure(camping(corner))));
    const [worst] = corners.map((samples) => rate(samples, 'won')).sort((a, b) => a.value - b.value);
    return [
      atLeast('The crew beats five riflemen in the worst corner of the vault room', worst, 0.55, '%'),
      context('The same, over all four corners', rate(corners.flat(), 'won'), '%'),
      atMost(
        'Later falls at the first opening, where there is another',
        share(corners.flat(), 'sameOpening', 'laterFalls'),
        0.4,
        '%',
      ),
    ];
  },

  async search(measure) {
    const [on, off] = await Promise.all([measure(HIDERS), measure(without(HIDERS, 'pairSearch'))]);
    return [
      atMost('Four who never move are not found in 300 s', rate(on, 'unfound'), 0.03, '%'),
      atLeast('Time to find them with `pairSearch` off, against on', ratio(off, on, 'seconds', 'runs'), 1.25, 'x'),
    ];
  },

  async discipline(measure) {
    const [squad, crew, police] = await Promise.all(
      [SKIRMISH, { ...HEIST, effort: 0.5 }, { ...HEIST, team: 'security', effort: 0.25 }].map((setting) =>
        measure({ ...setting, probe: 'discipline' }),
      ),
    );
    const both = [...squad, ...crew];
    return [
      atMost('Shots through a teammate', share(both, 'throughMate', 'shots'), 0.02, '%'),
      atMost(
        'Time in a fight within 0.8 m of a teammate, where neither has a shield',
        share(both, 'bunched', 'fighting'),
        0.05,
        '%',
      ),
      atMost('The same for sentries and police', share(police, 'bunched', 'fighting'), 0.05, '%'),
      atMost('Flight that heads toward the enemy', share(both, 'towardEnemy', 'fleeing'), 0.05, '%'),
      atMost('Revives in which the medic is hit, in a skirmish', share(squad, 'medicHit', 'attempts'), 0.12, '%'),
      atMost('Flanks that are over within 0.4 s', share(both, 'shortFlanks', 'flanks'), 0.05, '%'),
      atMost('Heists in which a carrier flanks', rate(crew, 'carrierFlanked'), 0, '%'),
    ];
  },

  tactics: (measure) =>
    Promise.all([
      worth(measure, SKIRMISH, 'flank', 'in a skirmish', 0.05),
      worth(measure, { ...HEIST, effort: 0.5 }, 'flank', 'to the crew', 0),
      worth(measure, { kind: 'ambush', team: 'hunters', effort: 0.5 }, 'lure', 'in an ambush', 0.03),
      worth(measure, { ...SKIRMISH, overrides: { 'teams.blue.brain': 'ball' } }, 'crossfire', 'against `ball`', 0.03),
      worth(measure, SKIRMISH, 'crossfire', 'against `squad`', 0),
      worth(measure, { ...HEIST, effort: 0.5 }, 'stalk', 'to the crew', 0.03),
      worth(
        measure,
        { ...SKIRMISH, effort: 0.5, overrides: { 'teams.blue.brain': 'camper' } },
        'entry',
        'against `camper` in a skirmish',
        0.03,
      ),
    ]),
};
