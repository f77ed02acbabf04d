import { describe, expect, test } from 'vitest';
import { hashWorld, runToEnd, step } from '../../src/sim/index.ts';
import { fell, person, puppet, stage, team, WALLED } from '../support/stage.ts';

const match = (source) => stage({ endless: false, timeLimit: 120, ...source });
const exits = [{ id: 'van', at: [2, 0, 2] }];
const bystander = team('defend', puppet('bystander', 25, 8));

describe('each goal has its own way to win', () => {
  const heist = (crew) => ({
    level: WALLED,
    exits,
    vaults: [{ id: 'safe', at: [12, 0, 12], crackTime: 2, bags: 3 }],
    teams: { crew: { ...team('heist', person('thief', 4, 8)), ...crew }, bystander },
  });

  test.each([
    [undefined, 3],
    [2, 2],
  ])('a heist that wants %s bags wins when %i are out, and no sooner', async (bags, wanted) => {
    const play = await match(heist({ bags }));
    expect(play.toEnd()).toMatchObject({ winner: 'crew', reason: 'looted' });
    expect(play.all('bag', { action: 'secured' })).toHaveLength(wanted);
  });

  test('a heist does not win by being the last team standing', async () => {
    const play = await match(heist());
    play.send(fell('bystander'));
    expect(play.toEnd()).toMatchObject({ winner: 'crew', reason: 'looted' });
  });

  test('an escape wins once all who still stand have left', async () => {
    const crew = team('escape', person('near', 5, 2), person('far', 13, 14), person('lost', 13, 2));
    const play = await match({ level: WALLED, exits, teams: { crew, bystander } });
    play.send(fell('lost'));
    const result = play.toEnd();
    expect(result).toMatchObject({ winner: 'crew', reason: 'escaped' });
    expect(result.agents.filter(({ escaped }) => escaped).map(({ id }) => id)).toEqual(['near', 'far']);
    expect(play.agent('near').present).toBe(false);
  });

  test.each(['eliminate', 'defend'])('%s wins when no other team stands', async (goal) => {
    const teams = { us: team(goal, puppet('me', 2, 2)), b: team('heist', puppet('b', 9, 9)), c: bystander };
    const play = await match({ ...heist(), teams });
    play.send(fell('b'));
    expect(play.result().reason).toBeNull();
    play.send(fell('bystander'));
    expect(play.all('end')).toMatchObject([{ winner: 'us', reason: 'eliminated' }]);
  });

  test('eliminate seeks out a hidden enemy, and defend waits for it', async () => {
    const level = { ...WALLED, gaps: [{ at: [15, 0, 2] }] };
    const against = async (goal) =>
      (await match({ level, teams: { us: team(goal, person('me', 3, 13)), bystander } })).toEnd();
    expect(await against('eliminate')).toMatchObject({ winner: 'us', reason: 'eliminated' });
    expect(await against('defend')).toMatchObject({ winner: null, reason: 'timeout', seconds: 120 });
  });
});

describe('a run with no winner', () => {
  test('is a draw when two teams reach their goals in one tick', async () => {
    const teams = { a: team('escape', puppet('a', 2, 1)), b: team('escape', puppet('b', 2, 3)) };
    expect((await match({ exits, teams })).toEnd()).toMatchObject({ winner: null, reason: 'draw' });
  });

  test('stays as it ended', async () => {
    const play = await match({ timeLimit: 1, teams: { a: team('defend', puppet('a', 2, 2)), bystander } });
    const { hash } = play.toEnd();
    step(play.world);
    expect(hashWorld(play.world)).toBe(hash);
  });

  test('goes on if the scene is endless, and cannot be run to its end', async () => {
    const play = await stage({ timeLimit: 1, teams: { a: team('eliminate', puppet('a', 2, 2)), bystander } });
    play.send(fell('bystander'));
    play.wait(2);
    expect(play.result().reason).toBeNull();
    expect(() => runToEnd(play.world)).toThrow(/endless/);
  });
});

describe('a wave', () => {
  const withWave = (trigger) => ({
    teams: {
      us: team('eliminate', puppet('me', 2, 2)),
      them: { ...bystander, waves: [{ trigger, delay: 3, agents: [puppet('late', 20, 2)] }] },
    },
  });

  test('counts as standing while it is on its way', async () => {
    const play = await match(withWave('start'));
    play.send(fell('bystander'));
    expect(play.until(() => play.agent('late').present) + 0.05).toBeCloseTo(3);
    play.send(fell('late'));
    expect(play.result().winner).toBe('us');
  });

  test('does not count before it is called', async () => {
    const play = await match(withWave('alarm'));
    play.send(fell('bystander'));
    expect(play.result()).toMatchObject({ winner: 'us', agents: [{}, {}, { id: 'late', state: null }] });
  });
});

describe('order gives no edge', () => {
  const deadly = { weapon: { damage: 1000 } };

  test.each([
    ['a', 'b'],
    ['b', 'a'],
  ])('the shots of one tick all land, with team %s listed before %s', async (...names) => {
    const sides = { a: puppet('a', 5, 8, deadly), b: puppet('b', 25, 8, deadly) };
    const play = await match({ teams: Object.fromEntries(names.map((id) => [id, team('eliminate', sides[id])])) });
    play.send({ type: 'fire', agent: 'a', target: 'b' }, { type: 'fire', agent: 'b', target: 'a' });
    expect(play.result()).toMatchObject({ winner: null, reason: 'draw', agents: [{ hits: 1 }, { hits: 1 }] });
  });
});
