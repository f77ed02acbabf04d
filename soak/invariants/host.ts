import type { Command } from '../../src/core/commands.ts';
import { InputError } from '../../src/core/errors.ts';
import type { Point } from '../../src/core/vec3.ts';
import { agentsOf } from '../../src/mechanics/lookup.ts';
import { pointOf } from '../../src/mechanics/places.ts';
import { idOf } from '../../src/mechanics/report.ts';
import { advance, command, findPath, hashWorld, type World } from '../../src/sim/index.ts';
import { type Check, carriedOut, commanded } from './check.ts';

/** With `"vitals": "host"`, health is what `setHealth` last gave. */
export function hostsKeepTheirHealth(world: World): Check {
  const { health, hostVitals } = world.components;
  const points = health.points.slice();
  return (events) => {
    const recast = commanded(events, ['spawn', 'remove']);
    for (const agent of recast ? [] : hostVitals.query.ids) {
      const id = idOf(world, agent);
      const wanted = carriedOut(events, 'setHealth').findLast((sent) => sent.agent === id)?.health ?? points[agent];
      if (health.points[agent] !== wanted)
        return `${id} has ${health.points[agent]} health, and its host gave it ${wanted}`;
    }
    points.set(health.points);
    return null;
  };
}

/** One who is posed, and neither walks nor falls, ends the tick exactly there. */
export function posesAreKept(world: World): Check {
  const { position, body, standing, climbing } = world.components;
  return (events) => {
    const poses = new Map(carriedOut(events, 'setPose').map(({ agent, pos }) => [agent, pos]));
    if (poses.size === 0 || commanded(events, ['spawn', 'remove', 'setHealth'])) return null;
    for (const agent of agentsOf(world)) {
      const pos = poses.get(idOf(world, agent));
      if (!pos || !standing.has[agent] || climbing.has[agent] || body.stepX[agent] !== 0 || body.stepZ[agent] !== 0)
        continue;
      const at = pointOf(position, agent);
      if (at.some((value, axis) => value !== pos[axis]))
        return `${idOf(world, agent)} was put at ${pos}, and is at ${at}`;
    }
    return null;
  };
}

const NOT_NUMBERS = [Number.NaN, Infinity, -Infinity, '1', null, undefined, [1], {}];

/** Sends a running world what a faulty game might. Each must be a clear error, and leave the world as it was. */
export function sendNonsense(world: World, agent: string, choice: number): void {
  const bad = NOT_NUMBERS[choice % NOT_NUMBERS.length] as number;
  const at = [1, 0, 1].with(choice % 3, bad) as unknown as Point;
  const commands: Command[] = [
    { type: 'setPose', agent, pos: at },
    { type: 'setPose', agent, pos: [1, 0, 1], facing: [bad, 1] },
    { type: 'setHealth', agent, health: bad },
    { type: 'damage', agent, amount: bad },
    { type: 'steer', agent, move: [1, bad] },
    { type: 'order', order: 'goTo', agent, at },
    { type: 'noise', at, radius: 5 },
  ];
  const calls = [
    ...commands.map((input) => () => command(world, input)),
    () => findPath(world, [1, 0, 1], at),
    () => advance(world, bad),
  ];
  const [hash, queued] = [hashWorld(world), world.pending.length];
  calls.forEach((call, index) => {
    try {
      call();
    } catch (error) {
      if (error instanceof InputError) return;
      throw error;
    }
    throw new Error(`${String(bad)} passed for a number in ${commands[index]?.type ?? call}`);
  });
  if (hashWorld(world) !== hash || world.pending.length !== queued) throw new Error('bad input changed the world');
}
