import { entitiesWith } from '../components/membership.ts';
import type { World } from '../components/world.ts';
import { findRoom, type Room, regionAround } from '../core/rooms.ts';
import { pointOf } from '../mechanics/places.ts';
import { emit, idOf } from '../mechanics/report.ts';

/** Where an agent was last found, and the box that it must leave before that can change. Nothing here affects a run. */
class Whereabouts {
  region = new Float64Array(6);
  room: Room | null = null;
  /** Its room when this tick began. */
  before: Room | null = null;
  notedAt = -1;
}

const known = new WeakMap<World, { rooms: readonly Room[]; agents: Whereabouts[] }>();

function whereaboutsIn(world: World): Whereabouts[] {
  const { rooms } = world.scene;
  const kept = known.get(world);
  if (kept?.rooms === rooms) return kept.agents;
  const agents = Array.from({ length: world.lastAgent + 1 }, () => new Whereabouts());
  known.set(world, { rooms, agents });
  return agents;
}

function locate(world: World, agent: number, last: Whereabouts): Room | null {
  const { x, y, z } = world.components.position;
  const { region } = last;
  const isInPlan = x[agent] > region[0] && x[agent] < region[3] && z[agent] > region[2] && z[agent] < region[5];
  if (isInPlan && y[agent] > region[1] && y[agent] < region[4]) return last.room;
  const point = pointOf(world.components.position, agent);
  regionAround(world.scene.rooms, point, region);
  last.room = findRoom(world.scene.rooms, point);
  return last.room;
}

/** Call as a tick begins, and only while someone listens. */
export function noteRooms(world: World): void {
  if (world.scene.rooms.length === 0) return;
  const all = whereaboutsIn(world);
  const agents = entitiesWith(world.components.standing);
  for (let i = 0; i < agents.length; i++) {
    const last = all[agents[i]];
    last.before = locate(world, agents[i], last);
    last.notedAt = world.run.tick[0];
  }
}

export function reportRooms(world: World, agents: readonly number[]): void {
  if (!world.listening || world.scene.rooms.length === 0) return;
  const all = whereaboutsIn(world);
  for (let i = 0; i < agents.length; i++) {
    const last = all[agents[i]];
    if (last.notedAt !== world.run.tick[0]) continue;
    const room = locate(world, agents[i], last);
    if (room === last.before || room?.name === last.before?.name) continue;
    const from = last.before?.name ?? null;
    emit(world, { type: 'enter', agent: idOf(world, agents[i]), room: room?.name ?? null, from });
  }
}

/** For a listener: the room that the agent was in before the step that has just ended. */
export function roomBefore(world: World, agent: number): string | null {
  const last = whereaboutsIn(world)[agent];
  return (last.notedAt === world.run.tick[0] ? last.before : locate(world, agent, last))?.name ?? null;
}
