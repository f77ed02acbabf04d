import { costOfWay, entitiesWith, findPath, setMembership, type Way, type World } from '../../api/engine.ts';
import { chargesLeft, secondsToBreach } from './breach.ts';
import { barrierOf, obstacleAt, teamBit } from './declarations.ts';

let supposed = new Uint8Array(0);

const isBelieved = (world: World, agent: number, obstacle: number): boolean =>
  (world.components.obstacle.believed[obstacle] & teamBit(world, agent)) !== 0;

/** Has the path go by what the agent's team knows. */
export function supposeAsKnown(world: World, agent: number, path: Way): void {
  const { open } = world.doorways;
  const obstacles = entitiesWith(world.components.obstacle);
  if (obstacles.length === 0) return;
  if (supposed.length !== open.length) supposed = new Uint8Array(open.length);
  supposed.set(open);
  for (let i = 0; i < obstacles.length; i++)
    supposed[barrierOf(world, obstacles[i])] = isBelieved(world, agent, obstacles[i]) ? 0 : 1;
  path.doorOpen = supposed;
}

/** Takes away those that the agent can break, and gives the least seconds that one of them takes. */
function supposeBroken(world: World, agent: number): number {
  const obstacles = entitiesWith(world.components.obstacle);
  let least = Infinity;
  for (let i = 0; i < obstacles.length; i++) {
    const seconds = isBelieved(world, agent, obstacles[i]) ? secondsToBreach(world, agent, obstacles[i]) : Infinity;
    if (seconds === Infinity) continue;
    supposed[barrierOf(world, obstacles[i])] = 1;
    least = Math.min(least, seconds);
  }
  return least;
}

/** Takes away those that the team has not seen for a while. False if there are none. */
function supposeGone(world: World, agent: number): boolean {
  const { obstacle } = world.components;
  const obstacles = entitiesWith(obstacle);
  let any = false;
  for (let i = 0; i < obstacles.length; i++) {
    const barrier = barrierOf(world, obstacles[i]);
    if (supposed[barrier] || !(obstacle.doubted[obstacles[i]] & teamBit(world, agent))) continue;
    supposed[barrier] = 1;
    any = true;
  }
  return any;
}

function addBreaches(world: World, agent: number, path: Way): void {
  for (let i = 0; i < path.obstacleCount; i++) {
    const obstacle = obstacleAt(world, path.obstacles[i]);
    if (isBelieved(world, agent, obstacle))
      path.cost += secondsToBreach(world, agent, obstacle) * world.tuning.breach.detour;
  }
}

const search = (world: World, path: Way): boolean => findPath(world.level, path) === 'complete';

/** A team with charges breaches where that is quicker, unless it is keeping quiet. */
function takeShortCut(world: World, agent: number, path: Way): void {
  const { role, squad } = world.components;
  if (chargesLeft(world, role.team[agent]) <= 0 || squad.sneaking[role.squad[agent]]) return;
  const round = costOfWay(path);
  const dx = path.to.x - path.from.x;
  const dz = path.to.z - path.from.z;
  const least = supposeBroken(world, agent);
  if (least === Infinity || Math.sqrt(dx * dx + dz * dz) + least * world.tuning.breach.detour >= round) return;
  search(world, path);
  addBreaches(world, agent, path);
  if (costOfWay(path) <= round) return;
  supposeAsKnown(world, agent, path);
  search(world, path);
}

/** With no known way, an agent breaks through, and failing that goes to see whether an obstacle is still there. */
export function considerBreaching(world: World, agent: number, path: Way, isFound: boolean): boolean {
  if (world.level.obstacles.length === 0) return isFound;
  if (isFound) {
    takeShortCut(world, agent, path);
    return true;
  }
  if (supposeBroken(world, agent) < Infinity && search(world, path)) {
    addBreaches(world, agent, path);
    return true;
  }
  return supposeGone(world, agent) && search(world, path);
}

/** The agent sets out on this path. */
export function noteObstacles(world: World, agent: number, path: Way): void {
  const { obstacle: obstacles, breaching, route } = world.components;
  if (world.level.obstacles.length === 0) return;
  let breaches = false;
  for (let i = 0; i < path.obstacleCount; i++) {
    const obstacle = obstacleAt(world, path.obstacles[i]);
    if (!isBelieved(world, agent, obstacle)) continue;
    if (secondsToBreach(world, agent, obstacle) === Infinity) {
      obstacles.believed[obstacle] &= ~teamBit(world, agent);
      obstacles.hoped[obstacle] |= teamBit(world, agent);
    } else if (!breaches) {
      breaches = true;
      setMembership(world, agent, breaching, true);
      breaching.obstacle[agent] = obstacle;
      route.hurdles[agent]++;
    }
  }
  if (!breaches) setMembership(world, agent, breaching, false);
}
