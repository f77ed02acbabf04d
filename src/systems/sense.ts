import { BELIEF_SLOTS, Life, Source } from '../components/codes.ts';
import { signal } from '../components/signals.ts';
import type { World } from '../components/world.ts';
import { CROUCHED_EYE_HEIGHT, toTicks } from '../core/units.ts';
import { Vec3 } from '../core/vec3.ts';
import { isClearOf, SUSPECTS } from '../level/sight.ts';
import {
  becomeWary,
  confirmBelief,
  dropBelief,
  isOffGuard,
  openBelief,
  recognise,
  shareSightings,
  suspect,
} from '../mechanics/beliefs.ts';
import { findNear, NO_TEAM } from '../mechanics/neighbours.ts';
import { readEye, roughDistance, Spot } from '../mechanics/places.ts';
import { isWithinView } from '../mechanics/reach.ts';
import { announce } from '../mechanics/report.ts';

/** Degrees to each side that an agent sees, at ease and wary, with their cosines. */
export const HALF_ANGLE = { atEase: 60, wary: 100 };
const COS_AT_EASE = 0.5;
const COS_WARY = -0.1736;
/** A wary agent is aware of anyone this near, whichever way it faces. */
const AT_ITS_ELBOW = 2.5;

// Awareness gained in one look at a standing enemy dead ahead and close by. At 1 the enemy is recognised.
const GAIN_AT_EASE = 0.16;
const GAIN_WARY = 0.8;
const GAIN_AT_FULL_RANGE = 0.15;
const CROUCHED = 0.5;
const RUNNING = 1.4;
const CORNER_OF_THE_EYE = 0.5;
const SUSPICIOUS_AT = 0.4;
const FADE = 0.02;

const MEMORY_LASTS = toTicks(12);
/** Standing this near to where it believed an enemy to be, it knows better. */
const SEARCHED_WITHIN = 2.5;
const REPORT_EVERY = toTicks(0.8);
/** Centimetres. */
const MUCH_NEARER = 300;
const BODY_SEEN_WITHIN = 10;

const eye = new Vec3();
const head = new Vec3();
const clue = new Spot();

function notice(world: World, agent: number, enemy: number): void {
  const { beliefs, body, senses } = world;
  const slot = openBelief(world, agent, enemy);
  if (slot < 0) return;
  confirmBelief(world, slot, Source.seen);
  beliefs.visible[slot] = 1;
  beliefs.unaware[slot] = isOffGuard(world, enemy) ? 1 : 0;
  if (beliefs.awareness[slot] >= 1) return;
  const dx = head.x - eye.x;
  const dz = head.z - eye.z;
  const distance = Math.sqrt(dx * dx + dz * dz);
  const nearness = 1 - distance / senses.range[agent];
  let gain = (senses.wary[agent] ? GAIN_WARY : GAIN_AT_EASE) * (1 - body.stealth[enemy]);
  gain *= GAIN_AT_FULL_RANGE + (1 - GAIN_AT_FULL_RANGE) * nearness * nearness;
  if (body.crouched[enemy]) gain *= CROUCHED;
  else if (body.stride[enemy] > body.walkStride[enemy] * 1.3) gain *= RUNNING;
  if (dx * body.faceX[agent] + dz * body.faceZ[agent] < 0.75 * distance) gain *= CORNER_OF_THE_EYE;
  if (beliefs.awareness[slot] + gain >= 1 || distance < AT_ITS_ELBOW) recognise(world, agent, slot);
  else {
    beliefs.awareness[slot] += gain;
    if (beliefs.awareness[slot] >= SUSPICIOUS_AT) suspect(world, agent, clue.read(world.position, enemy));
  }
}

function findBody(world: World, agent: number, fallen: number): void {
  world.senses.found[fallen] = 1;
  becomeWary(world, agent);
  suspect(world, agent, clue.read(world.position, fallen));
  signal(world, agent, 'sawBody');
  announce(world, agent, 'Someone is down. We have intruders!');
}

