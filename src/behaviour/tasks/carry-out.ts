import { Look, NOBODY, RouteState, Trigger } from '../../components/codes.ts';
import { Spot } from '../../components/spot.ts';
import type { World } from '../../components/world.ts';
import type { TaskStatus } from '../../hfsm/index.ts';
import { STRIKES, startReload } from '../../mechanics/arms.ts';
import { seesTarget } from '../../mechanics/beliefs.ts';
import { planRoute, setPace } from '../../mechanics/routes.ts';
import { isInReach } from '../../mechanics/sites.ts';
import { strike } from './fight.ts';
import { arriveInCover, isHeldUp, routeStatus } from './move.ts';
import { isTimeUp, type TaskSteps } from './task.ts';
import { continueWork } from './work.ts';

/** `decision.going`. */
export const Going = { no: 0, unplanned: 1, planned: 2 } as const;

const goal = new Spot();

function go(world: World, agent: number): TaskStatus {
  const { decision, route } = world.components;
  setPace(world, agent, decision.pace[agent]);
  // Another task, such as opening a door, has ended the route.
  if (decision.going[agent] === Going.unplanned || route.state[agent] === RouteState.none) {
    decision.going[agent] = Going.planned;
    if (!planRoute(world, agent, goal.read(decision.goal, agent), null)) route.state[agent] = RouteState.blocked;
  }
  const status = routeStatus(world, agent);
  decision.blocked[agent] = status === 'blocked' ? 1 : 0;
  if (status === 'done') arriveInCover(world, agent);
  return status;
}

const BLOWS = STRIKES.map(({ name }) => strike(name));

/** True while it is in the middle of a blow. */
function brawl(world: World, agent: number): boolean {
  const { decision, melee, combat } = world.components;
  if (melee.has[agent]) {
    if (!isTimeUp(world, agent)) return true;
    BLOWS[0].stop?.(world, agent);
  }
  if (decision.strike[agent] === 0 || combat.distance[agent] > world.tuning.threat.armsReach) return false;
  return BLOWS[decision.strike[agent] - 1].start?.(world, agent) === 'running';
}

function fight(world: World, agent: number): void {
  const { decision, intent, ammo, combat, weapon } = world.components;
  if (ammo.loaded[agent] === 0) startReload(world, agent);
  const trigger = decision.trigger[agent];
  const hasMark = seesTarget(world, agent) || (trigger === Trigger.suppress && combat.target[agent] !== NOBODY);
  const fires = trigger > Trigger.ready && hasMark && combat.distance[agent] < weapon.range[agent];
  const aims = decision.looks[agent] === 1;
  intent.look[agent] = fires ? Look.target : aims ? Look.point : Look.ahead;
  intent.lookX[agent] = decision.lookX[agent];
  intent.lookZ[agent] = decision.lookZ[agent];
  intent.trigger[agent] = fires ? trigger : aims ? Trigger.ready : Trigger.hold;
}

/** Does what a brain's `think` last decided. It ends only at a shut door or an obstacle, which another schedule clears. */
export const carryOut: TaskSteps = {
  run(world, agent) {
    const { decision, intent, route } = world.components;
    const entity = decision.use[agent];
    if (intent.use[agent] !== entity) intent.use[agent] = NOBODY;
    if (entity !== NOBODY && isInReach(world, agent, entity, intent.use[agent] === entity ? 1 : 0)) {
      route.state[agent] = RouteState.none;
      intent.trigger[agent] = Trigger.hold;
      if (continueWork(world, agent, entity) === 'running') return 'running';
      decision.use[agent] = NOBODY;
      decision.going[agent] = Going.no;
      decision.nextAt[agent] = 0;
    }
    intent.crouch[agent] = 0;
    if (brawl(world, agent)) {
      route.state[agent] = RouteState.none;
      intent.trigger[agent] = Trigger.hold;
      return 'running';
    }
    if (decision.going[agent] === Going.no) route.state[agent] = RouteState.none;
    else {
      const status = go(world, agent);
      if (isHeldUp(status)) return status;
    }
    // Kneeling is for standing still; on the move, only creeping is low.
    if (route.state[agent] !== RouteState.following) intent.crouch[agent] = decision.crouch[agent];
    fight(world, agent);
    return 'running';
  },
  stop: BLOWS[0].stop,
};
