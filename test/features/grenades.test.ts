import { describe, expect, it } from 'vitest';
import { Vec3 } from '../../src/core/vec3.ts';
import { grenades, kit } from '../../src/index.ts';
import { bakeLevel } from '../../src/level/bake.ts';
import { castBounce } from '../../src/level/sight.ts';
import { distance, EAST, person, puppet, stage, team, WALLED, WEST, withDoor, YARD } from '../support/stage.ts';

const ARMED = { frags: 2, flashes: 2, smokes: 2 };
const toss = (kind, x, z, agent = 'me') => ({ type: 'throw', agent, kind, at: [x, 0, z] });
const against = (others, level = YARD, own = []) =>
  stage({ level, teams: { red: team('defend', puppet('me', 3, 8, ARMED), ...own), blue: team('defend', ...others) } });
const live = (play, name = 'grenade') => play.frame().things.filter(({ components }) => components[name]);
/** One who stays put and never fires. */
const dummy = (id, x, z, rest) => puppet(id, x, z, { facing: WEST, ...rest });

describe('a grenade', () => {
  it('flies in an arc, bounces, and bursts near its mark when its fuse has run', async () => {
    const play = await against([dummy('far', 28, 15)]);
    play.send(toss('frag', 17, 8));
    play.until(() => play.saw('grenade'));
    const heights = [];
    expect(play.until(() => heights.push(live(play)[0]?.pos[1]) && play.saw('blast'))).toBeCloseTo(2.8);
    const turns = heights.filter((y, i) => y > heights[i - 1] && y > heights[i + 1]);
    expect(turns.length).toBeGreaterThanOrEqual(2);
    expect(Math.min(...heights.slice(0, -1))).toBeGreaterThan(0);
    expect(distance(play.all('blast')[0].at, [17, 0, 8])).toBeLessThan(2);
    expect(live(play)).toEqual([]);
    expect(grenades.left(play.world, play.entity('me'), 'frag')).toBe(1);
  });

  it('comes back off a wall, which shields whoever is behind it', async () => {
    const play = await against([dummy('behind', 16, 8)], {
      ...YARD,
      boxes: [{ min: [14.9, 0, 0], max: [15.1, 12, 16] }],
    });
    play.send(toss('frag', 18, 8));
    play.until(() => play.saw('blast'));
    expect(play.all('blast')[0].at[0]).toBeLessThan(14.9);
    expect(play.agent('behind').health).toBe(100);
  });

  it.each([
    [
      'a turned box',
      { boxes: [{ min: [0, 0, -0.5], max: [10, 3, 0.5], along: [Math.SQRT1_2, Math.SQRT1_2] }] },
      [Math.SQRT1_2, 0, -Math.SQRT1_2],
    ],
    ['a box', { boxes: [{ min: [0, 0, -5], max: [5, 3, 5] }] }, [1, 0, 0]],
    ['a triangle', { mesh: { positions: [4, 0, -9, 4, 0, 9, 0, 3, 0], indices: [0, 1, 2] } }, [0.6, 0.8, 0]],
  ])('finds the normal of %s', (_, geometry, expected) => {
    const floor = { min: [-20, -1, -20], max: [20, 0, 20] };
    const level = bakeLevel({ ...geometry, boxes: [floor, ...(geometry.boxes ?? [])] });
    const normal = new Vec3();
    expect(castBounce(level, null, new Vec3(12, 1, 0), new Vec3(-3, 1, 0), normal)).toBe(true);
    expect(normal.toPoint()).toEqual(expected.map((value) => expect.closeTo(value)));
  });

  it('hurts friend and foe alike, and the nearer the more', async () => {
    const play = await against([dummy('near', 16, 8.5), dummy('further', 16, 11), dummy('far', 16, 15)], YARD, [
      dummy('friend', 16, 7),
    ]);
    play.send(toss('frag', 16, 8));
    play.until(() => play.saw('blast'));
    const lost = (id) => 100 - play.agent(id).health;
    expect(lost('near')).toBeGreaterThan(lost('further'));
    expect(lost('further') * lost('friend')).toBeGreaterThan(0);
    expect(lost('far')).toBe(0);
  });

  it('is run from by whoever sees it land, and not by one who does not', async () => {
    const healthOf = async (facing) => {
      const guard = person('guard', 19.5, 8, { facing, sightRange: 8, hearing: 0, health: 500 });
      const play = await against([guard]);
      play.send(toss('frag', 16, 8));
      play.until(() => play.saw('blast'));
      return [play.saw('schedule', { to: 'dodgeGrenade' }), play.agent('guard').health];
    };
    expect(await healthOf(WEST)).toEqual([true, 500]);
    const [dodged, health] = await healthOf(EAST);
    expect(dodged).toBe(false);
    expect(health).toBeLessThan(500);
  });

  it('does not make a civilian who waits for it fire on an enemy in view', async () => {
    const guest = { id: 'guest', role: 'civilian', at: [16, 0, 8], facing: EAST, roams: 0, weapon: 'rifle' };
    const play = await against([dummy('foe', 27, 8)], YARD, [{ ...guest, waryFieldOfView: 360, noticing: 10 }]);
    play.send(toss('frag', 15, 8));
    play.until(() => play.saw('blast'));
    expect(play.saw('schedule', { agent: 'guest', to: 'dodgeGrenade' })).toBe(true);
    expect(play.all('shot')).toEqual([]);
  });

  it('is refused to one who has none, and a kind that does not exist is an error', async () => {
    const play = await against([dummy('guard', 20, 8)]);
    play.send(toss('frag', 5, 8, 'guard'));
    expect(play.all('command')[0].refused).toBe('guard has no frag grenade');
    expect(() => play.send(toss('smok', 5, 8))).toThrow(/smoke/);
  });
});

