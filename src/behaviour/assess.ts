import { NOBODY, Source } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import { toTicks } from '../core/units.ts';
import { seesTarget } from '../mechanics/beliefs.ts';
import { choosePatient } from '../mechanics/care.ts';
import { releaseCover, setPatient } from '../mechanics/claims.ts';
import { countExposures, readCoverSpot } from '../mechanics/cover.ts';
import { Spot } from '../mechanics/places.ts';
import { isStanding } from '../mechanics/squads.ts';
import { chooseStance } from '../mechanics/stance.ts';
import { reviewStation } from '../mechanics/stations.ts';
import { chooseTarget, measureTarget } from '../mechanics/targets.ts';
import { refreshConditions } from './gather.ts';

/** A report counts as contact while it is this fresh, and this near: by callout, or by ear. */
const FRESH = toTicks(1.2);
const TOLD_WITHIN = 35;
const HEARD_WITHIN = 18;
/** Pushed or drawn this far from its cover point, an agent has left it. */
const LEFT_COVER = 2.5;
/** Judgements that cost rays or weigh the whole squad are made once in this many ticks. */
const REVIEW_EVERY = 6;

const spot = new Spot();

function updateTarget(world: World, agent: number, judgement: boolean): void {
  const { beliefs, combat } = world;
  if (beliefs.count[agent] === 0) return;
  const now = world.run.tick[0];
  // With its target in view, it weighs the others only now and then.
  if (judgement && now < world.senses.reviewsAt[agent] && seesTarget(world, agent)) measureTarget(world, agent);
  else chooseTarget(world, agent, judgement);
  if (combat.target[agent] === NOBODY) return;
  const slot = combat.slot[agent];
  const reach = beliefs.visible[slot] ? Infinity : beliefs.source[slot] === Source.heard ? HEARD_WITHIN : TOLD_WITHIN;
  if (now - beliefs.tick[slot] < FRESH && combat.distance[agent] < reach) world.senses.contactAt[agent] = now;
}

function reviewCover(world: World, agent: number): void {
  const { cover, position } = world;
  readCoverSpot(world, cover.point[agent], spot);
  const dx = spot.x - position.x[agent];
  const dz = spot.z - position.z[agent];
  if (dx * dx + dz * dz > LEFT_COVER * LEFT_COVER) releaseCover(world, agent);
  else cover.flanked[agent] = countExposures(world, agent, cover.point[agent], 2, 1);
}

function review(world: World, agent: number): void {
  world.senses.reviewsAt[agent] = world.run.tick[0] + REVIEW_EVERY;
  if (world.health.medkits[agent] > 0) choosePatient(world, agent);
  else setPatient(world, agent, NOBODY);
  if (world.combat.target[agent] === NOBODY) return;
  chooseStance(world, agent);
  reviewStation(world, agent);
  if (world.cover.since[agent] > 0) reviewCover(world, agent);
}

/** The squad brain's `gatherConditions`. Senses, wounds, orders and finished work all mark an agent stale. */
export function assessAsSquad(world: World, agent: number): void {
  if (!world.senses.stale[agent]) return;
  if (isStanding(world, agent)) {
    updateTarget(world, agent, true);
    if (world.run.tick[0] >= world.senses.reviewsAt[agent]) review(world, agent);
  }
  refreshConditions(world, agent);
}

export function assessAsFlat(world: World, agent: number): void {
  if (!world.senses.stale[agent]) return;
  if (isStanding(world, agent)) updateTarget(world, agent, false);
  refreshConditions(world, agent);
}
