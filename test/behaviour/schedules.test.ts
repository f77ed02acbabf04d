import { describe, expect, test } from 'vitest';
import { goTo, person, puppet, stage, team, WEST, withDoor } from '../support/stage.ts';

describe.each(['squad', 'flat'])('on the %s brain', (brain) => {
  const loot = { vaults: [{ id: 'safe', at: [22, 0, 8], crackTime: 2 }], exits: [{ id: 'van', at: [2, 0, 2] }] };
  const thief = { us: { ...team('heist', person('me', 8, 12)), brain } };

  test('opening a door is walk, face, open', async () => {
    const play = await stage({ ...loot, level: withDoor(), teams: thief });
    play.until(() => play.saw('door', { agent: 'me', open: true }));
    const { tasks } = play.world.machines[1].definition.schedules[play.agent('me').schedule];
    expect(tasks.map(({ name }) => name)).toEqual(['walkTo(door)', 'face(door)', 'use(door)']);
    const { pos, facing } = play.agent('me');
    const toDoor = [15 - pos[0], 8 - pos[2]];
    expect(Math.hypot(...toDoor)).toBeLessThan(2);
    expect((toDoor[0] * facing[0] + toDoor[1] * facing[1]) / Math.hypot(...toDoor)).toBeGreaterThan(0.9);
  });

  test('an opened vault leads from INTERACTING to ALERT', async () => {
    const play = await stage({ ...loot, teams: thief });
    play.until(() => play.saw('vault'));
    expect(play.isIn('me', 'INTERACTING')).toBe(true);
    const before = play.all('state').length;
    play.wait(0.2);
    expect(play.all('state')[before].to[0]).toBe('ALERT');
  });

  test('an empty magazine leads to reloading, within COMBAT', async () => {
    const us = { ...team('eliminate', person('me', 8, 8, { weapon: { magazine: 2 } })), brain };
    const play = await stage({ teams: { us, them: team('defend', puppet('foe', 18, 8, { health: 1e6 })) } });
    play.until(() => play.agent('me').ammo === 0);
    const shown = new Set();
    play.until(() => shown.add(play.agent('me').activity) && play.all('shot').length > 2, 10);
    expect(shown).toContain('reload');
    expect(play.states('me').filter((state) => state === 'COMBAT')).toHaveLength(1);
    expect(play.isIn('me', 'COMBAT')).toBe(true);
  });
});

test('work other than a vault returns to the state before it', async () => {
  const us = { ...team('defend', person('me', 12, 8)), keys: false };
  const play = await stage({ level: withDoor({ locked: true }), teams: { us } });
  play.send(goTo('me', 20, 8));
  play.until(() => play.agent('me').pos[0] > 17);
  const states = play.states('me');
  const at = states.indexOf('INTERACTING');
  expect([at > 0, states[at + 1]]).toEqual([true, states[at - 1]]);
});

test('a fight that is won ends in ALERT, with a cheer', async () => {
  const teams = { us: team('eliminate', person('me', 8, 8)), them: team('defend', puppet('foe', 18, 8)) };
  const play = await stage({ teams });
  play.until(() => play.isIn('me', 'COMBAT'));
  play.until(() => play.isIn('me', 'ALERT'));
  expect(play.agent('foe').health).toBe(0);
  expect(play.agent('me').activity).toBe('cheer');
});

test('a body turns before it walks the other way', async () => {
  const play = await stage({ teams: { us: team('defend', person('me', 8, 8, { facing: WEST })) } });
  play.send(goTo('me', 20, 8));
  play.until(() => play.agent('me').pos[0] > 8);
  expect(play.agent('me').facing[0]).toBeGreaterThan(-0.5);
});

test('every change of state or schedule says why', async () => {
  const teams = { us: team('eliminate', person('me', 8, 8)), them: team('eliminate', person('foe', 22, 8)) };
  const play = await stage({ teams });
  play.wait(20);
  const changes = [...play.all('state'), ...play.all('schedule')];
  expect(changes.length).toBeGreaterThan(10);
  for (const { because } of changes) expect(because).toMatch(/^(?!.*(undefined|null))\w+.* \w+/);
});
