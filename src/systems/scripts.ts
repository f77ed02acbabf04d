import { endScript } from '../behaviour/tasks/script.ts';
import { NOBODY, ScriptState } from '../components/codes.ts';
import { giveNews } from '../components/signals.ts';
import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import type { ScriptTrigger, Zone } from '../core/definitions.ts';
import { toTicks } from '../core/units.ts';
import { setJob } from '../mechanics/claims.ts';
import { findNear } from '../mechanics/neighbours.ts';
import { SAME_STOREY } from '../mechanics/places.ts';
import { isShortWalk } from '../mechanics/reach.ts';
import { specOf } from '../mechanics/report.ts';
import { isAvailable, isStanding } from '../mechanics/squads.ts';

const centre = new Spot();
const ground = new Spot();
const here = new Spot();

function hasFired(world: World, trigger: ScriptTrigger): boolean {
  for (const name in trigger) {
    const value = (trigger as Record<string, unknown>)[name];
    if (name === 'time') return world.run.tick[0] >= toTicks(value as number);
    if (name === 'zone') return isAnyoneIn(world, value as Zone);
    const thing = value === true ? NOBODY : (world.sites.get(value as string) as number);
    if (world.game.triggers.get(name)?.hasFired(world, thing)) return true;
  }
  return false;
}

function isAnyoneIn(world: World, { at, radius, team }: Zone): boolean {
  const count = findNear(world, centre.load(at), Math.ceil(radius));
  const { x, y, z } = world.components.position;
  for (let i = 0; i < count; i++) {
    const agent = world.grid.found[i];
    if (!isStanding(world, agent) || (team !== undefined && specOf(world, agent).team !== team)) continue;
    const dx = x[agent] - centre.x;
    const dz = z[agent] - centre.z;
    if (dx * dx + dz * dz > radius * radius || Math.abs(y[agent] - centre.y) >= SAME_STOREY) continue;
    if (
      ground.copy(centre).settle(world, Math.max(2, Math.ceil(radius))) &&
      isShortWalk(world, here.read(world.components.position, agent), ground, radius)
    )
      return true;
  }
  return false;
}

/** Starts each script once, when its trigger has fired and its agent is free, and breaks off those that may be. */
export function runScripts(world: World): void {
  const { state, actor } = world.script;
  for (let index = 0; index < state.length; index++) {
    const script = world.scene.scripts[index];
    const agent = actor[index];
    if (state[index] === ScriptState.waiting && hasFired(world, script.trigger)) state[index] = ScriptState.due;
    if (
      state[index] === ScriptState.running &&
      script.interruptible &&
      world.components.tally.hitsTaken[agent] > world.script.hitsAtStart[index]
    ) {
      endScript(world, agent);
    } else if (state[index] === ScriptState.due && isAvailable(world, agent)) {
      state[index] = ScriptState.running;
      world.script.hitsAtStart[index] = world.components.tally.hitsTaken[agent];
      world.components.duty.script[agent] = index;
      giveNews(world, agent);
      setJob(world, agent, NOBODY);
    }
  }
}
