import { describe, expect, test } from 'vitest';
import { createCatalogue } from '../../src/plugins/catalogue.ts';
import { checkPlacement } from '../../src/scene/index.ts';
import * as sim from '../../src/sim/index.ts';
import {
  bake,
  EAST,
  fell,
  person,
  puppet,
  sceneOf,
  stage,
  team,
  WALLED,
  WEST,
  withDoor,
  YARD,
} from '../support/stage.ts';
import { playScene } from './play.ts';

const BRAVE = { traits: { aggressiveness: 1 } };
const MEEK = { traits: { aggressiveness: 0 } };
const civilian = (id, x, z, rest = {}) => ({ id, role: 'civilian', at: [x, 0, z], facing: WEST, roams: 0, ...rest });
const crowd = (...agents) => ({ neutral: true, agents });
const LOOT = {
  vaults: [{ id: 'vault', at: [28, 0, 8], crackTime: 40 }],
  exits: [{ id: 'van', at: [1, 0, 1] }],
};
const PHONE = { phones: [{ id: 'phone', at: [29, 0, 15] }] };
const robbery = (robbers, people, rest = {}, teams = {}) => ({
  ...LOOT,
  teams: { crew: team('heist', ...robbers), public: crowd(...people), ...teams },
  ...rest,
});
const shout = { type: 'shout', agent: 'robber' };
const move = (x, z) => ({ type: 'setPose', agent: 'robber', pos: [x, 0, z] });

describe('a civilian', () => {
  test('wanders within its range, and minds no guard', async () => {
    const play = await stage({
      teams: { guards: team('defend', person('guard', 12, 8)), public: crowd(civilian('guest', 15, 8, { roams: 4 })) },
    });
    play.wait(60, () => expect(Math.abs(play.agent('guest').pos[0] - 15)).toBeLessThan(4.7));
    expect(play.result().agents[1].distance).toBeGreaterThan(8);
    expect(play.states('guest')).toEqual(['IDLE']);
  });

  test('notices a robber by degrees, sooner when near, and not behind it or a wall', async () => {
    const secondsToFright = async (x, rest, facing = WEST) => {
      const play = await stage(robbery([puppet('robber', x, 8)], [civilian('guest', 20, 8, { facing })], rest));
      play.wait(20);
      const [fright] = play.all('fright');
      if (fright) expect(play.all('state').find(({ to }) => to.includes('staring')).tick).toBeLessThan(fright.tick);
      return fright ? fright.tick / 20 : null;
    };
    expect(await secondsToFright(15)).toBeLessThan((await secondsToFright(6)) / 2);
    expect(await secondsToFright(12, { level: WALLED })).toBeNull();
    expect(await secondsToFright(12, {}, EAST)).toBeNull();
  });

  test('who is brave phones, which raises the alarm', async () => {
    const play = await stage(robbery([puppet('robber', 16, 8)], [civilian('guest', 20, 8, BRAVE)], PHONE));
    play.until(() => play.saw('alarm', { agent: 'guest' }), 15);
    expect(play.all('fright')[0]).toMatchObject({ temper: 'brave', because: 'it has seen an armed intruder' });
  });

  test('who is timid freezes first, and one who gets away tips off the police', async () => {
    const play = await stage(
      robbery([puppet('robber', 16, 8)], [civilian('guest', 20, 8, MEEK)], {
        refuges: [{ id: 'street', at: [29, 0, 15] }],
        tuning: { civilians: { timid: 1 } },
      }),
    );
    play.until(() => play.saw('fright'));
    expect(play.until(() => play.isIn('guest', 'fleeing'))).toBeGreaterThan(9.5);
    play.until(() => play.saw('escape'));
    expect(play.until(() => play.saw('alarm'))).toBeCloseTo(20, 0);
  });

  test('does not run past the robber to a refuge, or pick a lock to a phone', async () => {
    const play = await stage(
      robbery([puppet('robber', 6, 8)], [civilian('guest', 10, 8, BRAVE)], {
        ...PHONE,
        level: withDoor({ locked: true }),
        refuges: [{ id: 'street', at: [1, 0, 8] }],
      }),
    );
    play.wait(40);
    expect([...play.all('escape'), ...play.all('alarm'), ...play.all('door')]).toEqual([]);
    expect(play.all('state').some(({ to }) => to.includes('hiding'))).toBe(true);
  });

  test('who flees leaves its key behind', async () => {
    const more = { items: [{ id: 'card', heldBy: 'guest' }], refuges: [{ id: 'street', at: [29, 0, 15] }] };
    const play = await stage(robbery([puppet('robber', 16, 8)], [civilian('guest', 20, 8, MEEK)], more));
    play.until(() => play.saw('escape'));
    expect(play.frame().things.find(({ id }) => id === 'card').pos[0]).toBeCloseTo(20, 0);
  });

  test('takes fright at gunfire, and its panic spreads and tells a guard', async () => {
    const quietGun = { weapon: { loudness: 6 } };
    const play = await stage({
      teams: {
        gang: { ...team('eliminate', puppet('robber', 2, 8, quietGun)), neutralTo: ['guards'] },
        guards: team('defend', person('guard', 20, 8, { facing: WEST })),
        public: crowd(civilian('near', 6, 8), civilian('far', 13, 8)),
      },
      tuning: { civilians: { timid: 1 } },
    });
    for (let shots = 0; shots < 2; shots++) {
      play.send({ type: 'fire', agent: 'robber', at: [0, 1, 8] });
      play.wait(0.6);
    }
    play.wait(5);
    expect(play.all('fright').map(({ because }) => because)).toEqual(['it has heard gunfire', 'others are in a panic']);
    expect(play.mind('guard').conditions).toContain('alerted');
  });

  test('stays one on the flat brain, and its states are in no other role', async () => {
    const source = robbery([puppet('robber', 16, 8)], [civilian('guest', 20, 8)]);
    source.teams.public.brain = 'flat';
    const play = await stage(source);
    play.until(() => play.isIn('guest', 'frozen'));
    expect(createCatalogue().definitionFor('rifleman', 'squad').states).not.toHaveProperty('frozen');
  });

  test("takes a scene's own rules, and gives its tree to a role that extends it", async () => {
    const play = await stage({
      ...robbery([puppet('robber', 16, 8)], [civilian('guest', 20, 8, { role: 'heckler' })]),
      schedules: { heckle: { tasks: ['say(Shame!)', 'wait(3)'] } },
      roles: { heckler: { extends: 'civilian', rules: { frozen: [{ run: 'heckle' }] } } },
    });
    play.until(() => play.saw('callout', { text: 'Shame!' }));
  });
});

