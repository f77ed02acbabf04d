import { describe, expect, test } from 'vitest';
import * as kit from '../../src/api/kit/index.ts';
import { listParams, withOverrides } from '../../src/scene/index.ts';
import * as sim from '../../src/sim/index.ts';
import { bake, distance, person, puppet, sceneOf, stage, team, WALLED, WEST, YARD } from '../support/stage.ts';

const gate = (rest) => ({ id: 'gate', min: [14.9, 0, 1], max: [15.1, 3, 4], ...rest });
/** The wall has a gap at z = 2.5, which the gate fills, and may have another at z = 14.5. */
const walled = (obstacle, hasWayRound = true) => ({
  ...WALLED,
  gaps: [{ at: [15, 0, 2.5], width: 3 }, ...(hasWayRound ? [{ at: [15, 0, 14.5] }] : [])],
  obstacles: [gate(obstacle)],
});
const GOAL = [20, 0, 2.5];
const go = (agent, at = GOAL) => ({ type: 'order', order: 'goTo', agent, at, stay: true });
const set = (present) => ({ type: 'setObstacle', id: 'gate', present });
const arrives = (play, limit, id = 'me') => play.until(() => distance(play.agent(id).pos, GOAL) < 1.5, limit);
const isThere = (play) => play.frame().obstacles[0].present;
const alone = (level, agent = person('me', 10, 2.5), rest = {}) =>
  stage({ level, teams: { us: team('defend', agent) }, ...rest });
const facing = (obstacle, me = person('me', 10, 2.5), hasWayRound = false, brain = 'squad') =>
  stage({
    level: walled(obstacle, hasWayRound),
    teams: { us: { ...team('eliminate', me), brain }, them: team('defend', puppet('foe', 20, 2.5, { facing: WEST })) },
  });

describe('setObstacle', () => {
  test('changes routes and sight within the tick, in that world alone, and a snapshot holds it', async () => {
    const [play, other] = [await alone(walled()), await alone(walled())];
    const routeOf = ({ world }) => kit.findRoute(world, 1, GOAL).length;
    expect(play.world.level).toBe(other.world.level);
    const saved = sim.snapshot(play.world);
    play.send(set(false));
    expect(routeOf(play)).toBeCloseTo(10);
    expect(play.all('obstacle')).toMatchObject([{ id: 'gate', present: false, text: 'gate went' }]);
    expect(routeOf(other)).toBeGreaterThan(20);
    sim.restore(play.world, saved);
    expect(isThere(play)).toBe(true);
    expect(routeOf(play)).toBeGreaterThan(20);
  });

  test('pushes clear whoever is in the way, standing or fallen', async () => {
    const agents = [puppet('a', 14.95, 2), puppet('b', 15.05, 3)];
    const play = await stage({ level: walled({ present: false }), teams: { us: team('defend', ...agents) } });
    play.send({ type: 'damage', agent: 'b', amount: 1000 });
    play.send(set(true));
    expect(play.agent('a').pos[0]).toBeLessThan(14.7);
    expect(play.agent('b').pos[0]).toBeGreaterThan(15.3);
  });

  test('says what is wrong', async () => {
    const play = await alone(walled());
    expect(() => play.send({ ...set(true), id: 'gat' })).toThrow(/obstacle "gat".*gate/);
    expect(() => play.send({ type: 'setObstacle', id: 'gate' })).toThrow(/present/);
    play.send(set(true));
    expect(play.all('command').at(-1).refused).toBe('gate is there already');
  });
});