it('a flash stuns by line and facing, external agents included', async () => {
  const level = { ...YARD, walls: [{ from: [12, 11], to: [20, 11] }] };
  const others = [
    dummy('facing', 19, 8),
    dummy('away', 19, 7, { facing: EAST }),
    dummy('walled', 15, 12, { facing: [0, -1] }),
  ];
  const play = await against(others, level);
  play.send(toss('flash', 14, 8));
  play.until(() => play.saw('flash'));
  expect(play.all('flash')[0].stunned.map(({ target }) => target)).toEqual(['facing']);
  play.send({ type: 'fire', agent: 'facing', target: 'me' }, { type: 'steer', agent: 'facing', move: [0, 1] });
  expect(play.saw('shot')).toBe(false);
  expect(play.until(() => play.agent('facing').pos[2] > 8)).toBeCloseTo(4, 0);
});

it('smoke blocks sight and not shots, until it clears', async () => {
  const play = await against([dummy('target', 26, 8), dummy('aside', 12, 15)]);
  const sees = (id) => play.mind('me').beliefs.some(({ agent, visible }) => agent === id && visible);
  play.until(() => sees('target'));
  play.send(toss('smoke', 14, 8));
  play.until(() => !sees('target'), 3);
  expect(sees('aside')).toBe(true);
  play.send({ type: 'fire', agent: 'me', target: 'target' });
  expect(play.all('shot')).toMatchObject([{ struck: 'target' }]);
  expect(play.until(() => sees('target'))).toBeGreaterThan(11);
  play.wait(2);
  expect(live(play, 'cloud')).toEqual([]);
});

it('smoke does not pass a wall', async () => {
  const play = await against([dummy('one', 16, 2, { facing: [0, 1] })], WALLED, [dummy('two', 16, 14)]);
  play.send(toss('smoke', 14, 8));
  play.wait(4);
  expect(distance(live(play, 'cloud')[0].pos, [16, 0, 8])).toBeLessThan(3.2);
  expect(play.mind('one').beliefs).toMatchObject([{ agent: 'two', visible: true }]);
});