test("a scene's own state may have the name of a civilian's", async () => {
  const play = await stage({
    ...robbery(
      [puppet('robber', 16, 8)],
      [civilian('guest', 20, 8)],
      {},
      { guards: team('defend', person('guard', 19, 9, { facing: WEST })) },
    ),
    states: { Frozen: { parent: 'COMBAT', rules: [{ run: 'stand' }] } },
    roles: { rifleman: { rules: { COMBAT: [{ go: 'frozen' }] } } },
  });
  play.until(() => play.isIn('guest', 'shippedFrozen') && play.isIn('guard', 'Frozen'));
  expect(play.agent('guard').state).toEqual(['COMBAT', 'Frozen']);
});

test('check warns of a crowd that someone would shoot', async () => {
  const problems = async (relation) => {
    const scene = await sceneOf({
      teams: { a: team('defend', person('guard', 2, 2)), b: { ...relation, agents: [civilian('guest', 9, 9)] } },
    });
    return checkPlacement(scene, bake(scene)).map(({ message }) => message);
  };
  expect(await problems({})).toEqual([expect.stringMatching(/teams\.b: .*team "a" will shoot them/)]);
  expect(await problems({ neutral: true })).toEqual([]);
});

describe('a hostage', () => {
  test('stays down while watched, and goes for the phone once not', async () => {
    const play = await stage(
      robbery([puppet('robber', 17, 8)], [civilian('guest', 20, 8, BRAVE)], { ...PHONE, level: WALLED }),
    );
    play.send(shout);
    play.wait(40);
    expect(play.agent('guest')).toMatchObject({ state: ['STANDBY', 'held', 'watched'], crouched: true });
    play.send(move(10, 8));
    expect(play.until(() => play.saw('hostage', { action: 'slipped' }))).toBeGreaterThan(6);
    play.until(() => play.saw('alarm', { agent: 'guest' }), 15);
  });

  test('is not made through a wall', async () => {
    const play = await stage(robbery([puppet('robber', 13, 8)], [civilian('guest', 17, 8)], { level: WALLED }));
    play.send(shout);
    expect(play.all('shoutDown')[0].hostages).toEqual([]);
  });

  test('takes no job, though it is ordered to use something', async () => {
    const play = await stage(robbery([puppet('robber', 19, 8)], [civilian('guest', 20, 8)], PHONE));
    play.send(shout);
    play.send({ type: 'order', order: 'use', agent: 'guest', target: 'phone' });
    play.wait(3);
    expect(play.mind('guest').conditions).toContain('isHostage');
    expect(play.mind('guest').conditions).not.toContain('hasJob');
  });

  test('who is tied stays down unwatched, until the police free it', async () => {
    const police = { goal: 'defend', waves: [{ delay: 1, agents: [person('officer', 28, 14)] }] };
    const play = await stage(
      robbery([puppet('robber', 19, 8)], [civilian('guest', 20, 8)], { level: WALLED }, { police }),
    );
    play.send(shout);
    play.send({ type: 'use', agent: 'robber' });
    play.until(() => play.isIn('guest', 'tied'), 3);
    play.send(move(2, 8));
    play.wait(40);
    expect(play.isIn('guest', 'tied')).toBe(true);
    play.send({ type: 'alarm' });
    play.until(() => play.saw('hostage', { agent: 'officer', action: 'freed' }), 30);
    play.until(() => !play.isIn('guest', 'STANDBY'), 1);
  });

  test.each([
    [0, 5],
    [2, 13],
    [9, 25],
  ])('delays the assault: with %i it comes after %i s', async (count, seconds) => {
    const police = { goal: 'defend', waves: [{ delay: 5, agents: [person('officer', 28, 14)] }] };
    const play = await stage(
      robbery([puppet('robber', 4, 8)], [civilian('guest', 8, 8, { count })], { level: WALLED }, { police }),
    );
    play.send(shout, { type: 'alarm' });
    expect(play.until(() => play.saw('wave'))).toBeCloseTo(seconds, 0);
    expect(play.all('standoff').map(({ on }) => on)).toEqual(count ? [true, false] : []);
  });
});

