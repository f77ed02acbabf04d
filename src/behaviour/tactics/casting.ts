import { GoalCode, NOBODY, OrderCode, Part, StationCode } from '../../components/codes.ts';
import type { World } from '../../components/world.ts';
import type { Tactic } from '../../core/definitions.ts';
import { toTicks } from '../../core/units.ts';
import { giveOrder } from '../../mechanics/orders.ts';
import { announce } from '../../mechanics/report.ts';
import { isAvailable, memberOf } from '../../mechanics/squads.ts';

const PAUSE_BETWEEN_TACTICS = toTicks(3);

export function isAllowed(world: World, squad: number, tactic: Tactic): boolean {
  return world.scene.teams[world.squad.team[squad]].tactics[tactic];
}

export function hasGoal(world: World, squad: number, goal: keyof typeof GoalCode): boolean {
  return world.team.goal[world.squad.team[squad]] === GoalCode[goal];
}

/** Has no job and no order from outside. */
export function isSpare(world: World, agent: number): boolean {
  return isAvailable(world, agent) && world.duty.job[agent] === NOBODY && !world.order.fromOutside[agent];
}

/** Makes a score for `bestMember` that picks a spare member of one station. */
export function atStation(station: keyof typeof StationCode): (world: World, agent: number) => number {
  const code = StationCode[station];
  return (world, agent) => (world.role.station[agent] === code && isSpare(world, agent) ? 1 : 0);
}

export function cast(world: World, agent: number, part: number, go: boolean): void {
  world.duty.part[agent] = part;
  world.duty.go[agent] = go ? 1 : 0;
  world.senses.stale[agent] = 1;
}

export function memberPlaying(world: World, squad: number, part: number): number {
  for (let i = 0; i < world.squad.size[squad]; i++) {
    if (world.duty.part[memberOf(world, squad, i)] === part) return memberOf(world, squad, i);
  }
  return NOBODY;
}

export function leaderSays(world: World, squad: number, text: string): void {
  if (world.squad.leader[squad] !== NOBODY) announce(world, world.squad.leader[squad], text);
}

/** `timeUp` is raised when the phase has lasted this long. */
export function beginPhase(world: World, squad: number, seconds: number): void {
  world.squad.phaseEndsAt[squad] = world.run.tick[0] + toTicks(seconds);
}

export function beginTactic(world: World, squad: number): void {
  world.squad.startedWith[squad] = world.squad.standing[squad];
  for (let i = 0; i < world.squad.size[squad]; i++) world.duty.hasSpot[memberOf(world, squad, i)] = 0;
}

export function endTactic(world: World, squad: number): void {
  world.squad.restsUntil[squad] = world.run.tick[0] + PAUSE_BETWEEN_TACTICS;
  world.squad.phaseEndsAt[squad] = 0;
  world.squad.startedWith[squad] = 0;
  for (let i = 0; i < world.squad.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    cast(world, member, Part.none, false);
    giveOrder(world, member, OrderCode.cue, NOBODY, false);
  }
}
