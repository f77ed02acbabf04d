import { CONDITIONS } from '../../behaviour/conditions.ts';
import type { WhyNot } from '../../hfsm/explain.ts';
import { explainWhyNot, readAgent, step, tickOf } from '../../sim/index.ts';
import type { Run } from './run.ts';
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

/** Every fall within the horizon, paired with each medic who had joined the same team by the end of it. */
export function findKnockDowns({ scene, history, horizon }: Run): KnockDown[] {
  const medics = scene.agents.filter(({ medkits }) => medkits > 0);
  return history.landmarks.flatMap((fall) => {
    if (fall.type !== 'state' || fall.to[0] !== 'KNOCK') return [];
    const { agent, tick: from } = fall;
    const next = history.statesOf(agent).find(({ tick, to }) => tick > from && to[0] !== 'KNOCK');
    const outcome = next ? (next.to[0] === 'DEAD' ? 'died' : 'revived') : 'left down';
    const to = next?.tick ?? horizon;
    const team = scene.agents.find(({ id }) => id === agent)?.team;
    return medics
      .filter((medic) => medic.team === team && medic.id !== agent && history.changesOf(medic.id)[0]?.tick < to)
      .map(({ id }): KnockDown => ({ agent, medic: id, from, to, outcome }));
  });
}

/** What a condition says, in words. A plugin's own has only its name. */
export function meaningOf(condition: string): string {
  return Object.hasOwn(CONDITIONS, condition) ? CONDITIONS[condition as keyof typeof CONDITIONS] : `${condition} holds`;
}

/** The answer to "why not?" with no rule ids or condition names. `state` is the agent's high state. */
export function plainReason({ obstacle, verdict, rules: [rule], schedule }: WhyNot, state: string): string {
  if (obstacle === 'running') return `It is running ${schedule}.`;
  if (state === 'KNOCK') return 'It is knocked down itself.';
  if (state === 'DEAD') return 'It is dead.';
  if (obstacle === 'resting') return 'It tried this a moment ago, and waits before trying again.';
  if (obstacle !== 'conditions') return verdict;
  const text = [
    ...rule.forbidden.map(meaningOf),
    ...rule.missing.map((name) => `it is not true that ${meaningOf(name)}`),
  ];
  return `Because ${text.join(', and ')}.`;
}

export interface Spell {
  reason: string;
  /** The first tick at which it held. */
  tick: number;
  ticks: number;
}

/** What kept the medic from reviving, tick by tick through a fall, the longest reason first. */
export async function reasonsThrough(
  run: Simulation,
  { medic, from, to }: KnockDown,
  signal?: AbortSignal,
): Promise<Spell[]> {
  const world = run.worldAt(from);
  const spells = new Map<string, Spell>();
  let left = Math.max(1, to - from);
  await inSlices(() => {
    const { present, state } = readAgent(world, medic);
    const reason = present ? plainReason(explainWhyNot(world, medic, REVIVE), state[0]) : 'It is not in the level.';
    const spell = spells.get(reason) ?? { reason, tick: tickOf(world), ticks: 0 };
    spells.set(reason, { ...spell, ticks: spell.ticks + 1 });
    step(world);
    return --left > 0;
  }, signal);
  return [...spells.values()].sort((a, b) => b.ticks - a.ticks);
}
