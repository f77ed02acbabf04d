import { BELIEF_SLOTS, Life, RelationCode, Source } from '../components/codes.ts';
import { entitiesWith } from '../components/membership.ts';
import { giveNews, signal } from '../components/signals.ts';
import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import { FALLEN_HEAD_HEIGHT } from '../core/units.ts';
import { Vec3 } from '../core/vec3.ts';
import { Shadow } from '../level/shadow.ts';
import { blockerOf, isClearOf, SUSPECTS } from '../level/sight.ts';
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
import { reportGuns } from '../mechanics/dangers.ts';
import { Glimpse, keepThoseAhead, readAhead, weighGlimpse } from '../mechanics/glimpse.ts';
import { Ahead, findOfTeams } from '../mechanics/neighbours.ts';
import { centimetresBetween, readEye } from '../mechanics/places.ts';
import { isWithinView } from '../mechanics/reach.ts';
import { teamsThatAre } from '../mechanics/relations.ts';
import { announce } from '../mechanics/report.ts';
import { isVeiled } from '../mechanics/view.ts';

/** Centimetres. */
const MUCH_NEARER = 300;
/** With more than this many left to look at, it pays to drop all whom one wall hides at once. */
const CROWD = 8;

const eye = new Vec3();
const head = new Vec3();
const clue = new Spot();
const glimpse = new Glimpse();
const ahead = new Ahead();
const shadow = new Shadow();

function notice(world: World, agent: number, enemy: number): void {
  const { beliefs } = world.components;
  const slot = openBelief(world, agent, enemy);
  if (slot < 0) return;
  confirmBelief(world, slot, Source.seen);
  beliefs.visible[slot] = 1;
  beliefs.unaware[slot] = isOffGuard(world, enemy) ? 1 : 0;
  if (beliefs.awareness[slot] >= 1) return;
  const { gain } = weighGlimpse(world, agent, enemy, glimpse);
  if (beliefs.awareness[slot] + gain >= 1) {
    recognise(world, agent, slot);
    reportGuns(world, agent);
  } else {
    beliefs.awareness[slot] += gain;
    if (beliefs.awareness[slot] >= world.tuning.senses.suspiciousAt)
      suspect(world, agent, clue.read(world.components.position, enemy));
  }
}

function findBody(world: World, agent: number, fallen: number): void {
  world.components.senses.found[fallen] = 1;
  becomeWary(world, agent);
  suspect(world, agent, clue.read(world.components.position, fallen));
  signal(world, agent, 'sawBody');
  announce(world, agent, 'Someone is down. We have intruders!');
}

/** With a head full of enemies in view, it lets go of the furthest for one that is nearer. False if this one is not. */
function makeRoom(world: World, agent: number, enemy: number): boolean {
  const { beliefs, position } = world.components;
  let furthest = -1;
  let distance = centimetresBetween(position, agent, position, enemy);
  for (let slot = agent * BELIEF_SLOTS; slot < (agent + 1) * BELIEF_SLOTS; slot++) {
    if (beliefs.who[slot] === enemy) return true;
    const other = centimetresBetween(position, agent, beliefs, slot) - MUCH_NEARER;
    if (other <= distance || beliefs.who[slot] === world.components.combat.target[agent]) continue;
    furthest = slot;
    distance = other;
  }
  if (furthest >= 0) beliefs.visible[furthest] = 0;
  return furthest >= 0;
}

/** Has a bit for each team that has someone standing, and for each that has someone down whom nobody has found. */
const teams = { standing: 0, withBodies: 0 };

function surveyTeams(world: World): void {
  const { present, health, senses, role } = world.components;
  const agents = entitiesWith(present);
  teams.standing = teams.withBodies = 0;
  for (let i = 0; i < agents.length; i++) {
    if (health.life[agents[i]] === Life.standing) teams.standing |= 1 << role.team[agents[i]];
    else if (!senses.found[agents[i]]) teams.withBodies |= 1 << role.team[agents[i]];
  }
}

