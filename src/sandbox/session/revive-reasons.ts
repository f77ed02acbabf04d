import { Life } from '../../components/codes.ts';
import type { Casualty } from '../../core/events.ts';
import { toTicks } from '../../core/units.ts';
import type { Point } from '../../core/vec3.ts';
import { areSquadmates, explainWhyNot, readAgent, readCare, step, tickOf, type World } from '../../sim/index.ts';
import type { EventOf, History } from './history.ts';
import type { KnockDown } from './knock-downs.ts';
import type { Simulation } from './simulation.ts';
import { inSlices } from './slices.ts';

export const REVIVE = 'reviveAlly';
/** A medic chooses again well within this time, for as long as anyone is in need. */
const CHOICE_LASTS = toTicks(2);

type Plain =
  | 'away'
  | 'down'
  | 'dead'
  | 'driven'
  | 'untrained'
  | 'noMedkit'
  | 'otherSquad'
  | 'undecided'
  | 'noWay'
  | 'resting'
  | 'tooLate'
  | 'makingSure'
  | 'onItsWay'
  | 'reviving';

/** Why one medic has not got one fallen teammate up, at one tick. */
export type Reason =
  | { kind: Plain }
  | { kind: 'treating' | 'goingTo' | 'prefers' | 'claimed'; other: string }
  | { kind: 'exposed' | 'enemyNear'; other: string; eye: Point }
  | { kind: 'wayExposed'; other: string; eye: Point; way: Point }
  | { kind: 'tooFar'; reach: number }
  | { kind: 'condition'; name: string; holds: boolean }
  | { kind: 'busy'; schedule: string };

export interface Spell {
  reason: Reason;
  /** The first tick at which it held. */
  tick: number;
  ticks: number;
  /** Everyone whose line of fire it was, if that is the reason. */
  enemies: Set<string>;
}

/** The medic's latest choice of patient, if it made one lately and after the tick `since`. */
export function lastTriage(history: History, medic: string, tick: number, since = 0): EventOf<'triage'> | undefined {
  return history
    .between(Math.max(since, tick - CHOICE_LASTS), tick)
    .findLast((event): event is EventOf<'triage'> => event.type === 'triage' && event.agent === medic);
}

function whyPassedOver(
  { verdict, reach, claimedBy, exposedTo, waiting }: Casualty,
  patient: string | null,
): Reason | null {
  if (verdict === 'claimed') return { kind: 'claimed', other: claimedBy as string };
  if (verdict === 'tooFar') return { kind: 'tooFar', reach };
  if (verdict === 'noWay') return { kind: 'noWay' };
  // It would not set out for someone exposed even with nobody else to treat, so that is the reason and not the ranking.
  if (exposedTo) {
    const { agent: other, eye, way, near } = exposedTo;
    return way ? { kind: 'wayExposed', other, eye, way } : { kind: near ? 'enemyNear' : 'exposed', other, eye };
  }
  if (waiting) return { kind: 'makingSure' };
  return verdict === 'outranked' ? { kind: 'prefers', other: patient as string } : null;
}

/** These speak of whoever is its patient, who may be someone else. The record of its choice speaks of each. */
const OF_THE_PATIENT = ['allyDown', 'patientExposed', 'hasMedkit'];

/** Every reason that holds as the world stands, the weightiest first. `history` must reach the world's tick. */
export function reasonsNow(world: World, history: History, fall: KnockDown, medic: string): Reason[] {
  const self = readAgent(world, medic);
  if (!self.present) return [{ kind: 'away' }];
  if (self.state[0] === 'DEAD') return [{ kind: 'dead' }];
  if (self.health <= 0) return [{ kind: 'down' }];
  const { medkits, patient, treating } = readCare(world, medic);
  if (treating === fall.agent) return [{ kind: 'reviving' }];
  if (self.external) return [{ kind: 'driven' }];
  const { obstacle, rules } = explainWhyNot(world, medic, REVIVE);
  if (obstacle === 'unknown' || obstacle === 'neverOffered') return [{ kind: 'untrained' }];
  if (medkits === 0) return [{ kind: 'noMedkit' }];
  if (!areSquadmates(world, medic, fall.agent)) return [{ kind: 'otherSquad' }];

  const tending = obstacle === 'running' || self.schedule === 'healAlly';
  if (obstacle === 'running' && patient === fall.agent && !treating) return [{ kind: 'onItsWay' }];
  const reasons: Reason[] = [];
  const triage = lastTriage(history, medic, tickOf(world), fall.from);
  const casualty = triage?.casualties.find(({ agent, need }) => agent === fall.agent && need === 'down');
  const passedOver = casualty && whyPassedOver(casualty, triage?.patient ?? null);
  const occupiedWith = treating ?? (tending ? patient : null);
  // The ranking is stale once its winner has been treated, and says nothing new while the medic is seeing to that one.
  const isTold = passedOver?.kind !== 'prefers' || (passedOver.other === patient && patient !== occupiedWith);
  if (passedOver && isTold) reasons.push(passedOver);
  if (occupiedWith) reasons.push({ kind: treating ? 'treating' : 'goingTo', other: occupiedWith });
  else if (obstacle === 'conditions') {
    const own = (names: string[], holds: boolean): Reason[] =>
      names.filter((name) => !OF_THE_PATIENT.includes(name)).map((name) => ({ kind: 'condition', name, holds }));
    reasons.push(...own(rules[0].missing, false), ...own(rules[0].forbidden, true));
  }
  if (reasons.length > 0) return reasons;
  // Its machine goes to DEAD only in the next tick.
  if (world.components.health.life[world.agentsById.get(fall.agent) as number] === Life.dead)
    return [{ kind: 'tooLate' }];
  if (patient !== fall.agent || obstacle === 'conditions' || !self.schedule) return [{ kind: 'undecided' }];
  return [obstacle === 'resting' ? { kind: 'resting' } : { kind: 'busy', schedule: self.schedule }];
}

/** Gives the reasons of each tick of a fall in turn, from a world of its own. */
export function* walkFall(run: Simulation, fall: KnockDown, medic: string): Generator<[tick: number, Reason[]]> {
  const world = run.worldAt(fall.from);
  for (let tick = fall.from; tick < Math.max(fall.to, fall.from + 1); tick++) {
    yield [tick, reasonsNow(world, run.history, fall, medic)];
    step(world);
  }
}

/** What kept the medic from reviving through a whole fall, the longest reason first. Reasons may overlap. */
export async function reasonsThrough(
  run: Simulation,
  fall: KnockDown,
  medic: string,
  signal?: AbortSignal,
): Promise<Spell[]> {
  const walk = walkFall(run, fall, medic);
  const spells = new Map<string, Spell>();
  await inSlices(() => {
    const { done, value } = walk.next();
    if (done) return false;
    for (const reason of value[1]) {
      // A line of fire is one reason whoever holds it, or the weightiest would be split into many slight ones.
      const key = 'eye' in reason ? reason.kind : JSON.stringify(reason);
      const spell = spells.get(key) ?? { reason, tick: value[0], ticks: 0, enemies: new Set<string>() };
      if ('eye' in reason) spell.enemies.add(reason.other);
      spells.set(key, { ...spell, ticks: spell.ticks + 1 });
    }
    return true;
  }, signal);
  return [...spells.values()].sort((a, b) => b.ticks - a.ticks);
}
