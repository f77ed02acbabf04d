import type { Overrides } from '../src/core/commands.ts';
import { difference, type Estimate, rate, ratio, share } from './estimates.ts';
import { type Claim, context, type Figure, type Measure, type Setting } from './figures.ts';
import type { Sample } from './probes.ts';

const CAMERAS = 8;
const WATCHED: Setting = {
  kind: 'heist',
  team: 'crew',
  scene: 'casino',
  generated: { cameras: CAMERAS, sentries: 1 },
  probe: 'devices',
};
/** With five sentries nearly every heist ends in an alarm, which leaves cameras little to add. */
const FULL_GUARD: Setting = { ...WATCHED, generated: { cameras: CAMERAS } };
const CARELESS = { 'teams.crew.mindsCameras': false };
const ASSAULT: Setting = { kind: 'skirmish', team: 'red', probe: 'devices' };

/** The whole interval must lie on one side of no effect. */
function shifts(label: string, estimate: Estimate, unit: 'points' | 'x', side: 'above' | 'below'): Figure {
  const none = unit === 'x' ? 1 : 0;
  const met = side === 'above' ? estimate.interval[0] > none : estimate.interval[1] < none;
  return { label, ...estimate, unit, target: { text: `interval ${side} ${none}`, met } };
}

function withAndWithout(measure: Measure, setting: Setting, added: Overrides): Promise<Sample[][]> {
  return Promise.all([measure({ ...setting, overrides: { ...setting.overrides, ...added } }), measure(setting)]);
}

const issued = (stat: string, count: number): Overrides =>
  Object.fromEntries(
    ['scout', 'sniper', 'medic', 'guardian'].map((role) => [`teams.red.roles.${role}.${stat}`, count]),
  );

export const DEVICE_CLAIMS: Record<string, Claim> = {
  async cameras(measure) {
    const [off, on] = await withAndWithout(
      measure,
      { ...WATCHED, overrides: CARELESS },
      { 'tuning.camera.blindSpot': 50 },
    );
    return [
      context('Alarms with every camera blind', rate(off, 'alarm'), '%'),
      shifts(
        'Alarms with cameras that the crew ignores, against that',
        difference(on, off, 'alarm'),
        'points',
        'above',
      ),
    ];
  },

  async mindingCameras(measure) {
    const [careless, minding] = await withAndWithout(measure, WATCHED, CARELESS);
    return [
      shifts(
        'Alarms when the crew minds cameras, against one that ignores them',
        difference(minding, careless, 'alarm'),
        'points',
        'below',
      ),
      context('Runs in which a camera reports, against the same', difference(minding, careless, 'reported'), 'points'),
      context('Heists won, against the same', difference(minding, careless, 'won'), 'points'),
    ];
  },

  async camerasAndGuards(measure) {
    const [careless, minding] = await withAndWithout(measure, FULL_GUARD, CARELESS);
    return [
      context('Alarms with cameras that the crew ignores, under a full guard', rate(careless, 'alarm'), '%'),
      context('Alarms when it minds them, against that', difference(minding, careless, 'alarm'), 'points'),
      context('Heists won, against the same', difference(minding, careless, 'won'), 'points'),
    ];
  },

  async flash(measure) {
    const holding = { ...ASSAULT, overrides: { 'teams.blue.goal': 'defend' } };
    const [on, off] = await withAndWithout(measure, holding, issued('flashes', 1));
    return [
      shifts('Falls among attackers with a flash each, against none', ratio(on, off, 'falls', 'runs'), 'x', 'below'),
      context('Flashes thrown in a run', share(on, 'throws', 'runs'), 'x'),
      context('Runs in which one stuns its own side', rate(on, 'caughtAFriend'), '%'),
    ];
  },

  async smoke(measure) {
    const [on, off] = await withAndWithout(measure, ASSAULT, issued('smokes', 1));
    return [
      shifts('Revives for each fall with smoke, against none', ratio(on, off, 'revives', 'falls'), 'x', 'above'),
      context('Fights won, against the same', difference(on, off, 'won'), 'points'),
    ];
  },

  async frag(measure) {
    const [on, off] = await withAndWithout(measure, ASSAULT, issued('frags', 1));
    return [
      context('Fights won with a frag each, against none', difference(on, off, 'won'), 'points'),
      context('Runs in which one hurts its own side', rate(on, 'caughtAFriend'), '%'),
    ];
  },
};
