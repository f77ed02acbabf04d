import { GoalCode, Life, NOBODY } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import { HIGH_STATES } from '../core/definitions.ts';
import type { EndReason } from '../core/events.ts';
import { toTicks } from '../core/units.ts';
import { haltMind } from '../hfsm/index.ts';
import { forget } from '../mechanics/beliefs.ts';
import { isWithinWalk } from '../mechanics/reach.ts';
import { emit, idOf } from '../mechanics/report.ts';
import { standDown } from './health.ts';
import { putDownBag } from './vaults.ts';

/** `run.ending` is an index into this. */
export const ENDINGS = [null, 'looted', 'escaped', 'eliminated', 'timeout', 'draw'] as const;

/** Takes the agent out of the level, and out of everyone's mind. */
export function withdraw(world: World, agent: number, life: number): void {
  haltMind(world.machines[agent], world.minds, world, agent);
  standDown(world, agent, life);
  world.shield.raised[agent] = 0;
  for (let other = 1; other <= world.lastAgent; other++) forget(world, other, agent);
}

function isAtExit(world: World, agent: number): boolean {
  for (let i = 0; i < world.exits.length; i++) {
    if (isWithinWalk(world, world.position, agent, world.position, world.exits[i], world.scene.exits[i].radius))
      return true;
  }
  return false;
}

export function useExits(world: World): void {
  if (world.exits.length === 0) return;
  for (let agent = 1; agent <= world.lastAgent; agent++) {
    if (world.health.life[agent] !== Life.standing) continue;
    const team = world.role.team[agent];
    const escapes = world.team.goal[team] === GoalCode.escape;
    if ((!escapes && world.body.bag[agent] === NOBODY) || !isAtExit(world, agent)) continue;
    putDownBag(world, agent, 'secured');
    if (!escapes) continue;
    withdraw(world, agent, Life.escaped);
    world.team.escaped[team]++;
    if (world.listening) emit(world, { type: 'escape', agent: idOf(world, agent) });
  }
}

/** Counts each team's standing members, waves on their way included, and the time that everyone spends. */
export function countHeads(world: World): void {
  const { standing } = world.team;
  const { life } = world.health;
  const { ticksIn, highState } = world.tally;
  for (let team = 0; team < standing.length; team++) standing[team] = 0;
  let present = 0;
  for (let agent = 1; agent <= world.lastAgent; agent++) {
    if (life[agent] === Life.absent) {
      const wave = world.role.wave[agent];
      if (wave >= 0 && world.wave.arrivesAt[wave] > 0) standing[world.role.team[agent]]++;
    } else if (life[agent] !== Life.escaped) ticksIn[agent * HIGH_STATES.length + highState[agent]]++;
    if (life[agent] !== Life.standing) continue;
    standing[world.role.team[agent]]++;
    present++;
  }
  world.run.agentTicks[0] += present;
}

function victoryOf(world: World, team: number, teamsLeft: number): EndReason | null {
  const { goal, standing, escaped, secured } = world.team;
  if (goal[team] === GoalCode.heist)
    return secured[team] > 0 && secured[team] >= world.scene.teams[team].bags ? 'looted' : null;
  if (goal[team] === GoalCode.escape) return standing[team] === 0 && escaped[team] > 0 ? 'escaped' : null;
  return standing[team] > 0 && teamsLeft === 1 ? 'eliminated' : null;
}

export function judge(world: World): void {
  if (world.scene.endless) return;
  const { standing, escaped } = world.team;
  let teamsLeft = 0;
  for (let team = 0; team < standing.length; team++) if (standing[team] + escaped[team] > 0) teamsLeft++;
  let winner = -1;
  let reason: EndReason | null = null;
  for (let team = 0; team < standing.length; team++) {
    const victory = victoryOf(world, team, teamsLeft);
    if (!victory) continue;
    winner = reason ? -1 : team;
    reason = reason ? 'draw' : victory;
  }
  if (teamsLeft === 0) reason ??= 'draw';
  if (world.run.tick[0] >= toTicks(world.scene.timeLimit)) reason ??= 'timeout';
  if (!reason) return;
  world.run.ending[0] = ENDINGS.indexOf(reason);
  world.run.winner[0] = winner;
  if (world.listening) emit(world, { type: 'end', winner: winner < 0 ? null : world.scene.teams[winner].name, reason });
}
