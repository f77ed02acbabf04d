import type { World } from '../../api/engine.ts';
import {
  Arrival,
  entitiesWith,
  isAvailable,
  memberOf,
  mix,
  NO_PART,
  NOBODY,
  RouteState,
  Spot,
  SQUAD_REVIEW_EVERY,
  seesTarget,
  setMembership,
} from '../../api/engine.ts';
import { chooseWay, isDoneSkirting, setSkirting } from './avoid.ts';
import { cameraOver, isMinded, spotCameras } from './knowing.ts';
import { goForMonitor } from './monitor.ts';
import { endPassing, timeRoute } from './timing.ts';

const spot = new Spot();

function countMinded(world: World, team: number, cameras: readonly number[]): number {
  let minded = 0;
  for (let i = 0; i < cameras.length; i++) minded += +isMinded(world, cameras[i], team);
  return minded;
}

function stopMinding(world: World, squad: number): void {
  const { mindingCameras, squad: squads } = world.components;
  if (!mindingCameras.has[squad]) return;
  setSkirting(world, squad, false);
  setMembership(world, squad, mindingCameras, false);
  for (let i = 0; i < squads.size[squad]; i++) endPassing(world, memberOf(world, squad, i));
}

/** Only a new camera, a new objective or the end of a detour changes its way, so that it cannot swing between two. */
function reconsider(world: World, squad: number, minded: number): void {
  const { mindingCameras, monitor: monitors, squad: squads } = world.components;
  const inputs = mix(squads.objectiveSince[squad], minded);
  if (monitors.off[mindingCameras.monitor[squad]]) mindingCameras.monitor[squad] = NOBODY;
  if (mindingCameras.inputs[squad] === inputs && !isDoneSkirting(world, squad)) return;
  mindingCameras.inputs[squad] = inputs;
  // A run that was timed for the last objective leads the wrong way.
  if (world.run.tick[0] - squads.objectiveSince[squad] <= SQUAD_REVIEW_EVERY)
    for (let i = 0; i < squads.size[squad]; i++) endPassing(world, memberOf(world, squad, i));
  // A point that it could not get to in time is not tried again.
  const gaveUp = mindingCameras.lapsesAt[squad] > 0 && world.run.tick[0] >= mindingCameras.lapsesAt[squad];
  if (gaveUp || !squads.hasObjective[squad]) setSkirting(world, squad, false);
  else chooseWay(world, squad);
  // No timing helps where the squad must stay and work.
  const camera = cameraOver(world, squads.team[squad], spot.read(squads.objective, squad));
  if (camera !== NOBODY && squads.arrival[squad] === Arrival.around) goForMonitor(world, squad, camera);
}

/** One whom a tactic has sent after an enemy must not run past it. */
function isUponQuarry(world: World, agent: number): boolean {
  const { part, combat } = world.components;
  return part.code[agent] !== NO_PART && seesTarget(world, agent) && combat.distance[agent] < world.tuning.threat.close;
}

function timeMembers(world: World, squad: number): void {
  const { passingCamera, route, order, duty, part, position, squad: squads } = world.components;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    const isFree = isAvailable(world, member) && !order.fromOutside[member] && !isUponQuarry(world, member);
    // A run that was timed before it took or left a part leads the wrong way.
    const isStale = passingCamera.part[member] !== part.code[member];
    if (!isFree || isStale || world.run.tick[0] >= passingCamera.lapsesAt[member]) endPassing(world, member);
    // Nor does it help with a lock to pick.
    const overLock =
      isFree && duty.chore[member] !== NOBODY
        ? cameraOver(world, squads.team[squad], spot.read(position, member))
        : NOBODY;
    if (overLock !== NOBODY) goForMonitor(world, squad, overLock);
    if (!isFree || passingCamera.has[member] || route.state[member] !== RouteState.following) continue;
    const unbeaten = timeRoute(world, member);
    if (unbeaten !== NOBODY) goForMonitor(world, squad, unbeaten);
  }
}

/** A squad that is still unnoticed avoids the cameras that it has seen, times them, or goes for their monitor. */
export function mindCameras(world: World, cameras: readonly number[]): void {
  const { active, mindingCameras, squad: squads } = world.components;
  const all = entitiesWith(active);
  for (let i = 0; i < all.length; i++) {
    const squad = all[i];
    const team = squads.team[squad];
    spotCameras(world, squad, cameras);
    const minded =
      squads.sneaking[squad] && world.scene.teams[team].mindsCameras ? countMinded(world, team, cameras) : 0;
    if (minded === 0) {
      stopMinding(world, squad);
      continue;
    }
    setMembership(world, squad, mindingCameras, true);
    reconsider(world, squad, minded);
    timeMembers(world, squad);
  }
}
