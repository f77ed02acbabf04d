import { Life } from '../../src/components/codes.ts';
import { entitiesWith } from '../../src/components/membership.ts';
import { BagState } from '../../src/features/vault/index.ts';
import { isOver, tickOf, type World } from '../../src/sim/index.ts';
import { type Check, carriedOut, commanded } from './check.ts';

/** A number that is not finite spreads and stays, so it is enough to look once in this many ticks. */
const SCAN_EVERY = 32;
const RESUPPLIES = ['set', 'spawn', 'remove'] as const;

function floatStores(value: unknown, name: string, memory: Uint8Array): [string, Float64Array][] {
  if (value instanceof Float64Array) return value.buffer === memory.buffer ? [[name, value]] : [];
  if (value === null || typeof value !== 'object' || ArrayBuffer.isView(value) || Array.isArray(value)) return [];
  return Object.entries(value).flatMap(([key, field]) => floatStores(field, `${name}.${key}`, memory));
}

const storesByWorld = new WeakMap<World, [string, Float64Array][]>();

/** No store holds NaN or an infinity. It is checked every 32 ticks and at the end. */
export function numbersAreFinite(world: World): Check {
  const { scene, origin, level, catalogue, game, registry, ...rest } = world;
  const stores = storesByWorld.get(world) ?? floatStores(rest, 'world', world.memory);
  storesByWorld.set(world, stores);
  return () => {
    if (tickOf(world) % SCAN_EVERY !== 1 && !isOver(world)) return null;
    for (const [name, values] of stores) {
      for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) return `${name}[${i}] is ${values[i]}`;
    }
    return null;
  };
}

/** Health, rounds and medkits are only ever moved about: each total, with what was used up, stays the same. */
export function suppliesAddUp(world: World): Check {
  const { health, ammo, tally, shield, ammoBox, medkits: kits, hostVitals } = world.components;
  let treatments = 0;
  /** A host may set more than the maximum. Health that it owns also stays when a `set` lowers the maximum. */
  const overfilled = new Set<string | undefined>();
  function totals(): number[] {
    let [points, magazines, medkits] = [0, 0, treatments];
    for (let agent = 1; agent <= world.lastAgent; agent++) {
      if (!world.roster[agent]) continue;
      points += health.points[agent] + tally.damageTaken[agent] - tally.healed[agent];
      magazines += (ammo.loaded[agent] + ammo.spare[agent] + tally.shots[agent]) / ammo.magazine[agent];
      medkits += kits.count[agent];
    }
    for (const box of entitiesWith(ammoBox)) magazines += ammoBox.magazines[box];
    return [points, magazines, medkits];
  }
  let before = totals();
  return (events) => {
    for (const { type } of events) if (type === 'heal' || type === 'revive') treatments++;
    const now = totals();
    for (const set of carriedOut(events, 'setHealth')) {
      before[0] = now[0];
      overfilled.add(set.agent);
    }
    const changed = now.findIndex((total, i) => Math.abs(total - before[i]) > 1e-6);
    if (changed >= 0 && !commanded(events, RESUPPLIES))
      return `${['health', 'magazines', 'medkits'][changed]} went from ${before[changed]} to ${now[changed]}`;
    before = now;
    for (let agent = 1; agent <= world.lastAgent; agent++) {
      const [life, points] = [health.life[agent], health.points[agent]];
      const down = life === Life.knocked || life === Life.dead;
      if (
        (points > health.max[agent] + 1e-9 && !hostVitals.has[agent] && !overfilled.has(world.roster[agent]?.id)) ||
        (down ? points !== 0 : life === Life.standing && !(points > 0))
      )
        return `${world.roster[agent]?.id} has ${points} of ${health.max[agent]} health with life ${life}`;
      const least = Math.min(ammo.loaded[agent], ammo.spare[agent], kits.count[agent], shield.points[agent]);
      if (least < 0 || ammo.loaded[agent] > ammo.magazine[agent] || shield.points[agent] > shield.max[agent] + 1e-9)
        return `${world.roster[agent]?.id} has less than nothing, or more than it can hold`;
    }
    return null;
  };
}

/** Each bag is in a shut vault, loose, with one standing carrier, or counted as secured. */
export function bagsAddUp(world: World): Check {
  const { bag, vault, carrying, standing } = world.components;
  return () => {
    let [carried, secured] = [0, 0];
    for (const entity of entitiesWith(bag)) {
      if (bag.state[entity] === BagState.carried) carried++;
      if (bag.state[entity] === BagState.secured) secured++;
      if ((bag.state[entity] === BagState.inVault) === (vault.open[bag.vault[entity]] === 1))
        return 'a bag is out of a shut vault, or shut in an open one';
    }
    for (const agent of entitiesWith(carrying)) {
      carried--;
      if (!standing.has[agent] || bag.state[carrying.bag[agent]] !== BagState.carried)
        return `${world.roster[agent]?.id} holds a bag that it cannot have`;
    }
    for (const bags of world.resources.loot.secured) secured -= bags;
    return carried === 0 && secured === 0 ? null : `${carried} bags have no carrier, and ${secured} are not counted`;
  };
}
