import { ROUTE_CORNERS, RouteState } from '../components/codes.ts';
import { setMembership } from '../components/membership.ts';
import { giveNews } from '../components/signals.ts';
import { Spot } from '../components/spot.ts';
import type { Command } from '../core/commands.ts';
import type { Heading } from '../core/vec3.ts';
import { canWalkStraight } from '../level/surface.ts';
import { releaseCover } from '../mechanics/claims.ts';
import { readFooting } from '../mechanics/footing.ts';
import { agentOf } from '../mechanics/lookup.ts';
import { replanRoute } from '../mechanics/routes.ts';
import { isStanding } from '../mechanics/squads.ts';
import { searchGround } from './ground.ts';
import { type Plan, whyOut } from './plan.ts';
import type { World } from './world.ts';

/** Metres up to which a pose is a nudge, which leaves the agent its route, its cover and its place on a link. */
const NUDGE = 0.6;

function face(world: World, agent: number, [x, z]: Heading): void {
  const length = Math.sqrt(x * x + z * z);
  if (length < 1e-9) return;
  world.components.body.faceX[agent] = x / length;
  world.components.body.faceZ[agent] = z / length;
}

function hasWayToCorner(world: World, agent: number): boolean {
  const { corners, next } = world.components.route;
  const at = (agent * ROUTE_CORNERS + next[agent]) * 3;
  const corner = new Spot().load([corners[at], corners[at + 1], corners[at + 2]]);
  const feet = readFooting(world, agent, new Spot());
  return canWalkStraight(world.level, null, feet.polygon, feet, corner);
}

function mendPlans(world: World, agent: number, isNudge: boolean): void {
  const { route, cover } = world.components;
  if (!isNudge) {
    giveNews(world, agent);
    if (cover.since[agent] > 0) releaseCover(world, agent);
  }
  if (route.state[agent] !== RouteState.following || (isNudge && hasWayToCorner(world, agent))) return;
  if (!replanRoute(world, agent)) route.state[agent] = RouteState.blocked;
}

export function planPose(
  world: World,
  { agent: id, pos, facing, crouch }: Extract<Command, { type: 'setPose' }>,
): Plan {
  const agent = agentOf(world, id);
  return () => {
    if (!isStanding(world, agent)) return whyOut(world, agent);
    const { position, body, posed, role, climbing, intent } = world.components;
    const [dx, dy, dz] = [pos[0] - position.x[agent], pos[1] - position.y[agent], pos[2] - position.z[agent]];
    const isNudge = dx * dx + dy * dy + dz * dz <= NUDGE * NUDGE;
    if (climbing.has[agent] && isNudge) return `${id} is on a link`;
    setMembership(world, agent, climbing, false);
    // The host's movement shows, and is heard, like anyone's.
    if (role.external[agent]) body.carried[agent] = Math.min(body.runStride[agent], Math.sqrt(dx * dx + dz * dz));
    const pose = new Spot().load(pos);
    // Far from any ground, it keeps the last that it had.
    pose.polygon = searchGround(world, pos)?.polygon ?? position.polygon[agent];
    pose.write(position, agent);
    setMembership(world, agent, posed, true);
    posed.at[agent] = world.run.tick[0];
    if (dx !== 0 || dy !== 0 || dz !== 0) mendPlans(world, agent, isNudge);
    if (facing) face(world, agent, facing);
    if (crouch !== undefined) intent.crouch[agent] = crouch ? 1 : 0;
  };
}
