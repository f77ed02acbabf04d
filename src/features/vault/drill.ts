import { addComponent, removeComponent } from 'bitecs';
import {
  announce,
  emit,
  emitAdded,
  entitiesWith,
  hashText,
  idOf,
  isShutOut,
  isStanding,
  makeNoiseAt,
  mix,
  Sound,
  Spot,
  signal,
  thingOf,
  toTicks,
  type Use,
  type Vault,
  type World,
} from '../../api/engine.ts';
import { BagState } from './declarations.ts';

const SIDES = 0x40000000;

const spot = new Spot();

export function nameVault(world: World, vault: number): string {
  return world.scene.vaults.length > 1 ? `the vault “${thingOf(world, vault).id}”` : 'the vault';
}

export const crackTimeOf = (world: World, vault: number): number => thingOf<Vault>(world, vault).crackTime;

/** A drill that has been set up stays a machine, whatever the scene is changed to say. */
function isMachine(world: World, vault: number): boolean {
  const { unattended, jams } = thingOf<Vault>(world, vault);
  return unattended || jams > 0 || world.components.drill.has[vault] === 1;
}

function advance(world: World, agent: number, vault: number): void {
  const { vault: vaults, position } = world.components;
  vaults.begun[vault] = 1;
  if (++vaults.drilled[vault] % world.ticks.vault.drillEvery !== 0) return;
  spot.read(position, isMachine(world, vault) ? vault : agent);
  makeNoiseAt(world, spot, world.tuning.vault.drillNoise, Sound.ordinary, agent);
}

function openVault(world: World, agent: number, vault: number): void {
  const { vault: vaults, bag: bags, senses } = world.components;
  vaults.open[vault] = 1;
  for (const bag of entitiesWith(bags)) if (bags.vault[bag] === vault) bags.state[bag] = BagState.loose;
  // With a vault open, there is no passing as a visitor.
  senses.evidence[agent] = 1;
  if (isStanding(world, agent)) {
    signal(world, agent, 'vaultOpened');
    announce(world, agent, 'Vault is open. Grab the bags');
  }
  if (world.listening)
    emit(world, { type: 'vault', agent: idOf(world, agent), id: thingOf(world, vault).id, open: true });
}

function report(world: World, vault: number, agent: number | null, action: string): void {
  if (!world.listening) return;
  const { id } = thingOf(world, vault);
  const drill = `drill on the vault “${id}”`;
  const news =
    agent === null ? `The ${drill} jams` : `${idOf(world, agent)} ${action.replace(/ed$/, 's')} the ${drill}`;
  emitAdded(world, 'drill', { agent, id, action, news });
}

function startDrill(world: World, agent: number, vault: number): void {
  const { drill, vault: vaults } = world.components;
  report(world, vault, agent, drill.has[vault] ? 'restarted' : 'started');
  addComponent(world, vault, drill);
  vaults.begun[vault] = 1;
  drill.jammed[vault] = 0;
  drill.by[vault] = agent;
  announce(world, agent, 'Drill is running');
}

/** The same seed jams it at the same depths, whoever tends it and whenever. */
function jamsNow(world: World, vault: number, ticks: number): boolean {
  const { id, jams } = thingOf<Vault>(world, vault);
  const draw = mix(mix(world.run.seed[0], hashText(id)), world.components.vault.drilled[vault]) >>> 2;
  return draw * (ticks - 1) < jams * SIDES;
}

export function runDrill(world: World, vault: number): void {
  const { drill, vault: vaults } = world.components;
  if (drill.jammed[vault]) return;
  const by = drill.by[vault];
  const ticks = toTicks(crackTimeOf(world, vault));
  advance(world, by, vault);
  if (vaults.drilled[vault] >= ticks) {
    removeComponent(world, vault, drill);
    openVault(world, by, vault);
  } else if (jamsNow(world, vault, ticks)) {
    drill.jammed[vault] = 1;
    if (isStanding(world, by)) announce(world, by, 'The drill has jammed');
    report(world, vault, null, 'jammed');
  }
}

/** By hand the whole time, or by setting up a machine and clearing its jams. */
export const CRACK: Use = {
  isUsable(world, agent, vault) {
    const { vault: vaults, drill } = world.components;
    return !vaults.open[vault] && (!drill.has[vault] || drill.jammed[vault] === 1) && !isShutOut(world, agent, vault);
  },
  time(world, _agent, vault) {
    if (!isMachine(world, vault)) return crackTimeOf(world, vault);
    const { fixTime, setUpTime } = thingOf<Vault>(world, vault);
    return world.components.drill.has[vault] ? fixTime : setUpTime;
  },
  progress: (world, vault) => (isMachine(world, vault) ? 0 : world.components.vault.drilled[vault]),
  during(world, agent, vault) {
    if (!isMachine(world, vault)) advance(world, agent, vault);
  },
  finish: (world, agent, vault) => (isMachine(world, vault) ? startDrill : openVault)(world, agent, vault),
  escort: 'Shield on the drill until it is through',
  doing: (world, _agent, vault) =>
    world.components.drill.jammed[vault] ? 'Clearing the jammed drill' : `Cracking ${nameVault(world, vault)}`,
};
