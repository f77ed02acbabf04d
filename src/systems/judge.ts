import { Life, RelationCode } from '../components/codes.ts';
import { entitiesWith } from '../components/membership.ts';
import type { World } from '../components/world.ts';
import { HIGH_STATES } from '../core/definitions.ts';
import { toTicks } from '../core/units.ts';
import { goalOfTeam, winnersOf } from '../mechanics/goals.ts';
import { relationOfTeams } from '../mechanics/relations.ts';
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

function end(world: World, reason: string): void {
  const ending = world.game.endings.indexOf(reason);
  if (ending < 0) throw new Error(`a goal gave the ending "${reason}", which is not among its "endings"`);
  world.run.ending[0] = ending;
  if (!world.listening) return;
  const winners = winnersOf(world);
  emit(world, { type: 'end', winner: winners[0] ?? null, winners, reason });
}

const contends = (world: World, team: number): boolean => !goalOfTeam(world, team).bystands;
const isLeft = ({ team: { standing, escaped } }: World, team: number): boolean => standing[team] + escaped[team] > 0;

/**
 * The team and its rivals, as far as they are left. Its rivals are the teams hostile to it. With none, they are the
 * neutral ones, so that nobody wins by a truce or by standing aside.
 */
function countLeft(world: World, team: number): number {
  let hasEnemies = false;
  let enemies = 0;
  let neutrals = 0;
  for (let other = 0; other < world.team.goal.length; other++) {
    const relation = relationOfTeams(world, team, other);
    if (relation === RelationCode.allied || !contends(world, other)) continue;
    hasEnemies ||= relation === RelationCode.hostile;
    if (!isLeft(world, other)) continue;
    if (relation === RelationCode.hostile) enemies++;
    else neutrals++;
  }
  return (isLeft(world, team) ? 1 : 0) + (hasEnemies ? enemies : neutrals);
}

/** Extends the win to the winners' allies. False, and nobody wins, if two enemies have won at once. */
function shareWin(world: World): boolean {
  const { won } = world.team;
  const teams = [...won.keys()];
  const victors = teams.filter((team) => won[team]);
  const standsTo = (team: number, relation: number): boolean =>
    victors.some((victor) => relationOfTeams(world, victor, team) === relation);
  const isDraw = victors.some((victor) => standsTo(victor, RelationCode.hostile));
  for (const team of teams) won[team] = !isDraw && contends(world, team) && standsTo(team, RelationCode.allied) ? 1 : 0;
  return !isDraw;
}

export function judge(world: World): void {
  callWaves(world);
  countHeads(world);
  if (world.scene.endless) return;
  let anyLeft = false;
  let reason: string | null = null;
  for (let team = 0; team < world.team.goal.length; team++) {
    if (!contends(world, team)) continue;
    anyLeft ||= isLeft(world, team);
    const victory = goalOfTeam(world, team).hasWon(world, team, countLeft(world, team));
    if (!victory) continue;
    world.team.won[team] = 1;
    reason ??= victory;
  }
  if (reason ? !shareWin(world) : !anyLeft) reason = 'draw';
  if (world.run.tick[0] >= toTicks(world.scene.timeLimit)) reason ??= 'timeout';
  if (reason) end(world, reason);
}
