import { Life } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import { think } from '../hfsm/index.ts';

export function thinkAsSquads(world: World): void {
  const { squad } = world;
  for (let id = 0; id < squad.size.length; id++) {
    if (squad.size[id] > 0 && squad.tactical[id]) think(world.squadMachine, world.squadMinds, world, id);
  }
}

export function thinkAsAgents(world: World): void {
  const { life } = world.health;
  for (let agent = 1; agent <= world.lastAgent; agent++) {
    if (life[agent] !== Life.absent && life[agent] !== Life.escaped)
      think(world.machines[agent], world.minds, world, agent);
  }
}
