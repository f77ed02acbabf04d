import { bakeLevel } from '../../src/level/bake.ts';
import { Session } from '../../src/sandbox/session/session.ts';
import { Simulation } from '../../src/sandbox/session/simulation.ts';
import { loadScene } from '../../src/scene/index.ts';
import { command, createWorld, hashWorld, onEvent, step } from '../../src/sim/index.ts';

export const [LEADER, MEDIC, SENTRY] = ['crew.rifleman.1', 'crew.medic.1', 'security.sentry.1'];

/** A heist that takes over a minute, with a sentry who is walled off and so can neither see nor be seen. */
export function shopSource(more = {}) {
  return {
    name: 'Shop',
    timeLimit: 120,
    bleedOutTime: 20,
    level: {
      boxes: [
        { min: [0, -0.2, 0], max: [24, 0, 12] },
        { min: [20, 0, 0], max: [20.4, 3, 12] },
        { min: [8, 0, 2], max: [9, 1.1, 4] },
      ],
    },
    vaults: [{ id: 'safe', at: [17, 0, 6], crackTime: 60, bags: 1 }],
    exits: [{ id: 'van', at: [2, 0, 6], radius: 1.5 }],
    teams: {
      crew: {
        goal: 'heist',
        agents: [
          { role: 'rifleman', at: [4, 0, 6] },
          { role: 'medic', at: [3, 0, 7] },
          { role: 'sniper', at: [3, 0, 5] },
        ],
      },
      security: { goal: 'defend', agents: [{ role: 'sentry', at: [22, 0, 6] }] },
    },
    ...more,
  };
}

export const knockDown = (agent, tick) => ({ type: 'damage', agent, amount: 1000, tick });

export async function sessionOf(source = shopSource(), commands = [], seed = 3) {
  const scene = await loadScene(source, { file: 'shop.json' });
  return new Session(new Simulation({ scene, level: bakeLevel(scene.level), seed, plugins: [], commands }));
}

/** The reference: one world, stepped straight through with no snapshot. */
export function playStraight({ scene, level, seed, commands }, ticks) {
  const world = createWorld(scene, level, { seed });
  const events = [];
  onEvent(world, (event) => events.push(event));
  for (const next of commands) command(world, next);
  for (let tick = 0; tick < ticks; tick++) step(world);
  return { world, events, hash: hashWorld(world) };
}
