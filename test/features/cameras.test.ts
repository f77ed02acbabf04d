import { describe, expect, it } from 'vitest';
import { checkPlacement } from '../../src/scene/placement.ts';
import { bake, EAST, fell, person, puppet, sceneOf, stage, team, WEST } from '../support/stage.ts';

/** A yard of 50 x 16 m, with a guardroom behind its north wall whose door is at the west end. */
const LEVEL = {
  floors: [{ from: [0, -8], to: [50, 16] }],
  walls: [{ from: [0, 0], to: [50, 0] }],
  doors: [{ id: 'guardroom', at: [3, 0, 0] }],
};
const CAMERA = { id: 'cam', team: 'staff', at: [25, 2.6, 0.3], facing: [0, 1], range: 17 };
const MONITOR = { id: 'screens', team: 'staff', at: [12, 0, -4] };
const watcher = () => person('watcher', 12, -4, { role: 'sentry', facing: EAST });
const camera = (play) => play.frame().things.find(({ id }) => id === 'cam').components.camera;

const watched = (rest = {}, own = {}) =>
  stage({
    level: LEVEL,
    cameras: [{ ...CAMERA, sweep: 0, ...own }],
    monitors: [MONITOR],
    alarms: [{ id: 'panel', at: [18, 0, -4] }],
    teams: { crew: team('eliminate', puppet('me', 25, 6)), staff: team('defend', watcher()) },
    ...rest,
  });

describe('a camera', () => {
  it('tells whoever is at its monitor, by degrees, who then raises the alarm', async () => {
    const play = await watched();
    expect(play.until(() => play.saw('cameraReport'))).toBeGreaterThan(1.2);
    expect(play.mind('watcher').beliefs).toMatchObject([{ agent: 'me', source: 'told', visible: false }]);
    play.until(() => play.saw('alarm', { agent: 'watcher' }), 10);
  });

  it('tells nobody while nobody is at its monitor', async () => {
    const play = await watched({ monitors: [{ ...MONITOR, at: [40, 0, -4] }] });
    play.wait(10);
    expect(play.saw('cameraReport') || play.saw('alarm')).toBe(false);
  });

  it('is watched from off the premises if its team has no monitor', async () => {
    const play = await watched({ monitors: [], alarms: [] });
    play.until(() => play.saw('cameraReport', { agent: null, target: 'me' }), 3);
    expect(play.until(() => play.saw('alarm'))).toBeCloseTo(5, 0);
  });

  it.each([
    ['out of its view', {}, { facing: WEST }],
    ['out of its range', {}, { range: 5 }],
    ['switched off', {}, { on: false }],
    ['behind a wall', { level: { ...LEVEL, walls: [...LEVEL.walls, { from: [20, 3], to: [30, 3] }] } }, {}],
    [
      'neutral',
      { teams: { crew: { neutral: true, agents: [puppet('me', 25, 6)] }, staff: team('defend', watcher()) } },
      {},
    ],
  ])('shows nobody who is %s', async (_, rest, own) => {
    const play = await watched(rest, own);
    play.wait(6, () => expect(camera(play).awareness).toBe(0));
  });

  it('shows a body', async () => {
    const staff = team('defend', watcher(), puppet('guard', 25, 6));
    const play = await watched({ teams: { crew: team('eliminate', puppet('me', 2, 14, { facing: WEST })), staff } });
    play.send(fell('guard'));
    play.until(() => play.saw('cameraReport', { target: 'guard' }), 5);
  });

  it('sweeps to each side and back in its period', async () => {
    const play = await watched({ monitors: [{ ...MONITOR, at: [40, 0, -4] }] }, { sweep: 100, period: 10 });
    const angles = [];
    play.wait(20, () => angles.push((Math.atan2(camera(play).faceX, camera(play).faceZ) * 180) / Math.PI));
    expect(Math.max(...angles)).toBeCloseTo(50, -0.5);
    expect(Math.min(...angles)).toBeCloseTo(-50, -0.5);
    expect(angles[250]).toBeCloseTo(angles[50], 6);
  });
});

const heist = (cameras, rest = {}, crew = {}) => ({
  level: LEVEL,
  endless: false,
  timeLimit: 150,
  cameras,
  vaults: [{ id: 'safe', at: [47, 0, 8], crackTime: 2 }],
  exits: [{ id: 'van', at: [47, 0, 14] }],
  teams: {
    crew: { ...team('heist', person('ann', 3, 8), person('bob', 2, 9), person('cy', 2, 7)), ...crew },
    staff: team('defend', person('guard', 45, -6)),
  },
  ...rest,
});

async function playSeeds(source, seeds = 12) {
  const plays = [];
  for (let seed = 1; seed <= seeds; seed++) {
    plays.push(await stage(source, { seed }));
    expect(plays.at(-1).toEnd()).toMatchObject({ stuck: 0, dithering: 0 });
  }
  return plays;
}
const countWith = (plays, type, fields) => plays.filter((play) => play.saw(type, fields)).length;

