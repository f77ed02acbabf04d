import { describe, expect, test } from 'vitest';
import { crate, dummy, EAST, hurt, put, sides, soldier, yard } from './cast.ts';
import { playScene } from './play.ts';

const NO_TACTICS = { tactics: { lure: false, crossfire: false, entry: false, flank: false } };
/** It hides the west of the yard's north half from the east. */
const WALL = { min: [14, 0, 0], max: [14.3, 3, 12] };
const camp = () => [8, 9, 10].map((z, i) => dummy(`foe${i}`, 26, z, { health: 100_000 }));

/** The agent has seen the camp, and is then put behind the wall at `z`. */
async function afterAGlimpse(me, z, tuning = {}) {
  const play = await playScene({
    level: yard([WALL]),
    tuning,
    ...sides([{ ...me, control: 'external' }], camp(), NO_TACTICS),
  });
  play.wait(1);
  play.send(put('me', 12, z));
  play.send({ type: 'control', agent: 'me', control: 'ai' });
  return play;
}

const seesAny = (play) => play.mind('me').conditions.includes('seeEnemy');

describe('coming round a corner', () => {
  test.each([0.4, 1])('a weapon that takes %s s to aim fires as soon as the enemy shows', async (aimTime) => {
    const play = await afterAGlimpse(soldier('me', 16, 14, { weapon: { aimTime, damage: 10 } }), 10.5);
    play.until(() => !seesAny(play));
    const fired = play.all('shot').length;
    play.until(() => seesAny(play));
    const shownAt = play.seconds();
    play.until(() => play.all('shot').length > fired);
    expect(play.seconds() - shownAt).toBeLessThan(0.25);
  });

  test('one who marches toward a known camp weighs its steps before it comes into view', async () => {
    const scheduleOnShowing = async (warned) => {
      const play = await afterAGlimpse(soldier('me', 16, 14), 1, { gunfight: { warned, siege: 0, lull: 0.5 } });
      play.until(() => !seesAny(play));
      play.wait(1);
      let schedule;
      play.until(() => {
        if (!seesAny(play)) schedule = play.agent('me').schedule;
        return seesAny(play);
      });
      return schedule;
    };
    expect(await scheduleOnShowing(1.2)).toBe('workAngles');
    expect(await scheduleOnShowing(0)).not.toBe('workAngles');
  });

  test('one who has no trade worth making still goes on in the end', async () => {
    // Its shots do no harm, so no spot is worth the walk.
    const play = await afterAGlimpse(soldier('me', 16, 14), 10.5);
    play.until(() => !seesAny(play));
    play.until(() => seesAny(play), 25);
    expect(play.all('stuck')).toEqual([]);
  });
});

test('an enemy that is found standing still is remembered after one glimpse', async () => {
  const play = await playScene({ level: yard([WALL]), ...sides([soldier('me', 16, 14)], camp(), NO_TACTICS) });
  play.until(() => seesAny(play));
  play.send(put('me', 2, 2), { type: 'control', agent: 'me', control: 'external' });
  play.wait(20);
  expect(play.world.components.guns.count.some((count) => count > 0)).toBe(true);
});

test('in a gunfight it takes no rest at an enemy behind cover', async () => {
  const me = soldier('me', 10, 9, { weapon: { magazine: 100 }, traits: { agility: 0 } });
  const play = await playScene({ level: yard([crate(25, 8), crate(25, 10)]), ...sides([me], camp(), NO_TACTICS) });
  play.until(() => play.all('shot').length > 0);
  play.wait(8);
  expect(play.all('shot').length).toBeGreaterThan(36);
});

test('a badly hurt medic rallies to go for a fallen squadmate', async () => {
  const us = [soldier('doc', 4, 4, { role: 'medic', medkits: 1 }), soldier('mate', 10, 4)];
  const play = await playScene({ level: yard([WALL]), ...sides(us, [dummy('foe', 36, 4)], NO_TACTICS) });
  play.send(hurt('doc', 85, 'foe'), hurt('mate', 1000));
  play.until(() => play.agent('doc').schedule === 'reviveAlly');
  play.wait(0.7);
  expect(play.agent('doc')).toMatchObject({ schedule: 'reviveAlly', state: ['COMBAT', 'fight'] });
});

test('it stays hidden from deadly guns, and comes out when a squadmate sees them reload', async () => {
  const shotsWhile = async (reloading) => {
    const weapon = { damage: 15, magazine: 1, reloadTime: 5 };
    const them = [8, 9, 10].map((z, i) => dummy(`foe${i}`, 26, z, { health: 100_000, weapon }));
    const us = [soldier('me', 13, 10.5, { weapon: { damage: 3 } }), dummy('eyes', 16, 4, { facing: EAST })];
    const play = await playScene({ level: yard([WALL]), ...sides(us, them, NO_TACTICS) });
    for (let tick = 0; tick < 40; tick++)
      play.send(...(reloading ? them.map(({ id }) => ({ type: 'fire', agent: id, at: [39, 1, 23] })) : []));
    return play.all('shot', { agent: 'me' }).length;
  };
  expect(await shotsWhile(false)).toBe(0);
  expect(await shotsWhile(true)).toBeGreaterThan(0);
});

test.each([0, 0.4, 0.8, 1.2])('a medic %s m further back does not cross a narrow line of fire', async (back) => {
  const slit = [WALL, { min: [14, 0, 12.6], max: [14.3, 3, 24] }];
  const us = [
    soldier('doc', 12, 8 - back, { role: 'medic', weapon: { range: 1 } }),
    soldier('mate', 12, 16),
    dummy('eyes', 20, 4, { facing: EAST }),
  ];
  const play = await playScene({ level: yard(slit), ...sides(us, [dummy('foe', 34, 12.3)], NO_TACTICS) });
  play.send({ type: 'order', order: 'hold', agent: 'doc' }, { type: 'order', order: 'hold', agent: 'mate' });
  play.wait(1.5);
  play.send(hurt('mate', 1000));
  play.wait(1);
  expect(play.all('triage').at(-1).casualties[0].exposedTo).toMatchObject({ agent: 'foe', way: expect.anything() });
  expect(play.all('schedule', { to: 'reviveAlly' })).toEqual([]);
});

test('a medic spends its last kit on a wound, unless someone is down', async () => {
  const verdictOnHurt = async (...more) => {
    const us = [soldier('doc', 4, 4, { role: 'medic', medkits: 1 }), soldier('mate', 6, 4), soldier('far', 12, 4)];
    const play = await playScene({ level: yard([WALL]), ...sides(us, [dummy('foe', 36, 4)], NO_TACTICS) });
    play.send(hurt('mate', 60), ...more);
    play.wait(0.5);
    return play
      .all('triage')
      .at(-1)
      .casualties.find(({ agent }) => agent === 'mate').verdict;
  };
  expect(await verdictOnHurt()).toBe('chosen');
  expect(await verdictOnHurt(hurt('far', 1000))).toBe('lastMedkit');
});
