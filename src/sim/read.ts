import { readActivity } from '../behaviour/activity.ts';
import { BELIEF_SLOTS, NO_PART, NOBODY, OrderCode, Stay } from '../components/codes.ts';
import { ORDERS } from '../core/commands.ts';
import type { AgentView, Frame, OrderInForce } from '../core/views.ts';
import { scheduleName, statePath, taskName } from '../hfsm/index.ts';
import { agentOf, agentsOf } from '../mechanics/lookup.ts';
import { isPresent } from '../mechanics/neighbours.ts';
import { pointOf } from '../mechanics/places.ts';
import { idOf, specOf } from '../mechanics/report.ts';
import { narrate } from './narrate.ts';
import { readShownComponents, viewThings } from './read-components.ts';
import type { World } from './world.ts';

const COMMANDED = [null, 'agent', 'team'] as const;
const NOT_STARTED = ['IDLE'];

function detectionOf(world: World, agent: number): number {
  const { beliefs } = world.components;
  return Math.max(0, ...beliefs.awareness.subarray(agent * BELIEF_SLOTS, agent * BELIEF_SLOTS + beliefs.count[agent]));
}

function orderOf(world: World, agent: number): OrderInForce | null {
  const { kind, target, place, fromOutside, stay } = world.components.order;
  if (kind[agent] === OrderCode.free) return null;
  return {
    kind: ORDERS[kind[agent]],
    target: kind[agent] === OrderCode.guard ? idOf(world, target[agent]) : null,
    at: kind[agent] === OrderCode.goTo ? pointOf(place, agent) : null,
    commanded: COMMANDED[fromOutside[agent]],
    arrived: stay[agent] === Stay.arrived,
  };
}

function viewAgent(world: World, agent: number): AgentView {
  const { id, team, role } = specOf(world, agent);
  const { health, body, work } = world.components;
  const { minds } = world;
  const machine = world.machines[agent];
  const state = statePath(machine, minds, agent);
  const part = world.components.part.code[agent];
  const view: AgentView = {
    id,
    team,
    role,
    pos: pointOf(world.components.position, agent),
    facing: [body.faceX[agent], body.faceZ[agent]],
    health: health.points[agent],
    maxHealth: health.max[agent],
    ammo: world.components.ammo.loaded[agent],
    state: state.length > 0 || !isPresent(world, agent) ? state : NOT_STARTED,
    schedule: scheduleName(machine, minds, agent),
    task: taskName(machine, minds, agent),
    activity: readActivity(world, agent),
    present: isPresent(world, agent),
    crouched: body.crouched[agent] === 1,
    shield: 0,
    carrying: false,
    leader: world.components.squad.leader[world.components.role.squad[agent]] === agent,
    external: world.components.role.external[agent] === 1,
    detection: detectionOf(world, agent),
    progress:
      world.components.intent.use[agent] === NOBODY
        ? 0
        : Math.min(1, work.done[agent] / Math.max(1, work.needed[agent])),
    part: part === NO_PART ? null : world.game.parts[part].name,
    order: orderOf(world, agent),
  };
  const components = readShownComponents(world, agent);
  if (components) view.components = components;
  for (const hook of world.game.hooks.viewAgent) hook(world, agent, view);
  return view;
}

export function readAgent(world: World, id: string): AgentView {
  return viewAgent(world, agentOf(world, id));
}

/** What the format has for a feature stays empty unless that feature fills it in. */
export function readFrame(world: World): Frame {
  const frame: Frame = {
    tick: world.run.tick[0],
    agents: agentsOf(world).map((agent) => viewAgent(world, agent)),
    doors: [],
    vaults: [],
    bags: [],
    ammo: [],
    alarm: false,
    teams: world.scene.teams.map(({ name }, team) => ({ name, secured: 0, ...narrate(world, team) })),
    things: viewThings(world),
  };
  for (const hook of world.game.hooks.viewFrame) hook(world, frame);
  return frame;
}
