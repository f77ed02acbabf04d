import { BagState, BELIEF_SLOTS, Life, NOBODY, OrderCode, Part, Stay } from '../components/codes.ts';
import { ORDERS } from '../core/commands.ts';
import { countEach } from '../core/count-each.ts';
import { ACTIVITIES } from '../core/definitions.ts';
import { toTicks } from '../core/units.ts';
import { activityOf, scheduleName, statePath, taskName } from '../hfsm/index.ts';
import { isPresent } from '../mechanics/neighbours.ts';
import { isWithin, pointOf } from '../mechanics/places.ts';
import { idOf, specOf } from '../mechanics/report.ts';
import { agentOf, agentsOf } from './lookup.ts';
import { narrate } from './narrate.ts';
import type { AgentView, Frame, OrderInForce } from './view-types.ts';
import type { World } from './world.ts';

const PARTS = Object.keys(Part);
const COMMANDED = [null, 'agent', 'team'] as const;
const NOT_STARTED = ['IDLE'];

function detectionOf({ beliefs }: World, agent: number): number {
  return Math.max(0, ...beliefs.awareness.subarray(agent * BELIEF_SLOTS, agent * BELIEF_SLOTS + beliefs.count[agent]));
}

function orderOf(world: World, agent: number): OrderInForce | null {
  const { kind, target, place, fromOutside, stay } = world.order;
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
  const { health, body, shield, work, minds } = world;
  const machine = world.machines[agent];
  const state = statePath(machine, minds, agent);
  const part = world.duty.part[agent];
  return {
    id,
    team,
    role,
    pos: pointOf(world.position, agent),
    facing: [body.faceX[agent], body.faceZ[agent]],
    health: health.points[agent],
    maxHealth: health.max[agent],
    ammo: world.ammo.loaded[agent],
    state: state.length > 0 || !isPresent(world, agent) ? state : NOT_STARTED,
    schedule: scheduleName(machine, minds, agent),
    task: taskName(machine, minds, agent),
    activity:
      health.life[agent] === Life.knocked || health.life[agent] === Life.dead
        ? 'down'
        : ACTIVITIES[activityOf(minds, agent)],
    present: isPresent(world, agent),
    crouched: body.crouched[agent] === 1,
    shield: shield.max[agent] > 0 ? shield.points[agent] / shield.max[agent] : 0,
    carrying: body.bag[agent] !== NOBODY,
    leader: world.squad.leader[world.role.squad[agent]] === agent,
    external: world.role.external[agent] === 1,
    detection: detectionOf(world, agent),
    progress: world.intent.use[agent] === NOBODY ? 0 : Math.min(1, work.done[agent] / Math.max(1, work.needed[agent])),
    part: part === Part.none ? null : PARTS[part],
    order: orderOf(world, agent),
  };
}

export function readAgent(world: World, id: string): AgentView {
  return viewAgent(world, agentOf(world, id));
}

export function readFrame(world: World): Frame {
  const { scene, door, vault, bag } = world;
  const untouched = (entity: number): boolean =>
    bag.state[entity] <= BagState.loose && isWithin(world.position, entity, world.position, bag.vault[entity], 0);
  const inVaults = countEach(world.bags.filter(untouched).map((entity) => bag.vault[entity]));
  return {
    tick: world.run.tick[0],
    agents: agentsOf(world).map((agent) => viewAgent(world, agent)),
    doors: scene.level.doors.map(({ id }, index) => ({
      id,
      open: door.open[index] === 1,
      locked: door.locked[index] === 1,
    })),
    vaults: world.vaults.map((entity, index) => ({
      id: scene.vaults[index].id,
      open: vault.open[entity] === 1,
      progress: Math.min(1, vault.drilled[entity] / Math.max(1, toTicks(scene.vaults[index].crackTime))),
      bags: inVaults.get(entity) ?? 0,
    })),
    bags: world.bags
      .filter((entity) => bag.state[entity] === BagState.loose && !untouched(entity))
      .map((entity) => pointOf(world.position, entity)),
    ammo: world.ammoBoxes.map((box) => world.ammoBox.magazines[box]),
    alarm: world.run.alarm[0] === 1,
    teams: scene.teams.map(({ name }, team) => ({ name, secured: world.team.secured[team], ...narrate(world, team) })),
  };
}
