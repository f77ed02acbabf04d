import { BLAST_SLOTS, Life } from '../components/codes.ts';
import { setMembership } from '../components/membership.ts';
import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import { Vec3 } from '../core/vec3.ts';
import { isUnobstructed } from '../level/sight.ts';
import { Blow, harm } from '../mechanics/harm.ts';
import { findNear } from '../mechanics/neighbours.ts';
import { makeNoiseAt, Sound } from '../mechanics/noise.ts';
import { readEye } from '../mechanics/places.ts';
import { areAllied } from '../mechanics/relations.ts';
import { emit, idOf } from '../mechanics/report.ts';
import { isStanding } from '../mechanics/squads.ts';

/** It goes off this far above the floor, so that the floor itself shields nobody. */
const HEIGHT = 0.3;

const place = new Spot();
const centre = new Vec3();
const eye = new Vec3();
const blow = new Blow('blast');
const charge = { radius: 0.5, damage: 0.5 };
type Charge = Readonly<typeof charge>;

/** Hurts whoever stands within the radius and is not shielded: most at the centre. */
export function explode(
  world: World,
  maker: number,
  place: Spot,
  { radius, damage }: Charge,
  sparesAllies: boolean,
): void {
  const { position } = world.components;
  const { grid } = world;
  const hurt: { target: string; damage: number }[] | null = world.listening ? [] : null;
  centre.copy(place).y += HEIGHT;
  const count = findNear(world, place, Math.ceil(radius) + 1);
  for (let i = 0; i < count; i++) {
    const victim = grid.found[i];
    const isAlly = areAllied(world, victim, maker);
    if ((isAlly && sparesAllies) || !isStanding(world, victim)) continue;
    const dx = position.x[victim] - place.x;
    const dy = position.y[victim] - place.y;
    const dz = position.z[victim] - place.z;
    const share = 1 - Math.sqrt(dx * dx + dy * dy + dz * dz) / radius;
    if (!(share > 0) || !isUnobstructed(world.level, world.doorways.open, centre, readEye(world, victim, eye)))
      continue;
    blow.amount = damage * share;
    harm(world, victim, blow, maker);
    if (!isAlly && isStanding(world, maker)) world.components.senses.grazedBy[victim] = maker;
    hurt?.push({ target: idOf(world, victim), damage: blow.amount });
  }
  for (const hook of world.game.hooks.blasted) hook(world, centre, radius, damage, maker);
  if (hurt) emit(world, { type: 'blast', agent: idOf(world, maker), at: place.toPoint(), radius, hurt });
}

/** Sets off the blasts and noises that are due, whether or not their maker still stands. */
export function landBlasts(world: World, maker: number): void {
  const { blast, health } = world.components;
  let waiting = false;
  for (let slot = maker * BLAST_SLOTS; slot < (maker + 1) * BLAST_SLOTS; slot++) {
    waiting ||= blast.landsAt[slot] > world.run.tick[0];
    if (blast.landsAt[slot] === 0 || blast.landsAt[slot] > world.run.tick[0]) continue;
    blast.landsAt[slot] = 0;
    if (health.life[maker] === Life.absent) continue;
    place.read(blast.place, slot);
    charge.radius = blast.radius[slot];
    charge.damage = blast.damage[slot];
    if (charge.damage > 0) explode(world, maker, place, charge, true);
    if (blast.loudness[slot] > 0) makeNoiseAt(world, place, blast.loudness[slot], Sound.ordinary, maker);
  }
  setMembership(world, maker, blast, waiting);
}
