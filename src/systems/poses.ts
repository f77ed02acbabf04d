import { setMembership } from '../components/membership.ts';
import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import { readFooting } from '../mechanics/footing.ts';

// A host may put an agent anywhere, but Heistlab walks only on the ground. So for the length of the phase `move`, an
// agent that has been posed stands on the ground nearest to its pose.

const spot = new Spot();

export function setDownToWalk(world: World, agent: number): void {
  const { posed, position } = world.components;
  spot.read(position, agent).write(posed.pose, agent);
  readFooting(world, agent, spot).write(posed.ground, agent);
  spot.write(position, agent);
}

/** A pose of this tick is carried along by the step. An older one holds until the agent walks. */
export function returnToPose(world: World, agent: number): void {
  const { posed, position, climbing } = world.components;
  const dx = position.x[agent] - posed.ground.x[agent];
  const dz = position.z[agent] - posed.ground.z[agent];
  const hasWalked = dx !== 0 || dz !== 0;
  if (climbing.has[agent] || (hasWalked && posed.at[agent] !== world.run.tick[0])) {
    setMembership(world, agent, posed, false);
    return;
  }
  position.x[agent] = posed.pose.x[agent] + dx;
  position.y[agent] = posed.pose.y[agent] + (hasWalked ? position.y[agent] - posed.ground.y[agent] : 0);
  position.z[agent] = posed.pose.z[agent] + dz;
}