/** Team, then range, then angle, then occlusion. */
function look(world: World, agent: number): void {
  const { position, senses, role, health } = world.components;
  const { grid } = world;
  const range = senses.range[agent];
  const team = role.team[agent];
  const enemies = teams.standing & teamsThatAre(world, RelationCode.hostile, team);
  // Only someone at ease has anything to learn from the sight of a friend.
  const friends = senses.wary[agent] ? 0 : teams.withBodies & teamsThatAre(world, RelationCode.allied, team);
  if ((enemies | friends) === 0) return;
  readEye(world, agent, eye);
  const near = findOfTeams(world, eye, (range + 1) | 0, enemies | friends, readAhead(world, agent, ahead));
  let count = keepThoseAhead(world, agent, grid.found, near);
  let seen = 0;
  for (let i = 0; i < count; i++) {
    const other = grid.found[i];
    const enemy = (enemies & (1 << role.team[other])) !== 0;
    if (enemy !== (health.life[other] === Life.standing) || (!enemy && senses.found[other])) continue;
    if (!enemy) {
      const dx = position.x[other] - eye.x;
      const dz = position.z[other] - eye.z;
      if (Math.sqrt(dx * dx + dz * dz) > world.tuning.senses.bodyRange) continue;
    }
    readEye(world, other, head);
    if (!enemy) head.y = position.y[other] + FALLEN_HEAD_HEIGHT;
    if (!isClearOf(world.level, world.doorways.open, eye, head, senses.blockers, agent * SUSPECTS, other)) {
      const box = count - i > CROWD ? blockerOf(senses.blockers, agent * SUSPECTS, other) : -1;
      if (box >= 0 && shadow.cast(world.level, box, eye)) count = shadow.sift(position, grid.found, i + 1, count);
      continue;
    }
    if (isVeiled(world, eye, head)) continue;
    if (!enemy) findBody(world, agent, other);
    else if (seen++ < BELIEF_SLOTS || makeRoom(world, agent, other)) notice(world, agent, other);
  }
}

/** Ages what the agent did not see in this look. True if it has a recognised enemy in view. */
function remember(world: World, agent: number): boolean {
  const { beliefs, position } = world.components;
  const first = agent * BELIEF_SLOTS;
  let seesEnemy = false;
  for (let slot = first + beliefs.count[agent] - 1; slot >= first; slot--) {
    const recognised = beliefs.awareness[slot] >= 1;
    if (beliefs.visible[slot]) {
      seesEnemy ||= recognised;
      continue;
    }
    if (!recognised) beliefs.awareness[slot] -= world.tuning.senses.fade;
    const age = world.run.tick[0] - beliefs.tick[slot];
    const searched =
      age > world.ticks.callouts.every * 2 &&
      isWithinView(world, position, agent, beliefs, slot, world.tuning.memory.searchedWithin);
    if (searched || age > world.components.senses.memory[agent] || beliefs.awareness[slot] <= 0)
      dropBelief(world, agent, slot);
  }
  return seesEnemy;
}

/** Half of each team looks in each tick, so everyone sees at 10 Hz. */
export function sense(world: World, agents: readonly number[]): void {
  const { beliefs, senses, role, stunned } = world.components;
  const now = world.run.tick[0];
  surveyTeams(world);
  for (let i = 0; i < agents.length; i++) {
    const agent = agents[i];
    if (role.phase[agent] !== (now & 1)) continue;
    const first = agent * BELIEF_SLOTS;
    for (let slot = first; slot < first + beliefs.count[agent]; slot++) beliefs.visible[slot] = 0;
    if (!stunned.has[agent]) look(world, agent);
    if (beliefs.count[agent] === 0) continue;
    giveNews(world, agent);
    if (!remember(world, agent) || now < senses.reportsAt[agent]) continue;
    senses.reportsAt[agent] = now + world.ticks.callouts.every;
    shareSightings(world, agent);
  }
}
