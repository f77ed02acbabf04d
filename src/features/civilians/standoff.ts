import { emitAdded, entitiesWith, goalOfTeam, type World } from '../../api/engine.ts';

/** Ticks for which the hostages can still keep the waves waiting. */
export function patienceLeft(world: World): number {
  const { delayEach, longestDelay } = world.ticks.hostages;
  const hostages = entitiesWith(world.components.hostage).length;
  return Math.min(longestDelay, hostages * delayEach) - world.resources.standoff.ticks[0];
}

/**
 * The tick at which the next wave arrives that answers a call, for a team that is no intruder; 0 if none is on its way.
 * With `later`, each is first put off by that many ticks.
 */
export function nextAssault(world: World, later = 0): number {
  const { arrivesAt } = world.wave;
  const { teams } = world.scene;
  let next = 0;
  for (let team = 0, wave = 0; wave < arrivesAt.length; team++) {
    const { intrudes, bystands } = goalOfTeam(world, team);
    for (let i = 0; i < teams[team].waves.length; i++, wave++) {
      if (arrivesAt[wave] <= 0 || intrudes || bystands || teams[team].waves[i].trigger === 'start') continue;
      arrivesAt[wave] += later;
      if (next === 0 || arrivesAt[wave] < next) next = arrivesAt[wave];
    }
  }
  return next;
}

/** While there are hostages, an assault that is due waits, and those behind it keep their distance. */
export function holdBackAssault(world: World): void {
  const { standoff } = world.resources;
  const on = patienceLeft(world) > 0 && nextAssault(world) === world.run.tick[0];
  if (on) {
    standoff.ticks[0]++;
    nextAssault(world, 1);
  }
  if (on === (standoff.on[0] === 1)) return;
  standoff.on[0] = on ? 1 : 0;
  if (!world.listening) return;
  const hostages = entitiesWith(world.components.hostage).length;
  const news = on
    ? `The assault is held back for ${hostages === 1 ? 'a hostage' : `${hostages} hostages`}`
    : 'The assault waits no longer';
  emitAdded(world, 'standoff', { on, hostages, news });
}
