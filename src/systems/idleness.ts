import { NO_PART, NOBODY, OrderCode, RouteState, Stay } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import { TICKS_PER_SECOND } from '../core/units.ts';
import { seesTarget } from '../mechanics/beliefs.ts';
import { reportFault } from '../mechanics/report.ts';
import { isStanding, memberOf, squadFiredAt } from '../mechanics/squads.ts';

const IDLE_SECONDS = 15;
/** Being jostled a few centimetres is no deed. A shot counts as a metre. */
const LEAST_DEED = 0.5;

/** Someone is in its line of fire, and its squad is firing. */
function isWaitingItsTurn(world: World, agent: number): boolean {
  const { weapon, role } = world.components;
  const now = world.run.tick[0];
  return weapon.maskedUntil[agent] > now && now - squadFiredAt(world, role.squad[agent]) < TICKS_PER_SECOND;
}

/** What the agent has yet to do, or null if it has reason to keep still: a post, a part, a script or an order. */
function wantOf(world: World, agent: number): string | null {
  const { duty, order, squad, combat, part, advance, decision } = world.components;
  const own = world.components.role.squad[agent];
  if (duty.script[agent] >= 0 || part.code[agent] !== NO_PART) return null;
  // A plugin's brain may mean to wait, so only what it asked for counts.
  if (decision.has[agent]) return decision.blocked[agent] ? 'somewhere to go' : null;
  if (duty.job[agent] !== NOBODY) return 'a job to do';
  if (order.kind[agent] === OrderCode.goTo && order.stay[agent] !== Stay.arrived) return 'an order to carry out';
  if (order.kind[agent] !== OrderCode.free) return null;
  if (isWaitingItsTurn(world, agent)) return null;
  if (combat.target[agent] !== NOBODY && !squad.sneaking[own])
    return seesTarget(world, agent) && combat.distance[agent] < world.components.weapon.range[agent]
      ? 'an enemy in range'
      : null;
  return squad.hasObjective[own] && !advance.atObjective[agent] ? 'an objective to reach' : null;
}

/** The rest of a squad may have to wait for the one who picks a lock. */
function isAnyoneAtWork(world: World, squad: number): boolean {
  for (let i = 0; i < world.components.squad.size[squad]; i++) {
    if (world.components.intent.use[memberOf(world, squad, i)] !== NOBODY) return true;
  }
  return false;
}

/** Reports an agent that wants something and does nothing. One that tries to move and cannot is reported by `move`. */
export function watchForIdleness(world: World, agents: readonly number[]): void {
  if (world.run.tick[0] % TICKS_PER_SECOND !== 0) return;
  const { faults, tally } = world.components;
  for (let i = 0; i < agents.length; i++) {
    const agent = agents[i];
    const deeds = tally.distance[agent] + tally.shots[agent] + tally.damageDealt[agent];
    const still =
      isStanding(world, agent) && !world.components.role.external[agent] && deeds - faults.deeds[agent] < LEAST_DEED;
    const want = still && !isAnyoneAtWork(world, world.components.role.squad[agent]) ? wantOf(world, agent) : null;
    if (want === null) {
      faults.deeds[agent] = deeds;
      faults.idleFor[agent] = 0;
    } else if (
      world.components.route.state[agent] !== RouteState.following &&
      ++faults.idleFor[agent] === IDLE_SECONDS
    ) {
      reportFault(world, agent, 'stuck', `it had ${want} and did nothing for ${IDLE_SECONDS} s`);
    }
  }
}
