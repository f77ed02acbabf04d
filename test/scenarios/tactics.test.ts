import { describe, expect, test } from 'vitest';
import { apart, crate, dummy, EAST, hurt, put, sides, soldier, yard } from './cast.ts';
import { playScene } from './play.ts';

const phases = (play) => play.all('tactic', { team: 'us' }).map(({ to }) => to.join('/'));
const isIn = (play, phase) => phases(play).at(-1) === phase;
const partsOf = (play) => Object.fromEntries(play.frame().agents.flatMap(({ id, part }) => (part ? [[id, part]] : [])));

describe('stalk', () => {
  const sneak = (weapon = {}) => {
    const scout = soldier('scout', 6, 12, {
      role: 'scout',
      stealth: 0.9,
      weapon: { damage: 60, loudness: 5, ...weapon },
    });
    const crew = [soldier('lead', 3, 11), soldier('mate', 3, 13), scout];
    const guard = soldier('guard', 22, 12, { role: 'sentry', facing: EAST });
    return playScene({
      level: yard(),
      vaults: [{ id: 'safe', at: [38, 0, 12] }],
      exits: [{ id: 'van', at: [1, 0, 1] }],
      ...sides(crew, [guard], { goal: 'heist' }),
    });
  };

  test('the scout creeps up on an unaware guard and fells him from close by, while the rest hold for the cue', async () => {
    const play = await sneak();
    play.until(() => isIn(play, 'stalk'));
    play.wait(1);
    expect(partsOf(play)).toEqual({ scout: 'stalker' });
    expect(play.agent('scout')).toMatchObject({ state: ['ALERT', 'stalking'], crouched: true });
    expect([play.agent('lead').state, play.agent('mate').state]).toEqual([['STANDBY'], ['STANDBY']]);
    const heldAt = play.agent('lead').pos;

    play.until(() => play.agent('guard').health <= 0);
    expect(apart(play.agent('lead').pos, heldAt)).toBeLessThan(0.5);
    expect(new Set(play.all('shot').map(({ agent }) => agent))).toEqual(new Set(['scout']));
    expect(apart(play.all('shot')[0].from, play.agent('guard').pos)).toBeLessThan(7);

    play.wait(2);
    expect(phases(play)).toEqual(['formation', 'stalk', 'formation']);
    expect(play.all('order', { order: 'cue' }).map(({ agent }) => agent)).toEqual(['lead', 'mate']);
    expect(apart(play.agent('lead').pos, heldAt)).toBeGreaterThan(2);
  });

  test('it is not tried with a loud weapon', async () => {
    const play = await sneak({ loudness: 15 });
    play.until(() => play.all('shot').length > 0);
    expect(phases(play)).not.toContain('stalk');
  });

  test.each([
    ['gives itself away', hurt('guard', 1, 'mate')],
    ['loses a member', hurt('mate', 1000)],
  ])('it is called off when the squad %s', async (_, blow) => {
    const play = await sneak();
    play.until(() => isIn(play, 'stalk'));
    play.send(blow);
    play.wait(1);
    expect(phases(play).slice(0, 3)).toEqual(['formation', 'stalk', 'formation']);
    expect([partsOf(play), play.agent('lead').state[0] === 'STANDBY']).toEqual([{}, false]);
  });
});