describe('what a team knows', () => {
  const hidden = (obstacle, round) => {
    const level = walled(obstacle, round);
    return { ...level, walls: [...level.walls, { from: [11, 0], to: [11, 7] }] };
  };

  test('it heads for a gap that was shut out of its sight, and goes round once it sees that', async () => {
    const play = await alone(hidden({ present: false }), person('me', 5, 2.5));
    play.send(set(true), go('me'));
    play.wait(0.5);
    expect(Math.max(...play.mind('me').route.map((corner) => corner[2]))).toBeLessThan(9);
    arrives(play, 20);
    expect(play.saw('callout', { text: 'That way is blocked' })).toBe(true);
  });

  test('it takes no short cut that it has not seen', async () => {
    const play = await alone(hidden({}), person('me', 5, 2.5));
    play.send(set(false), go('me'));
    play.wait(0.5);
    expect(Math.max(...play.mind('me').route.map((corner) => corner[2]))).toBeGreaterThan(13);
  });

  test('with no other way, it goes to look again', async () => {
    const play = await stage({
      level: hidden({}, false),
      endless: false,
      exits: [{ id: 'out', at: GOAL }],
      teams: { us: team('escape', person('me', 5, 2.5)) },
    });
    play.send(set(false));
    expect(play.toEnd()).toMatchObject({ reason: 'escaped', stuck: 0 });
  });

  test('it makes for an exit that it can reach, not a nearer one behind a shutter', async () => {
    const exits = [
      { id: 'near', at: [17, 0, 2.5], radius: 1 },
      { id: 'far', at: [1, 0, 15] },
    ];
    const play = await stage({
      level: walled({}, false),
      endless: false,
      exits,
      teams: { us: team('escape', person('me', 13, 2.5)) },
    });
    expect(play.toEnd().seconds).toBeLessThan(10);
  });
});

describe('glass', () => {
  test('stops shots until they break it, but not eyes', async () => {
    const play = await facing({ glass: true, health: 25 });
    play.until(() => play.agent('foe').health < 100, 10);
    const struck = play.all('shot').map((shot) => shot.struck);
    expect(struck).toEqual([null, null, null, 'foe']);
    expect(play.all('obstacle')).toMatchObject([{ agent: 'me', how: 'broke' }]);
  });

  test.each(['squad', 'flat', 'rusher'])(
    'that nothing breaks is gone round by %s, with no shot wasted',
    async (brain) => {
      const play = await facing({ glass: true }, person('me', 10, 2.5), true, brain);
      play.until(() => play.agent('foe').health < 100, 30);
      expect(play.all('shot').filter(({ to }) => Math.abs(to[0] - 15) < 0.2 && to[2] < 4)).toEqual([]);
    },
  );

  test('muffles a noise', async () => {
    const hears = async (present) => {
      const play = await alone(walled({ glass: true, present }, false));
      play.send({ type: 'noise', at: [20, 0, 2.5], radius: 22 });
      play.wait(0.5);
      return play.mind('me').conditions.includes('suspicious');
    };
    expect([await hears(false), await hears(true)]).toEqual([true, false]);
  });
});

test('a blast breaks an obstacle, which shields those behind it from that blast', async () => {
  const play = await facing({ health: 50 }, puppet('me', 10, 2.5));
  kit.blast(play.world, 1, { at: [14, 0, 2.5], radius: 10, damage: 80 });
  play.wait(0.1);
  expect([isThere(play), play.agent('foe').health]).toEqual([false, 100]);
  play.send(set(true));
  expect(play.frame().obstacles).toEqual([{ id: 'gate', present: true, health: 50 }]);
});

describe('breaching', () => {
  const raid = (charges, hasWayRound, obstacle = { health: 300 }, brain = 'squad') =>
    stage({
      level: walled(obstacle, hasWayRound),
      endless: false,
      timeLimit: 40,
      exits: [{ id: 'out', at: GOAL }],
      teams: { us: { ...team('escape', person('me', 12, 2.5), person('mate', 11, 3.5)), charges, brain } },
    });

  test.each([
    ['a charge makes a short cut', 1, true, undefined, ['was blown open']],
    ['with none they go round', 0, true, undefined, []],
    ['with none and no way round they force it', 0, false, undefined, ['broke']],
    ['a charge is not wasted on glass', 1, true, { health: 20, glass: true }, ['broke']],
    ['nothing opens what has no health', 1, true, {}, []],
  ])('%s', async (_, charges, hasWayRound, obstacle, changes) => {
    const play = await raid(charges, hasWayRound, obstacle);
    expect(play.toEnd()).toMatchObject({ reason: 'escaped', stuck: 0, dithering: 0 });
    expect(play.all('obstacle').map(({ how }) => how)).toEqual(changes);
  });

  test.each(['flat', 'rusher'])('the %s brain does it too', async (brain) => {
    expect((await raid(1, false, undefined, brain)).toEnd().reason).toBe('escaped');
  });

  test('the blast hurts whoever is behind the wall, and uses the charge up', async () => {
    const play = await stage({
      level: walled({ health: 900 }, false),
      teams: {
        us: { ...team('eliminate', puppet('me', 14.2, 2.5)), charges: 1 },
        them: team('defend', puppet('foe', 16, 2.5)),
      },
    });
    play.send({ type: 'use', agent: 'me' });
    expect(play.until(() => !isThere(play), 5)).toBeCloseTo(3, 0);
    expect([play.agent('me').health, play.agent('foe').health < 100]).toEqual([100, true]);
    play.send(set(true), { type: 'use', agent: 'me' });
    expect(play.all('command').at(-1).refused).toMatch(/nothing to use/);
  });
});

