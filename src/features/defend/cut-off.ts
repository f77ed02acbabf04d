import {
  ANY_DISTANCE,
  Arrival,
  areAllied,
  areConnected,
  BELIEF_SLOTS,
  centimetresBetween,
  entitiesWith,
  goalOfAgent,
  headFor,
  isOffGuard,
  isSquadInContact,
  NOBODY,
  RelationCode,
  relationOfTeams,
  Spot,
  setMembership,
  type World,
} from '../../api/engine.ts';
import { seesOpenVault } from '../notice/index.ts';

/** Centimetres added to an exit that an allied squad holds, so that each is covered before any is doubled. */
const HELD = 1_000_000;

const where = new Spot();

/** Tells its team and its allies by radio what it sees at `where`: this vault open or, with nobody, a carrier. */
function spreadNews(world: World, agent: number, vault: number): void {
  const { role, robbed } = world.components;
  const { theft } = world.resources;
  if (vault !== NOBODY) setMembership(world, vault, robbed, true);
  for (let team = 0; team < world.scene.teams.length; team++) {
    if (relationOfTeams(world, role.team[agent], team) !== RelationCode.allied) continue;
    theft.until[team] = world.run.tick[0] + world.ticks.defend.cutOffFor;
    where.write(theft.place, team);
    if (vault !== NOBODY) robbed.knownTo[vault] |= 1 << team;
  }
}

function lookForTheft(world: World, agent: number, vaults: readonly number[]): void {
  const { beliefs, carrying, position } = world.components;
  for (let i = 0; i < vaults.length; i++) {
    if (!seesOpenVault(world, agent, vaults[i])) continue;
    where.read(position, vaults[i]);
    spreadNews(world, agent, vaults[i]);
  }
  for (let slot = agent * BELIEF_SLOTS; slot < agent * BELIEF_SLOTS + beliefs.count[agent]; slot++) {
    if (!beliefs.visible[slot] || beliefs.awareness[slot] < 1 || !carrying.has[beliefs.who[slot]]) continue;
    where.read(beliefs, slot);
    spreadNews(world, agent, NOBODY);
  }
}

export function reportThefts(world: World, vaults: readonly number[]): void {
  const agents = entitiesWith(world.components.standing);
  for (let i = 0; i < agents.length; i++) {
    if (!isOffGuard(world, agents[i]) && goalOfAgent(world, agents[i]).keepsPosts)
      lookForTheft(world, agents[i], vaults);
  }
}

function isHeld(world: World, squad: number, exit: number): boolean {
  const { squad: squads, active } = world.components;
  const others = entitiesWith(active);
  for (let i = 0; i < others.length; i++) {
    const other = others[i];
    if (other !== squad && squads.site[other] === exit && areAllied(world, squads.leader[squad], squads.leader[other]))
      return true;
  }
  return false;
}

/** The exit nearest to the theft, of those that the squad can get to. It keeps one that it has. */
function chooseExit(world: World, squad: number): number {
  const { exit, position, squad: squads } = world.components;
  if (exit.has[squads.site[squad]]) return squads.site[squad];
  const exits = entitiesWith(exit);
  let best = NOBODY;
  let least = ANY_DISTANCE;
  for (let i = 0; i < exits.length; i++) {
    if (!areConnected(world, position.polygon[squads.leader[squad]], position.polygon[exits[i]])) continue;
    const distance = centimetresBetween(world.resources.theft.place, squads.team[squad], position, exits[i]);
    const cost = distance + (isHeld(world, squad, exits[i]) ? HELD : 0);
    if (cost >= least) continue;
    best = exits[i];
    least = cost;
  }
  return best;
}

/** While a vault that may still be shut is nearer to the robbers than the exit, it is better to fall on them at work. */
function seemToBeLeaving(world: World, team: number, exit: number): boolean {
  const { vault, robbed, position } = world.components;
  const { place } = world.resources.theft;
  const vaults = entitiesWith(vault);
  const toExit = centimetresBetween(place, team, position, exit);
  for (let i = 0; vaults.length > 1 && i < vaults.length; i++) {
    const isKnownOpen = robbed.has[vaults[i]] && robbed.knownTo[vaults[i]] & (1 << team);
    if (!isKnownOpen && centimetresBetween(place, team, position, vaults[i]) < toExit) return false;
  }
  return true;
}

export function canCutOff(world: World, squad: number): boolean {
  const isFresh = world.run.tick[0] < world.resources.theft.until[world.components.squad.team[squad]];
  if (!isFresh || isSquadInContact(world, squad)) return false;
  const exit = chooseExit(world, squad);
  return exit !== NOBODY && seemToBeLeaving(world, world.components.squad.team[squad], exit);
}

export function holdExit(world: World, squad: number): void {
  headFor(world, squad, chooseExit(world, squad), Arrival.around);
}