describe('a crew', () => {
  const gang = [{ role: 'rifleman', at: [3, 0, 8], facing: EAST, count: 4 }];
  const heist = (count, crew = {}) => {
    const source = robbery(gang, [civilian('guest', 15, 10, { count, ...BRAVE })], { ...PHONE, endless: false });
    Object.assign(source.teams.crew, crew);
    return source;
  };

  test('ties a few, and gets away with no alarm', async () => {
    const play = await stage(heist(3));
    expect(play.toEnd()).toMatchObject({ winner: 'crew', alarm: false, bystandersHurt: 0 });
    expect(play.all('hostage', { action: 'tied' })).toHaveLength(3);
  });

  test('leaves one member to watch many, who comes away with the rest', async () => {
    const play = await stage({
      ...heist(10),
      level: { floors: [{ from: [0, 0], to: [60, 16] }] },
      vaults: [{ id: 'vault', at: [58, 0, 8], crackTime: 30 }],
    });
    play.until(() => play.saw('vault'), 90);
    const behind = play.frame().agents.filter(({ team, pos }) => team === 'crew' && pos[0] < 25);
    expect(behind.map(({ state }) => state[0])).toEqual(['INTERACTING']);
    expect(play.saw('hostage', { action: 'slipped' })).toBe(false);
    expect(play.toEnd()).toMatchObject({ winner: 'crew', alarm: false, stuck: 0 });
    expect(play.agent(behind[0].id).pos[0]).toBeLessThan(9);
  });

  test('takes its medic off minding when someone falls', async () => {
    const source = { ...heist(10), level: { floors: [{ from: [0, 0], to: [60, 16] }] } };
    source.teams.crew.agents = [{ role: 'medic', at: [3, 0, 8], facing: EAST, count: 4 }];
    const play = await stage({ ...source, vaults: [{ id: 'vault', at: [58, 0, 8], crackTime: 60 }] });
    play.until(() => play.saw('callout', { text: 'I will watch these. Go on' }), 20);
    const [{ agent: minder }] = play.all('callout', { text: 'I will watch these. Go on' });
    const [patient, ...rest] = play.frame().agents.filter(({ team, id }) => team === 'crew' && id !== minder);
    for (const { id } of rest) play.send({ type: 'control', agent: id, control: 'external' });
    play.wait(2);
    play.send(fell(patient.id));
    play.until(() => play.saw('revive', { agent: minder }), 15);
  });

  test('with no crowd control is reported at once', async () => {
    const play = await stage(heist(3, { crowdControl: false }));
    play.until(() => play.saw('alarm'), 20);
    expect(play.saw('shoutDown')).toBe(false);
  });

  test('decides the same wherever a civilian is that it cannot see', async () => {
    const deeds = async (x, z) => {
      const people = [civilian('seen', 10, 9), civilian('hidden', x, z)];
      const vaults = [{ id: 'vault', at: [13, 0, 8], crackTime: 5 }];
      const play = await stage(robbery(gang, people, { level: WALLED, vaults, endless: false }));
      play.toEnd();
      return play.events.filter(({ agent }) => agent?.startsWith('crew'));
    };
    expect(await deeds(17, 8)).toEqual(await deeds(28, 2));
  });
});

