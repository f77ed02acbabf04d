import {
  ANY_DISTANCE,
  announce,
  canGetToUse,
  centimetresBetween,
  entitiesWith,
  giveOrder,
  goalOfSquad,
  isFreeFor,
  isFreeToWork,
  isIdle,
  isUsable,
  memberOf,
  NOBODY,
  nearestUsable,
  OrderCode,
  StationCode,
  setJob,
  type World,
} from '../../api/engine.ts';
import { bagsWanted } from './loot.ts';

/** Centimetres within which a member is sent for a bag. */
const BAG_WITHIN = 800;
/** How many centimetres further a station would have to be, to be spared the drill: point, front, middle, rear, overwatch. */
const RELUCTANCE = Int32Array.of(400, 900, 0, 600, 300);

function hasOtherHands(world: World, squad: number, vault: number): boolean {
  const { role, squad: squads } = world.components;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (isIdle(world, member) && role.station[member] !== StationCode.front && isUsable(world, member, vault))
      return true;
  }
  return false;
}

function sendToDrill(world: World, squad: number, vault: number): void {
  const { role, duty, advance, position, squad: squads } = world.components;
  let driller = NOBODY;
  let best = ANY_DISTANCE;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (duty.job[member] === vault || !isFreeFor(world, member, vault)) return;
    if (!advance.atObjective[member] || !isFreeToWork(world, member) || !isUsable(world, member, vault)) continue;
    const cost = centimetresBetween(position, member, position, vault) + RELUCTANCE[role.station[member]];
    // The front is worth more on guard, so it drills only when alone.
    if (cost >= best || (role.station[member] === StationCode.front && hasOtherHands(world, squad, vault))) continue;
    driller = member;
    best = cost;
  }
  if (driller === NOBODY) return;
  giveOrder(world, driller, OrderCode.use, vault, false);
  setJob(world, driller, vault);
  announce(world, driller, 'On the vault. Cover me');
}

/** One who has arrived walks no further by itself, and its post may be out of reach of the bag that the squad came for. */
function bagAtObjective(world: World, squad: number, member: number): number {
  const { advance, bag: bags, squad: squads } = world.components;
  const site = squads.site[squad];
  if (!advance.atObjective[member] || !bags.has[site]) return NOBODY;
  return isUsable(world, member, site) && isFreeFor(world, member, site) && canGetToUse(world, member, site)
    ? site
    : NOBODY;
}

function sendForBags(world: World, squad: number): void {
  const { bag: bags, duty, squad: squads } = world.components;
  let wanted = bagsWanted(world, squad);
  for (let i = 0; i < squads.size[squad]; i++) wanted -= bags.has[duty.job[memberOf(world, squad, i)]];
  for (let i = 0; i < squads.size[squad] && wanted > 0; i++) {
    const member = memberOf(world, squad, i);
    if (!isFreeToWork(world, member)) continue;
    const bag = nearestUsable(world, member, entitiesWith(bags), BAG_WITHIN) || bagAtObjective(world, squad, member);
    if (bag === NOBODY) continue;
    setJob(world, member, bag);
    wanted--;
  }
}

export function assignHeistJobs(world: World, squad: number): void {
  if (goalOfSquad(world, squad).name !== 'heist') return;
  const site = world.components.squad.site[squad];
  sendForBags(world, squad);
  if (world.components.vault.has[site]) sendToDrill(world, squad, site);
}
