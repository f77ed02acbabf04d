import { addComponent } from 'bitecs';
import { expect, test } from 'vitest';
import { BagState } from '../../src/features/vault/index.ts';
import { resetMind } from '../../src/hfsm/index.ts';
import { bake, person, puppet, sceneOf, stage, team, WALLED, withDoor, YARD } from '../support/stage.ts';

const source = {
  level: WALLED,
  vaults: [{ id: 'safe', at: [2, 0, 2] }],
  teams: {
    us: team('defend', person('me', 5, 8), puppet('mate', 5, 12, { sightRange: 0 })),
    them: team('defend', puppet('foe', 20, 8, { sightRange: 0 })),
  },
};
const wallMoved = bake(await sceneOf({ ...source, level: { ...YARD, walls: [{ from: [28, 0], to: [28, 16] }] } }));
const MATE = 2;

test.each([
  ['numbersAreFinite', ({ world }) => world.components.cover.watch.x.fill(Number.NaN)],
  ['bodiesKeepToTheFloor', ({ world }) => Object.assign(world.components.position.x, { [MATE]: 18 })],
  ['bodiesKeepToTheFloor', ({ world }) => Object.assign(world.components.position.y, { [MATE]: 2 })],
  [
    'sightStopsAtSolids',
    ({ world, send }) => {
      world.level = wallMoved;
      send({ type: 'steer', agent: 'foe', move: [0, 0.2] });
    },
  ],
  [
    'shotsStopAtSolids',
    ({ world, send }) => {
      world.level = wallMoved;
      send({ type: 'fire', agent: 'mate', target: 'foe' });
    },
  ],
  ['suppliesAddUp', ({ world }) => world.components.health.points[MATE]--],
  ['suppliesAddUp', ({ world }) => world.components.ammo.spare[MATE]++],
  [
    'hostsKeepTheirHealth',
    ({ world }) => {
      addComponent(world, MATE, world.components.hostVitals);
      world.components.health.points[MATE]--;
      world.components.tally.damageTaken[MATE]++;
    },
  ],
  [
    'posesAreKept',
    ({ world }) => world.events.push({ type: 'command', command: { type: 'setPose', agent: 'mate', pos: [1, 2, 3] } }),
  ],
  ['bagsAddUp', ({ world }) => world.components.bag.state.fill(BagState.carried)],
  ['statesFollowEvents', ({ world }) => resetMind(world.minds, MATE)],
  ['fallsAreReal', ({ world }) => world.events.push({ type: 'state', agent: 'me', from: ['IDLE'], to: ['KNOCK'] })],
  ['nobodyThrashes', ({ world }) => world.events.push(...Array(21).fill({ type: 'schedule', agent: 'me', tick: 21 }))],
  ['onlyEnemiesAreAimedAt', ({ world }) => world.events.push({ type: 'melee', agent: 'me', target: 'mate' })],
  ['hostagesKeepStill', ({ world }) => addComponent(world, MATE, world.components.hostage)],
  [
    'relationsHold',
    ({ world, send }) => {
      world.relations[1] = 1;
      send({ type: 'reseed', seed: 5 });
    },
  ],
  ['membershipAgrees', ({ world }) => Object.assign(world.components.present.has, { [MATE]: 0 })],
  ['claimsAreHeld', ({ world }) => Object.assign(world.claims, { [world.components.vault.query.ids[0]]: MATE })],
  ['claimsAreHeld', ({ world }) => Object.assign(world.components.cover.since, { [MATE]: 1 })],
])('%s notices a world that has been tampered with (%#)', async (name, tamper) => {
  const play = await stage(source);
  play.wait(1);
  expect(() => {
    tamper(play);
    play.wait(3);
  }).toThrow(name);
});

test('a door may shut right behind a runner, but nobody passes it once it is shut', async () => {
  const runner = puppet('runner', 14.95, 8, { speed: 20, traits: { agility: 1 } });
  const play = await stage({ level: withDoor({ open: true }), teams: { us: team('defend', runner) } });
  play.send({ type: 'setDoor', id: 'door', open: false });
  expect(play.world.doorways.open[0]).toBe(1);
  play.send({ type: 'steer', agent: 'runner', move: [1, 0] });
  expect(play.world.doorways.open[0]).toBe(0);
  play.send({ type: 'steer', agent: 'runner', move: [0, 0] });
  play.world.components.position.x[1] = 14;
  expect(play.step).toThrow('bodiesKeepToTheFloor');
});