describe('a switch', () => {
  const switched = (fields, rest) =>
    alone(walled({ present: false }), puppet('me', 5, 5), {
      switches: [{ id: 'lever', at: [5, 0, 5.5], ...fields }],
      ...rest,
    });

  test('brings a shutter down after the alarm, once', async () => {
    const play = await switched({ obstacle: 'gate', on: 'alarm', delay: 2 });
    play.wait(3);
    play.send({ type: 'alarm' });
    expect(play.until(() => isThere(play), 3)).toBeCloseTo(2, 0);
    play.send(set(false));
    play.wait(3);
    expect(isThere(play)).toBe(false);
  });

  test('is worked by hand, and an obstacle that goes can start a script', async () => {
    const play = await switched({});
    play.send({ type: 'use', agent: 'me' });
    play.until(() => isThere(play), 2);
    const scripts = [{ id: 'cue', agent: 'me', trigger: { obstacleGone: 'gate' }, steps: [{ say: 'Open' }] }];
    const cued = await alone(walled(), undefined, {
      scripts,
      switches: [{ id: 'timer', at: [1, 0, 1], on: 'start', delay: 2 }],
    });
    expect(cued.until(() => cued.saw('callout', { text: 'Open' }), 3)).toBeCloseTo(2, 0);
  });

  test.each([
    [{ obstacle: 'gat' }, /switches\.0\.obstacle.*gate/],
    [{ on: 'alarms' }, /switches\.0\.on.*alarm/],
    [{ on: 'vaultOpened' }, /needs "of"/],
    [{ on: 'obstacleGone', of: 'gat' }, /switches\.0\.of.*gate/],
    [{ of: 'gate' }, /switches\.0\.of/],
  ])('with %j is refused', (fields, message) => expect(switched(fields)).rejects.toThrow(message));
});

describe('a spawn', () => {
  const closet = (obstacle) => ({
    ...YARD,
    rooms: [{ from: [2, 2], to: [6, 6] }],
    gaps: [{ at: [6, 0, 4] }],
    obstacles: [{ id: 'gate', min: [5.9, 0, 3], max: [6.1, 3, 5], ...obstacle }],
  });

  test('that an obstacle seals in is an error, unless something can open it', async () => {
    await expect(alone(closet(), person('me', 4, 4))).rejects.toThrow(
      /agents\.0\.at: agent "me" at \[4, 0, 4\] is sealed into .* "gate"/,
    );
    await alone(closet({ health: 100 }), person('me', 4, 4));
    await alone(closet({ present: false }), person('me', 4, 4));
    await alone(closet(), person('me', 4, 4), { switches: [{ id: 'lever', at: [3, 0, 3] }] });
  });

  test('inside an obstacle is an error', () =>
    expect(alone(walled({ health: 10 }), person('me', 15, 2.5))).rejects.toThrow(/is inside the obstacle "gate"/));
});

test('an obstacle is among the parameters, and setting it needs no new bake', async () => {
  const scene = await sceneOf({ level: walled({ health: 50 }), teams: { us: team('defend', person('me', 5, 5)) } });
  const paths = listParams(scene).map(({ path }) => path);
  expect(paths).toEqual(
    expect.arrayContaining(['level.obstacles.0.present', 'level.obstacles.0.health', 'teams.us.charges']),
  );
  const world = sim.createWorld(withOverrides(scene, { 'level.obstacles.gate.health': 70 }), bake(scene));
  expect(sim.readFrame(world).obstacles[0].health).toBe(70);
});
