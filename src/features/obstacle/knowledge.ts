import {
  callOut,
  entitiesWith,
  isInField,
  isVeiled,
  readEye,
  SQUAD_REVIEW_EVERY,
  Vec3,
  type World,
} from '../../api/engine.ts';
import { rethinkRoute } from './change.ts';
import { isThere, shapeOf, teamBit } from './declarations.ts';
import { isExposed, nearestOn, nearestToAgent } from './shape.ts';

// A team starts out knowing the level as it starts, and learns of a change when one of its members sees or touches it.

/** Metres from the waist. */
const TOUCH = 1;

const eye = new Vec3();
const mark = new Vec3();

export function learn(world: World, agent: number, obstacle: number): void {
  const { obstacle: obstacles, standing, role, route } = world.components;
  const team = teamBit(world, agent);
  const present = isThere(world, obstacle);
  if ((obstacles.believed[obstacle] & team) === (present ? team : 0)) return;
  const isNews = present && !(obstacles.hoped[obstacle] & team);
  obstacles.believed[obstacle] ^= team;
  obstacles.doubted[obstacle] &= ~team;
  obstacles.hoped[obstacle] &= ~team;
  const agents = entitiesWith(standing);
  for (let i = 0; i < agents.length; i++) {
    const mate = agents[i];
    if (role.team[mate] !== role.team[agent]) continue;
    const before = route.remaining[mate];
    const wasGoing = route.state[mate];
    rethinkRoute(world, mate);
    const isThwarted = route.state[mate] !== wasGoing || route.remaining[mate] > before + TOUCH;
    if (isNews && isThwarted) callOut(world, agent, 'That way is blocked');
  }
}

function isInView(world: World, agent: number, obstacle: number): boolean {
  return isInField(world, agent, mark) && isExposed(world, obstacle, eye, mark) && !isVeiled(world, eye, mark);
}

/** It looks at the nearest part, and then at the middle. */
function notices(world: World, agent: number, obstacle: number): boolean {
  if (nearestToAgent(world, obstacle, agent, eye, mark) < TOUCH) return true;
  const shape = shapeOf(world, obstacle);
  nearestOn(shape, readEye(world, agent, eye), mark);
  if (isInView(world, agent, obstacle)) return true;
  mark.x = (shape.min[0] + shape.max[0]) / 2;
  mark.z = (shape.min[2] + shape.max[2]) / 2;
  return isInView(world, agent, obstacle);
}

export function noticeChange(world: World, obstacle: number): void {
  const { obstacle: obstacles, standing, stunned } = world.components;
  const now = world.run.tick[0];
  if (now % world.ticks.obstacle.recheck === 0) obstacles.doubted[obstacle] = -1;
  if (now % SQUAD_REVIEW_EVERY !== 0 && now > obstacles.changedAt[obstacle] + 1) return;
  const truth = isThere(world, obstacle) ? -1 : 0;
  if (obstacles.believed[obstacle] === truth) return;
  const agents = entitiesWith(standing);
  for (let i = 0; i < agents.length; i++) {
    const agent = agents[i];
    const isWrong = ((obstacles.believed[obstacle] ^ truth) & teamBit(world, agent)) !== 0;
    if (isWrong && !stunned.has[agent] && notices(world, agent, obstacle)) learn(world, agent, obstacle);
  }
}
