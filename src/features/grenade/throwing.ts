import { addComponent, addComponents, removeComponent } from 'bitecs';
import {
  ANY_DISTANCE,
  announce,
  applyEffect,
  emitAdded,
  isAvailable,
  isStanding,
  isWithin,
  memberOf,
  NOBODY,
  Purpose,
  play,
  roll,
  Spot,
  setMembership,
  spawn,
  Vec3,
  type World,
} from '../../api/engine.ts';
import { fuseOf, type Judge, readHand, scatterThrow, Throw, tryThrows } from './aim.ts';
import { BECAUSE, GrenadeCode, KINDS, Reason } from './declarations.ts';

/** Centimetres from its mark within which a careful throw must burst. */
const NEAR_ENOUGH = 250;
const SHOUTS = ['Frag out!', 'Flash out!', 'Smoke out!'];

const best = new Throw();
const toward = new Spot();
const mark = new Spot();
const hand = new Vec3();

export const countLeft = (world: World, agent: number, kind: number): number =>
  world.components.grenades.left[agent * KINDS.length + kind];

export function addGrenades(world: World, agent: number, kind: number, more: number): void {
  const { grenades } = world.components;
  if (more === 0) return;
  setMembership(world, agent, grenades, true);
  grenades.left[agent * KINDS.length + kind] = Math.max(0, countLeft(world, agent, kind) + more);
  setMembership(
    world,
    agent,
    grenades,
    KINDS.some((_, each) => countLeft(world, agent, each) > 0),
  );
}

const nearMark: Judge = (_world, _agent, burst) => {
  const dx = burst.x - mark.x;
  const dy = burst.y - mark.y;
  const dz = burst.z - mark.z;
  return ANY_DISTANCE - Math.round(100 * Math.sqrt(dx * dx + dy * dy + dz * dz));
};

/** Finds the throw at `toward` that bursts nearest to `mark`. One that is `free` need be neither near nor safe. */
function solve(world: World, agent: number, kind: number, free: boolean): boolean {
  const least = free ? 0 : ANY_DISTANCE - NEAR_ENOUGH;
  best.score = least;
  tryThrows(world, agent, kind, toward, nearMark, best, !free);
  return best.score > least;
}

/** The reason, as a task fails with it, that the agent cannot begin a throw; or null. */
export function whyNoThrow(world: World, agent: number, kind: number): 'noGrenade' | 'busy' | null {
  const { windingUp, stunned } = world.components;
  if (countLeft(world, agent, kind) === 0) return 'noGrenade';
  const isBusy = stunned.has[agent] || windingUp.has[agent] || world.components.climbing.has[agent];
  return !isStanding(world, agent) || isBusy ? 'busy' : null;
}

/** Begins a throw, unless none is safe and gets there. */
export function windUp(
  world: World,
  agent: number,
  kind: number,
  reason: number,
  at: Vec3,
  burst: Vec3,
  free = false,
): boolean {
  const { windingUp, weapon } = world.components;
  toward.copy(at);
  mark.copy(burst);
  if (!solve(world, agent, kind, free)) return false;
  addComponent(world, agent, windingUp);
  windingUp.kind[agent] = kind;
  windingUp.reason[agent] = reason;
  windingUp.free[agent] = +free;
  toward.write(windingUp.toward, agent);
  mark.write(windingUp.mark, agent);
  windingUp.releasesAt[agent] = world.run.tick[0] + world.ticks.grenade.windUp;
  weapon.readyAt[agent] = Math.max(weapon.readyAt[agent], windingUp.releasesAt[agent]);
  play(world, agent, 'heavyPunch', world.tuning.grenade.windUp);
  return true;
}

/** Those of the squad who are near wait for the flash, and go in on it. */
function readyToStorm(world: World, thrower: number): void {
  const { storming, role, position, squad: squads } = world.components;
  const { fuse, stun, range } = world.tuning.flash;
  const squad = role.squad[thrower];
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (!isAvailable(world, member) || !isWithin(position, member, position, thrower, range)) continue;
    applyEffect(world, member, 'storming', fuse + stun);
    storming.goesAt[member] = world.run.tick[0] + world.ticks.flash.fuse;
  }
}

function launch(world: World, agent: number, kind: number, reason: number): void {
  const { grenade: grenades, flight } = world.components;
  const grenade = spawn(world, readHand(world, agent, hand).toPoint());
  if (grenade === NOBODY) return;
  const stray = (): number => roll(world, agent, Purpose.dodge, 201) - 100;
  const velocity = scatterThrow(world, best.velocity, stray(), stray());
  addComponents(world, grenade, [grenades, flight]);
  grenades.kind[grenade] = kind;
  grenades.thrower[grenade] = agent;
  grenades.burstsAt[grenade] = world.run.tick[0] + fuseOf(world, kind);
  [flight.vx[grenade], flight.vy[grenade], flight.vz[grenade]] = velocity.toPoint();
  best.burst.write(flight.mark, grenade);
  addGrenades(world, agent, kind, -1);
  announce(world, agent, SHOUTS[kind]);
  if (reason === Reason.entry && kind === GrenadeCode.flash) readyToStorm(world, agent);
  if (world.listening)
    emitAdded(world, 'grenade', { agent, kind: KINDS[kind], because: BECAUSE[reason], at: best.burst.toPoint() });
}

/** It looks again as it lets go: a friend may have run into the way. */
export function release(world: World, agent: number): void {
  const { windingUp, stunned } = world.components;
  if (world.run.tick[0] < windingUp.releasesAt[agent] && !stunned.has[agent]) return;
  const kind = windingUp.kind[agent];
  toward.read(windingUp.toward, agent);
  mark.read(windingUp.mark, agent);
  if (
    !stunned.has[agent] &&
    !world.components.climbing.has[agent] &&
    countLeft(world, agent, kind) > 0 &&
    solve(world, agent, kind, windingUp.free[agent] === 1)
  )
    launch(world, agent, kind, windingUp.reason[agent]);
  removeComponent(world, agent, windingUp);
}
