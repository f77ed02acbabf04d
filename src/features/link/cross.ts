import {
  ACTIVITIES,
  type BakedLink,
  emitAdded,
  fallToGround,
  giveNews,
  headingBetween,
  isWithin,
  leaveBlockedGround,
  makeNoise,
  NOBODY,
  pointOnLink,
  ROUTE_CORNERS,
  RouteState,
  replanRoute,
  Sound,
  Spot,
  setMembership,
  toTicks,
  Vec3,
  type World,
} from '../../api/engine.ts';
import { ticksOn } from './costs.ts';
import { isReversed, linkOf, NO_CROSSING } from './declarations.ts';

const SHOWN_AS = {
  ladder: ACTIVITIES.indexOf('climb'),
  drop: ACTIVITIES.indexOf('drop'),
  mantle: ACTIVITIES.indexOf('mantle'),
};

const start = new Spot();
const end = new Spot();
const feet = new Spot();
const heading = new Vec3();

export function readEnd(link: BakedLink, isTo: boolean, out: Spot): Spot {
  out.load(isTo ? link.to : link.from).polygon = isTo ? link.toPolygon : link.fromPolygon;
  return out;
}

function report(world: World, agent: number, type: 'link' | 'slip'): void {
  const { id, kind } = world.level.links[linkOf(world.components.onLink.crossing[agent])];
  if (world.listening) emitAdded(world, type, { agent, id, kind });
}

/** A ladder is faced whichever way it is climbed. */
function faceAlong(world: World, agent: number, isBackward: boolean): void {
  const { body } = world.components;
  if (start.x === end.x && start.z === end.z) return;
  headingBetween(isBackward ? end : start, isBackward ? start : end, heading);
  body.faceX[agent] = heading.x;
  body.faceZ[agent] = heading.z;
}

export function mount(world: World, agent: number, crossing: number): void {
  const { onLink, climbing, linkUser, position, body, intent, melee, weapon } = world.components;
  const link = world.level.links[linkOf(crossing)];
  readEnd(link, isReversed(crossing), start);
  readEnd(link, !isReversed(crossing), end);
  setMembership(world, agent, onLink, true);
  setMembership(world, agent, climbing, true);
  setMembership(world, agent, melee, false);
  onLink.crossing[agent] = crossing;
  onLink.needed[agent] = ticksOn(world, agent, link);
  feet.read(position, agent).write(onLink.start, agent);
  feet.write(onLink.last, agent);
  feet.write(climbing.below, agent);
  climbing.activity[agent] = SHOWN_AS[link.kind];
  linkUser.awaited[agent] = NO_CROSSING;
  body.stepX[agent] = body.stepZ[agent] = 0;
  body.running[agent] = body.turning[agent] = body.crouched[agent] = intent.shoot[agent] = weapon.aimed[agent] = 0;
  intent.use[agent] = NOBODY;
  faceAlong(world, agent, link.kind === 'ladder' && end.y < start.y);
  report(world, agent, 'link');
}

function letGo(world: World, agent: number): void {
  setMembership(world, agent, world.components.onLink, false);
  setMembership(world, agent, world.components.climbing, false);
  giveNews(world, agent);
}

/** The engine has put it on the ground already. */
export function slip(world: World, agent: number): void {
  if (!world.components.onLink.has[agent]) return;
  report(world, agent, 'slip');
  letGo(world, agent);
}

/** Takes up the route after the corner at which the link lands. */
function resumeRoute(world: World, agent: number, crossing: number, wasMoved: boolean): void {
  const { route, linkUser } = world.components;
  if (route.state[agent] !== RouteState.following) return;
  const corner = route.next[agent];
  const slot = agent * ROUTE_CORNERS + corner;
  // The route may have been planned again while it climbed.
  const isSame = route.hurdles[agent] > 0 && linkUser.crossings[slot] === crossing;
  if (wasMoved || !isSame || corner + 2 >= route.count[agent]) {
    if (!replanRoute(world, agent)) route.state[agent] = RouteState.blocked;
    return;
  }
  linkUser.crossings[slot] = NO_CROSSING;
  route.hurdles[agent]--;
  route.next[agent] = corner + 2;
  route.remaining[agent] = Math.max(0, route.beyond[agent] - world.level.links[linkOf(crossing)].length);
  route.nearest[agent] = Number.MAX_VALUE;
  route.stalled[agent] = 0;
}

function land(world: World, agent: number, crossing: number): void {
  end.write(world.components.position, agent);
  letGo(world, agent);
  resumeRoute(world, agent, crossing, leaveBlockedGround(world, agent));
  const thud = Math.round(world.tuning.link.thud * (1 - world.components.body.stealth[agent]));
  if (world.level.links[linkOf(crossing)].kind === 'drop' && thud > 0) makeNoise(world, agent, thud, Sound.ordinary);
}

/** Sets `feet` to where the agent has got, and gives the end that it would fall to. */
function placeFeet(world: World, agent: number, link: BakedLink): Spot {
  const { onLink } = world.components;
  const ticks = onLink.ticks[agent];
  const mounting = Math.min(toTicks(world.tuning.link.mountTime), onLink.needed[agent] - 1);
  if (ticks <= mounting) {
    const share = ticks / mounting;
    feet.read(onLink.start, agent);
    feet.x += (start.x - feet.x) * share;
    feet.y += (start.y - feet.y) * share;
    feet.z += (start.z - feet.z) * share;
    return start;
  }
  const share = (ticks - mounting) / (onLink.needed[agent] - mounting);
  pointOnLink(link, link.length * (isReversed(onLink.crossing[agent]) ? 1 - share : share), feet);
  if (link.kind === 'mantle') return share < 0.5 ? start : end;
  return start.y < end.y ? start : end;
}

export function advanceOnLink(world: World, agent: number): void {
  const { onLink, climbing, position, stunned, tally, route } = world.components;
  // A host has put it somewhere else.
  const isMoved = !isWithin(position, agent, onLink.last, agent, 0) || position.y[agent] !== onLink.last.y[agent];
  if (isMoved || stunned.has[agent]) {
    if (!isMoved) fallToGround(world, agent);
    if (isMoved) letGo(world, agent);
    else slip(world, agent);
    if (route.state[agent] === RouteState.following && !replanRoute(world, agent))
      route.state[agent] = RouteState.blocked;
    return;
  }
  const crossing = onLink.crossing[agent];
  const link = world.level.links[linkOf(crossing)];
  readEnd(link, isReversed(crossing), start);
  readEnd(link, !isReversed(crossing), end);
  tally.distance[agent] += link.length / onLink.needed[agent];
  if (++onLink.ticks[agent] >= onLink.needed[agent]) {
    land(world, agent, crossing);
    return;
  }
  const below = placeFeet(world, agent, link);
  below.write(climbing.below, agent);
  feet.polygon = below.polygon;
  feet.write(position, agent);
  feet.write(onLink.last, agent);
}
