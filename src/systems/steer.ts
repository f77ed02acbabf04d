import { Life, Look, NOBODY, ROUTE_CORNERS, ROUTE_DOORS, RouteState } from '../components/codes.ts';
import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import { toTicks } from '../core/units.ts';
import { canWalkStraight } from '../level/surface.ts';
import { claimantOf } from '../mechanics/claims.ts';
import { readDoorstep } from '../mechanics/doorsteps.ts';
import { isInSight, isWithin } from '../mechanics/places.ts';
import { replanRoute } from '../mechanics/routes.ts';

/** Corners lie on the very edge of the floor, so one that is cut short can leave the agent on the wrong side of a wall. */
const CORNER_REACHED = 1e-9;
const GOAL_REACHED = 0.05;
/** In a crowd it may not get to a corner, and skips one this near if the way on is open. */
const SKIPS_WITHIN = 0.9;
const DOOR_AHEAD = 1.9;
/** Jostled this near to its goal, an agent settles for where it is. */
const NEAR_ENOUGH = 1.3;
const JOSTLED_AFTER = toTicks(0.5);
const GIVE_UP_AFTER = toTicks(3);
const STOPPED = 0.04;
/** It turns on the spot while its way is further round than this cosine. */
const TURN_FIRST = -0.1;

const here = new Spot();
const step = new Spot();

/** The first shut door of the route that the agent has come up to. */
function findDoorAhead(world: World, agent: number): number {
  const { route, position } = world.components;
  for (let i = 0; i < route.doorCount[agent]; i++) {
    const index = route.doors[agent * ROUTE_DOORS + i];
    if (world.doorways.open[index]) continue;
    const door = world.doorways.entity[index];
    const reach = Math.max(DOOR_AHEAD, world.scene.level.doors[index].width / 2 + 0.8);
    if (!isWithin(position, agent, position, door, reach) || !readDoorstep(world, agent, door, step)) continue;
    here.read(position, agent);
    if (canWalkStraight(world.level, world.doorways.open, here.polygon, here, step)) return door;
  }
  return NOBODY;
}

function isOpenTo(world: World, agent: number, corner: number): boolean {
  const { corners } = world.components.route;
  step.x = corners[corner];
  step.y = corners[corner + 1];
  step.z = corners[corner + 2];
  here.read(world.components.position, agent);
  return canWalkStraight(world.level, null, here.polygon, here, step);
}

function recover(world: World, agent: number): void {
  const { route } = world.components;
  const stalled = route.stalled[agent];
  const atGoal = route.next[agent] === route.count[agent] - 1 && route.remaining[agent] < NEAR_ENOUGH;
  if (atGoal && isInSight(world, world.components.position, agent, route.goal, agent))
    route.state[agent] = RouteState.arrived;
  else if (stalled >= GIVE_UP_AFTER || !replanRoute(world, agent)) route.state[agent] = RouteState.blocked;
}

function followRoute(world: World, agent: number): void {
  const { route, position, body } = world.components;
  if (route.doorCount[agent] > 0) {
    const door = findDoorAhead(world, agent);
    if (door !== NOBODY) {
      route.door[agent] = door;
      route.state[agent] = RouteState.doorShut;
      return;
    }
  }
  for (;;) {
    const corner = (agent * ROUTE_CORNERS + route.next[agent]) * 3;
    const dx = route.corners[corner] - position.x[agent];
    const dz = route.corners[corner + 2] - position.z[agent];
    const distance = Math.sqrt(dx * dx + dz * dz);
    const last = route.next[agent] >= route.count[agent] - 1;
    if (route.nearest[agent] === Number.MAX_VALUE) {
      route.beyond[agent] = last && !route.cut[agent] ? 0 : Math.max(0, route.remaining[agent] - distance);
    }
    route.remaining[agent] = route.beyond[agent] + distance;
    const skips = !last && route.stalled[agent] > 0 && distance < SKIPS_WITHIN && isOpenTo(world, agent, corner + 3);
    if (distance > (last ? GOAL_REACHED : CORNER_REACHED) && !skips) {
      const pace = route.stride[agent] * body.paceLeft[agent];
      const share = Math.min(1, pace / distance);
      body.stepX[agent] = dx * share;
      body.stepZ[agent] = dz * share;
      if (distance > route.nearest[agent] - 0.01) {
        if (!body.turning[agent] && ++route.stalled[agent] % JOSTLED_AFTER === 0) recover(world, agent);
      } else {
        // A new route's first corner is no progress yet.
        if (route.nearest[agent] !== Number.MAX_VALUE && route.stalled[agent] > 0) route.stalled[agent]--;
        route.nearest[agent] = distance;
      }
      return;
    }
    route.nearest[agent] = Number.MAX_VALUE;
    route.stalled[agent] = 0;
    if (!last) route.next[agent]++;
    else {
      if (!route.cut[agent]) route.state[agent] = RouteState.arrived;
      else if (!replanRoute(world, agent)) route.state[agent] = RouteState.blocked;
      return;
    }
  }
}

