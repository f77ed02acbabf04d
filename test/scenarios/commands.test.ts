import { describe, expect, test } from 'vitest';
import { command, hashWorld, readTrace, recordTrace, step, tickOf } from '../../src/index.ts';
import { fell, goTo, person, puppet, team, withDoor } from '../support/stage.ts';
import { playScene } from './play.ts';

describe('a command with no effect is marked refused, and changes nothing', () => {
  const source = {
    level: withDoor({ open: true }),
    teams: {
      us: team(
        'defend',
        person('ai', 3, 3),
        person('mate', 3, 5),
        puppet('me', 3, 8),
        puppet('empty', 3, 12, { magazines: 0, weapon: { magazine: 1 } }),
      ),
    },
  };
  const fire = { type: 'fire', agent: 'me', at: [10, 1, 8] };
  const order = (order, rest = {}) => ({ type: 'order', order, agent: 'ai', ...rest });
  const remove = { type: 'remove', agent: 'mate' };

  test.each([
    [[fell('me')], { type: 'setPose', agent: 'me', pos: [5, 0, 5] }, 'me is knocked down'],
    [[fell('me')], { type: 'steer', agent: 'me', move: [1, 0] }, 'me is knocked down'],
    [[fell('me')], { type: 'use', agent: 'me' }, 'me is knocked down'],
    [[fell('me')], fire, 'me is knocked down'],
    [[fell('me')], fell('me'), 'me is knocked down'],
    [[fire], fire, 'me cannot fire again so soon'],
    [[{ ...fire, agent: 'empty' }], { ...fire, agent: 'empty' }, 'empty has no rounds left'],
    [[remove], { type: 'fire', agent: 'me', target: 'mate' }, 'mate is not in the level'],
    [[remove], remove, 'mate is not in the level'],
    [[], { type: 'use', agent: 'me' }, 'me has nothing to use within reach'],
    [[], { type: 'damage', agent: 'me', amount: 0 }, 'the amount is 0'],
    [[], { type: 'control', agent: 'ai', control: 'ai' }, 'ai is under ai control already'],
    [[], { type: 'setDoor', id: 'door', open: true, locked: false }, 'door is that way already'],
    [[], { type: 'reseed', seed: 1 }, 'the seed is 1 already'],
    [[], { type: 'order', order: 'hold', agent: 'me' }, 'me is under external control'],
    [[fell('ai')], goTo('ai', 9, 9), 'ai is knocked down'],
    [[fell('ai'), fell('mate')], { type: 'order', order: 'hold', team: 'us' }, 'nobody in team us can take the order'],
    [[fell('mate')], order('guard', { target: 'mate' }), 'mate is knocked down'],
    [[], order('cue'), 'nobody is holding for a cue'],
    [[], order('free'), 'there is no order to end'],
    [[], order('use', { target: 'door' }), 'there is nothing left to do at door'],
  ])('%j, then %j', async (before, idle, refused) => {
    const [play, twin] = [await playScene(source), await playScene(source)];
    for (const each of [play, twin]) each.send(...before);
    play.send(idle);
    twin.send();
    expect(play.all('command').map((event) => event.refused)).toEqual([...before.map(() => undefined), refused]);
    expect(hashWorld(play.world)).toBe(hashWorld(twin.world));
  });
});

test("a plugin's commands apply once in a replay, in the same order among the host's", async () => {
  const trap = {
    name: 'trap',
    actions: {
      spring(world) {
        command(world, { type: 'damage', agent: 'me', amount: 10 });
        command(world, { type: 'setPose', agent: 'me', pos: [20, 0, 2] });
      },
    },
    states: { IDLE: { rules: [{ when: ['holdsPost'], do: 'spring' }] } },
  };
  const start = () =>
    playScene({ teams: { us: team('defend', person('ai', 3, 3), puppet('me', 3, 8)) } }, { plugins: [trap] });
  const play = await start();
  let text = '';
  const recorder = recordTrace(play.world, {}, (line) => {
    text += line;
  });
  while (tickOf(play.world) < 10) {
    play.send({ type: 'setPose', agent: 'me', pos: [3 + tickOf(play.world) / 10, 0, 8] });
    recorder.afterStep();
  }
  recorder.finish();
  const { commands } = await readTrace(new TextEncoder().encode(text));
  expect(commands).toHaveLength(10);

  const replay = await start();
  for (const input of commands) command(replay.world, input);
  while (tickOf(replay.world) < 10) step(replay.world);
  expect(replay.agent('me').health).toBe(90);
  expect(replay.events).toEqual(play.events);
  expect(hashWorld(replay.world)).toBe(hashWorld(play.world));
});
