import { addComponent } from 'bitecs';
import { Life, NEVER, NOBODY, SQUAD_SIZE } from '../components/codes.ts';
import { entitiesWith, setLife, setMembership } from '../components/membership.ts';
import type { Spot } from '../components/spot.ts';
import type { AgentSpec } from '../core/definitions.ts';
import { hashText } from '../core/random.ts';
import { goalOfTeam } from '../mechanics/goals.ts';
import { teamOf } from '../mechanics/lookup.ts';
import { specOf } from '../mechanics/report.ts';
import { equip } from './equip.ts';
import { firstFacing } from './spread.ts';
import { outfit, vacate } from './stores.ts';
import type { World } from './world.ts';

export function attachMachine(world: World, agent: number): void {
  const { role } = world.components;
  const brain = role.external[agent] ? 'external' : world.scene.teams[role.team[agent]].brain;
  world.machines[agent] = world.catalogue.machineFor(specOf(world, agent).tree, brain);
}

/** Gives the agent what its team's brain needs of it, and nothing that another needed. */
export function fitBrain(world: World, agent: number): void {
  const { role, decision } = world.components;
  setMembership(world, agent, decision, false);
  const isOwn = world.catalogue.words.brains.has(world.scene.teams[role.team[agent]].brain);
  setMembership(world, agent, decision, isOwn && !role.external[agent]);
  attachMachine(world, agent);
}

function foundSquad(world: World, agent: number, posted: boolean): number {
  const { squad: squads, tactical, role } = world.components;
  const squad = squads.has.indexOf(0, world.lastAgent + 1);
  outfit(world, squad, 'squad');
  squads.team[squad] = role.team[agent];
  squads.posted[squad] = posted ? 1 : 0;
  squads.leader[squad] = agent;
  squads.contactAt[squad] = squads.enemyKnownAt[squad] = NEVER;
  setMembership(world, squad, tactical, world.scene.teams[role.team[agent]].brain === 'squad' && !role.apart[agent]);
  return squad;
}

/** Puts the agent in a squad of its team that has room, or else founds one. */
function joinSquad(world: World, agent: number, posted: boolean): void {
  const { squad: squads, role } = world.components;
  const fits = (other: number): boolean =>
    squads.size[other] < SQUAD_SIZE &&
    squads.team[other] === role.team[agent] &&
    squads.posted[other] === (posted ? 1 : 0) &&
    role.apart[squads.members[other * SQUAD_SIZE]] === role.apart[agent] &&
    role.wave[squads.members[other * SQUAD_SIZE]] === role.wave[agent];
  const squad = entitiesWith(squads).findLast(fits) ?? foundSquad(world, agent, posted);
  squads.members[squad * SQUAD_SIZE + squads.size[squad]++] = agent;
  role.squad[agent] = squad;
  if (specOf(world, agent).leader) squads.leader[squad] = agent;
}

export function leaveSquad(world: World, agent: number): void {
  const { members, size, leader } = world.components.squad;
  const squad = world.components.role.squad[agent];
  const own = members.subarray(squad * SQUAD_SIZE, squad * SQUAD_SIZE + size[squad]--);
  own.copyWithin(own.indexOf(agent), own.indexOf(agent) + 1).fill(NOBODY, -1);
  if (leader[squad] === agent) leader[squad] = own[0];
  if (size[squad] === 0) vacate(world, squad);
}

/** Fills a free slot. `rank` is the agent's place in its team. */
export function enlist(world: World, agent: number, spec: AgentSpec, where: Spot, rank: number): void {
  const { role, senses, faults, position, body, post, cover, combat, weapon, random, duty } = world.components;
  const team = teamOf(world, spec.team);
  const posted = goalOfTeam(world, team).keepsPosts && spec.wave < 0;
  const wavesBefore = world.scene.teams.slice(0, team).reduce((sum, { waves }) => sum + waves.length, 0);
  outfit(world, agent, 'agent');
  addComponent(world, agent, position);
  world.roster[agent] = spec;
  world.agentsById.set(spec.id, agent);
  role.team[agent] = team;
  role.wave[agent] = spec.wave < 0 ? -1 : wavesBefore + spec.wave;
  role.external[agent] = spec.control === 'external' ? 1 : 0;
  setMembership(world, agent, world.components.hostVitals, spec.vitals === 'host');
  role.apart[agent] = world.catalogue.roles[spec.tree].ownTree ? 1 : 0;
  role.phase[agent] = rank & 1;
  setLife(world, agent, spec.wave < 0 ? Life.standing : Life.absent);
  random.key[agent] = hashText(spec.id);
  senses.wary[agent] = !posted || role.external[agent] ? 1 : 0;
  senses.evidence[agent] = spec.wave >= 0 ? 1 : 0;
  senses.shotAtTick[agent] = senses.contactAt[agent] = combat.wonAt[agent] = weapon.firedAt[agent] = NEVER;
  faults.swungAt[agent] = faults.swungBeforeAt[agent] = NEVER;
  cover.point[agent] = cover.last[agent] = duty.script[agent] = -1;
  for (const places of [position, post.place, cover.watch, senses.clue]) where.write(places, agent);
  const facing = firstFacing(world, spec, where);
  body.faceX[agent] = post.faceX[agent] = facing.x;
  body.faceZ[agent] = post.faceZ[agent] = facing.z;
  body.paceLeft[agent] = 1;
  joinSquad(world, agent, posted);
  fitBrain(world, agent);
  equip(world, agent, null);
}
