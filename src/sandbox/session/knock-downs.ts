import type { Scene } from '../../scene/index.ts';
import { areSquadmates } from '../../sim/index.ts';
import { countUpTo, type History } from './history.ts';
import type { Run } from './run.ts';
import type { Simulation } from './simulation.ts';

export interface KnockDown {
  agent: string;
  team: string;
  from: number;
  /** The first tick at which it is no longer down, or else the horizon. */
  to: number;
  outcome: 'revived' | 'died' | 'left down';
}

export function medicsOf({ agents }: Scene): Scene['agents'] {
  return agents.filter(({ medkits, tree }) => Number(medkits) > 0 || tree === 'medic');
}

export function isDownAt({ from, to, outcome }: KnockDown, tick: number): boolean {
  return from <= tick && (tick < to || outcome === 'left down');
}

export function isSameFall(one: KnockDown, other: KnockDown | undefined): boolean {
  return one.agent === other?.agent && one.from === other.from;
}

/** Every fall within the horizon, in order. */
export function findKnockDowns({ scene, history, horizon }: Run): KnockDown[] {
  const teams = new Map(scene.agents.map(({ id, team }) => [id, team]));
  const falls: KnockDown[] = [];
  const lying = new Map<string, KnockDown>();
  function end(agent: string, to: number, outcome: KnockDown['outcome']): void {
    Object.assign(lying.get(agent) ?? {}, { to, outcome });
    lying.delete(agent);
  }
  for (const event of history.landmarks) {
    if (event.type === 'revive') end(event.target, event.tick, 'revived');
    if (event.type !== 'state') continue;
    const { agent, tick } = event;
    if (event.to[0] === 'DEAD') end(agent, tick, 'died');
    // A change of brain or control enters KNOCK anew, which is no second fall.
    else if (event.from.length > 0 || !lying.has(agent)) {
      const fall: KnockDown = { agent, team: teams.get(agent) ?? '', from: tick, to: horizon, outcome: 'left down' };
      end(agent, tick, 'revived');
      lying.set(agent, fall);
      falls.push(fall);
    }
  }
  return falls;
}

function stateAt(history: History, agent: string, tick: number): string | undefined {
  const states = history.statesOf(agent);
  return states[countUpTo(states, tick) - 1]?.to[0];
}

/** The teammates who could in principle revive it, the likeliest first. */
export function medicsFor({ scene, history, world }: Simulation, { agent, team, from, to }: KnockDown): string[] {
  const revival = history.between(from, to).findLast((event) => event.type === 'revive' && event.target === agent);
  const remoteness = (medic: string): number =>
    4 * Number(!(revival?.type === 'revive' && revival.agent === medic)) +
    2 * Number(!areSquadmates(world, medic, agent)) +
    Number(['KNOCK', 'DEAD', undefined].includes(stateAt(history, medic, from)));
  return medicsOf(scene)
    .filter((medic) => medic.team === team && medic.id !== agent)
    .map(({ id }) => ({ id, remoteness: remoteness(id) }))
    .sort((a, b) => a.remoteness - b.remoteness)
    .map(({ id }) => id);
}
