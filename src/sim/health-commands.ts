import { Life, NOBODY } from '../components/codes.ts';
import { setLife } from '../components/membership.ts';
import { giveNews } from '../components/signals.ts';
import type { Command } from '../core/commands.ts';
import { haltMind } from '../hfsm/index.ts';
import { Blow, harm } from '../mechanics/harm.ts';
import { agentOf } from '../mechanics/lookup.ts';
import { isPresent } from '../mechanics/neighbours.ts';
import { rejoinOrder } from '../mechanics/orders.ts';
import { areAllied } from '../mechanics/relations.ts';
import { isStanding } from '../mechanics/squads.ts';
import { knockDown, spreadNewsOfFall } from '../systems/wounds.ts';
import { type Plan, whyOut } from './plan.ts';
import type { World } from './world.ts';

export function planDamage(world: World, { agent: id, amount, by }: Extract<Command, { type: 'damage' }>): Plan {
  const agent = agentOf(world, id);
  const attacker = by === undefined ? NOBODY : agentOf(world, by);
  return () => {
    if (!isStanding(world, agent)) return whyOut(world, agent);
    const isFelt = attacker !== NOBODY && isStanding(world, attacker) && !areAllied(world, attacker, agent);
    if (amount === 0 && !isFelt) return 'the amount is 0';
    harm(world, agent, Object.assign(new Blow('command'), { amount }), attacker);
    if (isFelt) world.components.senses.grazedBy[agent] = attacker;
  };
}

function getUp(world: World, agent: number): void {
  // No rule leads out of DEAD.
  if (world.components.health.life[agent] === Life.dead) haltMind(world.machines[agent], world.minds, world, agent);
  setLife(world, agent, Life.standing);
  rejoinOrder(world, agent);
  world.components.senses.evidence[agent] = 1;
}

export function planHealth(world: World, { agent: id, health: points }: Extract<Command, { type: 'setHealth' }>): Plan {
  const agent = agentOf(world, id);
  return () => {
    const { health } = world.components;
    if (!isPresent(world, agent)) return whyOut(world, agent);
    if (health.points[agent] === points) return `${id} has ${points} health already`;
    health.points[agent] = points;
    giveNews(world, agent);
    if (points === 0) {
      health.wound[agent] = 0;
      knockDown(world, agent);
      health.woundedBy[agent] = NOBODY;
      spreadNewsOfFall(world, agent);
    } else if (!isStanding(world, agent)) getUp(world, agent);
  };
}
