import { person, WEST } from '../support/stage.ts';

export { EAST, WEST } from '../support/stage.ts';

// Every number that a choice turns on is given, so that tuning a role does not move these tests.
const TRAITS = { aggressiveness: 0.5, agility: 0.5, endurance: 0.5 };

/** It faces east, and its shots do next to no harm unless given `damage`. */
export function soldier(id, x, z, { weapon, traits, ...rest } = {}) {
  const own = { traits: { ...TRAITS, ...traits }, weapon: { damage: 0.001, ...weapon } };
  return person(id, x, z, { magazines: 50, ...own, ...rest });
}

/** It faces west, and does only what it is told. */
export const dummy = (id, x, z, rest = {}) => soldier(id, x, z, { control: 'external', facing: WEST, ...rest });

export const sides = (us, them, ours = {}) => ({
  teams: { us: { goal: 'eliminate', agents: us, ...ours }, them: { goal: 'defend', agents: them } },
});

export const yard = (boxes = [], more = {}) => ({ floors: [{ from: [0, 0], to: [40, 24] }], boxes, ...more });
/** 1 m deep and 2 m wide, low enough to fire over unless given a height. */
export const crate = (x, z, height = 1.1) => ({ min: [x - 0.5, 0, z - 1], max: [x + 0.5, height, z + 1] });

export const put = (agent, x, z) => ({ type: 'setPose', agent, pos: [x, 0, z] });
export const hurt = (agent, amount, by?) => ({ type: 'damage', agent, amount, ...(by && { by }) });
export const apart = (a, b) => Math.hypot(a[0] - b[0], a[2] - b[2]);
