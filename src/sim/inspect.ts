import { BELIEF_SLOTS, NOBODY, OrderCode, ROUTE_CORNERS, RouteState, Source, Stance } from '../components/codes.ts';
import type { World as GameWorld } from '../components/world.ts';
import { ORDERS } from '../core/commands.ts';
import { TICK_SECONDS } from '../core/units.ts';
import type { Point } from '../core/vec3.ts';
import type { AgentInsight, Belief, CoverCandidate } from '../core/views.ts';
import { type WhyNot, whyNot } from '../hfsm/explain.ts';
import { activeConditions, type Machine } from '../hfsm/index.ts';
import { COVER_FACTORS, listCover } from '../mechanics/cover.ts';
import { agentOf } from '../mechanics/lookup.ts';
import { fileAgents } from '../mechanics/neighbours.ts';
import { pointOf } from '../mechanics/places.ts';
import { idOf, idOrNull, specOf } from '../mechanics/report.ts';
import { readOwnComponents } from './read-components.ts';
import type { World } from './world.ts';

const SOURCES = Object.keys(Source) as Belief['source'][];
const STANCES = Object.keys(Stance);

function beliefsOf(world: World, agent: number): Belief[] {
  const { beliefs } = world.components;
  return Array.from({ length: beliefs.count[agent] }, (_, i): Belief => {
    const slot = agent * BELIEF_SLOTS + i;
    return {
      agent: idOf(world, beliefs.who[slot]),
      pos: pointOf(beliefs, slot),
      source: SOURCES[beliefs.source[slot]],
      visible: beliefs.visible[slot] === 1,
      age: (world.run.tick[0] - beliefs.tick[slot]) * TICK_SECONDS,
      awareness: beliefs.awareness[slot],
    };
  });
}

function routeOf(world: World, agent: number): Point[] {
  const { route } = world.components;
  if (route.state[agent] !== RouteState.following) return [];
  return Array.from({ length: route.count[agent] - route.next[agent] }, (_, i): Point => {
    const at = (agent * ROUTE_CORNERS + route.next[agent] + i) * 3;
    return [route.corners[at], route.corners[at + 1], route.corners[at + 2]];
  });
}

/** The cover that it would weigh against its target right now, best first. */
function coverOf(world: World, agent: number): CoverCandidate[] {
  if (world.components.combat.target[agent] === NOBODY) return [];
  fileAgents(world);
  return listCover(world, agent)
    .map(({ point, factors }) => ({
      pos: pointOf(world.level.cover, point),
      low: world.level.cover.low[point] === 1,
      score: factors.reduce((sum, value) => sum + value),
      factors: Object.fromEntries(COVER_FACTORS.map((name, i) => [name, factors[i]])),
      held: point === world.components.cover.point[agent],
    }))
    .sort((a, b) => b.score - a.score);
}

/** Reads the inside of an agent's head. It changes nothing about the run. */
export function inspectAgent(world: World, id: string): AgentInsight {
  const agent = agentOf(world, id);
  const { aggressiveness, agility, endurance, sightRange, fieldOfView, waryFieldOfView } = specOf(world, agent);
  const order = world.components.order.kind[agent];
  const insight: AgentInsight = {
    conditions: activeConditions(world.machines[agent], world.minds, agent),
    stance:
      STANCES[world.components.combat.target[agent] === NOBODY ? Stance.attack : world.components.combat.stance[agent]],
    traits: { aggressiveness, agility, endurance },
    order: order === OrderCode.free ? null : ORDERS[order],
    target: idOrNull(world, world.components.combat.target[agent]),
    beliefs: beliefsOf(world, agent),
    route: routeOf(world, agent),
    cover: coverOf(world, agent),
    sight: { range: sightRange, halfAngle: (world.components.senses.wary[agent] ? waryFieldOfView : fieldOfView) / 2 },
    spareRounds: world.components.ammo.spare[agent],
    medkits: 0,
    components: readOwnComponents(world, agent),
  };
  for (const hook of world.game.hooks.inspect) hook(world, agent, insight);
  return insight;
}

export function areSquadmates(world: World, one: string, other: string): boolean {
  return world.components.role.squad[agentOf(world, one)] === world.components.role.squad[agentOf(world, other)];
}

export function machineOf(world: World, id: string): Machine<GameWorld> {
  return world.machines[agentOf(world, id)];
}

export function explainWhyNot(world: World, id: string, schedule: string): WhyNot {
  return whyNot(machineOf(world, id), world.minds, agentOf(world, id), schedule);
}
