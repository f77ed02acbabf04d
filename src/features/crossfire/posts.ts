// The places that look onto the ground just past an opening, and who should take which.
import {
  AGENT_RADIUS,
  EYE_HEIGHT,
  headingBetween,
  isClear,
  isSpare,
  memberOf,
  readAlong,
  Spot,
  SQUAD_SIZE,
  StationCode,
  Vec3,
  type Way,
  type World,
} from '../../api/engine.ts';

/** Metres from the killing ground at which posts are tried. */
const RADII = Float64Array.of(3.5, 6, 9);
const NEAREST = 2.5;
/** Sixteen bearings round the sides of a square, which takes no sines. */
const BEARINGS = [-2, -1, 0, 1].flatMap((k) => {
  const [x, z] = [2 / Math.sqrt(4 + k * k), k / Math.sqrt(4 + k * k)];
  return [x, z, -z, x, -x, -z, z, -x];
});
/** Metres further back along the enemy's way from which a post should be hidden too. */
const FURTHER_BACK = Float64Array.of(0, 1, 2.5, 5, 9, 16, 1000);
/** The cosine within which two posts are on one side of the enemy. */
const SAME_SIDE = 0.6;
const IN_THE_WAY = 8;
/** Metres a second, and the seconds that it takes to turn and aim. */
const PACE = 3.6;
const SETTLING = 0.7;

class Post {
  readonly feet = new Spot();
  /** From the killing ground. */
  readonly bearing = new Vec3();
  range = 0.5;
  cost = 0.5;
}

const posts = Array.from({ length: (BEARINGS.length / 2) * RADII.length + 1 }, () => new Post());
const approach = Array.from(FURTHER_BACK, () => new Vec3());
const eye = new Vec3();
const groundEye = new Vec3();
const here = new Spot();

/** One way to man one opening. */
export class Layout {
  /** Where the enemy is taken to be heading, and the point on its way that the posts cover. */
  readonly goal = new Spot();
  readonly ground = new Spot();
  /** The metres that the enemy has to come, and what counts against the posts, on average. */
  along = 0.5;
  cost = 0.5;
  /** By place in the squad. One who takes no part has no polygon. */
  readonly places = Array.from({ length: SQUAD_SIZE }, () => new Spot());
}

/** Keeps the post at `count` if it looks onto the ground, and gives the new count. */
function keepPost(world: World, ground: Spot, count: number): number {
  const post = posts[count];
  const { feet } = post;
  post.range = Math.sqrt((feet.x - ground.x) * (feet.x - ground.x) + (feet.z - ground.z) * (feet.z - ground.z));
  eye.copy(feet).y += EYE_HEIGHT;
  if (post.range < NEAREST || !isClear(world.level, world.doorways.open, eye, groundEye)) return count;
  headingBetween(ground, feet, post.bearing);
  post.cost = 0;
  // The enemy will open the doors on its way.
  for (let i = 0; i < approach.length; i++) {
    if (isClear(world.level, null, eye, approach[i])) post.cost += world.tuning.crossfire.seenEarly / (i === 0 ? 2 : 1);
  }
  return post.cost < world.tuning.crossfire.worst ? count + 1 : count;
}

function findPosts(world: World, way: Way, { ground, along }: Layout): number {
  let count = 0;
  groundEye.copy(ground).y += EYE_HEIGHT;
  for (let i = 0; i < approach.length; i++)
    readAlong(way, along - world.tuning.crossfire.unseen - FURTHER_BACK[i], approach[i]).y += EYE_HEIGHT;
  for (let bearing = 0; bearing < BEARINGS.length; bearing += 2) {
    for (let ring = 0; ring < RADII.length; ring++) {
      const { feet } = posts[count];
      feet.copy(ground);
      feet.x += BEARINGS[bearing] * RADII[ring];
      feet.z += BEARINGS[bearing + 1] * RADII[ring];
      here.copy(feet);
      feet.reachFrom(world, ground);
      const isStopped = Math.abs(feet.x - here.x) + Math.abs(feet.z - here.z) > 1;
      count = keepPost(world, ground, count);
      if (isStopped) break;
    }
  }
  return count;
}

/** Makes the other posts dearer for the one that has been taken. */
function take(world: World, taken: Post, count: number): void {
  for (let i = 0; i < count; i++) {
    const post = posts[i];
    const cos = post.bearing.x * taken.bearing.x + post.bearing.z * taken.bearing.z;
    const sin = Math.abs(post.bearing.x * taken.bearing.z - post.bearing.z * taken.bearing.x);
    post.cost += (world.tuning.crossfire.alongside * Math.max(0, cos - SAME_SIDE)) / (1 - SAME_SIDE);
    if (cos > 0 && sin * Math.min(post.range, taken.range) < 2.5 * AGENT_RADIUS) post.cost += IN_THE_WAY;
    if (post === taken) post.cost = Number.MAX_VALUE;
  }
}

/** Gives the member the post that costs least, and adds that to the layout's cost. */
function post(world: World, member: number, count: number, layout: Layout, out: Spot): void {
  const { position, role, gunPost } = world.components;
  const rules = world.tuning.crossfire;
  const station = role.station[member];
  const wanted =
    station === StationCode.front
      ? rules.shieldRange
      : station === StationCode.overwatch || station === StationCode.rear
        ? rules.overwatchRange
        : rules.range;
  here.read(position, member);
  let best = 0;
  let least = Number.MAX_VALUE;
  for (let i = 0; i < count; i++) {
    const { feet, range, cost } = posts[i];
    const metres =
      Math.sqrt((feet.x - here.x) * (feet.x - here.x) + (feet.z - here.z) * (feet.z - here.z)) +
      4 * Math.abs(feet.y - here.y);
    const fromOwn = Math.abs(feet.x - gunPost.place.x[member]) + Math.abs(feet.z - gunPost.place.z[member]);
    const total =
      cost +
      rules.travel * metres +
      rules.late * Math.max(0, (metres - layout.along) / PACE + SETTLING) +
      rules.offRange * Math.abs(range - wanted) -
      (gunPost.isGiven[member] && fromOwn < 1 ? rules.keeping : 0);
    if (total >= least) continue;
    best = i;
    least = total;
  }
  const { feet } = posts[best];
  const isKept =
    gunPost.isGiven[member] &&
    Math.abs(feet.x - gunPost.place.x[member]) + Math.abs(feet.z - gunPost.place.z[member]) < 0.3;
  if (isKept) out.read(gunPost.place, member);
  else out.copy(feet).polygon = feet.polygon;
  layout.cost += least;
  take(world, posts[best], count);
}

/** Mans the opening that lies `layout.along` metres along the enemy's way. False if there is no room. */
export function layOut(world: World, squad: number, way: Way, layout: Layout): boolean {
  const { role, squad: squads } = world.components;
  readAlong(way, layout.along + world.tuning.crossfire.past, layout.ground);
  if (!layout.ground.settle(world, 1)) return false;
  const count = findPosts(world, way, layout);
  let manned = 0;
  layout.cost = 0;
  for (let i = 0; i < squads.size[squad]; i++) layout.places[i].polygon = -1;
  // The overwatch has the fewest posts that suit it, so it picks first.
  for (let pass = 0; pass < 2; pass++) {
    for (let i = 0; i < squads.size[squad] && manned < count; i++) {
      const member = memberOf(world, squad, i);
      if (!isSpare(world, member) || (role.station[member] === StationCode.overwatch) !== (pass === 0)) continue;
      post(world, member, count, layout, layout.places[i]);
      manned++;
    }
  }
  layout.cost /= manned;
  return manned >= world.tuning.crossfire.least;
}
