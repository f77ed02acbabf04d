import { DEVICE_CLAIMS } from './device-claims.ts';
import { difference, rate, ratio, share, total } from './estimates.ts';
import { FIELDCRAFT_CLAIMS } from './fieldcraft-claims.ts';
import { atLeast, atMost, type Claim, context, type Figure, type Measure, type Setting } from './figures.ts';
import { PEOPLE_CLAIMS } from './people-claims.ts';
import type { Sample } from './probes.ts';
import { SPARRING_CLAIMS } from './sparring-claims.ts';
import type { Kind } from './trial.ts';

export const SHIPPED: Record<Kind, string> = {
  heist: 'bank',
  skirmish: 'skirmish',
  ambush: 'ambush',
  getaway: 'getaway',
};

/** The red team of `skirmish` with a trait high, and with it low. */
function extremes(measure: Measure, trait: string): Promise<Sample[][]> {
  return Promise.all(
    [0.9, 0.1].map((value) =>
      measure({ kind: 'skirmish', team: 'red', probe: 'conduct', overrides: { [`teams.red.traits.${trait}`]: value } }),
    ),
  );
}

const HEIST: Setting = { kind: 'heist', team: 'crew', effort: 5 };

export const CLAIMS: Record<string, Claim> = {
  async squad(measure) {
    const sides = await Promise.all(
      [
        ['red', 'blue'],
        ['blue', 'red'],
      ].map(([team, other]) => measure({ kind: 'skirmish', team, overrides: { [`teams.${other}.brain`]: 'flat' } })),
    );
    return [atLeast('Four roles on `squad` beat the same four on `flat`', rate(sides.flat(), 'won'), 0.8, '%')];
  },

  async lure(measure) {
    const [on, off] = await Promise.all(
      [true, false].map((lure) =>
        measure({ kind: 'ambush', team: 'hunters', effort: 3, overrides: { 'teams.hunters.tactics.lure': lure } }),
      ),
    );
    return [
      atLeast('Scout and sniper with lure beat the same pair on `flat`', rate(on, 'won'), 0.8, '%'),
      atMost('Fights lost, against lure off', ratio(on, off, 'lost', 'runs'), 2 / 3, 'x'),
      context('Members lost, against lure off', ratio(on, off, 'down', 'runs'), 'x'),
    ];
  },

  async breakContact(measure) {
    const [on, off] = await Promise.all(
      [true, false].map((value) =>
        measure({ kind: 'getaway', team: 'crew', overrides: { 'teams.crew.tactics.breakContact': value } }),
      ),
    );
    return [
      atLeast(
        'Members who escape twice as many pursuers, against break contact off',
        ratio(on, off, 'escaped', 'runs'),
        1.3,
        'x',
      ),
      context('Members who escape with it on', share(on, 'escaped', 'agents'), '%'),
    ];
  },

  async stations(measure) {
    const samples = await measure({ kind: 'skirmish', team: 'red', probe: 'stations' });
    return [
      atLeast('Medic behind its teammates in COMBAT', share(samples, 'medicInPlace', 'medicLooks'), 0.85, '%'),
      atLeast(
        'Guardian ahead of its teammates in COMBAT',
        share(samples, 'guardianInPlace', 'guardianLooks'),
        0.85,
        '%',
      ),
    ];
  },

  async aggressiveness(measure) {
    const [high, low] = await extremes(measure, 'aggressiveness');
    return [
      atLeast(
        'Aggressiveness 0.9 against 0.1: shots a second under 35% health',
        ratio(high, low, 'hurtShots', 'hurtSeconds'),
        2,
        'x',
      ),
    ];
  },

  async agility(measure) {
    const [high, low] = await extremes(measure, 'agility');
    return [
      atLeast(
        'Agility 0.9 against 0.1: cover changes a minute of COMBAT',
        ratio(high, low, 'coverChanges', 'combatSeconds'),
        2,
        'x',
      ),
      atLeast('Agility 0.9 against 0.1: speed while moving', ratio(high, low, 'metres', 'movingSeconds'), 1, 'x'),
    ];
  },

  async endurance(measure) {
    const [high, low] = await extremes(measure, 'endurance');
    return [
      atLeast('Endurance 0.9 against 0.1: health', ratio(high, low, 'maxHealth', 'agents'), 1.5, 'x'),
      atMost('Endurance 0.9 against 0.1: damage a hit', ratio(high, low, 'damageTaken', 'hitsTaken'), 0.75, 'x'),
    ];
  },

  async fairness(measure) {
    const [asWritten, swapped] = await Promise.all(
      [false, true].map((swap) => measure({ kind: 'skirmish', team: 'red', effort: 5, swap })),
    );
    const redShare = (samples: Sample[]): Estimate =>
      rate(
        samples.filter(({ decided }) => decided),
        'won',
      );
    return [
      atLeast('Four against four is decided', rate(asWritten, 'decided'), 0.95, '%'),
      context('Red wins, of those', redShare(asWritten), '%'),
      context('Red wins, with the teams swapped in the file', redShare(swapped), '%'),
    ];
  },

  async heist(measure) {
    const samples = await measure(HEIST);
    return [
      context('The crew wins the heist', rate(samples, 'won'), '%'),
      context('It wins with no alarm', rate(samples, 'wonQuietly'), '%'),
      atMost('The heist times out', rate(samples, 'timedOut'), 0.02, '%'),
    ];
  },

  async roles(measure) {
    const base = await measure(HEIST);
    const figures = ['scout', 'sniper', 'medic', 'guardian'].map(async (role): Promise<Figure> => {
      const gain = difference(
        base,
        await measure({ ...HEIST, overrides: { [`teams.crew.roles.${role}.tree`]: 'rifleman' } }),
        'won',
      );
      const label = `Heists won with the ${role} on its own tree, against the rifleman's`;
      return { label, ...gain, unit: 'points', target: { text: 'interval above 0', met: gain.interval[0] > 0 } };
    });
    return Promise.all(figures);
  },

  async faults(measure) {
    const settings: Setting[] = [
      HEIST,
      { kind: 'skirmish', team: 'red', effort: 2 },
      { kind: 'ambush', team: 'hunters' },
      { kind: 'getaway', team: 'crew', effort: 2 },
    ];
    const samples = (await Promise.all(settings.map((setting) => measure({ ...setting, probe: 'faults' })))).flat();
    return [
      atMost('Runs in which anyone is stuck, dithers or thrashes', rate(samples, 'faulty'), 0.001, '%'),
      atMost('Runs in which anyone thrashes', rate(samples, 'thrashed'), 0, '%'),
      atMost('Runs in which anyone enters KNOCK with health left', rate(samples, 'fellFalsely'), 0, '%'),
    ];
  },

  async hiddenEnemy(measure) {
    const samples = await measure({ kind: 'heist', team: 'crew', probe: 'hiddenEnemy', effort: 0.1 });
    if (total(samples, 'decisions') === 0) throw new Error('no decisions were compared');
    return [atMost('Runs in which moving a hidden, silent enemy changes a decision', rate(samples, 'changed'), 0, '%')];
  },

  ...SPARRING_CLAIMS,
  ...PEOPLE_CLAIMS,
  ...DEVICE_CLAIMS,
  ...FIELDCRAFT_CLAIMS,
};