test.each([
  ['strays', ({ world }) => world.events.push({ type: 'link', agent: 'me', id: 'elsewhere' })],
  ['is joined', ({ world }) => world.events.push({ type: 'link', agent: 'mate', id: 'ladder' })],
  [
    'fires',
    ({ world }) => world.events.push({ type: 'shot', agent: 'me', from: [1, 1, 1], to: [1, 0, 1], struck: null }),
  ],
])('linksTakeOneAtATime notices a climber who %s', async (_, tamper) => {
  const links = [{ id: 'ladder', kind: 'ladder', from: [14.6, 0, 8], to: [15.4, 3.6, 8] }];
  const play = await stage({
    level: { ...YARD, boxes: [{ min: [15, 0, 0], max: [30, 3.6, 16] }], links },
    teams: { us: team('defend', puppet('me', 14, 8), puppet('mate', 5, 8)) },
  });
  play.send({ type: 'steer', agent: 'me', move: [1, 0] });
  play.wait(1);
  tamper(play);
  expect(play.step).toThrow('linksTakeOneAtATime');
});

const secured = {
  ...source,
  level: withDoor({ key: 'card' }),
  items: [{ id: 'card', at: [3, 0, 3] }],
  cameras: [{ id: 'eye', team: 'them', at: [28, 2, 2], on: false }],
  teams: {
    ...source.teams,
    us: { ...team('defend', person('me', 5, 8), puppet('mate', 5, 12, { frags: 2 })), keys: false },
  },
};

test.each([
  ['keysAreNeeded', ({ world }) => world.events.push({ type: 'door', agent: 'me', id: 'door', open: true })],
  ['devicesKeepToTheirState', ({ world }) => world.events.push({ type: 'cameraReport', agent: null, id: 'eye' })],
  ['grenadesAddUp', ({ world }) => world.components.grenades.left[MATE * 3]--],
  [
    'grenadesAddUp',
    ({ world, send, wait }) => {
      send({ type: 'throw', agent: 'mate', kind: 'frag', at: [10, 0, 12] });
      wait(1);
      world.components.position.x[world.components.grenade.query.ids[0]] = 20;
    },
  ],
])('%s notices devices that have been tampered with (%#)', async (name, tamper) => {
  const play = await stage(secured);
  play.wait(1);
  expect(() => {
    tamper(play);
    play.wait(1);
  }).toThrow(name);
});

test('a grenade thrown from inside a wall stays there, and may not come out', async () => {
  const play = await stage(secured);
  play.send(
    { type: 'setPose', agent: 'mate', pos: [15, 0, 12] },
    { type: 'throw', agent: 'mate', kind: 'frag', at: [10, 0, 12] },
  );
  play.wait(1);
  const { position, grenade } = play.world.components;
  expect(position.x[grenade.query.ids[0]]).toBe(15);
  position.x[grenade.query.ids[0]] = 16;
  expect(play.step).toThrow('grenadesAddUp');
});

test('a climber is hit on its link, though it lands at the foot, and nowhere else', async () => {
  const links = [{ id: 'ladder', kind: 'ladder', from: [14.6, 0, 8], to: [16.4, 3.6, 8] }];
  const sniper = puppet('foe', 22, 8, { at: [22, 3.6, 8], weapon: { damage: 500 } });
  const play = await stage({
    level: { ...YARD, boxes: [{ min: [15, 0, 0], max: [30, 3.6, 16] }], links },
    teams: { us: team('defend', puppet('me', 14, 8)), them: team('defend', sniper) },
  });
  play.send({ type: 'steer', agent: 'me', move: [1, 0] });
  play.until(() => play.agent('me').pos[0] > 15.5);
  play.send({ type: 'fire', agent: 'foe', target: 'me' });
  const [[shot], [slip]] = [play.all('shot', { struck: 'me' }), play.all('slip')];
  expect(shot.to[0] - play.agent('me').pos[0]).toBeGreaterThan(1);
  play.world.events.push({ ...shot, to: [19, 5, 8] }, slip);
  expect(play.step).toThrow('shotsStopAtSolids');
});

test("health that is the host's stays when a set lowers the maximum, and nobody else's may", async () => {
  const play = await stage({
    teams: { us: team('defend', puppet('me', 5, 8, { vitals: 'host' }), puppet('mate', 5, 12)) },
  });
  play.send(...[0, 1].map((i) => ({ type: 'set', path: `teams.us.agents.${i}.health`, value: 50 })));
  expect([play.agent('me').health, play.agent('mate').health]).toEqual([100, 50]);
  play.world.components.health.max[MATE] = 40;
  expect(play.step).toThrow('suppliesAddUp');
});

test('one of a wave whose place an obstacle has taken looks from beside it', async () => {
  const waves = [{ trigger: 'start', delay: 1, agents: [person('late', 15, 8), person('later', 15, 10)] }];
  const play = await stage({
    level: { ...YARD, obstacles: [{ id: 'block', min: [14, 0, 7], max: [16, 3, 11], present: false }] },
    teams: { us: { ...team('defend'), waves }, them: team('defend', puppet('foe', 28, 9), puppet('other', 2, 9)) },
  });
  play.send({ type: 'setObstacle', id: 'block', present: true });
  play.until(() => play.saw('wave'));
  expect(play.world.components.beliefs.visible.includes(1)).toBe(true);
});