/** With a head full of enemies in view, it lets go of the furthest for one that is nearer. False if this one is not. */
function makeRoom(world: World, agent: number, enemy: number): boolean {
  const { beliefs, position } = world;
  let furthest = -1;
  let distance = roughDistance(position, agent, position, enemy);
  for (let slot = agent * BELIEF_SLOTS; slot < (agent + 1) * BELIEF_SLOTS; slot++) {
    if (beliefs.who[slot] === enemy) return true;
    const other = roughDistance(position, agent, beliefs, slot) - MUCH_NEARER;
    if (other <= distance || beliefs.who[slot] === world.combat.target[agent]) continue;
    furthest = slot;
    distance = other;
  }
  if (furthest >= 0) beliefs.visible[furthest] = 0;
  return furthest >= 0;
}

/** Range, then angle, then occlusion. */
function look(world: World, agent: number): void {
  const { position, body, senses, role, health, grid } = world;
  const range = senses.range[agent];
  const team = role.team[agent];
  const wary = senses.wary[agent];
  // Only someone at ease has anything to learn from the sight of a teammate.
  const count = findNear(world, readEye(world, agent, eye), (range + 1) | 0, wary ? team : NO_TEAM);
  const leastCos = wary ? COS_WARY : COS_AT_EASE;
  const faceX = body.faceX[agent];
  const faceZ = body.faceZ[agent];
  let seen = 0;
  for (let i = 0; i < count; i++) {
    const other = grid.found[i];
    const enemy = role.team[other] !== team;
    if (enemy !== (health.life[other] === Life.standing) || (!enemy && senses.found[other])) continue;
    const dx = position.x[other] - eye.x;
    const dz = position.z[other] - eye.z;
    const distance = Math.sqrt(dx * dx + dz * dz);
    if (distance > (enemy ? range : BODY_SEEN_WITHIN)) continue;
    if (dx * faceX + dz * faceZ < leastCos * distance && !(wary && distance < AT_ITS_ELBOW)) continue;
    readEye(world, other, head);
    if (!enemy) head.y = position.y[other] + CROUCHED_EYE_HEIGHT / 2;
    if (!isClearOf(world.level, world.door.open, eye, head, senses.blockers, agent * SUSPECTS)) continue;
    if (!enemy) findBody(world, agent, other);
    else if (seen++ < BELIEF_SLOTS || makeRoom(world, agent, other)) notice(world, agent, other);
  }
}

/** Ages what the agent did not see in this look. True if it has a recognised enemy in view. */
function remember(world: World, agent: number): boolean {
  const { beliefs, position } = world;
  const first = agent * BELIEF_SLOTS;
  let seesEnemy = false;
  for (let slot = first + beliefs.count[agent] - 1; slot >= first; slot--) {
    const recognised = beliefs.awareness[slot] >= 1;
    if (beliefs.visible[slot]) {
      seesEnemy ||= recognised;
      continue;
    }
    if (!recognised) beliefs.awareness[slot] -= FADE;
    const age = world.run.tick[0] - beliefs.tick[slot];
    const searched = age > REPORT_EVERY * 2 && isWithinView(world, position, agent, beliefs, slot, SEARCHED_WITHIN);
    if (searched || age > MEMORY_LASTS || beliefs.awareness[slot] <= 0) dropBelief(world, agent, slot);
  }
  return seesEnemy;
}

/** Half of each team looks in each tick, so everyone sees at 10 Hz. */
export function sense(world: World): void {
  const { beliefs, senses, role, health } = world;
  const now = world.run.tick[0];
  for (let agent = 1; agent <= world.lastAgent; agent++) {
    if (role.phase[agent] !== (now & 1) || health.life[agent] !== Life.standing) continue;
    const first = agent * BELIEF_SLOTS;
    for (let slot = first; slot < first + beliefs.count[agent]; slot++) beliefs.visible[slot] = 0;
    look(world, agent);
    if (beliefs.count[agent] === 0) continue;
    senses.stale[agent] = 1;
    if (!remember(world, agent) || now < senses.reportsAt[agent]) continue;
    senses.reportsAt[agent] = now + REPORT_EVERY;
    shareSightings(world, agent);
  }
}
