import { Life, NOBODY } from '../src/components/codes.ts';
import { Spot } from '../src/components/spot.ts';
import { AGENT_HEIGHT, AGENT_RADIUS, CROUCHED_HEIGHT, TICK_SECONDS } from '../src/core/units.ts';
import type { Point } from '../src/core/vec3.ts';
import { Hazards } from '../src/level/hazards.ts';
import { countEntered, findWay } from '../src/mechanics/routes.ts';
import { isOver, onEvent, readAgent, step, tickOf, type World } from '../src/sim/index.ts';
import { plays } from '../src/squad/casting.ts';
import { agentsWhere, outcome, type Sample } from './probes.ts';

const BUNCHED = 0.8;
const SHORT_FLANK = 0.4;
/** Metres within which two falls are at the same opening. */
const SAME_OPENING = 2.5;

const stands = (world: World, agent: number): boolean => world.components.health.life[agent] === Life.standing;

function placeOf({ components: { position } }: World, agent: number): Point {
  return [position.x[agent], position.y[agent], position.z[agent]];
}

const apart = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

function passesThrough(world: World, agent: number, from: Point, to: Point): boolean {
  const [x, y, z] = placeOf(world, agent);
  const [dx, dz] = [to[0] - from[0], to[2] - from[2]];
  const share = ((x - from[0]) * dx + (z - from[2]) * dz) / (dx * dx + dz * dz);
  const height = from[1] + (to[1] - from[1]) * share - y;
  const top = world.components.body.crouched[agent] ? CROUCHED_HEIGHT : AGENT_HEIGHT;
  const aside = Math.hypot(from[0] + dx * share - x, from[2] + dz * share - z);
  return share > 0 && share < 1 && aside < AGENT_RADIUS && height > 0 && height < top;
}

/** Within 60 degrees of the enemy that is truly nearest. */
function headsForEnemy(world: World, agent: number, enemies: number[]): boolean {
  const { stepX, stepZ, stride } = world.components.body;
  const here = placeOf(world, agent);
  const [nearest] = enemies.map((enemy) => placeOf(world, enemy)).sort((a, b) => apart(a, here) - apart(b, here));
  if (!nearest) return false;
  const [dx, dz] = [nearest[0] - here[0], nearest[2] - here[2]];
  return stepX[agent] * dx + stepZ[agent] * dz > 0.5 * stride[agent] * Math.hypot(dx, dz);
}

/** How a team carries itself in a fight, read from events and true positions. */
function discipline(world: World, team: string): Sample {
  const own = agentsWhere(world, (name) => name === team);
  const enemies = agentsWhere(world, (name) => name !== team);
  const sample: Sample = Object.fromEntries(
    'shots throughMate fighting bunched fleeing towardEnemy attempts medicHit flanks shortFlanks carrierFlanked'
      .split(' ')
      .map((key) => [key, 0]),
  );
  const states = new Map<number, readonly string[]>();
  /** Each medic who is on its way to a revive or at it, and whether it has been hit since it set out. */
  const reviving = new Map<number, boolean>();
  const flankers = new Map<number, number>();
  const stop = onEvent(world, (event) => {
    if (event.type === 'shot' && event.damage > 0) {
      const struck = world.agentsById.get(event.struck as string) as number;
      if (reviving.get(struck) === false) {
        sample.medicHit++;
        reviving.set(struck, true);
      }
    }
    const agent = ('agent' in event && world.agentsById.get(event.agent as string)) || NOBODY;
    if (!own.includes(agent)) return;
    if (event.type === 'shot') {
      const inWay = (mate: number): boolean =>
        mate !== agent && stands(world, mate) && passesThrough(world, mate, event.from, event.to);
      sample.shots++;
      sample.throughMate += Number(own.some(inWay));
    } else if (event.type === 'schedule') {
      if (event.to === 'reviveAlly' && !reviving.has(agent)) {
        sample.attempts++;
        reviving.set(agent, false);
      } else if (event.to !== 'reviveAlly' && event.to !== 'openDoor') reviving.delete(agent);
    } else if (event.type === 'state') states.set(agent, event.to);
  });
  while (!isOver(world)) {
    step(world);
    for (const agent of own) {
      const since = flankers.get(agent);
      const flanks = plays(world, agent, 'flank') && world.components.part.go[agent] === 1;
      if (flanks && since === undefined) {
        flankers.set(agent, tickOf(world));
        sample.flanks++;
        sample.carrierFlanked ||= world.components.carrying.has[agent];
      } else if (!flanks && since !== undefined) {
        flankers.delete(agent);
        sample.shortFlanks += Number((tickOf(world) - since) * TICK_SECONDS <= SHORT_FLANK);
      }
    }
    if (tickOf(world) % 4 !== 1) continue;
    for (const [agent, state] of states) {
      if (state[0] !== 'COMBAT') continue;
      const near = (mate: number): boolean =>
        mate !== agent && stands(world, mate) && apart(placeOf(world, mate), placeOf(world, agent)) < BUNCHED;
      sample.fighting++;
      const hasShield = (other: number): boolean => world.components.shield.points[other] > 0;
      sample.bunched += Number(own.some((mate) => near(mate) && !hasShield(mate) && !hasShield(agent)));
      if (state[1] !== 'retreat' || world.components.body.stride[agent] < 0.05) continue;
      const standing = enemies.filter((enemy) => stands(world, enemy));
      sample.fleeing++;
      sample.towardEnemy += Number(headsForEnemy(world, agent, standing));
    }
  }
  stop();
  return { ...outcome(world, team), ...sample };
}

/** How long a team takes to recognise any enemy by sight. */
function search(world: World, team: string): Sample {
  const own = agentsWhere(world, (name) => name === team);
  const { combat, beliefs } = world.components;
  const sees = (agent: number): boolean => combat.target[agent] !== NOBODY && beliefs.visible[combat.slot[agent]] === 1;
  while (!isOver(world) && !own.some(sees)) step(world);
  return { runs: 1, unfound: Number(!own.some(sees)), seconds: tickOf(world) * TICK_SECONDS };
}

/** Whether the team could get from where it began to an enemy without passing this place. */
function hasWayRound(world: World, agent: number, place: Point): boolean {
  const { post, position, role } = world.components;
  const [enemy] = agentsWhere(world, (name) => name !== world.scene.teams[role.team[agent]].name);
  const hazards = Object.assign(new Hazards(), { radius: SAME_OPENING, toll: 1000 });
  hazards.add(new Spot().load(place));
  const way = findWay(
    world,
    agent,
    new Spot().read(post.place, agent),
    new Spot().read(position, enemy),
    null,
    hazards,
  );
  return way !== null && countEntered(way, hazards) === 0;
}

/** Falls after the team's first, where there was a way round that one, and those of them that are at the same place. */
function killZone(world: World, team: string): Sample {
  let first: Point | undefined;
  let avoidable = false;
  const sample = { laterFalls: 0, sameOpening: 0 };
  const stop = onEvent(world, (event) => {
    if (event.type !== 'state' || event.to[0] !== 'KNOCK') return;
    const agent = readAgent(world, event.agent);
    if (agent.team !== team) return;
    if (!first) {
      first = agent.pos;
      avoidable = hasWayRound(world, world.agentsById.get(agent.id) as number, first);
    } else if (avoidable) {
      sample.laterFalls++;
      sample.sameOpening += Number(apart(first, agent.pos) < SAME_OPENING);
    }
  });
  const result = outcome(world, team);
  stop();
  return { ...result, ...sample };
}

export const FIELDCRAFT_PROBES = { discipline, search, killZone };
