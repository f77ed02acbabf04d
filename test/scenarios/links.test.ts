import { describe, expect, test } from 'vitest';
import { checkPlacement } from '../../src/scene/placement.ts';
import * as sim from '../../src/sim/index.ts';
import { bake, distance, fell, person, puppet, sceneOf, stage, team, YARD } from '../support/stage.ts';

/** A roof 3.6 m up on the east half of the yard. */
const roof = (...links) => ({ ...YARD, boxes: [{ min: [15, 0, 0], max: [30, 3.6, 16] }], links });
const LADDER = { id: 'ladder', kind: 'ladder', from: [14.6, 0, 8], to: [15.4, 3.6, 8] };
const DROP = { id: 'brink', kind: 'drop', from: [15.4, 3.6, 3], to: [14.4, 0, 3] };
const FENCED = { ...YARD, boxes: [{ min: [15, 0, 0], max: [15.3, 1.1, 14] }], findLinks: ['mantle'] };

const up = (id, x, z, rest) => person(id, x, z, { at: [x, 3.6, z], ...rest });
const send = (agent, at) => ({ type: 'order', order: 'goTo', agent, at, stay: true });
const heightOf = (play, id) => play.agent(id).pos[1];
const alone = (level, agent, rest) => stage({ level, teams: { us: team('defend', agent) }, ...rest });

describe('a ladder', () => {
  test('is climbed up and down, in the time that the tuning gives', async () => {
    const play = await alone(roof(LADDER), person('me', 5, 8));
    play.send(send('me', [25, 3.6, 8]));
    play.until(() => play.agent('me').activity === 'climb');
    expect(play.until(() => play.agent('me').activity !== 'climb')).toBeCloseTo(0.3 + 4.4 / 1.8, 0);
    play.until(() => distance(play.agent('me').pos, [25, 3.6, 8]) < 1.5, 10);
    expect(heightOf(play, 'me')).toBe(3.6);
    play.send(send('me', [5, 0, 8]));
    play.until(() => distance(play.agent('me').pos, [5, 0, 8]) < 1.5, 15);
    expect(play.all('link').map(({ text }) => text)).toEqual(Array(2).fill('me takes the ladder ladder'));
  });

  test('is freed by whoever is knocked off it, who lands below', async () => {
    const play = await stage({
      level: roof(LADDER),
      teams: {
        us: team('defend', person('first', 13, 8), person('second', 11, 8)),
        them: team('defend', puppet('foe', 2, 8, { at: [29, 3.6, 1] })),
      },
    });
    play.send(send('first', [20, 3.6, 8]), send('second', [20, 3.6, 10]));
    play.until(() => heightOf(play, 'first') > 2);
    play.send(fell('first'));
    expect(play.agent('first')).toMatchObject({ pos: [14.6, 0, 8], activity: 'down' });
    expect(play.result().agents[0].fellAt).toEqual([14.6, 0, 8]);
    expect(play.saw('slip', { agent: 'first' })).toBe(true);
    play.until(() => heightOf(play, 'second') === 3.6, 8);
  });

  test("takes an external agent who steers into it, and refuses that one's shots", async () => {
    const play = await alone(roof(LADDER), puppet('me', 13, 8));
    play.send({ type: 'steer', agent: 'me', move: [1, 0] });
    play.until(() => heightOf(play, 'me') > 1, 3);
    play.send({ type: 'fire', agent: 'me', at: [0, 1, 0] });
    expect(play.all('command').at(-1).refused).toBe('me is on a link');
    play.until(() => play.agent('me').pos[0] > 17, 5);
    expect(heightOf(play, 'me')).toBe(3.6);
  });

  test('lets go of one whom the host moves or removes', async () => {
    for (const input of [
      { type: 'setPose', agent: 'me', pos: [3, 0, 3] },
      { type: 'remove', agent: 'me' },
    ]) {
      const play = await stage({
        level: roof(LADDER),
        teams: { us: team('defend', puppet('me', 13, 8), person('next', 9, 8)) },
      });
      play.send({ type: 'steer', agent: 'me', move: [1, 0] }, send('next', [20, 3.6, 8]));
      play.until(() => heightOf(play, 'me') > 1, 3);
      play.send(input);
      play.until(() => heightOf(play, 'next') === 3.6, 6);
    }
  });

  test('is climbed to the end by one whose control changes on it', async () => {
    const play = await alone(roof(LADDER), person('me', 12, 8));
    play.send(send('me', [25, 3.6, 8]));
    play.until(() => heightOf(play, 'me') > 1);
    play.send({ type: 'control', agent: 'me', control: 'external' });
    play.wait(3);
    expect(play.agent('me').pos).toEqual([15.4, 3.6, 8]);
  });

  test('is taken up again from a snapshot made half-way', async () => {
    const play = await alone(roof(LADDER), person('me', 12, 8));
    play.send(send('me', [25, 3.6, 8]));
    play.until(() => heightOf(play, 'me') > 1);
    const saved = sim.snapshot(play.world);
    play.wait(5);
    const { hash } = play.result();
    sim.restore(play.world, saved);
    for (let i = 0; i < 100; i++) sim.step(play.world);
    expect(play.result().hash).toBe(hash);
  });

  test('under a shut hatch is found barred, and left for another', async () => {
    const far = { id: 'far', kind: 'ladder', from: [14.6, 0, 15], to: [15.4, 3.6, 15] };
    const hatch = { id: 'hatch', min: [15.1, 3.6, 7], max: [16, 5.6, 9], present: false };
    const play = await alone({ ...roof(LADDER, far), obstacles: [hatch] }, person('me', 14, 8, { sightRange: 0 }));
    play.send({ type: 'setObstacle', id: 'hatch', present: true }, send('me', [25, 3.6, 8]));
    play.until(() => heightOf(play, 'me') === 3.6, 15);
    expect(play.all('link').map(({ id }) => id)).toEqual(['far']);
  });
});

