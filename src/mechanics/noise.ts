import { Life, NOBODY } from '../components/codes.ts';
import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import { EYE_HEIGHT, toTicks } from '../core/units.ts';
import { Vec3 } from '../core/vec3.ts';
import { isUnobstructed } from '../level/sight.ts';
import { reveal, slotOf, suspect } from './beliefs.ts';
import { findNear } from './neighbours.ts';
import { readEye } from './places.ts';
import { areHostile } from './relations.ts';
import { callOut, emit, idOrNull } from './report.ts';

/** A listener learns nothing from someone whom it has placed this recently. */
const OLD_NEWS = toTicks(0.5);

/** Enemies in mind. */
const BUSY = 4;
/** Metres of height that are taken to hold one floor slab. */
const STOREY = 2.8;

export const Sound = { ordinary: 0, violent: 1 } as const;

const source = new Vec3();
const ear = new Vec3();
const place = new Spot();

/** A noise from an agent's own position. */
export function makeNoise(world: World, agent: number, radius: number, sound: number): void {
  makeNoiseAt(world, place.read(world.components.position, agent), radius, sound, agent);
}

/** A callout that enemies hear too. */
export function shoutOut(world: World, agent: number, text: string): void {
  callOut(world, agent, text);
  makeNoise(world, agent, world.tuning.hearing.shout, Sound.ordinary);
}

/**
 * Enemies of `maker` hear it, or everyone if nobody made it. A violent noise gives its maker away; an ordinary one
 * is a clue. `radius` is in whole metres.
 */
export function makeNoiseAt(world: World, where: Spot, radius: number, sound: number, maker: number): void {
  if (world.listening) emit(world, { type: 'noise', agent: idOrNull(world, maker), at: where.toPoint(), radius });
  const { health, beliefs } = world.components;
  const { grid } = world;
  source.copy(where).y += EYE_HEIGHT;
  const count = findNear(world, where, Math.ceil(radius * world.run.keenestHearing[0]));
  for (let i = 0; i < count; i++) {
    const listener = grid.found[i];
    // Someone with a head full of enemies in a fight of its own learns nothing from one more bang.
    if (beliefs.count[listener] > BUSY && world.run.tick[0] - world.components.senses.contactAt[listener] < OLD_NEWS)
      continue;
    if (health.life[listener] !== Life.standing) continue;
    const friendly = maker !== NOBODY && !areHostile(world, listener, maker);
    // The gunfire of a friend or a neutral is news only to someone who expected none.
    if (friendly && (sound !== Sound.violent || world.components.senses.wary[listener])) continue;
    const slot = slotOf(world, listener, maker);
    const known = slot >= 0 && beliefs.awareness[slot] >= 1;
    if (known && world.run.tick[0] - beliefs.tick[slot] < OLD_NEWS) continue;
    readEye(world, listener, ear);
    const dx = ear.x - source.x;
    const dy = (ear.y - source.y) * 2;
    const dz = ear.z - source.z;
    const listening = sound === Sound.violent || world.components.senses.wary[listener];
    const share =
      Math.sqrt(dx * dx + dy * dy + dz * dz) /
      ((listening ? radius : radius * world.tuning.hearing.atEase) * world.components.senses.hearing[listener]);
    if (!(share <= 1)) continue;
    const storeys = (Math.abs(world.components.position.y[listener] - where.y) / STOREY) | 0;
    let muffled = world.tuning.hearing.muffled;
    for (let slab = 1; slab < storeys; slab++) muffled *= world.tuning.hearing.muffled;
    const hidden = (share > muffled || storeys > 0) && !isUnobstructed(world.level, world.doorways.open, source, ear);
    if (hidden && share > muffled) continue;
    // Nobody can place a sound that has come through a floor.
    if (!hidden && (known || (sound === Sound.violent && maker !== NOBODY && !friendly)))
      reveal(world, listener, maker);
    else {
      suspect(world, listener, where);
      where.write(world.components.senses.noise, listener);
      world.components.senses.heardAt[listener] = world.run.tick[0];
    }
  }
}
