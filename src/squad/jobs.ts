import { NO_PART, NOBODY, OrderCode } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import { seesTarget } from '../mechanics/beliefs.ts';
import { isFreeFor, setJob } from '../mechanics/claims.ts';
import { endOrder } from '../mechanics/orders.ts';
import { canGetToUse, isUsable, useOf } from '../mechanics/sites.ts';
import { isAvailable, memberOf } from '../mechanics/squads.ts';

/** The fight has come to it. */
export function isPressed(world: World, agent: number): boolean {
  const { senses, squad, role } = world.components;
  if (world.run.tick[0] - senses.shotAtTick[agent] < world.ticks.threat.underFire) return true;
  return seesTarget(world, agent) && !squad.sneaking[role.squad[agent]];
}

/** It has not met the enemy lately, or has not been noticed. */
export function isCalm(world: World, agent: number): boolean {
  const { senses, squad, role } = world.components;
  return (
    world.run.tick[0] - senses.contactAt[agent] >= world.ticks.memory.contact || squad.sneaking[role.squad[agent]] === 1
  );
}

/** It can be given a job. */
export function isIdle(world: World, agent: number): boolean {
  const { duty, order, part } = world.components;
  if (
    !isAvailable(world, agent) ||
    world.components.role.apart[agent] ||
    duty.job[agent] !== NOBODY ||
    order.fromOutside[agent]
  )
    return false;
  return order.kind[agent] !== OrderCode.hold && !world.game.parts[part.code[agent]].takesNoJobs;
}

/** It can be given a job, and no fight keeps it from one. */
export function isFreeToWork(world: World, agent: number): boolean {
  return isIdle(world, agent) && isCalm(world, agent) && !isPressed(world, agent);
}

/** It has no order, job, part or patient. */
export function isUnemployed(world: World, agent: number): boolean {
  const { duty, order, part } = world.components;
  if (order.kind[agent] !== OrderCode.free || !isAvailable(world, agent)) return false;
  return duty.job[agent] === NOBODY && part.code[agent] === NO_PART && duty.patient[agent] === NOBODY;
}

/** A job ends when there is nothing left to do, or when the fight comes to its holder. */
function reviewJob(world: World, agent: number): void {
  const { duty, order } = world.components;
  const job = duty.job[agent];
  const ordered = order.kind[agent] === OrderCode.use;
  const site = ordered ? order.target[agent] : job;
  if (site === NOBODY) return;
  const reachable = canGetToUse(world, agent, site);
  const over = !isUsable(world, agent, site) || !reachable || !isAvailable(world, agent);
  if (over || (!useOf(world, agent, site)?.isVital(world, agent) && isPressed(world, agent))) {
    setJob(world, agent, NOBODY);
    if (ordered && (over || !order.fromOutside[agent])) endOrder(world, agent);
  } else if (isFreeFor(world, agent, site) && (job === site || isCalm(world, agent))) setJob(world, agent, site);
}

export function reviewJobs(world: World, squad: number): void {
  for (let i = 0; i < world.components.squad.size[squad]; i++) reviewJob(world, memberOf(world, squad, i));
}
