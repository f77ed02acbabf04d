import {
  areAllied,
  becomeWary,
  COMPASS,
  EYE_HEIGHT,
  findNear,
  giveNews,
  isStanding,
  readEye,
  Spot,
  seesPoint,
  setMembership,
  Vec3,
  type World,
} from '../../api/engine.ts';
import { BURST_HEIGHT, hasLineFrom, isWithinBall } from './aim.ts';
import { GrenadeCode } from './declarations.ts';

/** Metres between the places that it weighs running to, and how many of them each way. */
const STEP = 2;
const STEPS = 4;

const place = new Spot();
const expected = new Spot();
const from = new Spot();
const candidate = new Spot();
const head = new Vec3();

function takeNote(world: World, agent: number, grenade: number, where: Spot, delay: number): void {
  const { dodging, grenade: grenades } = world.components;
  const now = world.run.tick[0];
  if (!dodging.has[agent]) {
    setMembership(world, agent, dodging, true);
    dodging.reactsAt[agent] = now + delay;
  }
  dodging.until[agent] = Math.max(dodging.until[agent], grenades.burstsAt[grenade] + 1);
  dodging.reach[agent] = world.tuning.frag.radius + world.tuning.grenade.margin / 2;
  where.write(dodging.from, agent);
  giveNews(world, agent);
}

/** Its own side are told where a frag is going. The rest must see or hear a grenade, and cannot tell a flash from one. */
export function noticeGrenade(world: World, grenade: number): void {
  const { grenade: grenades, flight, position, senses } = world.components;
  const kind = grenades.kind[grenade];
  const thrower = grenades.thrower[grenade];
  if (kind === GrenadeCode.smoke) return;
  const reach = world.tuning.frag.radius + world.tuning.grenade.margin;
  place.read(position, grenade);
  if (flight.resting[grenade]) expected.read(position, grenade);
  else expected.read(flight.mark, grenade);
  const near = findNear(world, expected, Math.ceil(reach));
  for (let i = 0; i < near; i++) {
    const agent = world.grid.found[i];
    if (!isStanding(world, agent) || !isWithinBall(expected, readEye(world, agent, head), reach)) continue;
    if (areAllied(world, agent, thrower)) {
      if (kind === GrenadeCode.frag && hasLineFrom(world, expected, head)) takeNote(world, agent, grenade, expected, 0);
      continue;
    }
    if (!hasLineFrom(world, place, head)) continue;
    const isHeard =
      flight.bounced[grenade] && isWithinBall(place, from.read(position, agent), world.tuning.grenade.heardWithin);
    from.copy(place).y += BURST_HEIGHT;
    if (!isHeard && !seesPoint(world, agent, from, world.tuning.grenade.seenWithin)) continue;
    becomeWary(world, agent);
    takeNote(world, agent, grenade, expected, senses.reactionTime[agent] + world.ticks.grenade.startle);
  }
}

/** The nearest spot that the grenade does not reach, or else the furthest from it. */
export function readClearOfGrenade(world: World, agent: number, out: Spot): boolean {
  const { dodging, position } = world.components;
  if (!dodging.has[agent]) return false;
  place.read(dodging.from, agent);
  from.read(position, agent);
  let least = Number.MAX_VALUE;
  for (let i = 0; i < COMPASS.length; i += 2) {
    for (let steps = i === 0 ? 0 : 1; steps <= STEPS; steps++) {
      candidate.copy(from);
      candidate.x += COMPASS[i] * steps * STEP;
      candidate.z += COMPASS[i + 1] * steps * STEP;
      candidate.reachFrom(world, from);
      head.copy(candidate).y += EYE_HEIGHT;
      const dx = candidate.x - place.x;
      const dz = candidate.z - place.z;
      const short = hasLineFrom(world, place, head)
        ? Math.max(0, dodging.reach[agent] - Math.sqrt(dx * dx + dz * dz))
        : 0;
      const cost = steps + short * STEPS;
      if (cost >= least) continue;
      least = cost;
      out.copy(candidate).polygon = candidate.polygon;
    }
  }
  return true;
}
