import {
  type BakedLink,
  entitiesWith,
  headingBetween,
  ROUTE_CORNERS,
  RouteState,
  replanRoute,
  Spot,
  Vec3,
  type Way,
  type World,
} from '../../api/engine.ts';
import { speedOn } from './costs.ts';
import { mount, readEnd } from './cross.ts';
import { isReversed, linkOf, NO_CROSSING } from './declarations.ts';

/** Metres from a link's end within which an agent gets onto it. */
const MOUNTS_WITHIN = 0.6;
/** One who has joined the queue keeps its turn when jostled this much further off. */
const JOSTLED = 1;
/** The cosine of the angle within which a stick pushes onto a link. */
const PUSHES_ONTO = 0.7;
const STEP_UP = 0.5;

const start = new Spot();
const end = new Spot();
const heading = new Vec3();

export function noteLinks(world: World, agent: number, path: Way): void {
  const { linkUser, route } = world.components;
  if (!linkUser.has[agent]) return;
  const first = agent * ROUTE_CORNERS;
  linkUser.crossings.fill(NO_CROSSING, first, first + ROUTE_CORNERS);
  for (let i = 0; i < path.linkCount; i++) {
    route.hurdles[agent] = Math.min(route.hurdles[agent] + 1, 2 * ROUTE_CORNERS);
    if (path.linkCorners[i] < ROUTE_CORNERS)
      linkUser.crossings[first + path.linkCorners[i]] = path.links[i] * 2 + path.linkReversed[i];
  }
}

function metresTo(world: World, agent: number, { x, z }: Spot): number {
  const { position } = world.components;
  const dx = x - position.x[agent];
  const dz = z - position.z[agent];
  return Math.sqrt(dx * dx + dz * dz);
}

function isNearStart(world: World, agent: number, crossing: number, metres: number): boolean {
  readEnd(world.level.links[linkOf(crossing)], isReversed(crossing), start);
  return metresTo(world, agent, start) < metres;
}

/** The crossing that its route has brought it to. */
function crossingOnRoute(world: World, agent: number): number {
  const { route, linkUser } = world.components;
  if (route.state[agent] !== RouteState.following || route.hurdles[agent] === 0) return NO_CROSSING;
  for (let corner = 0; corner <= route.next[agent]; corner++) {
    const crossing = linkUser.crossings[agent * ROUTE_CORNERS + corner];
    if (crossing === NO_CROSSING) continue;
    if (corner < route.next[agent]) {
      // Steering knows nothing of links, and has gone on to the corner after.
      route.next[agent] = corner;
      route.beyond[agent] = route.remaining[agent] + world.level.links[linkOf(crossing)].length;
    }
    const slack = crossing === linkUser.awaited[agent] ? JOSTLED : 0;
    return isNearStart(world, agent, crossing, world.tuning.link.waitsAt + slack) ? crossing : NO_CROSSING;
  }
  return NO_CROSSING;
}

/** The crossing that an external agent's stick pushes it onto. */
function crossingAtStick(world: World, agent: number): number {
  const { intent, position } = world.components;
  const x = intent.moveX[agent];
  const z = intent.moveZ[agent];
  if (x === 0 && z === 0) return NO_CROSSING;
  const { links } = world.level;
  for (let crossing = 0; crossing < 2 * links.length; crossing++) {
    const link = links[linkOf(crossing)];
    if ((link.kind === 'drop' && isReversed(crossing)) || !isNearStart(world, agent, crossing, MOUNTS_WITHIN)) continue;
    if (Math.abs(start.y - position.y[agent]) > STEP_UP) continue;
    headingBetween(start, readEnd(link, !isReversed(crossing), end), heading);
    if (heading.x * x + heading.z * z > PUSHES_ONTO * Math.sqrt(x * x + z * z)) return crossing;
  }
  return NO_CROSSING;
}

/** Whoever came first goes first, from either end. */
function isFirst(world: World, agent: number, agents: readonly number[]): boolean {
  const { awaited, since } = world.components.linkUser;
  for (let i = 0; i < agents.length; i++) {
    const other = agents[i];
    if (other === agent || linkOf(awaited[other]) !== linkOf(awaited[agent])) continue;
    if (since[other] < since[agent] || (since[other] === since[agent] && other < agent)) return false;
  }
  return true;
}

function crossingInUse(world: World, link: number): number {
  const { onLink } = world.components;
  const climbers = entitiesWith(onLink);
  for (let i = 0; i < climbers.length; i++)
    if (linkOf(onLink.crossing[climbers[i]]) === link) return onLink.crossing[climbers[i]];
  return NO_CROSSING;
}

/** Whether an obstacle is across the link, which the agent then knows. */
function meetsObstacle(world: World, agent: number, { barriers }: BakedLink): boolean {
  let meets = false;
  for (let i = 0; i < barriers.length; i++) {
    if (world.doorways.open[barriers[i]]) continue;
    meets = true;
    for (const hook of world.game.hooks.meetObstacle) hook(world, agent, world.doorways.entity[barriers[i]]);
  }
  return meets;
}

/** Waiting for a turn is not being stuck. */
function standAndWait(world: World, agent: number): void {
  const { body, route, faults } = world.components;
  body.stepX[agent] = body.stepZ[agent] = body.running[agent] = route.stalled[agent] = faults.wanting[agent] = 0;
}

function takeTurnAtLink(world: World, agent: number, agents: readonly number[]): void {
  const { linkUser, route, body } = world.components;
  const crossing = linkUser.awaited[agent];
  const link = world.level.links[linkOf(crossing)];
  const inUse = crossingInUse(world, linkOf(crossing));
  const isAtStart = isNearStart(world, agent, crossing, MOUNTS_WITHIN);
  // The next in line steps up behind one who goes the same way, and leaves room for one who comes the other.
  if (!isFirst(world, agent, agents) || (inUse !== NO_CROSSING && (isAtStart || inUse !== crossing))) {
    if (route.state[agent] === RouteState.following) standAndWait(world, agent);
  } else if (!isAtStart) {
    // However its file dawdles, it does not keep the queue waiting.
    route.stride[agent] = Math.max(route.stride[agent], body.walkStride[agent]);
  } else if (!meetsObstacle(world, agent, link) && speedOn(world, agent, link.kind) > 0) {
    mount(world, agent, crossing);
  } else if (route.state[agent] === RouteState.following) {
    standAndWait(world, agent);
    if (!replanRoute(world, agent)) route.state[agent] = RouteState.blocked;
  }
}

/** Runs once steering has chosen each step, and holds back those whose way goes on by a link. */
export function queueAtLinks(world: World, agents: readonly number[]): void {
  const { linkUser, role, stunned } = world.components;
  for (let i = 0; i < agents.length; i++) {
    const agent = agents[i];
    let crossing = NO_CROSSING;
    if (!stunned.has[agent]) {
      crossing = crossingOnRoute(world, agent);
      if (crossing === NO_CROSSING && role.external[agent]) crossing = crossingAtStick(world, agent);
    }
    if (crossing !== linkUser.awaited[agent]) linkUser.since[agent] = world.run.tick[0];
    linkUser.awaited[agent] = crossing;
  }
  for (let i = 0; i < agents.length; i++)
    if (linkUser.awaited[agents[i]] !== NO_CROSSING) takeTurnAtLink(world, agents[i], agents);
}
