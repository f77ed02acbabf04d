import type { Way } from '../../api/engine.ts';
import {
  ANY_DISTANCE,
  amount,
  cast,
  countEntered,
  EYE_HEIGHT,
  findSafeWay,
  findWay,
  GUN_SLOTS,
  giveSpot,
  Hazards,
  isClear,
  isDugIn,
  isWithin,
  memberOf,
  metres,
  plays,
  readAlong,
  readGunEye,
  Spot,
  StationCode,
  seconds,
  type TuningOf,
  Vec3,
  type World,
} from '../../api/engine.ts';

export const tuning = {
  entry: {
    within: metres(30, 'A squad stacks up when its way comes under dug-in guns within this.'),
    standBack: metres(
      1.2,
      "How far short of the enemy's view the first of a stack waits, and the gap to the next.",
      0.5,
    ),
    roundabout: amount(35, 'm', 0, 200, 'How much longer than the first the way to a second opening may be.'),
    stackTime: seconds(16, 'The longest that a squad takes to stack up.'),
    goTime: seconds(8, 'The longest that it presses in without meeting anyone.'),
    surge: seconds(2, 'How long it stays committed once it has.'),
  },
};

declare module '../../api/engine.ts' {
  interface Tuning extends TuningOf<typeof tuning> {}
}

/** Metres between the points of a way that are tried for the enemy's view. */
const STRIDE = 0.4;
/** Metres from the leader. */
const AT_HAND = 7;
const FEWEST_FOR_TWO = 3;

const start = new Spot();
const goal = new Spot();
const probe = new Vec3();
const eye = new Vec3();
const firstOpening = new Hazards();

/** Metres along the way to where an enemy that has dug in would see a walker, once the doors are open; or -1. */
function findThreshold(world: World, squad: number, way: Way, within: number): number {
  const { guns } = world.components;
  for (let metres = 0; metres <= Math.min(within, way.length); metres += STRIDE) {
    readAlong(way, metres, probe).y += EYE_HEIGHT;
    for (let slot = squad * GUN_SLOTS; slot < squad * GUN_SLOTS + guns.count[squad]; slot++) {
      if (isDugIn(world, slot) && isClear(world.level, null, probe, readGunEye(world, slot, eye))) return metres;
    }
  }
  return -1;
}

function wayOn(world: World, squad: number, hazards: Hazards | null): Way | null {
  const { position, squad: squads } = world.components;
  const leader = squads.leader[squad];
  start.read(position, leader);
  goal.read(squads.objective, squad);
  return hazards ? findWay(world, leader, start, goal, null, hazards) : findSafeWay(world, leader, start, goal, null);
}

/** The way to the squad's objective comes under the guns of enemies who have dug in. */
export function isWayHeld(world: World, squad: number): boolean {
  const way = wayOn(world, squad, null);
  return way !== null && findThreshold(world, squad, way, world.tuning.entry.within) >= 0;
}

export const countDugIn = (world: World, squad: number): number => {
  let count = 0;
  for (let i = 0; i < world.components.guns.count[squad]; i++) count += +isDugIn(world, squad * GUN_SLOTS + i);
  return count;
};

/** Gives everyone with this part a place in a file that ends short of the threshold, shields first. */
function stackAlong(world: World, squad: number, way: Way, threshold: number, part: string): void {
  const { role, position, squad: squads } = world.components;
  let metres = threshold;
  for (const station of STACK_ORDER) {
    for (let i = 0; i < squads.size[squad]; i++) {
      const member = memberOf(world, squad, i);
      if (role.station[member] !== station || !plays(world, member, part)) continue;
      metres -= world.tuning.entry.standBack;
      if (metres < 0 || !goal.copy(readAlong(way, metres, probe)).settle(world, 1)) {
        // With no room left on the way, it comes up to the leader, or waits where it is.
        const isAtHand = isWithin(position, member, position, squads.leader[squad], AT_HAND);
        goal.read(position, isAtHand ? member : squads.leader[squad]);
      }
      giveSpot(world, member, goal);
    }
  }
}

const STACK_ORDER = [StationCode.front, StationCode.middle, StationCode.point, StationCode.overwatch, StationCode.rear];

/** Stacks the squad at the nearest opening, and those who are not tied to it at a second if there is one. */
export function stackUp(world: World, squad: number): void {
  const { role, squad: squads } = world.components;
  const first = wayOn(world, squad, null);
  if (!first) return;
  const threshold = Math.max(0, findThreshold(world, squad, first, ANY_DISTANCE));
  stackAlong(world, squad, first, threshold, 'firstDoor');
  firstOpening.count = 0;
  firstOpening.radius = world.tuning.danger.killZone;
  firstOpening.toll = world.tuning.entry.roundabout;
  // A way does not go round ground that it starts on.
  firstOpening.add(readAlong(first, Math.max(threshold, firstOpening.radius + STRIDE), probe));
  const second = squads.standing[squad] < FEWEST_FOR_TWO ? null : wayOn(world, squad, firstOpening);
  if (!second || countEntered(second, firstOpening) > 0) return;
  const other = findThreshold(world, squad, second, ANY_DISTANCE);
  if (other <= 0) return;
  for (let i = 0, sent = 0; i < squads.size[squad] && 2 * (sent + 1) <= squads.standing[squad]; i++) {
    const member = memberOf(world, squad, i);
    const station = role.station[member];
    if (!plays(world, member, 'firstDoor') || station === StationCode.front || station === StationCode.rear) continue;
    cast(world, member, 'secondDoor');
    sent++;
  }
  stackAlong(world, squad, second, other, 'secondDoor');
}
