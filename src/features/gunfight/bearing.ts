// What an agent does all through a gunfight, on its way to a spot or there.
import { fireAtWill, isFleeing, lookAt, Spot, Trigger, type World } from '../../api/engine.ts';
import { bearsShield } from './shields.ts';

const mark = new Spot();

/** True if it has been hit since it last looked. */
export function noteHits(world: World, agent: number): boolean {
  const { angle, tally } = world.components;
  if (angle.hits[agent] === tally.hitsTaken[agent]) return false;
  angle.hits[agent] = tally.hitsTaken[agent];
  angle.hitAt[agent] = world.components.senses.shotAtTick[agent];
  return true;
}

/** The first hit for a while. */
export function isNewlyHit(world: World, agent: number): boolean {
  const wasLeftAlone = world.run.tick[0] - world.components.angle.hitAt[agent] >= world.ticks.gunfight.singledOutFor;
  return noteHits(world, agent) && wasLeftAlone;
}

/** Fires at its target if that is in view, and otherwise keeps its weapon on the enemy that it chose its spot for. */
export function bearArms(world: World, agent: number): void {
  const { intent, angle, health } = world.components;
  fireAtWill(world, agent);
  // Whoever has chosen to show itself does not rest in the enemy's sights.
  const isFit = health.points[agent] >= health.max[agent] * world.tuning.threat.lowHealth;
  if (intent.trigger[agent] === Trigger.atWill && angle.fires[agent] && isFit)
    intent.trigger[agent] = Trigger.sustained;
  intent.keepsClose[agent] = angle.sheltered[agent] || bearsShield(world, agent) ? 1 : 0;
  const spared = isFleeing(world, agent) && world.components.combat.distance[agent] > world.tuning.threat.close;
  if (intent.trigger[agent] !== Trigger.hold && !spared) return;
  lookAt(world, agent, mark.read(angle.foe, agent));
  intent.trigger[agent] = Trigger.ready;
}