describe('flank', () => {
  const slow = (id, z) => soldier(id, 10, z, { weapon: { range: 22 }, traits: { agility: 0.1 } });
  const nimble = soldier('nimble', 10, 15, { weapon: { range: 22 }, traits: { agility: 0.6 } });
  const stalemate = async ({ us = [slow('lead', 9), slow('mate', 12), nimble], tactics = {}, enemies = 1 } = {}) => {
    const them = Array.from({ length: enemies }, (_, i) => dummy(`foe${i}`, 27, 12 - i));
    const play = await playScene({
      level: yard([crate(12, 9), crate(12, 12), crate(12, 15), crate(22, 21)]),
      ...sides(us, them, { tactics: { lure: false, ...tactics } }),
    });
    play.send(...us.map(({ id }) => hurt(id, 0.01, 'foe0')));
    return play;
  };

  test('after 3 s of stalemate those in cover pin the enemy, and the nimblest goes round its side', async () => {
    const play = await stalemate();
    play.until(() => isIn(play, 'flank/pin'));
    expect(play.seconds()).toBeGreaterThan(3);
    expect(play.seconds()).toBeLessThan(4);
    expect(partsOf(play)).toEqual({ lead: 'suppress', mate: 'suppress', nimble: 'flank' });
    expect(play.agent('nimble').schedule).not.toBe('outflank');

    play.until(() => isIn(play, 'flank/outflank'));
    const fired = play.all('shot', { agent: 'mate' }).length;

    play.until(() => isIn(play, 'firefight'));
    expect(play.all('shot', { agent: 'mate' }).length).toBeGreaterThan(fired);
    expect(apart(play.agent('nimble').pos, [22, 0, 21])).toBeLessThan(2);
    expect(play.mind('nimble').conditions).toContain('inCover');
    expect(partsOf(play)).toEqual({});
  });

  test('a wounded member is not sent', async () => {
    const play = await stalemate();
    play.send(hurt('nimble', 45));
    play.until(() => isIn(play, 'flank/outflank'));
    expect(partsOf(play).lead).toBe('flank');
  });

  test('it is called off when a member falls', async () => {
    const play = await stalemate();
    play.until(() => isIn(play, 'flank/outflank'));
    play.send(hurt('mate', 1000));
    play.wait(0.3);
    expect([phases(play).at(-1), partsOf(play)]).toEqual(['firefight', {}]);
  });

  test.each([
    ['by a pair', { us: [slow('lead', 9), nimble] }],
    ['against greater numbers', { enemies: 4 }],
    ['when it is switched off', { tactics: { flank: false } }],
  ])('it is not tried %s', async (_, change) => {
    const play = await stalemate(change);
    play.wait(10);
    expect(phases(play)).toEqual(['formation', 'firefight']);
  });
});

describe('pair search', () => {
  /** The enemy is met, and then vanishes into a sealed room. */
  const lose = async ({ count = 4, tactics = {}, ending = put('foe', 38, 22) } = {}) => {
    const us = ['a', 'b', 'c', 'd'].slice(0, count).map((id, i) => soldier(id, 5, 9 + 2 * i));
    const play = await playScene({
      level: yard([], { rooms: [{ from: [35, 19], to: [40, 24] }] }),
      ...sides(us, [dummy('foe', 20, 12)], { tactics: { lure: false, flank: false, ...tactics } }),
    });
    play.until(() => isIn(play, 'firefight'));
    play.send(ending);
    return play;
  };

  test('a squad that loses the trail splits into pairs for 10 s, and each wing keeps to its lead', async () => {
    const play = await lose();
    play.until(() => isIn(play, 'pairSearch'));
    const since = play.seconds();
    const from = play.agent('a').pos;
    expect(partsOf(play)).toEqual({ a: 'searchLead', b: 'searchWing', c: 'searchLead', d: 'searchWing' });
    let walked = 0;
    const gaps = [];
    while (isIn(play, 'pairSearch')) {
      const [a, b, c, d] = ['a', 'b', 'c', 'd'].map((id) => play.agent(id).pos);
      walked = Math.max(walked, apart(a, from));
      gaps.push({ wings: (apart(a, b) + apart(c, d)) / 2, leads: apart(a, c) });
      play.wait(0.25);
    }
    const mean = (key) => gaps.reduce((sum, gap) => sum + gap[key], 0) / gaps.length;
    expect(walked).toBeGreaterThan(4);
    expect(mean('wings')).toBeLessThan(4);
    expect(mean('leads')).toBeGreaterThan(mean('wings'));
    expect(play.seconds() - since).toBeCloseTo(10, 0);
    expect([phases(play).at(-1), partsOf(play)]).toEqual(['formation', {}]);
  });

  test('it ends when the enemy is found', async () => {
    const play = await lose();
    play.until(() => isIn(play, 'pairSearch'));
    play.send(put('foe', 25, 12), hurt('a', 0.01, 'foe'));
    play.wait(0.5);
    expect([phases(play).at(-1), partsOf(play)]).toEqual(['firefight', {}]);
  });

  test.each([
    ['by one alone', { count: 1 }],
    ['for an enemy that was seen to fall', { ending: hurt('foe', 1000) }],
    ['when it is switched off', { tactics: { pairSearch: false } }],
  ])('it is not tried %s', async (_, change) => {
    const play = await lose(change);
    play.wait(20);
    expect(phases(play)).toEqual(['formation', 'firefight', 'formation']);
  });
});
