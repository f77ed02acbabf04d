import { describe, expect, test } from 'vitest';
import { distance, fell, goTo, person, puppet, stage, team, WALLED, withDoor } from '../support/stage.ts';

const exits = [{ id: 'van', at: [2, 0, 2] }];
const use = (agent) => ({ type: 'use', agent });
const put = (agent, x, z) => ({ type: 'setPose', agent, pos: [x, 0, z] });

describe('a locked door', () => {
  async function timeToPass(keys, lockTime) {
    const us = { ...team('defend', person('me', 12, 8)), keys };
    const play = await stage({ level: withDoor({ locked: true }), lockTime, teams: { us } });
    play.send(goTo('me', 20, 8));
    const seconds = play.until(() => play.agent('me').pos[0] > 18);
    return { seconds, picked: play.states('me').includes('INTERACTING'), locked: play.frame().doors[0].locked };
  }

  test('takes the lock time to pick, in INTERACTING, and is then unlocked', async () => {
    const [quick, slow] = [await timeToPass(false, 2), await timeToPass(false, 7)];
    expect(slow).toMatchObject({ picked: true, locked: false });
    expect(slow.seconds - quick.seconds).toBeCloseTo(5, 0);
  });

  test('opens at once to a team with keys, and stays locked', async () => {
    expect(await timeToPass(true, 1000)).toMatchObject({ picked: false, locked: true });
  });
});

describe('vaults and bags', () => {
  const vaults = [{ id: 'safe', at: [20, 0, 8], crackTime: 4, bags: 2 }];
  const atTheVault = () =>
    stage({ vaults, exits, teams: { us: team('heist', puppet('me', 20, 8), puppet('mate', 20, 12)) } });
  async function withABag() {
    const play = await atTheVault();
    play.send(use('me'));
    play.until(() => play.saw('vault'));
    play.send(use('me'));
    play.until(() => play.agent('me').carrying);
    return play;
  }

  test('a vault takes its crack time, and keeps its progress for the next driller', async () => {
    const play = await atTheVault();
    play.send(use('me'));
    play.wait(2.95);
    play.send(fell('me'), put('mate', 20, 8.5));
    play.wait(5);
    expect(play.frame().vaults).toMatchObject([{ open: false, progress: expect.closeTo(0.75, 1), bags: 2 }]);
    play.send(use('mate'));
    expect(play.until(() => play.saw('vault', { agent: 'mate' }))).toBeCloseTo(1, 0);
  });

  test('a bag slows its carrier', async () => {
    const play = await withABag();
    play.send(...['me', 'mate'].map((agent) => ({ type: 'steer', agent, move: [-1, 0] })));
    play.wait(3);
    const [laden, free] = play.result().agents.map((agent) => agent.distance);
    expect(laden).toBeGreaterThan(0);
    expect(laden).toBeLessThan(free * 0.95);
  });

  test('a bag drops where its carrier falls, and another can get it out', async () => {
    const play = await withABag();
    play.send(put('me', 10, 8), fell('me'), put('mate', 10, 8.5));
    expect(play.frame()).toMatchObject({ bags: [play.agent('me').pos], vaults: [{ bags: 1 }] });
    play.send(use('mate'));
    play.until(() => play.agent('mate').carrying);
    play.send(put('mate', 2, 2));
    expect(play.frame()).toMatchObject({ bags: [], teams: [{ secured: 1 }] });
  });
});

describe('the alarm', () => {
  const waves = [
    { delay: 2, agents: [puppet('first', 20, 2)] },
    { delay: 5, agents: [puppet('second', 22, 2)] },
  ];
  const guarded = () =>
    stage({
      level: WALLED,
      alarms: [{ id: 'panel', at: [2, 0, 14] }],
      teams: {
        guards: { ...team('defend', person('guard', 6, 8, { role: 'sentry', weapon: { damage: 0 } })), waves },
        crew: team('eliminate', puppet('thief', 25, 8)),
      },
    });

  test('stays quiet, and calls nobody, while nothing is wrong', async () => {
    const play = await guarded();
    play.wait(20);
    expect(play.frame().alarm).toBe(false);
    expect(play.agent('first').present).toBe(false);
  });

  test('is raised at a panel by a sentry who has seen an intruder, and brings each wave after its delay', async () => {
    const play = await guarded();
    play.send(put('thief', 10, 8));
    play.until(() => play.frame().alarm);
    expect(distance(play.agent('guard').pos, [2, 0, 14])).toBeLessThan(3.5);
    play.wait(6);
    const [{ tick, agent }, ...again] = play.all('alarm');
    expect([agent, again]).toEqual(['guard', []]);
    expect(play.all('wave').map((event) => [event.wave, event.tick - tick])).toEqual([
      [0, 40],
      [1, 100],
    ]);
    expect(play.agent('second').present).toBe(true);
  });

  test('is not raised by a sentry who falls on the way', async () => {
    const play = await guarded();
    play.send(put('thief', 10, 8));
    play.until(() => play.mind('guard').conditions.includes('hasJob'));
    play.send(fell('guard'));
    play.wait(10);
    expect(play.saw('alarm')).toBe(false);
  });
});

test('an agent short of rounds fetches them from a box, which runs out', async () => {
  const ammo = [{ id: 'box', at: [10, 0, 8], magazines: 2 }];
  const play = await stage({ ammo, teams: { us: team('defend', person('me', 5, 8, { magazines: 0 })) } });
  play.until(() => play.frame().ammo[0] === 0);
  play.wait(10);
  expect(play.mind('me').spareRounds).toBe(40);
});
