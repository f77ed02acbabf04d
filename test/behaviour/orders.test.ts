import { describe, expect, test } from 'vitest';
import { distance, fell, goTo, person, puppet, stage, team, WALLED, withDoor } from '../support/stage.ts';

const order = (order, agent, target) => ({ type: 'order', order, agent, target });
const gap = (play, a, b) => distance(play.agent(a).pos, play.agent(b).pos);
const leaders = (play) => play.frame().agents.flatMap(({ id, leader }) => (leader ? id : []));
const squad = (...agents) => stage({ teams: { us: team('defend', ...agents) } });

describe('an order from outside', () => {
  test('goTo takes the agent there, and ends on arrival', async () => {
    const play = await squad(person('me', 3, 3));
    play.send(goTo('me', 25, 12));
    expect(play.mind('me').order).toBe('goTo');
    play.until(() => play.mind('me').order === null);
    expect(distance(play.agent('me').pos, [25, 0, 12])).toBeLessThan(2);
  });

  test('follow keeps the agent with its leader, until it is set free', async () => {
    const play = await squad(person('lead', 3, 3), person('me', 3, 12));
    play.send(order('follow', 'me'), goTo('lead', 25, 3));
    play.until(() => play.agent('me').pos[0] > 18 && gap(play, 'me', 'lead') < 5);
    play.send(order('free', 'me'));
    play.until(() => distance(play.agent('me').pos, [3, 0, 12]) < 2);
  });

  describe('hold', () => {
    const holding = async () => {
      const us = team('escape', person('me', 3, 8));
      const them = team('defend', puppet('foe', 25, 8));
      const play = await stage({ level: WALLED, exits: [{ id: 'out', at: [12, 0, 14] }], teams: { us, them } });
      play.send(order('hold', 'me'));
      play.wait(10);
      expect(play.isIn('me', 'STANDBY')).toBe(true);
      expect(distance(play.agent('me').pos, [3, 0, 8])).toBeLessThan(0.5);
      return play;
    };

    test('keeps the agent in STANDBY until the cue', async () => {
      const play = await holding();
      play.send(order('cue', 'me'));
      play.until(() => play.saw('escape'));
    });

    test('ends on danger', async () => {
      const play = await holding();
      play.send({ type: 'damage', agent: 'me', amount: 1, by: 'foe' });
      play.until(() => !play.isIn('me', 'STANDBY'), 2);
    });
  });

  test('cue changes no other order', async () => {
    const play = await squad(person('me', 3, 3));
    play.send(goTo('me', 25, 12), order('cue', 'me'));
    expect(play.mind('me').order).toBe('goTo');
  });

  test.each([
    ['it is set free', order('free', 'me')],
    ['its ward falls', fell('ward')],
    ['its ward is removed', { type: 'remove', agent: 'ward' }],
  ])('guard keeps the agent in GUARD beside its ward, until %s', async (_, ending) => {
    const play = await squad(person('me', 3, 3), puppet('ward', 20, 12));
    play.send(order('guard', 'me', 'ward'));
    play.until(() => gap(play, 'me', 'ward') < 4);
    play.send({ type: 'setPose', agent: 'ward', pos: [5, 0, 12] });
    play.until(() => gap(play, 'me', 'ward') < 4);
    expect(play.states('me').at(-1)).toBe('GUARD');
    play.send(ending);
    play.until(() => !play.isIn('me', 'GUARD'), 2);
  });

  test.each([
    ['door', (frame) => frame.doors[0].open],
    ['safe', (frame) => frame.vaults[0].open],
    ['panel', (frame) => frame.alarm],
    ['box', (frame) => frame.ammo[0] === 0],
  ])('use has one agent of a team work the %s, and then ends', async (target, isDone) => {
    const play = await stage({
      level: withDoor(),
      vaults: [{ id: 'safe', at: [12, 0, 2], crackTime: 1 }],
      alarms: [{ id: 'panel', at: [12, 0, 14] }],
      ammo: [{ id: 'box', at: [22, 0, 8], magazines: 1 }],
      teams: { us: team('defend', person('me', 3, 3), person('mate', 3, 5)) },
    });
    play.send({ type: 'order', order: 'use', team: 'us', target });
    expect(play.all('order', { order: 'use' })).toHaveLength(1);
    play.until(() => isDone(play.frame()));
    play.until(() => play.mind('me').order === null, 2);
  });

  test('to a team reaches all of it that stand and think, and nobody else', async () => {
    const us = team('defend', person('a', 3, 3), person('b', 3, 5), person('down', 3, 7), puppet('player', 3, 9));
    const play = await stage({ level: WALLED, teams: { us, them: team('defend', person('foe', 25, 8)) } });
    play.send(fell('down'));
    play.send({ type: 'order', order: 'hold', team: 'us' });
    expect(play.all('order', { order: 'hold' }).map(({ agent }) => agent)).toEqual(['a', 'b']);
  });
});

