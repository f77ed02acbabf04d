import { areSquadmates, explainWhyNot, readAgent, readCare, step, tickOf, type World } from '../../sim/index.ts';
import { isStanding } from './driver.ts';
import { shortName } from './names.ts';
import { plainReasons } from './reasons.ts';
import type { Simulation } from './simulation.ts';
import { inSlices } from './slices.ts';

export const REVIVE = 'reviveAlly';

export interface KnockDown {
  agent: string;
  /** A teammate who could in principle revive it. */
  medic: string;
  from: number;
  to: number;
  outcome: 'revived' | 'died' | 'left down';
}

/** Enough to ask about, and few enough to find while a crowd fights. */
const MOST = { falls: 200, medics: 2 };

/** The falls within the horizon, each paired with the medics of its team, its own squad's first. */
export function findKnockDowns({ scene: { agents }, history, horizon, world }: Simulation): KnockDown[] {
  const teams = new Map(agents.map(({ id, team }) => [id, team]));
  const medics = agents.filter(({ medkits, tree }) => medkits > 0 || tree === 'medic');
  const falls = history.landmarks.filter((event) => event.type === 'state').filter(({ to }) => to[0] === 'KNOCK');
  return falls.slice(0, MOST.falls).flatMap(({ agent, tick: from }) => {
    const next = history.statesOf(agent).find(({ tick, to }) => tick > from && to[0] !== 'KNOCK');
    const outcome = next ? (next.to[0] === 'DEAD' ? 'died' : 'revived') : 'left down';
    const to = next?.tick ?? horizon;
    const isApart = (medic: string): number => Number(!areSquadmates(world, medic, agent));
    return medics
      .filter(({ id, team }) => team === teams.get(agent) && id !== agent && history.changesOf(id)[0]?.tick < to)
      .sort((a, b) => isApart(a.id) - isApart(b.id))
      .slice(0, MOST.medics)
      .map(({ id }): KnockDown => ({ agent, medic: id, from, to, outcome }));
  });
}

export interface Spell {
  reason: string;
  /** The first tick at which it held. */
  tick: number;
  ticks: number;
}

function reasonsNow(world: World, { agent, medic }: KnockDown): string[] {
  const self = readAgent(world, medic);
  if (!self.present) return ['It is not in the level.'];
  const answer = explainWhyNot(world, medic, REVIVE);
  const { patient } = readCare(world, medic);
  // The conditions about a patient say nothing of this fall while that is someone else.
  if (isStanding(self) && patient !== agent && patient !== null) {
    return [patient === medic ? 'It puts its own wounds first.' : `It puts ${shortName(world.scene, patient)} first.`];
  }
  if (answer.obstacle === 'running') return ['It is on its way, or already reviving.'];
  return plainReasons(answer, self.state[0]);
}

/** What kept the medic from reviving, tick by tick through a fall, the longest reason first. Reasons may overlap. */
export async function reasonsThrough(run: Simulation, fall: KnockDown, signal?: AbortSignal): Promise<Spell[]> {
  const world = run.worldAt(fall.from);
  const spells = new Map<string, Spell>();
  let left = Math.max(1, fall.to - fall.from);
  await inSlices(() => {
    for (const reason of reasonsNow(world, fall)) {
      const spell = spells.get(reason) ?? { reason, tick: tickOf(world), ticks: 0 };
      spells.set(reason, { ...spell, ticks: spell.ticks + 1 });
    }
    step(world);
    return --left > 0;
  }, signal);
  return [...spells.values()].sort((a, b) => b.ticks - a.ticks);
}