describe('a crew', () => {
  it('times a camera that it has seen', async () => {
    // The only way lies along a passage that the camera sweeps over a low wall.
    const boxes = [6, 10].map((z) => ({ min: [0, 0, z - 0.2], max: [44, 1, z + 0.2] }));
    const source = (crew) =>
      heist([{ ...CAMERA, range: 13, sweep: 140, fieldOfView: 40 }], { level: { ...LEVEL, boxes } }, crew);
    const [minding, careless] = [await playSeeds(source({})), await playSeeds(source({ mindsCameras: false }))];
    expect(countWith(minding, 'callout', { text: 'Wait for the camera to turn' })).toBeGreaterThan(6);
    expect(countWith(careless, 'cameraReport')).toBeGreaterThanOrEqual(4);
    expect(countWith(minding, 'cameraReport')).toBe(0);
    expect(minding.every((play) => play.result().winner === 'crew')).toBe(true);
  });

  it('goes round one that it cannot time', async () => {
    const level = { ...LEVEL, walls: [...LEVEL.walls, { from: [16, 12], to: [33, 12] }] };
    const cameras = [{ ...CAMERA, at: [24, 2.6, 8], facing: WEST, range: 9, sweep: 0, fieldOfView: 360 }];
    expect(countWith(await playSeeds(heist(cameras, { level }, { mindsCameras: false }), 2), 'cameraReport')).toBe(2);
    const plays = await playSeeds(heist(cameras, { level }), 2);
    expect(countWith(plays, 'cameraReport')).toBe(0);
    expect(countWith(plays, 'callout', { text: 'We go round that camera' })).toBe(2);
  });

  it('goes for the monitor of one that it can neither time nor go round', async () => {
    const cameras = [{ ...CAMERA, at: [34, 2.6, 8], range: 16, sweep: 0, fieldOfView: 360 }];
    const [play] = await playSeeds(heist(cameras, { monitors: [MONITOR] }), 1);
    expect(play.result().winner).toBe('crew');
    expect(play.all('monitorOff')[0].tick).toBeLessThan(play.all('vault')[0].tick);
    expect(camera(play).live).toBe(0);
  });

  it('drops a run past one when its scout is sent after a guard, and takes the guard down', async () => {
    const crew = {
      agents: [
        { id: 'ann', role: 'rifleman', at: [2, 0, 9] },
        { id: 'scout', role: 'scout', at: [4, 0, 8] },
      ],
    };
    const source = heist([{ ...CAMERA, range: 20, sweep: 140, fieldOfView: 40 }], {}, crew);
    source.teams.staff = team('defend', { id: 'guard', role: 'sentry', at: [28, 0, 14], facing: EAST });
    source.scripts = [{ id: 'still', agent: 'guard', trigger: { time: 0 }, steps: [{ wait: 1000 }] }];
    let interrupted = 0;
    for (let seed = 1; seed <= 8; seed++) {
      const play = await stage(source, { seed });
      play.until(() => play.all('tactic').some(({ to }) => to[0] === 'stalk'));
      interrupted += play.agent('scout').schedule === 'passCamera';
      play.until(() => play.saw('schedule', { agent: 'scout', to: 'takeDown' }), 14);
    }
    expect(interrupted).toBeGreaterThan(0);
  });

  it('decides the same wherever a camera that it has not seen is, even one that watches its way', async () => {
    // Nobody is at the monitor, so only the crew's own knowledge could make a difference.
    const decisions = async (at, facing) => {
      const cameras = [
        { ...CAMERA, range: 12 },
        { ...CAMERA, id: 'hidden', at, facing, range: 60 },
      ];
      const plays = await playSeeds(heist(cameras, { monitors: [{ ...MONITOR, at: [30, 0, -4] }] }), 3);
      expect(countWith(plays, 'cameraFound', { id: 'hidden' })).toBe(0);
      expect(countWith(plays, 'schedule', { to: 'skirtCamera' })).toBe(3);
      return plays.map(({ events }) => events);
    };
    const behindTheWall = await decisions([20, 2.6, -7], EAST);
    expect(await decisions([8, 2.6, -2], WEST)).toEqual(behindTheWall);
    expect(await decisions([20, 3, 45], [0, -1])).toEqual(behindTheWall);
  });
});

describe('bad input', () => {
  it.each([
    [{ team: 'staf' }, /cameras.*team.*"staf".*staff/s],
    [{ monitor: 'screen' }, /cameras.*monitor.*"screen".*screens/s],
    [{ facing: [0, 0] }, /cameras.*facing.*no direction/s],
    [{ team: 'crew', monitor: 'screens' }, /"screens" belongs to "staff"/],
    [{ sweep: 400 }, /cameras.*sweep/s],
  ])('refuses %j', (own, message) =>
    expect(sceneOf(heist([{ ...CAMERA, ...own }], { monitors: [MONITOR] }))).rejects.toThrow(message),
  );

  it('reports a camera in a wall, and not one on its surface', async () => {
    const level = { floors: LEVEL.floors, boxes: [{ min: [10, 0, -0.2], max: [40, 3, 0.2] }] };
    const problemsOf = async (own) => {
      const scene = await sceneOf(heist([{ ...CAMERA, ...own }], { level }));
      return checkPlacement(scene, bake(scene));
    };
    const inWall = [{ severity: 'error', message: expect.stringMatching(/cameras.*camera "cam".*inside a wall/) }];
    expect(await problemsOf({ at: [25, 2.6, 0] })).toMatchObject(inWall);
    expect(await problemsOf({ at: [25, 2.6, 0.2], facing: [0, -1] })).toMatchObject(inWall);
    expect(await problemsOf({ at: [25, 2.6, 0.2] })).toEqual([]);
  });

  it.each([
    ['a camera that faces a wall', { at: [25, 2.6, 0.4], facing: [0, -1], sweep: 0 }, [], /camera "cam".*see nowhere/],
    ['a camera too high for its range', { at: [25, 26, 3] }, [], /camera "cam".*see nowhere/],
    ['a monitor with nobody at it', {}, [MONITOR], /monitor "screens".*nobody posted within 2.5 m/],
  ])('warns of %s', async (_, own, monitors, message) => {
    const scene = await sceneOf(heist([{ ...CAMERA, ...own }], { monitors }));
    expect(checkPlacement(scene, bake(scene))).toMatchObject([
      { severity: 'warning', message: expect.stringMatching(message) },
    ]);
  });
});
