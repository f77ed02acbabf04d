import { Life } from '../components/codes.ts';
import { entitiesWith } from '../components/membership.ts';
import type { World } from '../components/world.ts';
import { HIGH_STATES } from '../core/definitions.ts';
import { toTicks } from '../core/units.ts';
import { goalOfTeam } from '../mechanics/goals.ts';
import { emit } from '../mechanics/report.ts';
import { callWaves } from './waves.ts';

/** Counts each team's standing members, waves on their way included, and the time that everyone spends. */
function countHeads(world: World): void {
  const { standing } = world.team;
  const { health, tally, role } = world.components;
  const agents = entitiesWith(role);
  for (let team = 0; team < standing.length; team++) standing[team] = 0;
  let present = 0;
  for (let i = 0; i < agents.length; i++) {
    const agent = agents[i];
    const life = health.life[agent];
    if (life === Life.absent) {
      const wave = role.wave[agent];
      if (wave >= 0 && world.wave.arrivesAt[wave] > 0) standing[role.team[agent]]++;
    } else if (life !== Life.escaped) tally.ticksIn[agent * HIGH_STATES.length + tally.highState[agent]]++;
    if (life !== Life.standing) continue;
    standing[role.team[agent]]++;
    present++;
  }
  world.run.agentTicks[0] += present;
}

function end(world: World, winner: number, reason: string): void {
  const ending = world.game.endings.indexOf(reason);
  if (ending < 0) throw new Error(`a goal gave the ending "${reason}", which is not among its "endings"`);
  world.run.ending[0] = ending;
  world.run.winner[0] = winner;
  if (world.listening) emit(world, { type: 'end', winner: winner < 0 ? null : world.scene.teams[winner].name, reason });
}

export function judge(world: World): void {
  callWaves(world);
  countHeads(world);
  if (world.scene.endless) return;
  const { standing, escaped } = world.team;
  let teamsLeft = 0;
  for (let team = 0; team < standing.length; team++) if (standing[team] + escaped[team] > 0) teamsLeft++;
  let winner = -1;
  let reason: string | null = null;
  for (let team = 0; team < standing.length; team++) {
    const victory = goalOfTeam(world, team).hasWon(world, team, teamsLeft);
    if (!victory) continue;
    winner = reason ? -1 : team;
    reason = reason ? 'draw' : victory;
  }
  if (teamsLeft === 0) reason ??= 'draw';
  if (world.run.tick[0] >= toTicks(world.scene.timeLimit)) reason ??= 'timeout';
  if (reason) end(world, winner, reason);
}