/** Turns the body, at its own rate, toward what it looks at or else the way that it goes. */
function turn(world: World, agent: number): void {
  const { body, intent, position, combat } = world.components;
  let x = body.stepX[agent];
  let z = body.stepZ[agent];
  let looks = true;
  if (intent.look[agent] === Look.point) {
    x = intent.lookX[agent] - position.x[agent];
    z = intent.lookZ[agent] - position.z[agent];
  } else if (intent.look[agent] === Look.target && combat.target[agent] !== NOBODY) {
    x = world.components.beliefs.x[combat.slot[agent]] - position.x[agent];
    z = world.components.beliefs.z[combat.slot[agent]] - position.z[agent];
  } else if (intent.look[agent] === Look.heading) {
    x = intent.lookX[agent];
    z = intent.lookZ[agent];
  } else looks = false;
  body.turning[agent] = 0;
  const squared = x * x + z * z;
  if (squared < 1e-8) return;
  const length = Math.sqrt(squared);
  const faceX = body.faceX[agent];
  const faceZ = body.faceZ[agent];
  const cos = (x * faceX + z * faceZ) / length;
  if (cos >= body.turnCos[agent]) {
    body.faceX[agent] = x / length;
    body.faceZ[agent] = z / length;
  } else {
    const sin = faceX * z - faceZ * x < 0 ? -body.turnSin[agent] : body.turnSin[agent];
    body.faceX[agent] = faceX * body.turnCos[agent] - faceZ * sin;
    body.faceZ[agent] = faceZ * body.turnCos[agent] + faceX * sin;
    body.turning[agent] = looks || cos < TURN_FIRST ? 1 : 0;
  }
  const share = looks ? world.tuning.movement.sideways : body.turning[agent] ? 0 : 1;
  body.stepX[agent] *= share;
  body.stepZ[agent] *= share;
}

/** A patient holds still while it is being treated, unless it is under fire. */
function isBeingTreated(world: World, agent: number): boolean {
  const medic = claimantOf(world, agent, agent);
  return (
    medic !== NOBODY &&
    world.components.intent.use[medic] === agent &&
    world.run.tick[0] - world.components.senses.shotAtTick[agent] > JOSTLED_AFTER
  );
}

/** Turns intents into a facing and the step that each agent means to take. */
export function steer(world: World, agents: readonly number[]): void {
  const { body, intent, route, health, role, stunned } = world.components;
  for (let i = 0; i < agents.length; i++) {
    const agent = agents[i];
    const following = route.state[agent] === RouteState.following;
    const carriesOn =
      body.running[agent] && !following && body.stride[agent] > STOPPED ? world.tuning.movement.momentum : 0;
    const lastX = body.stepX[agent];
    const lastZ = body.stepZ[agent];
    body.stepX[agent] = body.stepZ[agent] = body.running[agent] = 0;
    if (health.life[agent] !== Life.standing || stunned.has[agent]) continue;
    body.crouched[agent] = intent.crouch[agent];
    if (role.external[agent] && !following) {
      const pace = intent.crouch[agent] ? body.walkStride[agent] : body.runStride[agent];
      const laden = pace * body.paceLeft[agent];
      body.stepX[agent] = intent.moveX[agent] * laden;
      body.stepZ[agent] = intent.moveZ[agent] * laden;
    } else if (following && !isBeingTreated(world, agent)) {
      followRoute(world, agent);
      body.running[agent] =
        route.state[agent] === RouteState.following && route.stride[agent] > body.walkStride[agent] ? 1 : 0;
    }
    turn(world, agent);
    if (carriesOn === 0) continue;
    body.running[agent] = 1;
    body.stepX[agent] = lastX * carriesOn;
    body.stepZ[agent] = lastZ * carriesOn;
  }
}
