import { type Decision, PACES } from '../api/brain.ts';
import { entityOf } from '../api/kit/agents.ts';
import { spotAt } from '../api/kit/checks.ts';
import { claimCover } from '../api/kit/level.ts';
import { followDecidedTarget } from '../behaviour/assess.ts';
import { Going } from '../behaviour/tasks/carry-out.ts';
import { NOBODY, Pace, Trigger } from '../components/codes.ts';
import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import { unknownName } from '../core/errors.ts';
import { isRecord } from '../core/records.ts';
import { STRIKES, startReload } from '../mechanics/arms.ts';
import { slotOf } from '../mechanics/beliefs.ts';
import { releaseCover } from '../mechanics/claims.ts';
import { readCoverSpot } from '../mechanics/cover.ts';
import { readStand } from '../mechanics/sites.ts';

const KEYS = [
  'doing',
  'because',
  'goTo',
  'cover',
  'use',
  'pace',
  'shoot',
  'fire',
  'aimAt',
  'crouch',
  'reload',
  'strike',
];
const BLOWS = STRIKES.map(({ name }) => name);
const TRIGGERS = { bursts: Trigger.atWill, sustained: Trigger.sustained, blind: Trigger.suppress };
/** A goal that has moved less than this, in metres, keeps its route. */
const SAME_GOAL = 0.3;

function oneOf<Name extends string>(kind: string, name: Name, known: readonly string[]): Name {
  if (known.includes(name)) return name;
  throw new Error(unknownName(kind, String(name), known));
}

function readGoal(world: World, agent: number, { goTo, cover }: Decision, entity: number): Spot | null {
  const goal = new Spot();
  if (cover !== undefined) {
    claimCover(world, agent, cover);
    return readCoverSpot(world, cover, goal);
  }
  releaseCover(world, agent);
  if (entity !== NOBODY) return readStand(world, agent, entity, goal) ? goal : null;
  if (!goTo) return null;
  // With no ground there, the route fails and the brain learns of it.
  goal.copy(spotAt(goTo)).settle(world, 2);
  return goal;
}

function writeGoal(world: World, agent: number, goal: Spot | null): void {
  const { decision } = world.components;
  if (!goal) {
    decision.going[agent] = Going.no;
    decision.blocked[agent] = 0;
    return;
  }
  const { x, y, z } = decision.goal;
  const moved = Math.abs(goal.x - x[agent]) + Math.abs(goal.y - y[agent]) + Math.abs(goal.z - z[agent]);
  if (moved < SAME_GOAL && decision.going[agent] !== Going.no && !decision.blocked[agent]) return;
  goal.write(decision.goal, agent);
  decision.going[agent] = Going.unplanned;
}

function readVictim(world: World, agent: number, shoot: Decision['shoot']): number {
  if (typeof shoot !== 'string') return NOBODY;
  const enemy = entityOf(world, shoot);
  const slot = slotOf(world, agent, enemy);
  if (slot >= 0 && world.components.beliefs.awareness[slot] >= 1) return enemy;
  throw new Error(`it cannot shoot ${shoot}, who is not among the enemies that it knows of`);
}

/** Checks what a brain decided, and puts it in the world, where a snapshot has it. */
export function writeDecision(world: World, agent: number, decided: Decision, options: readonly string[]): void {
  const { decision } = world.components;
  if (!isRecord(decided as unknown)) throw new Error(`think returned ${String(decided)}, not a decision`);
  for (const key of Object.keys(decided)) oneOf('key of a decision', key, KEYS);
  const { doing = options[0], use = NOBODY, pace = 'run', shoot, fire = 'bursts', aimAt, crouch, reload } = decided;
  const entity = typeof use === 'string' ? entityOf(world, use) : use;
  if (entity !== NOBODY && !world.components.position.has[entity])
    throw new Error(`it cannot use ${use}, which is no thing or agent`);
  decision.option[agent] = options.indexOf(oneOf('option', doing, options));
  decision.use[agent] = entity;
  decision.pace[agent] = Pace[oneOf('pace', pace, PACES)];
  writeGoal(world, agent, readGoal(world, agent, decided, entity));
  decision.target[agent] = readVictim(world, agent, shoot);
  decision.trigger[agent] = shoot ? TRIGGERS[oneOf('way to fire', fire, Object.keys(TRIGGERS))] : Trigger.hold;
  decision.strike[agent] = decided.strike ? 1 + BLOWS.indexOf(oneOf('blow', decided.strike, BLOWS)) : 0;
  decision.crouch[agent] = crouch ? 1 : 0;
  decision.looks[agent] = aimAt ? 1 : 0;
  if (aimAt) [decision.lookX[agent], , decision.lookZ[agent]] = spotAt(aimAt).toPoint();
  if (reload) startReload(world, agent);
  followDecidedTarget(world, agent);
}
