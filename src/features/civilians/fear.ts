import {
  ANY_DISTANCE,
  announce,
  areAllied,
  becomeWary,
  centimetresBetween,
  emitAdded,
  findNear,
  Glimpse,
  goalOfAgent,
  isInSight,
  isStanding,
  isWithin,
  NOBODY,
  Purpose,
  roll,
  Spot,
  seesAgent,
  signal,
  suspect,
  type World,
  weighGlimpse,
} from '../../api/engine.ts';
import { Temper } from './declarations.ts';

/** A civilian looks in one tick of this many, which is half as often as a guard. */
const LOOK_EVERY = 4;
const LOOKS_IN_ONE = 2;
const SHOW_EVERY = 10;
const TEMPERS = Object.keys(Temper);

const here = new Spot();
const there = new Spot();
const glimpse = new Glimpse();

export const isFrightened = (world: World, agent: number): boolean =>
  world.components.civilian.temper[agent] !== Temper.calm;

/** Robbers and fugitives are masked and armed. Guards and police frighten nobody until they shoot. */
function isMenace(world: World, other: number, civilian: number): boolean {
  return (
    goalOfAgent(world, other).intrudes && !world.components.civilian.has[other] && !areAllied(world, other, civilian)
  );
}

export function takeFright(world: World, agent: number, because: string): void {
  const { civilian, traits } = world.components;
  if (isFrightened(world, agent)) return;
  const isBrave = roll(world, agent, Purpose.plugin, 1000) < traits.aggressiveness[agent] * 1000;
  const isTimid = roll(world, agent, Purpose.plugin, 1000) < world.tuning.civilians.timid * 1000;
  civilian.fear[agent] = 1;
  civilian.temper[agent] = isBrave ? Temper.brave : isTimid ? Temper.timid : Temper.flighty;
  becomeWary(world, agent);
  // A key that ran off with its holder could never be found.
  for (const hook of world.game.hooks.letGo) hook(world, agent);
  if (world.listening) emitAdded(world, 'fright', { agent, because, temper: TEMPERS[civilian.temper[agent]] });
}

export function noteThreat(world: World, agent: number, where: Spot): void {
  const { threat, threatAt } = world.components.civilian;
  where.write(threat, agent);
  threatAt[agent] = world.run.tick[0];
}

/** Adds `glimpse.gain` to its fear of what is at `there`. */
function unsettle(world: World, agent: number, because: string): void {
  const { civilian } = world.components;
  noteThreat(world, agent, there);
  civilian.fear[agent] += glimpse.gain;
  if (civilian.fear[agent] >= 1) takeFright(world, agent, because);
}

function lookForTrouble(world: World, agent: number): void {
  const { civilian, position, senses, role } = world.components;
  const before = civilian.fear[agent];
  const count = findNear(world, here.read(position, agent), (senses.range[agent] + 1) | 0, role.team[agent]);
  for (let i = 0; i < count && !isFrightened(world, agent); i++) {
    const other = world.grid.found[i];
    const isDown = !isStanding(world, other);
    if (!isDown && !isMenace(world, other, agent)) continue;
    if (isDown && !isWithin(position, agent, position, other, world.tuning.senses.bodyRange)) continue;
    if (!seesAgent(world, agent, other)) continue;
    glimpse.gain = isDown ? 1 : weighGlimpse(world, agent, other, glimpse).gain * LOOKS_IN_ONE;
    there.read(position, other);
    unsettle(world, agent, isDown ? 'it has seen a body' : 'it has seen an armed intruder');
  }
  if (civilian.fear[agent] === before) civilian.fear[agent] = Math.max(0, before - world.tuning.senses.fade);
}

/** The engine's own senses tell it of noises, shots, wounds and the alarm. */
function heedSenses(world: World, agent: number): void {
  const { senses, tally } = world.components;
  const now = world.run.tick[0];
  const heard = senses.heardAt[agent] > 0 && now - senses.heardAt[agent] <= LOOK_EVERY;
  const suspects = now < senses.suspiciousUntil[agent];
  there.read(suspects ? senses.clue : senses.noise, agent);
  if (suspects && (heard || senses.evidence[agent])) noteThreat(world, agent, there);
  if (tally.hitsTaken[agent] > 0) takeFright(world, agent, 'it has been hurt');
  else if (now - senses.shotAtTick[agent] <= LOOK_EVERY) takeFright(world, agent, 'a shot has come its way');
  else if (world.run.uproar[0]) takeFright(world, agent, 'the alarm is ringing');
  else if (senses.evidence[agent]) takeFright(world, agent, 'it has proof of danger');
  else if (heard) {
    glimpse.gain = world.tuning.civilians.bang;
    unsettle(world, agent, 'it has heard gunfire');
  }
}

/** The nearest menace in view within so many whole metres, whichever way the civilian faces. */
function findMenace(world: World, agent: number, within: number): number {
  const { position, role } = world.components;
  const count = findNear(world, here.read(position, agent), within, role.team[agent]);
  let nearest = NOBODY;
  let least = ANY_DISTANCE;
  for (let i = 0; i < count; i++) {
    const other = world.grid.found[i];
    if (!isStanding(world, other) || !isMenace(world, other, agent)) continue;
    const distance = centimetresBetween(position, agent, position, other);
    if (distance >= least || !isInSight(world, position, agent, position, other)) continue;
    nearest = other;
    least = distance;
  }
  return nearest;
}

function keepEyeOnMenace(world: World, agent: number): void {
  const { hostage, position } = world.components;
  if (hostage.tied[agent]) return;
  const menace = findMenace(world, agent, Math.ceil(world.tuning.hostages.watchedWithin));
  if (hostage.has[agent]) hostage.watched[agent] = menace === NOBODY ? 0 : 1;
  if (menace === NOBODY) return;
  noteThreat(world, agent, there.read(position, menace));
  if (!hostage.has[agent]) signal(world, agent, 'sawMenace');
}

/** Fright spreads to other civilians by degrees, and tells a guard at once that something is wrong. */
function showFright(world: World, agent: number): void {
  const { civilian, position, senses } = world.components;
  const count = findNear(world, here.read(position, agent), Math.ceil(world.tuning.civilians.showsWithin));
  for (let i = 0; i < count; i++) {
    const other = world.grid.found[i];
    if (senses.wary[other] || !isStanding(world, other) || !seesAgent(world, other, agent)) continue;
    if (civilian.has[other]) {
      glimpse.gain = world.tuning.civilians.contagion;
      there.read(civilian.threat, agent);
      unsettle(world, other, 'others are in a panic');
    } else {
      becomeWary(world, other);
      suspect(world, other, there.read(position, agent));
      announce(world, other, 'These people are terrified. We have intruders!');
    }
  }
}

export function noticeTrouble(world: World, civilians: readonly number[]): void {
  const now = world.run.tick[0];
  for (let i = 0; i < civilians.length; i++) {
    const agent = civilians[i];
    if (!isFrightened(world, agent)) {
      if ((now + agent) % LOOK_EVERY !== 0) continue;
      heedSenses(world, agent);
      if (!isFrightened(world, agent)) lookForTrouble(world, agent);
    } else if ((now + agent) % SHOW_EVERY === 0) {
      keepEyeOnMenace(world, agent);
      if (!world.run.uproar[0]) showFright(world, agent);
    }
  }
}
