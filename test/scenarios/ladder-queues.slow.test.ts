import { expect, test } from 'vitest';
import { randomStream } from '../../src/core/random.ts';
import * as sim from '../../src/sim/index.ts';
import { direct, distance, person, stage, team, YARD } from '../support/stage.ts';

const level = {
  ...YARD,
  boxes: [{ min: [15, 0, 0], max: [30, 3.6, 16] }],
  links: [{ id: 'ladder', kind: 'ladder', from: [14.6, 0, 8], to: [15.4, 3.6, 8] }],
};
const ROLES = ['rifleman', 'scout', 'medic', 'guardian', 'sniper', 'police'];

test.each([
  ['six get up one ladder', 6],
  ['three meet three on it', 3],
])(
  '%s without a jam, over 200 seeds',
  async (_, climbers) => {
    const agents = ROLES.map((role, i) => person(`a${i}`, 0, 0, { role, at: [3 + i, 0, 3], control: 'external' }));
    const { world } = await stage({ level, teams: { us: team('defend', ...agents) } });
    let longest = 0;
    for (let seed = 1; seed <= 200; seed++) {
      // An order to a place draws no random numbers, so the seed also picks where each starts and goes.
      const random = randomStream(seed, 'queue');
      const placeOn = (isRoof, near) => {
        const off = near + random() * 6;
        return [isRoof ? 15 + off : 15 - off, isRoof ? 3.6 : 0, 4 + random() * 8];
      };
      sim.resetWorld(world, seed);
      const goals = agents.map((_, i) => placeOn(i < climbers, 5));
      agents.forEach(({ id }, i) => {
        sim.command(world, { type: 'setPose', agent: id, pos: placeOn(i >= climbers, 0.5) });
        sim.command(world, { type: 'control', agent: id, control: 'ai' });
      });
      const play = direct(world);
      play.send(...agents.map(({ id }, i) => ({ type: 'order', order: 'goTo', agent: id, at: goals[i], stay: true })));
      const isThere = ({ id }, i) =>
        distance(play.agent(id).pos, goals[i]) < 2.5 && Math.abs(play.agent(id).pos[1] - goals[i][1]) < 0.1;
      longest = Math.max(
        longest,
        play.until(() => agents.every(isThere), 40),
      );
      expect(play.all('link')).toHaveLength(6);
      expect(play.result()).toMatchObject({ stuck: 0, dithering: 0 });
    }
    // Six climbs alone take 17.6 s.
    expect(longest).toBeLessThan(28);
  },
  120_000,
);
