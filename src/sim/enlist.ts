import { GoalCode, Life, NEVER, NOBODY, SQUAD_SIZE } from '../components/codes.ts';
import { type AgentSpec, STATIONS } from '../core/definitions.ts';
import { hashText } from '../core/random.ts';
import { TICK_SECONDS, TICKS_PER_SECOND, toTicks } from '../core/units.ts';
import type { Spot } from '../mechanics/places.ts';
import { specOf } from '../mechanics/report.ts';
import { realValues } from '../mechanics/traits.ts';
import { teamOf } from './lookup.ts';
import { firstFacing } from './spread.ts';
import { clearAgent, clearSquad } from './stores.ts';
import type { World } from './world.ts';

const RADIANS_PER_DEGREE = Math.PI / 180;

export function attachMachine(world: World, agent: number): void {
  const brain = world.role.external[agent] ? 'external' : world.scene.teams[world.role.team[agent]].brain;
  world.machines[agent] = world.catalogue.machineFor(specOf(world, agent).tree, brain);
}

/** Writes the agent's traits and kit into the stores. What it has used up of them stays used up. */
export function equip(world: World, agent: number, before: AgentSpec | null): void {
  const spec = specOf(world, agent);
  const real = realValues(spec);
  const { traits, health, shield, body, weapon, ammo, senses } = world;
  traits.aggressiveness[agent] = spec.aggressiveness;
  traits.agility[agent] = spec.agility;
  traits.endurance[agent] = spec.endurance;
  world.role.station[agent] = STATIONS.indexOf(world.catalogue.roles[spec.tree].station);
  if (health.max[agent] !== real.maxHealth)
    health.points[agent] = before ? (health.points[agent] / health.max[agent]) * real.maxHealth : real.maxHealth;
  health.max[agent] = real.maxHealth;
  health.damageFactor[agent] = real.damageFactor;
  health.medkits[agent] = Math.max(0, health.medkits[agent] + spec.medkits - (before?.medkits ?? 0));
  shield.points[agent] = Math.max(0, shield.points[agent] + (spec.shield - shield.max[agent]));
  shield.max[agent] = spec.shield;
  shield.raised[agent] = shield.points[agent] > 0 && (!before || shield.raised[agent]) ? 1 : 0;
  body.runStride[agent] = real.runSpeed * TICK_SECONDS;
  body.walkStride[agent] = real.walkSpeed * TICK_SECONDS;
  body.stealth[agent] = spec.stealth;
  // The sine and cosine of one tick's turn, from the tangent of half of it, which a short series gives.
  const half = (real.turnRate * RADIANS_PER_DEGREE * TICK_SECONDS) / 2;
  const tangent = half + (half * half * half) / 3;
  body.turnCos[agent] = (1 - tangent * tangent) / (1 + tangent * tangent);
  body.turnSin[agent] = (2 * tangent) / (1 + tangent * tangent);
  weapon.damage[agent] = spec.weapon.damage;
  weapon.interval[agent] = TICKS_PER_SECOND / spec.weapon.shotsPerSecond;
  weapon.spread[agent] = spec.weapon.spread * RADIANS_PER_DEGREE;
  weapon.range[agent] = spec.weapon.range;
  weapon.goodRange[agent] = real.goodRange;
  weapon.loudness[agent] = Math.round(spec.weapon.loudness);
  weapon.aimTime[agent] = toTicks(spec.weapon.aimTime);
  weapon.reloadTime[agent] = Math.max(1, toTicks(spec.weapon.reloadTime));
  weapon.burstTime[agent] = toTicks(real.burstTime);
  weapon.restTime[agent] = toTicks(real.restTime);
  ammo.loaded[agent] = Math.max(0, ammo.loaded[agent] + spec.weapon.magazine - ammo.magazine[agent]);
  ammo.magazine[agent] = spec.weapon.magazine;
  const issued = spec.magazines * spec.weapon.magazine - (before ? before.magazines * before.weapon.magazine : 0);
  ammo.spare[agent] = Math.max(0, ammo.spare[agent] + issued);
  senses.range[agent] = spec.sightRange;
  senses.reactionTime[agent] = toTicks(spec.reactionTime);
  senses.stale[agent] = 1;
  world.cover.patience[agent] = toTicks(real.coverPatience);
}

