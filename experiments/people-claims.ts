import { difference, meanDifference, rate, share, total } from './estimates.ts';
import { atMost, type Claim, context, type Setting } from './figures.ts';

const CROWDED: Setting = { kind: 'heist', team: 'crew', scene: 'casino', generated: { civilians: 24 }, probe: 'crowd' };

export const PEOPLE_CLAIMS: Record<string, Claim> = {
  async casino(measure) {
    const runs = await measure({ ...CROWDED, effort: 1.25 });
    return [
      context('The crew wins a heist among civilians', rate(runs, 'won'), '%'),
      context('It wins that with no alarm', rate(runs, 'wonQuietly'), '%'),
      atMost('That heist times out', rate(runs, 'timedOut'), 0.02, '%'),
      atMost('Civilians hurt', share(runs, 'bystandersHurt', 'bystanders'), 0.05, '%'),
      atMost('Runs in which anyone aims at a civilian', rate(runs, 'aimedAtOne'), 0, '%'),
    ];
  },

  async hiddenInCrowd(measure) {
    const runs = await measure({ ...CROWDED, probe: 'hiddenEnemy', effort: 0.05 });
    if (total(runs, 'decisions') === 0) throw new Error('no decisions were compared');
    return [
      atMost('Runs among civilians in which moving a hidden enemy changes a decision', rate(runs, 'changed'), 0, '%'),
    ];
  },

  async crowdControl(measure) {
    const setting = { ...CROWDED, effort: 0.5 };
    const [on, off] = await Promise.all([
      measure(setting),
      measure({ ...setting, overrides: { 'teams.crew.crowdControl': false } }),
    ]);
    const delay = meanDifference(on, off, 'quietSeconds');
    const label = 'Time before the alarm, against a crew that leaves civilians alone';
    return [
      { label, ...delay, unit: 's', target: { text: 'interval above 0', met: delay.interval[0] > 0 } },
      context('Heists won, against the same', difference(on, off, 'won'), 'points'),
    ];
  },
};
