import { Life, RouteState } from '../components/codes.ts';
import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import { toTicks } from '../core/units.ts';
import { makeNoise, Sound } from '../mechanics/noise.ts';
import { reportFault } from '../mechanics/report.ts';

const FOOTFALL_EVERY = toTicks(0.8);
/** Sway lost in a tick: a run takes about a second to settle. */
const SETTLING = 0.01;
const STUCK_WITHIN = 0.5;
const STUCK_AFTER = toTicks(10);

const from = new Spot();
const to = new Spot();

/** Counts the ticks in which it wanted to move, across retries, since it last gained ground. */
function watchForSticking(world: World, agent: number): void {
  const { faults, position } = world.components;
  const dx = position.x[agent] - faults.anchorX[agent];
  const dz = position.z[agent] - faults.anchorZ[agent];
  if (dx * dx + dz * dz >= STUCK_WITHIN * STUCK_WITHIN) {
    faults.anchorX[agent] = position.x[agent];
    faults.anchorZ[agent] = position.z[agent];
    faults.wanting[agent] = 0;
  } else if (++faults.wanting[agent] === STUCK_AFTER) {
    reportFault(world, agent, 'stuck', 'it gained under 0.5 m in 10 s of trying to move');
  }
}

export function move(world: World, agents: readonly number[]): void {
  const { body, position, health, route } = world.components;
  const footfall = world.run.tick[0] % FOOTFALL_EVERY === 0;
  for (let i = 0; i < agents.length; i++) {
    const agent = agents[i];
    body.sway[agent] = Math.max(body.stride[agent], body.sway[agent] - SETTLING);
    body.stride[agent] = body.carried[agent];
    body.carried[agent] = 0;
    if (health.life[agent] !== Life.standing) continue;
    if (
      route.state[agent] === RouteState.following &&
      !world.components.stunned.has[agent] &&
      route.remaining[agent] > STUCK_WITHIN
    )
      watchForSticking(world, agent);
    if (body.stepX[agent] === 0 && body.stepZ[agent] === 0) continue;
    to.copy(from.read(position, agent));
    to.x += body.stepX[agent];
    to.z += body.stepZ[agent];
    to.reachFrom(world, from);
    to.write(position, agent);
    const dx = to.x - from.x;
    const dz = to.z - from.z;
    body.stepX[agent] = dx;
    body.stepZ[agent] = dz;
    body.stride[agent] = Math.sqrt(dx * dx + dz * dz);
    world.components.tally.distance[agent] += body.stride[agent];
  }
  if (!footfall) return;
  for (let i = 0; i < agents.length; i++) {
    const agent = agents[i];
    if (body.stride[agent] < body.walkStride[agent] * 1.3 || health.life[agent] !== Life.standing) continue;
    const radius =
      (world.tuning.hearing.footsteps * (1 - body.stealth[agent]) * (body.stride[agent] / body.runStride[agent])) | 0;
    if (radius > 0) makeNoise(world, agent, radius, Sound.ordinary);
  }
}