/** Puts the agent in a squad of its team that has room, or else founds one. */
function joinSquad(world: World, agent: number, posted: boolean): void {
  const { squad: squads, role } = world;
  const team = role.team[agent];
  const fits = (size: number, squad: number): boolean =>
    size > 0 &&
    size < SQUAD_SIZE &&
    squads.team[squad] === team &&
    squads.posted[squad] === (posted ? 1 : 0) &&
    role.wave[squads.members[squad * SQUAD_SIZE]] === role.wave[agent];
  let squad = squads.size.findLastIndex(fits);
  if (squad < 0) {
    squad = squads.size.indexOf(0);
    clearSquad(world, squad);
    squads.team[squad] = team;
    squads.posted[squad] = posted ? 1 : 0;
    squads.tactical[squad] = world.scene.teams[team].brain === 'squad' ? 1 : 0;
    squads.leader[squad] = agent;
    squads.contactAt[squad] = squads.enemyKnownAt[squad] = NEVER;
  }
  squads.members[squad * SQUAD_SIZE + squads.size[squad]++] = agent;
  role.squad[agent] = squad;
  if (specOf(world, agent).leader) squads.leader[squad] = agent;
}

export function leaveSquad(world: World, agent: number): void {
  const { members, size, leader } = world.squad;
  const squad = world.role.squad[agent];
  const own = members.subarray(squad * SQUAD_SIZE, squad * SQUAD_SIZE + size[squad]--);
  own.copyWithin(own.indexOf(agent), own.indexOf(agent) + 1).fill(NOBODY, -1);
  if (leader[squad] === agent) leader[squad] = size[squad] > 0 ? own[0] : NOBODY;
}

/** Fills a free slot, which inherits nothing from whoever had it. `rank` is the agent's place in its team. */
export function enlist(world: World, agent: number, spec: AgentSpec, where: Spot, rank: number): void {
  const { role, senses, faults } = world;
  const team = teamOf(world, spec.team);
  const defends = world.team.goal[team] === GoalCode.defend;
  const wavesBefore = world.scene.teams.slice(0, team).reduce((sum, { waves }) => sum + waves.length, 0);
  clearAgent(world, agent);
  world.roster[agent] = spec;
  world.agentsById.set(spec.id, agent);
  role.team[agent] = team;
  role.wave[agent] = spec.wave < 0 ? -1 : wavesBefore + spec.wave;
  role.external[agent] = spec.control === 'external' ? 1 : 0;
  role.phase[agent] = rank & 1;
  world.health.life[agent] = spec.wave < 0 ? Life.standing : Life.absent;
  world.random.key[agent] = hashText(spec.id);
  senses.wary[agent] = !defends || spec.wave >= 0 || role.external[agent] ? 1 : 0;
  senses.evidence[agent] = spec.wave >= 0 ? 1 : 0;
  senses.shotAtTick[agent] = senses.contactAt[agent] = world.combat.wonAt[agent] = world.weapon.firedAt[agent] = NEVER;
  faults.swungAt[agent] = faults.swungBeforeAt[agent] = NEVER;
  world.cover.point[agent] = world.cover.last[agent] = world.duty.script[agent] = -1;
  for (const places of [world.position, world.duty.post, world.cover.watch, senses.clue]) where.write(places, agent);
  const facing = firstFacing(world, spec, where);
  world.body.faceX[agent] = world.duty.postFaceX[agent] = facing.x;
  world.body.faceZ[agent] = world.duty.postFaceZ[agent] = facing.z;
  equip(world, agent, null);
  joinSquad(world, agent, defends && spec.wave < 0);
  attachMachine(world, agent);
}
