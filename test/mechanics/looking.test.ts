import { expect, test } from 'vitest';
import { randomStream } from '../../src/core/random.ts';
import { Vec3 } from '../../src/core/vec3.ts';
import { keepThoseAhead, readAhead } from '../../src/mechanics/glimpse.ts';
import { Ahead, findOfTeams } from '../../src/mechanics/neighbours.ts';
import { readEye } from '../../src/mechanics/places.ts';
import { person, puppet, stage, team, WEST } from '../support/stage.ts';

test('passing over the ground behind an eye loses nobody in its view', async () => {
  const random = randomStream(1, 'crowd');
  const agents = Array.from({ length: 300 }, (_, index) => {
    const angle = (2 * Math.PI * index) / 100;
    const fieldOfView = 30 * (1 + (index % 12));
    const facing = [Math.cos(angle), Math.sin(angle)];
    return puppet(`a${index}`, 1 + 118 * random(), 1 + 118 * random(), { facing, fieldOfView, sightRange: 30 });
  });
  const level = { floors: [{ from: [0, 0], to: [120, 120] }] };
  const play = await stage({
    level,
    teams: { crowd: team('defend', ...agents), far: team('defend', puppet('b', 1, 1)) },
  });
  const { world } = play;
  const { found } = world.grid;
  const near = [0, 0];
  for (const { id } of agents) {
    const agent = play.entity(id);
    const [all, fewer] = [null, readAhead(world, agent, new Ahead())].map((ahead, side) => {
      const count = findOfTeams(world, readEye(world, agent, new Vec3()), 31, -1, ahead);
      near[side] += count;
      return [...found.subarray(0, keepThoseAhead(world, agent, found, count))];
    });
    expect(fewer).toEqual(all);
  }
  expect(near[1]).toBeLessThan(0.9 * near[0]);
});

test('an enemy is taken to be open until the latest tick that any plugin names', async () => {
  const plugins = [5, 900, 7].map((tick) => ({ name: `until${tick}`, hooks: { openUntil: () => tick } }));
  const sturdy = { health: 10_000 };
  const teams = {
    red: team('eliminate', person('red', 5, 8, sturdy)),
    blue: team('eliminate', person('blue', 15, 8, { ...sturdy, facing: WEST })),
  };
  const play = await stage({ teams }, { plugins });
  play.wait(4);
  expect(Math.max(...play.world.components.guns.openUntil)).toBe(900);
});
