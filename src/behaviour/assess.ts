import { NOBODY, Source } from '../components/codes.ts';
import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import { toTicks } from '../core/units.ts';
import { seesTarget, slotOf } from '../mechanics/beliefs.ts';
import { releaseCover } from '../mechanics/claims.ts';
import { countExposures, readCoverSpot } from '../mechanics/cover.ts';
import { isStanding } from '../mechanics/squads.ts';
import { chooseStance } from '../mechanics/stance.ts';
import { reviewStation } from '../mechanics/stations.ts';
import { aimAtSlot, chooseTarget, measureTarget } from '../mechanics/targets.ts';
import { refreshConditions } from './conditions/refresh.ts';

/** A report counts as contact while it is this fresh, and this near: by callout, or by ear. */
const FRESH = toTicks(1.2);
/** Pushed or drawn this far from its cover point, an agent has left it. */
const LEFT_COVER = 2.5;
/** Judgements that cost rays or weigh the whole squad are made once in this many ticks. */
const REVIEW_EVERY = 6;

const spot = new Spot();

function updateTarget(world: World, agent: number, judgement: boolean): void {
  const { beliefs, combat } = world.components;
  if (beliefs.count[agent] === 0) return;
  const now = world.run.tick[0];
  // With its target in view, it weighs the others only now and then.
  if (judgement && now < world.components.senses.reviewsAt[agent] && seesTarget(world, agent))
    measureTarget(world, agent);
  else chooseTarget(world, agent, judgement);
  if (combat.target[agent] !== NOBODY) noteContact(world, agent);
}

function noteContact(world: World, agent: number): void {
  const { beliefs, combat } = world.components;
  const now = world.run.tick[0];
  const slot = combat.slot[agent];
  const reach = beliefs.visible[slot]
    ? Infinity
    : beliefs.source[slot] === Source.heard
      ? world.tuning.callouts.heardWithin
      : world.tuning.callouts.toldWithin;
  if (now - beliefs.tick[slot] < FRESH && combat.distance[agent] < reach)
    world.components.senses.contactAt[agent] = now;
}

function reviewCover(world: World, agent: number): void {
  const { cover, position } = world.components;
  readCoverSpot(world, cover.point[agent], spot);
  const dx = spot.x - position.x[agent];
  const dz = spot.z - position.z[agent];
  if (dx * dx + dz * dz > LEFT_COVER * LEFT_COVER) releaseCover(world, agent);
  else cover.flanked[agent] = countExposures(world, agent, cover.point[agent], 2, 1);
}

function review(world: World, agent: number): void {
  world.components.senses.reviewsAt[agent] = world.run.tick[0] + REVIEW_EVERY;
  const hooks = world.game.hooks.review;
  for (let i = 0; i < hooks.length; i++) hooks[i](world, agent);
  if (world.components.combat.target[agent] === NOBODY) return;
  chooseStance(world, agent);
  reviewStation(world, agent);
  if (world.components.cover.since[agent] > 0) reviewCover(world, agent);
}

/** The squad brain's `gatherConditions`. Senses, wounds, orders and finished work all give an agent news. */
export function assessAsSquad(world: World, agent: number): void {
  if (!world.components.attention.hasNews[agent]) return;
  if (isStanding(world, agent)) {
    updateTarget(world, agent, true);
    if (world.run.tick[0] >= world.components.senses.reviewsAt[agent]) review(world, agent);
  }
  refreshConditions(world, agent);
}

export function assessAsFlat(world: World, agent: number): void {
  if (!world.components.attention.hasNews[agent]) return;
  if (isStanding(world, agent)) updateTarget(world, agent, false);
  refreshConditions(world, agent);
}

/** Makes the enemy that its brain named the agent's target, for as long as it knows of that one. */
export function followDecidedTarget(world: World, agent: number): boolean {
  const { decision, beliefs } = world.components;
  const slot = decision.target[agent] === NOBODY ? -1 : slotOf(world, agent, decision.target[agent]);
  if (slot < 0 || beliefs.awareness[slot] < 1) return false;
  aimAtSlot(world, agent, slot);
  return true;
}

export function assessAsOwnBrain(world: World, agent: number): void {
  if (!world.components.attention.hasNews[agent]) return;
  if (isStanding(world, agent)) {
    if (followDecidedTarget(world, agent)) noteContact(world, agent);
    else updateTarget(world, agent, false);
    if (world.run.tick[0] >= world.components.senses.reviewsAt[agent]) review(world, agent);
  }
  refreshConditions(world, agent);
}
