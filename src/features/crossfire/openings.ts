// Which opening an enemy will come by, and whether to draw it on to a better one.
import {
  ANY_DISTANCE,
  centimetresBetween,
  coverNear,
  EYE_HEIGHT,
  findWay,
  headingBetween,
  isClear,
  isSpare,
  memberOf,
  NOBODY,
  readAlong,
  readEye,
  Spot,
  Vec3,
  type World,
} from '../../api/engine.ts';
import { Layout, layOut } from './posts.ts';

/** Metres between the points of a way that are tried for an opening, and to each side of them. */
const STRIDE = 0.5;
const NARROW = 1.3;
const MOST_OPENINGS = 4;
const MOST_FALLBACKS = 3;
/** Metres between one place to fall back to and the next that is tried. */
const GOALS_APART = 5;

const source = new Spot();
const goal = new Spot();
const point = new Vec3();
const next = new Vec3();
const heading = new Vec3();
const aside = new Vec3();
const home = new Spot();
const tried = new Vec3();
const eye = new Vec3();
const covers = new Int32Array(48);
let best = new Layout();
let trial = new Layout();

/** The spare member who is nearest to all the others. */
function findMainBody(world: World, squad: number): number {
  const { position, squad: squads } = world.components;
  let found = NOBODY;
  let least = ANY_DISTANCE;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (!isSpare(world, member)) continue;
    let sum = 0;
    for (let j = 0; j < squads.size[squad]; j++) {
      const other = memberOf(world, squad, j);
      if (isSpare(world, other)) sum += centimetresBetween(position, member, position, other);
    }
    // Of two who are alike, the one further from the enemy.
    sum = 4 * sum - ((Math.abs(position.x[member] - source.x) + Math.abs(position.z[member] - source.z)) | 0);
    if (sum >= least) continue;
    found = member;
    least = sum;
  }
  return found;
}

/** One bit for each side on which the way has a wall close by, between `point` and `next`. */
function wallsBeside(world: World): number {
  let walls = 0;
  headingBetween(point, next, heading);
  point.y += EYE_HEIGHT;
  for (let side = 0; side < 2; side++) {
    aside.copy(point);
    aside.x += heading.x * 2 * STRIDE + heading.z * (side ? NARROW : -NARROW);
    aside.z += heading.z * 2 * STRIDE - heading.x * (side ? NARROW : -NARROW);
    if (!isClear(world.level, null, point, aside)) walls |= 1 << side;
  }
  return walls;
}

/** Tries the last few places at which a wall ends beside the enemy's way to `goal`, and keeps the cheapest in `best`. */
function tryOpenings(world: World, squad: number, walker: number, most: number): void {
  const way = findWay(world, walker, source, goal, null);
  if (!way) return;
  const first = Math.max(0, way.length - world.tuning.crossfire.lookBack);
  let wallsAhead = 3;
  next.copy(goal);
  for (let along = way.length - STRIDE, left = most; along > first && left > 0; along -= STRIDE) {
    readAlong(way, along, point);
    const walls = wallsBeside(world);
    next.copy(point).y -= EYE_HEIGHT;
    const opens = (walls & ~wallsAhead) !== 0;
    wallsAhead = walls;
    if (!opens) continue;
    left--;
    trial.along = along + STRIDE / 2;
    trial.goal.copy(goal).polygon = goal.polygon;
    if (!layOut(world, squad, way, trial) || trial.cost >= best.cost) continue;
    const beaten = best;
    best = trial;
    trial = beaten;
  }
}

/** Tries drawing the enemy on to places nearby that are round a corner from the squad. */
function tryFallingBack(world: World, squad: number, anchor: number): void {
  const { cover } = world.level;
  const { fallBack, goodEnough } = world.tuning.crossfire;
  readEye(world, anchor, eye);
  const count = coverNear(
    world.level,
    home.read(world.components.position, anchor),
    fallBack,
    covers,
    world.doorways.open,
  );
  tried.copy(home);
  for (let i = 0, left = MOST_FALLBACKS; i < count && left > 0 && best.cost > goodEnough; i++) {
    goal.x = cover.x[covers[i]];
    goal.y = cover.y[covers[i]];
    goal.z = cover.z[covers[i]];
    point.copy(goal).y += EYE_HEIGHT;
    if (Math.abs(goal.x - tried.x) + Math.abs(goal.z - tried.z) < GOALS_APART || isClear(world.level, null, eye, point))
      continue;
    if (!goal.settle(world, 1)) continue;
    const way = findWay(world, anchor, home, goal, null);
    if (!way || way.length > fallBack || (way.doorCount > 0 && !world.doorways.open[way.doors[0]])) continue;
    tried.copy(goal);
    left--;
    tryOpenings(world, squad, anchor, 1);
  }
}

/** The enemy makes for the shouts, so whoever is posted nearest to the goal calls. */
function adoptBest(world: World, squad: number): void {
  const { killingGround, gunPost, squad: squads } = world.components;
  killingGround.isLaid[squad] = 1;
  best.goal.write(killingGround.goal, squad);
  best.ground.write(killingGround.place, squad);
  for (let i = 0, nearest = ANY_DISTANCE; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    gunPost.isGiven[member] = best.places[i].polygon < 0 ? 0 : 1;
    if (!gunPost.isGiven[member]) continue;
    best.places[i].write(gunPost.place, member);
    const distance = centimetresBetween(gunPost.place, member, killingGround.goal, squad);
    if (distance >= nearest) continue;
    nearest = distance;
    killingGround.caller[squad] = member;
  }
}

/** Gives the squad's members their posts, if there is an opening good enough. A plan that stands keeps its goal. */
export function planCrossfire(world: World, squad: number): void {
  const { killingGround, position } = world.components;
  source.read(killingGround.source, squad);
  const anchor = findMainBody(world, squad);
  if (anchor === NOBODY) return;
  killingGround.plannedAt[squad] = world.run.tick[0];
  if (killingGround.isLaid[squad]) goal.read(killingGround.goal, squad);
  else goal.read(position, anchor);
  best.cost = world.tuning.crossfire.worst;
  tryOpenings(world, squad, anchor, MOST_OPENINGS);
  if (!killingGround.isLaid[squad]) tryFallingBack(world, squad, anchor);
  if (best.cost < world.tuning.crossfire.worst) adoptBest(world, squad);
}
