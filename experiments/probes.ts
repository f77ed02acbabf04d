import { fallsAreReal, nobodyThrashes } from '../soak/invariants/conduct.ts';
import { Life } from '../src/components/codes.ts';
import { HIGH_STATES, isFallen } from '../src/core/definitions.ts';
import type { SimEvent } from '../src/core/events.ts';
import { TICK_SECONDS } from '../src/core/units.ts';
import { isOver, onEvent, runToEnd, step, tickOf, type World } from '../src/sim/index.ts';

/** What one run adds to each sum. */
export type Sample = Record<string, number>;

const COMBAT = HIGH_STATES.indexOf('COMBAT');
const LOW_HEALTH = 0.35;

export function agentsWhere(world: World, test: (team: string, role: string) => boolean): number[] {
  return world.scene.agents.flatMap(({ team, role }, index) => (test(team, role) ? index + 1 : []));
}

export function outcome(world: World, team: string): Sample {
  const result = runToEnd(world);
  const own = result.agents.filter((agent) => agent.team === team);
  const sum = (read: (agent: (typeof own)[number]) => number): number =>
    own.reduce((total, agent) => total + read(agent), 0);
  const won = Number(result.winners.includes(team));
  return {
    runs: 1,
    won,
    decided: Number(result.winner !== null),
    lost: Number(result.winner !== null) - won,
    wonQuietly: result.alarm ? 0 : won,
    timedOut: Number(result.reason === 'timeout'),
    agents: own.length,
    down: sum(({ state }) => Number(isFallen(state))),
    escaped: sum(({ escaped }) => Number(escaped)),
    maxHealth: sum(({ maxHealth }) => maxHealth),
    damageTaken: sum(({ damageTaken }) => damageTaken),
    hitsTaken: sum(({ hitsTaken }) => hitsTaken),
    coverChanges: sum(({ coverChanges }) => coverChanges),
    combatSeconds: sum(({ seconds }) => seconds.COMBAT),
  };
}

/** Shots fired and time stood while badly hurt, and ground covered while moving. */
function conduct(world: World, team: string): Sample {
  const own = agentsWhere(world, (name) => name === team);
  const sample = { hurtShots: 0, hurtSeconds: 0, metres: 0, movingSeconds: 0 };
  const { health, weapon, body } = world.components;
  while (!isOver(world)) {
    step(world);
    for (const agent of own) {
      if (health.life[agent] !== Life.standing) continue;
      sample.metres += body.stride[agent];
      if (body.stride[agent] > 0) sample.movingSeconds += TICK_SECONDS;
      if (health.points[agent] >= health.max[agent] * LOW_HEALTH) continue;
      sample.hurtSeconds += TICK_SECONDS;
      sample.hurtShots += Number(weapon.firedAt[agent] === tickOf(world));
    }
  }
  return { ...outcome(world, team), ...sample };
}

/** How far the agent is ahead of its teammates' centre, toward the enemy that is truly nearest to that centre. */
function leadOf(world: World, agent: number, own: number[], enemies: number[]): number | null {
  const { x, y, z } = world.components.position;
  const stands = (other: number): boolean => world.components.health.life[other] === Life.standing;
  const mates = own.filter((other) => other !== agent && stands(other));
  if (mates.length === 0) return null;
  const [cx, cy, cz] = [x, y, z].map((axis) => mates.reduce((sum, mate) => sum + axis[mate], 0) / mates.length);
  const away = (other: number): number => Math.hypot(x[other] - cx, y[other] - cy, z[other] - cz);
  const [threat] = enemies.filter(stands).sort((a, b) => away(a) - away(b));
  return threat === undefined ? null : (x[agent] - cx) * (x[threat] - cx) + (z[agent] - cz) * (z[threat] - cz);
}

function stations(world: World, team: string): Sample {
  const own = agentsWhere(world, (name) => name === team);
  const enemies = agentsWhere(world, (name) => name !== team);
  const sample: Sample = { medicLooks: 0, medicInPlace: 0, guardianLooks: 0, guardianInPlace: 0 };
  while (!isOver(world)) {
    step(world);
    if (tickOf(world) % 5 !== 0) continue;
    for (const agent of own) {
      const { role } = world.scene.agents[agent - 1];
      if ((role !== 'medic' && role !== 'guardian') || world.components.tally.highState[agent] !== COMBAT) continue;
      const lead = leadOf(world, agent, own, enemies);
      if (lead === null) continue;
      sample[`${role}Looks`]++;
      sample[`${role}InPlace`] += Number(role === 'medic' ? lead < 0 : lead > 0);
    }
  }
  return sample;
}

/** The run's own reports, and what its events show whether it reports it or not. */
function faults(world: World): Sample {
  const [falls, thrashing] = [fallsAreReal(world), nobodyThrashes()];
  const events: SimEvent[] = [];
  const stop = onEvent(world, (event) => events.push(event));
  let fellFalsely = false;
  let thrashed = false;
  while (!isOver(world)) {
    step(world);
    fellFalsely ||= falls(events) !== null;
    thrashed ||= thrashing(events) !== null;
    events.length = 0;
  }
  stop();
  const { stuck, dithering } = runToEnd(world);
  return {
    runs: 1,
    faulty: Number(stuck + dithering > 0 || thrashed),
    thrashed: Number(thrashed),
    fellFalsely: Number(fellFalsely),
  };
}

/** Each plays a run to its end. */
export const PROBES = { outcome, conduct, stations, faults };
