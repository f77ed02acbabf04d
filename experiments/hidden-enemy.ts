import { Life } from '../src/components/codes.ts';
import { randomStream } from '../src/core/random.ts';
import { Vec3 } from '../src/core/vec3.ts';
import { isClear } from '../src/level/sight.ts';
import { polygonCentre } from '../src/level/surface.ts';
import { loadScene, type Scene } from '../src/scene/index.ts';
import { command, onEvent, resetWorld, step, type World } from '../src/sim/index.ts';
import type { Sample } from './probes.ts';

const GHOST = 'ghost';
const TICKS = 900;
/** An agent's eye moves between the check and its next look, so the check is made from all round it. */
const AROUND = [
  [0, 0],
  [0.4, 0.4],
  [-0.4, 0.4],
  [0.4, -0.4],
  [-0.4, -0.4],
];

/** The scene with one more enemy of everyone's, which the experiment moves and which makes no sound. */
export function withGhost({ source, agents }: Scene): Promise<Scene> {
  const ghost = { id: GHOST, role: 'rifleman', at: agents[0].at, control: 'external' };
  const teams = {
    ...(source.teams as object),
    ghosts: { goal: 'defend', roles: { rifleman: { stealth: 1 } }, agents: [ghost] },
  };
  return loadScene({ ...source, teams, endless: true });
}

/** Whether everyone would miss someone at this spot even with every door open. */
function isHidden(world: World, spot: Vec3): boolean {
  const { x, y, z } = world.components.position;
  return world.scene.agents.every(({ id }, index) => {
    const agent = index + 1;
    if (id === GHOST || world.components.health.life[agent] === Life.dead) return true;
    if (Math.hypot(x[agent] - spot.x, y[agent] - spot.y, z[agent] - spot.z) < 2.5) return false;
    return AROUND.every(([dx, dz]) =>
      [0.85, 1.6].every((eye) =>
        [0.2, 0.85, 1.8].every((part) => {
          const from = new Vec3(x[agent] + dx, y[agent] + eye, z[agent] + dz);
          return !isClear(world.level, null, from, new Vec3(spot.x - dx, spot.y + part, spot.z - dz));
        }),
      ),
    );
  });
}

/** Plays on with the ghost flitting between hiding places, and lists everyone else's decisions. */
function haunt(world: World, seed: number, purpose: string): string[] {
  resetWorld(world, seed);
  const random = randomStream(seed, purpose);
  const decisions: string[] = [];
  const stop = onEvent(world, (event) => {
    const decided = event.type === 'state' || event.type === 'schedule' || event.type === 'order';
    if (decided && event.agent !== GHOST) decisions.push(JSON.stringify(event));
  });
  const spot = new Vec3();
  for (let tick = 0; tick < TICKS; tick++) {
    for (let tries = 0; tries < 10_000 && ((tries === 0 && tick % 20 === 0) || !isHidden(world, spot)); tries++) {
      polygonCentre(world.level, Math.floor(random() * world.level.nav.polygonCount), spot);
    }
    command(world, { type: 'setPose', agent: GHOST, pos: spot.toPoint(), crouch: true });
    step(world);
  }
  stop();
  return decisions;
}

export function hiddenEnemyChangesNothing(world: World): Sample {
  const first = haunt(world, world.seed, 'first haunting');
  const second = haunt(world, world.seed, 'second haunting');
  return { runs: 1, decisions: first.length, changed: Number(String(first) !== String(second)) };
}