describe('an agent throws', () => {
  const BLUNT = { weapon: { damage: 0.01 } };
  const pair = [dummy('one', 18, 7.5), dummy('two', 18, 8.5)];
  const thrower = (kinds, x = 3) => person('me', x, 8, { ...BLUNT, ...kinds });
  const reasons = (play) => play.all('grenade').map(({ because }) => because);

  it('a frag at a bunch, and the inspector says why', async () => {
    const play = await stage({ teams: { red: team('defend', thrower({ frags: 1 })), blue: team('defend', ...pair) } });
    play.until(() => play.saw('blast'), 10);
    expect(reasons(play)).toEqual(['to break up a bunch']);
    expect(play.all('schedule', { to: 'fragBunch' })[0].cause.when).toEqual(['bunchToBreak']);
    expect(play.all('blast')[0].hurt.map(({ target }) => target)).toEqual(['one', 'two']);
  });

  it.each([
    ['it has none', {}, {}],
    ['they stand apart', { frags: 1 }, { blue: team('defend', pair[0], dummy('two', 18, 15)) }],
    [
      'an ally is among them',
      { frags: 1 },
      { friends: { ...team('defend', dummy('friend', 19, 10)), allies: ['red'] } },
    ],
    [
      'a neutral is among them',
      { frags: 1, flashes: 1 },
      { public: { neutral: true, agents: [dummy('guest', 19, 10)] } },
    ],
  ])('nothing if %s', async (_, kinds, teams) => {
    const play = await stage({
      teams: { red: team('defend', thrower(kinds)), blue: team('defend', ...pair), ...teams },
    });
    play.wait(10);
    expect(play.saw('shot')).toBe(true);
    expect(reasons(play)).toEqual([]);
  });

  it('a flash into a held room, and goes in on it', async () => {
    const level = withDoor({ open: true, width: 1.6 });
    const holder = puppet('holder', 19, 11, { facing: [-1, -0.7] });
    const play = await stage({
      level,
      teams: { red: team('eliminate', person('me', 9, 8, { flashes: 1 })), blue: team('defend', holder) },
    });
    play.send({ type: 'fire', agent: 'holder', at: [15, 1, 12] });
    play.until(() => play.saw('flash'), 10);
    expect(reasons(play)).toEqual(['before going in']);
    expect(play.agent('me').pos[0]).toBeLessThan(15);
    expect(play.all('flash')[0].stunned).toMatchObject([{ target: 'holder' }]);
    play.until(() => play.saw('shot', { struck: 'holder' }), 3);
  });

  it('smoke over a fallen mate, whom the medic then revives', async () => {
    const level = { ...YARD, walls: [{ from: [8, 0], to: [8, 6] }] };
    const revived = async (smokes, gunAt = 28) => {
      const red = team(
        'defend',
        puppet('mate', 9, 9),
        person('doc', 4, 2, { role: 'medic', health: 5000, smokes, ...BLUNT }),
        // It keeps a near gun in view, since the medic goes by what its squad knows.
        ...(gunAt < 20 ? [puppet('lookout', 12, 14, { health: 100_000 })] : []),
      );
      const play = await stage({
        level,
        teams: {
          red,
          blue: team('defend', person('gun', gunAt, 9, { facing: WEST, speed: 0.1, weapon: { damage: 40 } })),
        },
      });
      play.until(() => play.isIn('mate', 'KNOCK'));
      play.wait(9);
      return [reasons(play), play.saw('revive')];
    };
    expect(await revived(0)).toEqual([[], false]);
    expect(await revived(1)).toEqual([['to cover a revive'], true]);
    // It would not go with an enemy so near, so it keeps its smoke.
    expect(await revived(1, 17.5)).toEqual([[], false]);
  });

  it('smoke on a crossing that a far gun covers', async () => {
    const level = { floors: [{ from: [0, 0], to: [40, 34] }], boxes: [{ min: [0, 0, 9], max: [40, 1, 10] }] };
    const teams = {
      crew: team('escape', thrower({ smokes: 1, facing: [0.5, 1] })),
      blue: team('defend', puppet('gun', 20, 32, { facing: [-0.5, -1] })),
    };
    const play = await stage({ level, exits: [{ id: 'van', at: [38, 0, 4] }], teams });
    play.wait(12);
    expect(reasons(play)).toEqual(['to cover a crossing']);
  });

  it('as a schedule in a scene tells it to', async () => {
    const play = await stage({
      schedules: { screen: { tasks: ['throwSmoke(enemy)'], cooldown: 400 } },
      roles: { rifleman: { rules: { COMBAT: [{ when: ['carriesSmoke', 'seeEnemy'], run: 'screen', urgent: true }] } } },
      teams: { red: team('defend', thrower({ smokes: 1 })), blue: team('defend', pair[0]) },
    });
    play.until(() => play.saw('smoke'), 8);
    expect(distance(play.all('smoke')[0].at, play.agent('one').pos)).toBeLessThan(3);
  });

  it('as a brain of its own decides, but not at a friend', async () => {
    const tries = [];
    const think = (world, agent) => {
      if (kit.now(world) > 1 && tries.length === 0)
        tries.push(
          grenades.throwAt(world, agent, 'frag', [12, 0, 1]),
          grenades.throwAt(world, agent, 'frag', [18, 0, 8]),
        );
    };
    const red = { ...team('defend', thrower({ frags: 1 }), dummy('friend', 11, 1)), brain: 'bomber' };
    const play = await stage(
      { teams: { red, blue: team('defend', ...pair) } },
      { plugins: [{ name: 'bomber', brains: { bomber: { think } } }] },
    );
    play.until(() => play.saw('blast'), 6);
    expect(tries).toEqual([false, true]);
  });
});