describe("a team's order", () => {
  const yard = (...others) =>
    stage({
      exits: [{ id: 'out', at: [2, 0, 2] }],
      teams: {
        us: team(
          'escape',
          puppet('lead', 8, 8),
          ...['a', 'b', 'c', 'd'].map((id, i) => person(id, 9, 5 + 2 * i)),
          ...others,
        ),
      },
    });
  const PLACE = [22, 0, 10];
  const stay = { type: 'order', order: 'goTo', team: 'us', at: PLACE, stay: true };
  const hold = { type: 'order', order: 'hold', team: 'us' };
  const handBack = { type: 'control', agent: 'lead', control: 'ai' };
  const furthest = (play, ids) => Math.max(...ids.map((id) => distance(play.agent(id).pos, PLACE)));

  test('to go and stay keeps everyone there, the leader too once handed back, until they are set free', async () => {
    const play = await yard();
    play.send(stay);
    play.wait(10);
    play.wait(20, () => expect(furthest(play, ['a', 'b', 'c', 'd'])).toBeLessThan(3));
    expect(play.agent('a').order).toMatchObject({ kind: 'goTo', commanded: 'team', arrived: true });
    play.send(handBack);
    play.wait(20);
    expect(furthest(play, ['lead', 'a', 'b', 'c', 'd'])).toBeLessThan(3);
    expect(play.frame().teams[0].doing).toBe('Staying put, as ordered');
    expect(play.all('stuck')).toEqual([]);
    play.send({ type: 'order', order: 'free', team: 'us' });
    play.until(() => play.all('escape').length === 5);
  });

  test('to stay is defended from the spot', async () => {
    const us = team('escape', person('a', 20, 10));
    const them = team('defend', puppet('foe', 5, 10));
    const play = await stage({ exits: [{ id: 'out', at: [2, 0, 2] }], teams: { us, them } });
    play.send(stay);
    play.until(() => play.agent('a').order.arrived);
    play.send({ type: 'damage', agent: 'a', amount: 1, by: 'foe' });
    play.until(() => play.isIn('foe', 'KNOCK'), 15);
    expect(furthest(play, ['a'])).toBeLessThan(2);
  });

  test('to stay brings back a medic who left to revive, and its patient', async () => {
    const play = await yard(person('medic', 9, 3, { role: 'medic' }));
    play.send(stay, fell('a'));
    play.until(() => play.saw('revive'));
    play.wait(10);
    expect(furthest(play, ['a', 'medic'])).toBeLessThan(3.5);
  });

  test('to hold also holds a leader who is handed back', async () => {
    const play = await yard();
    play.send(hold);
    play.send(handBack);
    play.wait(10);
    expect(distance(play.agent('lead').pos, [8, 0, 8])).toBeLessThan(0.5);
    expect(play.agent('lead').order).toMatchObject({ kind: 'hold', commanded: 'team' });
  });

  test('to hold ends for the whole squad when one of it is in danger', async () => {
    const us = team('escape', person('a', 3, 3), person('b', 3, 12));
    const them = team('defend', puppet('foe', 25, 8));
    const play = await stage({ level: WALLED, exits: [{ id: 'out', at: [12, 0, 14] }], teams: { us, them } });
    play.send(hold);
    play.send({ type: 'damage', agent: 'a', amount: 1, by: 'foe' });
    play.until(() => play.agent('b').order === null, 1);
  });
});

describe('leadership', () => {
  test('passes on each time that the leader falls, to one who stands', async () => {
    const play = await squad(person('a', 3, 3), person('b', 3, 6, { leader: true }), person('c', 3, 9));
    const led = [];
    for (let left = 2; left > 0; left--) {
      led.push(...leaders(play));
      play.send(fell(led.at(-1)));
      play.wait(1);
    }
    expect(led[0]).toBe('b');
    expect([...led, ...leaders(play)].sort()).toEqual(['a', 'b', 'c']);
  });

  describe('from outside', () => {
    const ledByPlayer = async () => {
      const us = team('escape', puppet('player', 14, 8), person('a', 12, 7), person('b', 12, 9));
      const play = await stage({ exits: [{ id: 'out', at: [2, 0, 8] }], teams: { us } });
      play.send({ type: 'steer', agent: 'player', move: [1, 0] });
      play.wait(10);
      return play;
    };

    test('has the squad follow the player, whatever its goal', async () => {
      const play = await ledByPlayer();
      expect(Math.max(gap(play, 'a', 'player'), gap(play, 'b', 'player'))).toBeLessThan(6);
    });

    test.each([
      ['falls', fell('player')],
      ['is removed', { type: 'remove', agent: 'player' }],
      ['hands back control', { type: 'control', agent: 'player', control: 'ai' }],
    ])('gives way to the goal when the player %s', async (_, input) => {
      const play = await ledByPlayer();
      play.send(input);
      play.until(() => play.saw('escape', { agent: 'a' }) && play.saw('escape', { agent: 'b' }));
    });
  });
});

test('the flat brain refuses orders, and drops those given before it took over', async () => {
  const play = await stage({
    exits: [{ id: 'out', at: [25, 0, 8] }],
    teams: { us: team('escape', person('me', 3, 8)) },
  });
  const brain = (value) => ({ type: 'set', path: 'teams.us.brain', value });
  play.send(order('hold', 'me'), brain('flat'));
  expect(play.mind('me').order).toBeNull();
  expect(() => play.send(order('hold', 'me'))).toThrow(/flat brain, which takes no orders/);
  play.send(brain('squad'), order('hold', 'me'));
  expect(play.isIn('me', 'STANDBY')).toBe(true);
});
