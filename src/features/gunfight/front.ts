// While the enemy is out of sight, the whole squad covers one place: where the enemy would first show to its main body.
import {
  ANY_DISTANCE,
  centimetresBetween,
  findEntry,
  findWay,
  headingBetween,
  isStanding,
  memberOf,
  NOBODY,
  readCorner,
  Spot,
  toTicks,
  Vec3,
  type World,
} from '../../api/engine.ts';

const FRESH_FOR = toTicks(1);

const source = new Spot();
const entry = new Spot();
const heading = new Vec3();

/** The standing member who is nearest to all the others. */
function findMainBody(world: World, squad: number): number {
  const { position, squad: squads } = world.components;
  let best = NOBODY;
  let least = ANY_DISTANCE;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (!isStanding(world, member)) continue;
    let sum = 0;
    for (let j = 0; j < squads.size[squad]; j++) {
      const other = memberOf(world, squad, j);
      if (isStanding(world, other)) sum += centimetresBetween(position, member, position, other);
    }
    // Of a pair, the one further from the enemy.
    sum = 4 * sum - ((Math.abs(position.x[member] - source.x) + Math.abs(position.z[member] - source.z)) | 0);
    if (sum >= least) continue;
    best = member;
    least = sum;
  }
  return best;
}

/** Brings the squad's `front` up to date. False if the agent has no idea where the enemy would come from. */
export function reviewFront(world: World, agent: number): boolean {
  const { front, senses, role, squad: squads } = world.components;
  const squad = role.squad[agent];
  const now = world.run.tick[0];
  if (now < front.staleAt[squad]) return true;
  if (squads.enemy[squad] !== NOBODY) source.read(squads.threat, squad);
  else if (now < senses.suspiciousUntil[agent]) source.read(senses.clue, agent);
  else return false;
  const anchor = findMainBody(world, squad);
  entry.copy(source).polygon = source.polygon;
  if (!findEntry(world, anchor, entry)) return false;
  const way = findWay(world, anchor, entry, source, null);
  if (!way) return false;
  headingBetween(readCorner(way, Math.min(way.count - 1, 1), heading), entry, heading);
  entry.write(front.place, squad);
  front.faceX[squad] = heading.x;
  front.faceZ[squad] = heading.z;
  front.anchor[squad] = anchor;
  front.staleAt[squad] = now + FRESH_FOR;
  return true;
}
