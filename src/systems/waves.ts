import { Life, NOBODY } from '../components/codes.ts';
import { entitiesWith, setLife } from '../components/membership.ts';
import type { World } from '../components/world.ts';
import { toTicks } from '../core/units.ts';
import { leaveBlockedGround } from '../mechanics/footing.ts';
import { emit, specOf } from '../mechanics/report.ts';

/** Sets off every wave whose trigger has fired. Waves are numbered across teams, in the order of the scene. */
export function callWaves(world: World): void {
  const { arrivesAt } = world.wave;
  const { teams } = world.scene;
  for (let team = 0, index = 0; index < arrivesAt.length; team++) {
    for (let i = 0; i < teams[team].waves.length; i++, index++) {
      if (arrivesAt[index] !== 0) continue;
      const { trigger, delay } = teams[team].waves[i];
      if (trigger !== 'start' && !world.game.triggers.get(trigger)?.hasFired(world, NOBODY)) continue;
      arrivesAt[index] = world.run.tick[0] + Math.max(1, toTicks(delay));
    }
  }
}

export function bringWaves(world: World): void {
  const { arrivesAt } = world.wave;
  const { role } = world.components;
  for (let wave = 0; wave < arrivesAt.length; wave++) {
    if (arrivesAt[wave] !== world.run.tick[0]) continue;
    arrivesAt[wave] = -1;
    let first = true;
    for (const agent of entitiesWith(role)) {
      if (role.wave[agent] !== wave) continue;
      const spec = specOf(world, agent);
      role.wave[agent] = -1;
      setLife(world, agent, Life.standing);
      leaveBlockedGround(world, agent);
      if (first && world.listening) emit(world, { type: 'wave', team: spec.team, wave: spec.wave });
      first = false;
    }
  }
}
