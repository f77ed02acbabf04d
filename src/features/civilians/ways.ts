import {
  ANY_DISTANCE,
  causeUproar,
  centimetresBetween,
  emit,
  entitiesWith,
  findWay,
  idOf,
  isFreeFor,
  isInSight,
  isUproar,
  isUsable,
  isWithinWalk,
  Life,
  NOBODY,
  Purpose,
  refreshConditions,
  roll,
  SAME_STOREY,
  Spot,
  setJob,
  type Way,
  type World,
  withdraw,
} from '../../api/engine.ts';
import { needsPicking } from '../door/swing.ts';
import { isFrightened } from './fear.ts';

// Where a civilian goes. It picks no lock, so it only sets out by a way that is open to it, and clear of the threat.

const HIDING_PLACES_TRIED = 8;
/** Metres of distance from the threat that being out of its sight is worth. */
const OUT_OF_SIGHT = 15;
/** Metres within which a refuge is reached. */
const AT_REFUGE = 1.5;

const from = new Spot();
const sample = new Spot();

/** Whether the way leads up to the threat, from where the civilian stands. */
function passesThreat(world: World, agent: number, { corners, count }: Way): boolean {
  const { threat } = world.components.civilian;
  let x = from.x - threat.x[agent];
  let z = from.z - threat.z[agent];
  const berth = Math.min(world.tuning.civilians.berth, Math.sqrt(x * x + z * z) - 1);
  for (let i = 0; i < count && berth > 0; i++) {
    const dx = corners[i * 3] - threat.x[agent] - x;
    const dz = corners[i * 3 + 2] - threat.z[agent] - z;
    const along = Math.max(0, Math.min(1, -(x * dx + z * dz) / Math.max(1e-9, dx * dx + dz * dz)));
    const nearX = x + along * dx;
    const nearZ = z + along * dz;
    const onItsStorey = Math.abs(corners[i * 3 + 1] - threat.y[agent]) < SAME_STOREY;
    if (onItsStorey && nearX * nearX + nearZ * nearZ < berth * berth) return true;
    x += dx;
    z += dz;
  }
  return false;
}

function hasOpenWay(world: World, agent: number, to: Spot): boolean {
  const way = findWay(world, agent, from.read(world.components.position, agent), to, null);
  if (!way) return false;
  for (let i = 0; i < way.doorCount; i++)
    if (needsPicking(world, agent, world.doorways.entity[way.doors[i]])) return false;
  return (
    world.run.tick[0] - world.components.civilian.threatAt[agent] > world.ticks.civilians.hideFor ||
    !passesThreat(world, agent, way)
  );
}

/** Moves `out` by up to so many centimetres each way. */
function scatter(world: World, agent: number, centimetres: number, out: Spot): void {
  out.x += (roll(world, agent, Purpose.explore, 2 * centimetres + 1) - centimetres) / 100;
  out.z += (roll(world, agent, Purpose.explore, 2 * centimetres + 1) - centimetres) / 100;
}

/** Somewhere in a straight line from where it started. */
export function readPastime(world: World, agent: number, out: Spot): boolean {
  const { post, civilian } = world.components;
  scatter(world, agent, (civilian.roams[agent] * 100) | 0, out.read(post.place, agent));
  out.reachFrom(world, from.read(post.place, agent));
  return world.level.nav.door[out.polygon] < 0;
}

/** The nearest of `sites` that it can get to and use. */
function chooseSite(world: World, agent: number, sites: readonly number[], within: number, best = NOBODY): number {
  const { position, refuge } = world.components;
  for (let i = 0; i < sites.length; i++) {
    const site = sites[i];
    const distance = centimetresBetween(position, agent, position, site);
    if (distance > within) continue;
    if (!refuge.has[site] && !(isUsable(world, agent, site) && isFreeFor(world, agent, site))) continue;
    if (best !== NOBODY && distance >= centimetresBetween(position, agent, position, best)) continue;
    if (hasOpenWay(world, agent, sample.read(position, site))) best = site;
  }
  return best;
}

export function claimPhone(world: World, agent: number): void {
  const { phone, duty } = world.components;
  if (duty.job[agent] !== NOBODY) return;
  const within = world.tuning.civilians.phoneWithin * 100;
  // The alarm may have been left out of the game.
  const panels = world.registry.stores.alarmPanel;
  const panel = panels ? chooseSite(world, agent, entitiesWith(panels), within) : NOBODY;
  setJob(world, agent, chooseSite(world, agent, entitiesWith(phone), within, panel));
  refreshConditions(world, agent);
}

/** Centimetres from the threat, and more if it is out of sight. */
function safetyOf(world: World, agent: number, spot: Spot): number {
  const { civilian, errand } = world.components;
  spot.write(errand.spot, agent);
  const isHidden = !isInSight(world, errand.spot, agent, civilian.threat, agent);
  return centimetresBetween(errand.spot, agent, civilian.threat, agent) + (isHidden ? OUT_OF_SIGHT * 100 : 0);
}

/** A refuge if it can reach one, or else the safest of a few places nearby, its own among them. */
export function readSafety(world: World, agent: number, out: Spot): boolean {
  const { position, refuge } = world.components;
  const site = chooseSite(world, agent, entitiesWith(refuge), ANY_DISTANCE);
  out.read(position, site === NOBODY ? agent : site);
  if (site !== NOBODY) return true;
  let best = safetyOf(world, agent, out);
  for (let tries = 0; tries < HIDING_PLACES_TRIED; tries++) {
    scatter(world, agent, world.tuning.civilians.hideWithin * 100, sample.read(position, agent));
    if (!sample.settle(world, 2) || world.level.nav.door[sample.polygon] >= 0) continue;
    const safety = safetyOf(world, agent, sample);
    if (safety <= best || !hasOpenWay(world, agent, sample)) continue;
    best = safety;
    out.copy(sample).polygon = sample.polygon;
  }
  return true;
}

export function leaveByRefuges(world: World, civilians: readonly number[]): void {
  const { position, refuge, role, body } = world.components;
  const { tipOff } = world.resources;
  const refuges = entitiesWith(refuge);
  for (let i = 0; i < civilians.length; i++) {
    const agent = civilians[i];
    if (!isFrightened(world, agent) || body.stride[agent] === 0 || role.external[agent]) continue;
    let isThere = false;
    for (let at = 0; at < refuges.length; at++)
      isThere ||= isWithinWalk(world, position, agent, position, refuges[at], AT_REFUGE);
    if (!isThere) continue;
    withdraw(world, agent, Life.escaped);
    if (world.listening) emit(world, { type: 'escape', agent: idOf(world, agent) });
    if (tipOff.at[0] !== 0) continue;
    tipOff.at[0] = world.run.tick[0] + Math.max(1, world.ticks.civilians.tipOff);
    tipOff.by[0] = agent;
  }
}

export function tipOffPolice(world: World): void {
  const { tipOff } = world.resources;
  if (tipOff.at[0] !== world.run.tick[0] || isUproar(world)) return;
  // A host may have removed the one who got away.
  causeUproar(world, world.roster[tipOff.by[0]] ? tipOff.by[0] : NOBODY);
}
