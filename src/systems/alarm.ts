import { Life } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import { toTicks } from '../core/units.ts';
import { becomeWary } from '../mechanics/beliefs.ts';
import { emit, idOrNull } from '../mechanics/report.ts';

/** Sets off every wave that waits for this trigger. Waves are numbered across teams, in the order of the scene. */
export function callWaves(world: World, trigger: 'alarm' | 'start'): void {
  let index = 0;
  for (const team of world.scene.teams) {
    for (const wave of team.waves) {
      if (wave.trigger === trigger) world.wave.arrivesAt[index] = world.run.tick[0] + Math.max(1, toTicks(wave.delay));
      index++;
    }
  }
}

export function raiseAlarm(world: World, by: number): void {
  world.run.alarm[0] = 1;
  callWaves(world, 'alarm');
  for (let agent = 1; agent <= world.lastAgent; agent++)
    if (world.health.life[agent] === Life.standing) becomeWary(world, agent);
  if (world.listening) emit(world, { type: 'alarm', agent: idOrNull(world, by) });
}

export function bringWaves(world: World): void {
  const { arrivesAt } = world.wave;
  for (let wave = 0; wave < arrivesAt.length; wave++) {
    if (arrivesAt[wave] !== world.run.tick[0]) continue;
    arrivesAt[wave] = -1;
    let first = true;
    for (let agent = 1; agent <= world.lastAgent; agent++) {
      const spec = world.roster[agent];
      if (!spec || world.role.wave[agent] !== wave) continue;
      world.role.wave[agent] = -1;
      world.health.life[agent] = Life.standing;
      if (first && world.listening) emit(world, { type: 'wave', team: spec.team, wave: spec.wave });
      first = false;
    }
  }
}
