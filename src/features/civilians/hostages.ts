import { addComponent } from 'bitecs';
import {
  ACTIVITIES,
  announce,
  areAllied,
  callOut,
  emitAdded,
  endOrder,
  findNear,
  giveNews,
  goalOfAgent,
  idOf,
  isStanding,
  isWithinView,
  makeNoise,
  NOBODY,
  OrderCode,
  playActivity,
  refreshConditions,
  releaseClaims,
  Sound,
  Spot,
  setJob,
  setMembership,
  statOf,
  toTicks,
  type Use,
  type World,
} from '../../api/engine.ts';
import { Temper } from './declarations.ts';
import { noteThreat, takeFright } from './fear.ts';

/** A minder stands this many metres from the nearest of its hostages. */
const MINDING_REACH = 3;
const A_DAY = 86_400;
const AIM = ACTIVITIES.indexOf('aim');
const SHOUT_SHOWS = toTicks(1);

const here = new Spot();

export function isUntied(world: World, agent: number): boolean {
  const { hostage } = world.components;
  return hostage.has[agent] === 1 && !hostage.tied[agent];
}

export function tiesLeft(world: World, agent: number): number {
  return statOf(world, agent, 'ties') - world.components.captor.tiesUsed[agent];
}

/** A civilian on its feet whom the agent could make a hostage. */
export function isAtLarge(world: World, agent: number, other: number): boolean {
  const { civilian, hostage, role } = world.components;
  return (
    civilian.has[other] === 1 &&
    !hostage.has[other] &&
    !role.external[other] &&
    isStanding(world, other) &&
    !areAllied(world, agent, other)
  );
}

export function wouldObey(world: World, agent: number, other: number): boolean {
  const { civilian, body, position } = world.components;
  const isBolting = civilian.temper[other] === Temper.brave && body.stride[other] > body.walkStride[other];
  const { shout, defiedBeyond } = world.tuning.hostages;
  return isWithinView(world, position, agent, position, other, isBolting ? Math.min(shout, defiedBeyond) : shout);
}

/** Puts the civilians in view and in earshot on the floor. */
export function shoutDown(world: World, agent: number): void {
  const { captor, hostage, position } = world.components;
  const { shout } = world.tuning.hostages;
  const hostages: string[] | null = world.listening ? [] : null;
  setMembership(world, agent, captor, true);
  captor.shoutsAt[agent] = world.run.tick[0] + world.ticks.hostages.shoutEvery;
  announce(world, agent, 'On the floor! Nobody move!');
  playActivity(world.minds, agent, AIM, SHOUT_SHOWS);
  const count = findNear(world, here.read(position, agent), shout);
  for (let i = 0; i < count; i++) {
    const other = world.grid.found[i];
    if (!isAtLarge(world, agent, other) || !wouldObey(world, agent, other)) continue;
    if (world.components.climbing.has[other]) continue;
    noteThreat(world, other, here);
    takeFright(world, other, 'it has been shouted down');
    releaseClaims(world, other);
    addComponent(world, other, hostage);
    hostage.captor[other] = agent;
    hostage.watched[other] = 1;
    giveNews(world, other);
    hostages?.push(idOf(world, other));
  }
  if (hostages)
    emitAdded(world, 'shoutDown', {
      agent,
      hostages,
      whom: hostages.length === 1 ? 'a civilian' : `${hostages.length} civilians`,
    });
  makeNoise(world, agent, shout, Sound.ordinary);
}

/** An order to use something would hand a hostage a job, and keep everyone else from it. */
export function refuseWork(world: World, agent: number): void {
  if (world.components.order.kind[agent] !== OrderCode.use) return;
  endOrder(world, agent);
  setJob(world, agent, NOBODY);
}

function report(world: World, agent: number, target: number, action: 'tied' | 'freed' | 'slipped'): void {
  if (!world.listening) return;
  const id = idOf(world, target);
  const deed = action === 'slipped' ? 'gets up, with nobody watching' : `${action === 'tied' ? 'ties' : 'frees'} ${id}`;
  emitAdded(world, 'hostage', { agent, target: id, action, deed });
}

function release(world: World, agent: number): void {
  setMembership(world, agent, world.components.hostage, false);
  giveNews(world, agent);
}

export function slipAway(world: World, agent: number): void {
  release(world, agent);
  refreshConditions(world, agent);
  report(world, agent, agent, 'slipped');
}

export const HOSTAGE_USES: Record<string, Use> = {
  mind: {
    isUsable: (world, agent, other) => world.components.captor.minding[agent] === 1 && isUntied(world, other),
    // It lasts until the squad calls the minder away.
    time: () => A_DAY,
    finish() {},
    reach: () => MINDING_REACH,
    activity: 'aim',
  },
  tie: {
    isUsable: (world, agent, other) =>
      isUntied(world, other) && goalOfAgent(world, agent).intrudes && tiesLeft(world, agent) > 0,
    time: (world) => world.tuning.hostages.tieTime,
    finish(world, agent, other) {
      const { captor, hostage } = world.components;
      setMembership(world, agent, captor, true);
      captor.tiesUsed[agent]++;
      hostage.tied[other] = 1;
      giveNews(world, other);
      report(world, agent, other, 'tied');
    },
    crouch: true,
    doing: () => 'Tying hostages',
  },
  free: {
    isUsable: (world, agent, other) =>
      world.components.hostage.tied[other] === 1 && agent !== other && !goalOfAgent(world, agent).intrudes,
    time: (world) => world.tuning.hostages.freeTime,
    finish(world, agent, other) {
      release(world, other);
      callOut(world, agent, 'You are free. Get out of here');
      report(world, agent, other, 'freed');
    },
    crouch: true,
    doing: () => 'Freeing hostages',
  },
};