test('a fallen hostage is one no longer, and a restored run ends as the first did', async () => {
  const scene = { level: YARD, ...robbery([puppet('robber', 4, 8)], [civilian('guest', 8, 8, { count: 3 })], PHONE) };
  const play = await stage(scene);
  play.send(shout);
  play.send(fell('guest.1'));
  expect(play.frame().teams[1].doing).toBe('2 held, 1 down');
  const saved = sim.snapshot(play.world);
  const hashAfter = () => {
    sim.command(play.world, move(29, 1));
    for (let i = 0; i < 600; i++) sim.step(play.world);
    return sim.readResult(play.world).hash;
  };
  const first = hashAfter();
  sim.restore(play.world, saved);
  expect(hashAfter()).toBe(first);
});

test('a civilian cannot shout anyone down, or change its sort of tree in a run', async () => {
  const { world } = await stage(robbery([puppet('robber', 4, 8)], [civilian('guest', 8, 8)]));
  expect(() => sim.command(world, { type: 'shout', agent: 'guest' })).toThrow('guest is a civilian');
  const set = { type: 'set', path: 'teams.public.agents.0.tree', value: 'rifleman' };
  expect(() => sim.command(world, set)).toThrow('cannot change during a run');
  await expect(sceneOf({ teams: { a: crowd(civilian('guest', 8, 8, { roams: -1 })) } })).rejects.toThrow(
    /roams.*out of range/,
  );
});

test('a civilian who suspects nothing for long still takes a bang to be where it was', async () => {
  const play = await stage({
    tuning: { memory: { suspicion: 0 }, civilians: { bang: 0.1 } },
    teams: { public: crowd(civilian('guest', 15, 8)) },
  });
  const { threat } = play.world.components.civilian;
  for (const at of [
    [11, 0, 6],
    [18, 0, 11],
  ]) {
    play.send({ type: 'noise', at, radius: 30 });
    play.wait(0.25);
    expect([threat.x[1], threat.z[1]]).toEqual([at[0], at[2]]);
  }
});

test('a time to hide of nothing is refused, since a civilian with no phone would never settle', async () => {
  const teams = { us: { agents: [{ role: 'rifleman', at: [5, 0, 5] }] } };
  await expect(playScene({ tuning: { civilians: { hideFor: 0 } }, teams })).rejects.toThrow(/hideFor.*from 0\.5/);
});
