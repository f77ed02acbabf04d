import {
  amount,
  count,
  EYE_HEIGHT,
  findGun,
  findWay,
  headingBetween,
  metres,
  NOBODY,
  readAlong,
  readMatesCentre,
  Spot,
  seconds,
  share,
  type TicksOf,
  type TuningOf,
  Vec3,
  type World,
} from '../../api/engine.ts';

export const tuning = {
  flank: {
    stalemate: seconds(3, 'A fight that has lasted this long has bogged down.'),
    least: count(3, 'agents', 1, 12, 'The fewest who must stand for one to be spared.'),
    fit: share(0.6, 'The share of its health that a flanker needs.'),
    caught: metres(3, 'A flanker this near to the enemy has run into it.'),
    pinTime: seconds(0.5, 'How long the enemy is pinned before the flanker goes.'),
    longest: seconds(12, 'The longest that a flanker is given to get round.'),
    widest: amount(0.7, '', -1, 1, 'The cosine of the least angle, at the enemy, between the flank and the squad.'),
    shortest: metres(5, 'A way shorter than this is no flank.'),
    furthest: metres(35, 'Nor is a way longer than this taken.'),
  },
};

declare module '../../api/engine.ts' {
  interface Tuning extends TuningOf<typeof tuning> {}
  interface Ticks extends TicksOf<typeof tuning> {}
}

/** Metres between the points of a way that are tried for the enemy's view. */
const STRIDE = 0.7;

const here = new Spot();
const enemy = new Spot();
const mates = new Spot();
const front = new Vec3();
const side = new Vec3();
const eye = new Vec3();

const isInView = (world: World, squad: number, feet: Vec3): boolean =>
  findGun(world, squad, feet, EYE_HEIGHT, world.ticks.memory.contact) >= 0;

/** Sets `out` to where the best hidden way to the enemy comes into view. False unless that is at the enemy's side. */
export function findFlank(world: World, flanker: number, out: Spot): boolean {
  const { position, role, squad: squads } = world.components;
  const { shortest, furthest, widest } = world.tuning.flank;
  const squad = role.squad[flanker];
  if (squads.enemy[squad] === NOBODY || !readMatesCentre(world, flanker, mates)) return false;
  if (isInView(world, squad, here.read(position, flanker))) return false;
  eye.copy(enemy.read(squads.threat, squad)).y += EYE_HEIGHT;
  const way = findWay(world, flanker, here, enemy, eye);
  if (!way) return false;
  let hidden = STRIDE;
  while (hidden < Math.min(way.length, furthest) && !isInView(world, squad, readAlong(way, hidden, out)))
    hidden += STRIDE;
  if (hidden < shortest || hidden >= furthest) return false;
  headingBetween(enemy, mates, front);
  headingBetween(enemy, out, side);
  return front.x * side.x + front.z * side.z <= widest && out.settle(world, 1);
}
