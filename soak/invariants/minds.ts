import { query } from 'bitecs';
import { BELIEF_SLOTS, Life, NO_PART, NOBODY } from '../../src/components/codes.ts';
import { statePath } from '../../src/hfsm/index.ts';
import { claimantOf } from '../../src/mechanics/claims.ts';
import { isPresent } from '../../src/mechanics/neighbours.ts';
import { areHostile } from '../../src/mechanics/relations.ts';
import type { World } from '../../src/sim/index.ts';
import { type Check, commanded } from './check.ts';

const SCAN_EVERY = 256;
const NONE: readonly string[] = [];
const NEW_BRAIN = ['control', 'set', 'setHealth'] as const;

const same = (a: readonly string[], b: readonly string[]): boolean => a === b || String(a) === String(b);

/** Each change leaves the state that the last one entered, and the events alone give everyone's state. */
export function statesFollowEvents(world: World): Check {
  const pathOf = (agent: number): readonly string[] => statePath(world.machines[agent], world.minds, agent);
  const told = new Map(world.roster.flatMap((spec, agent) => (spec ? [[spec.id, pathOf(agent)]] : [])));
  return (events) => {
    for (const event of events) {
      if (event.type === 'cycle') return `${event.agent}: ${event.because}`;
      if (event.type === 'escape') told.delete(event.agent);
      if (event.type === 'command' && event.command.type === 'remove' && !event.refused)
        told.delete(event.command.agent);
      if (event.type !== 'state') continue;
      const restarted = event.from.length === 0 && commanded(events, NEW_BRAIN);
      const left = restarted ? NONE : (told.get(event.agent) ?? NONE);
      if (!same(left, event.from)) return `${event.agent} left [${event.from}], having entered [${left}]`;
      told.set(event.agent, event.to);
    }
    for (let agent = 1; agent <= world.lastAgent; agent++) {
      const id = world.roster[agent]?.id;
      if (id === undefined) continue;
      const path = told.get(id) ?? NONE;
      if (!same(path, pathOf(agent))) return `${id} is in [${pathOf(agent)}], and its events say [${path}]`;
    }
    return null;
  };
}

function faultOfFallen(world: World, agent: number): string | null {
  const { duty, cover, combat, part } = world.components;
  if (cover.point[agent] >= 0) return 'holds cover while out of the fight';
  if (duty.job[agent] || duty.patient[agent] || duty.turn[agent] || duty.chore[agent])
    return 'holds a job, patient or door while out of the fight';
  return combat.target[agent] !== NOBODY || part.code[agent] !== NO_PART ? 'fights on while out of the fight' : null;
}

function faultOfStanding(world: World, agent: number): string | null {
  const { duty, cover, beliefs, combat, role } = world.components;
  const holds = (entity: number): boolean => entity === NOBODY || claimantOf(world, agent, entity) === agent;
  if (!holds(duty.job[agent]) || !holds(duty.patient[agent]) || !holds(duty.turn[agent]))
    return 'has a job, patient or door that it has not claimed';
  if (cover.since[agent] > 0 && cover.point[agent] < 0) return 'is in cover, and has none';
  for (let other = 1; other < agent && cover.point[agent] >= 0; other++) {
    if (world.roster[other] && cover.point[other] === cover.point[agent] && role.team[other] === role.team[agent])
      return 'shares its cover with a teammate';
  }
  const end = agent * BELIEF_SLOTS + beliefs.count[agent];
  for (let slot = agent * BELIEF_SLOTS; slot < end; slot++) {
    const enemy = beliefs.who[slot];
    if (!isPresent(world, enemy) || !areHostile(world, agent, enemy)) return 'believes in an enemy that is none';
  }
  const slot = combat.slot[agent];
  const believed = slot < end && beliefs.who[slot] === combat.target[agent];
  return combat.target[agent] === NOBODY || believed ? null : 'has a target that it knows nothing of';
}

/** Claims and their holders agree, the fallen hold none, and every belief is of an enemy who is in the level. */
export function claimsAreHeld(world: World): Check {
  const { duty } = world.components;
  const { claims, registry } = world;
  return () => {
    for (let agent = 1; agent <= world.lastAgent; agent++) {
      const spec = world.roster[agent];
      const fault =
        spec && (world.components.health.life[agent] === Life.standing ? faultOfStanding : faultOfFallen)(world, agent);
      if (fault) return `${spec.id} ${fault}`;
    }
    for (let cell = 0; cell < claims.length; cell++) {
      const owner = claims[cell];
      if (owner === NOBODY) continue;
      const entity = cell % registry.capacity;
      if (duty.job[owner] !== entity && duty.patient[owner] !== entity && duty.turn[owner] !== entity)
        return `a claim of ${world.roster[owner]?.id} on entity ${entity} has outlived its use`;
    }
    return null;
  };
}

/** bitECS, the buffer and the ordered queries agree on who has what, and the tags on everyone's life. */
export function membershipAgrees(world: World): Check {
  const { health, standing, present } = world.components;
  return () => {
    for (let agent = 1; agent <= world.lastAgent; agent++) {
      const life = health.life[agent];
      const isThere = life !== Life.absent && life !== Life.escaped;
      if (standing.has[agent] !== +(life === Life.standing) || present.has[agent] !== +isThere)
        return `the tags of ${world.roster[agent]?.id} do not follow its life ${life}`;
    }
    if (world.run.tick[0] % SCAN_EVERY !== 1) return null;
    for (const [name, store] of Object.entries(world.registry.stores)) {
      const told = [...query(world, [store])].sort((a, b) => a - b);
      if (String(told) !== String(store.query.ids))
        return `bitECS gives ${name} to [${told}], and the buffer to [${store.query.ids}]`;
    }
    return null;
  };
}