test('a drop goes only down', async () => {
  const play = await alone(roof(DROP, { ...LADDER, from: [14.6, 0, 15], to: [15.4, 3.6, 15] }), up('me', 18, 3));
  play.send(send('me', [10, 0, 3]));
  play.until(() => play.agent('me').activity === 'drop');
  play.until(() => distance(play.agent('me').pos, [10, 0, 3]) < 1.5, 5);
  play.send(send('me', [18, 3.6, 3]));
  play.until(() => heightOf(play, 'me') === 3.6, 15);
  expect(play.all('link').map(({ kind }) => kind)).toEqual(['drop', 'ladder']);
});

test.each([
  ['a rifleman mantles', {}, {}, true],
  ['a shield goes round', { shield: 100 }, {}, false],
  ['a shield that is let mantles', { shield: 100 }, { shield: { mantlePace: 1 } }, true],
])('at low cover, %s', async (_, kit, tuning, mantles) => {
  const play = await alone(FENCED, person('me', 12, 2, kit), { tuning });
  play.send(send('me', [18, 0, 2]));
  play.until(() => distance(play.agent('me').pos, [18, 0, 2]) < 1.5, 20);
  expect(play.saw('link', { kind: 'mantle' })).toBe(mantles);
});

test.each([
  [0.5, 'slows', 'ladder'],
  [0, 'bars', 'brink'],
])('a bag with a pace of %s %s a ladder', async (ladderPace, _, wayDown) => {
  const play = await stage({
    level: roof(LADDER, { ...DROP, from: [15.4, 3.6, 0.6], to: [14.4, 0, 0.6] }),
    endless: false,
    tuning: { bag: { ladderPace }, link: { detour: 1 } },
    vaults: [{ id: 'safe', at: [18, 3.6, 12], crackTime: 1, bags: 1 }],
    exits: [{ id: 'out', at: [10, 0, 12] }],
    teams: { crew: team('heist', person('me', 10, 8)) },
  });
  expect(play.toEnd().reason).toBe('looted');
  expect(play.all('link').map(({ id }) => id)).toEqual(['ladder', wayDown]);
});

describe('check', () => {
  const problemsOf = async (source) => {
    const scene = await sceneOf(source);
    return checkPlacement(scene, bake(scene)).map(({ message }) => message);
  };

  test('knows that a drop does not lead up', async () => {
    const heist = (level, start) => ({
      level,
      vaults: [{ id: 'safe', at: start.at[1] > 0 ? [5, 0, 8] : [25, 3.6, 8] }],
      exits: [{ id: 'out', at: start.at }],
      teams: { crew: team('heist', start) },
    });
    expect(await problemsOf(heist(roof(DROP), person('me', 5, 8)))).toEqual([
      expect.stringMatching(/vault "safe".* has no route from/),
    ]);
    expect(await problemsOf(heist(roof(DROP), up('me', 25, 8)))).toEqual([
      expect.stringMatching(/vault "safe".* has no route on to exit "out"/),
    ]);
    expect(await problemsOf(heist(roof(DROP, LADDER), up('me', 25, 8)))).toEqual([]);
  });

  test('warns of a drop into a pit', async () => {
    expect(await problemsOf({ level: roof(DROP), teams: { us: team('defend', up('me', 25, 8)) } })).toEqual([
      expect.stringMatching(/links\.0\.to: the foot of drop "brink".* has no way out/),
    ]);
  });
});
