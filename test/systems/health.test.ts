import { describe, expect, test } from 'vitest';
import { toTicks } from '../../src/core/units.ts';
import { STRIKES } from '../../src/mechanics/arms.ts';
import { fell, person, puppet, stage, team, WEST } from '../support/stage.ts';

test('a knocked agent bleeds out after the bleed-out time, and death is final', async () => {
  const us = team('defend', person('me', 5, 8), puppet('medic', 5.8, 8, { medkits: 1 }));
  const play = await stage({ bleedOutTime: 3, teams: { us } });
  play.send(fell('me'));
  play.until(() => play.isIn('me', 'KNOCK'), 0.2);
  expect(play.agent('me')).toMatchObject({ health: 0, activity: 'down' });
  expect(play.until(() => play.isIn('me', 'DEAD'))).toBeCloseTo(3, 0);
  play.send({ type: 'use', agent: 'medic' });
  play.wait(10);
  expect(play.states('me')).toEqual(['IDLE', 'KNOCK', 'DEAD']);
  expect(play.mind('medic').medkits).toBe(1);
});

test('a treatment takes a medkit, and never gives more than full health', async () => {
  const play = await stage({ teams: { us: team('defend', puppet('me', 5, 8, { medkits: 1 })) } });
  for (const left of [100, 95]) {
    play.send({ type: 'damage', agent: 'me', amount: 5 }, { type: 'use', agent: 'me' });
    play.wait(5);
    expect(play.agent('me').health).toBeCloseTo(left);
  }
  expect(play.all('heal')).toHaveLength(1);
});

test('endurance gives more health, and less damage from each hit', async () => {
  const agents = [0.1, 0.9].map((endurance, i) => puppet(`a${i}`, 5, 5 + i, { traits: { endurance } }));
  const play = await stage({ teams: { us: team('defend', ...agents) } });
  play.send(...agents.map(({ id }) => ({ type: 'damage', agent: id, amount: 20 })));
  const [frail, tough] = play.result().agents;
  expect(tough.maxHealth).toBeGreaterThanOrEqual(1.5 * frail.maxHealth);
  expect(tough.damageTaken).toBeLessThanOrEqual(0.75 * frail.damageTaken);
});

describe('melee', () => {
  const brawl = () =>
    stage({
      teams: {
        us: team('eliminate', person('me', 5, 8, { health: 1e6 })),
        them: team('defend', puppet('foe', 6, 8, { facing: WEST, health: 1e6, shield: 1e6 })),
      },
    });

  test('has a punch, a heavy punch and a kick, each shown as it lands, and goes round a shield', async () => {
    const play = await brawl();
    const shown = new Set();
    play.wait(20, () => {
      for (const { move, tick } of play.all('melee'))
        if (tick === toTicks(play.seconds)) shown.add(`${move} as ${play.agent('me').activity}`);
    });
    expect([...shown].sort()).toEqual(STRIKES.map(({ name }) => `${name} as ${name}`).sort());
    expect(play.all('melee').every(({ damage }) => damage > 0)).toBe(true);
  });

  test.each([
    ['its victim has got away', { type: 'setPose', agent: 'foe', pos: [12, 0, 8] }],
    ['its striker has fallen', fell('me')],
  ])('does not land if %s', async (_, input) => {
    const play = await brawl();
    play.until(() => STRIKES.some(({ name }) => name === play.agent('me').activity));
    play.send(input);
    play.wait(0.7);
    expect(play.all('melee')).toEqual([]);
  });
});
