import { expect, test } from 'vitest';
import { BagState } from '../../src/components/codes.ts';
import { resetMind } from '../../src/hfsm/index.ts';
import { bake, person, puppet, sceneOf, stage, team, WALLED, YARD } from '../support/stage.ts';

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
  ['numbersAreFinite', ({ world }) => world.cover.watch.x.fill(Number.NaN)],
  ['bodiesKeepToTheFloor', ({ world }) => Object.assign(world.position.x, { [MATE]: 18 })],
  ['bodiesKeepToTheFloor', ({ world }) => Object.assign(world.position.y, { [MATE]: 2 })],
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
  ['suppliesAddUp', ({ world }) => world.health.points[MATE]--],
  ['suppliesAddUp', ({ world }) => world.ammo.spare[MATE]++],
  ['bagsAddUp', ({ world }) => world.bag.state.fill(BagState.carried)],
  ['statesFollowEvents', ({ world }) => resetMind(world.minds, MATE)],
  ['claimsAreHeld', ({ world }) => Object.assign(world.entity.claimant, { [world.vaults[0]]: MATE })],
])('%s notices a world that has been tampered with (%#)', async (name, tamper) => {
  const play = await stage(source);
  play.wait(1);
  expect(() => {
    tamper(play);
    play.wait(3);
  }).toThrow(name);
});
