import {
  amount,
  type Believed,
  CROUCHED_EYE_HEIGHT,
  type Decision,
  EYE_HEIGHT,
  kit,
  type Outlook,
  type Point,
  type ValuesOf,
  type World,
} from './api.ts';
import { cheapest, headingTo, raised } from './points.ts';

export const shootingParams = (defaults: { focus: number; perHealth: number; shielded: number; sniper: number }) => ({
  focus: amount(defaults.focus, 'm', 0, 30, 'How much nearer a target seems for each teammate that has it too.'),
  perHealth: amount(defaults.perHealth, 'm', 0, 1, 'How much further a target seems for each point of its health.'),
  shielded: amount(defaults.shielded, 'm', 0, 100, 'How much further a target seems behind a shield.'),
  sniper: amount(defaults.sniper, 'm', 0, 50, 'How much nearer a sniper seems.'),
});
type Shooting = ValuesOf<ReturnType<typeof shootingParams>>;

/** The cosine within which a shield faces someone, and the metres to each side that it covers. */
const FACING = 0.6;
const COVERS = 0.5;
const CHEST = 0.35;

/** The shield may have been left out of the game. */
const shieldsOf = ({ components }: World): Record<'points' | 'raised', ArrayLike<number>> | undefined =>
  Reflect.get(components, 'shield');

export const bearsShield = (world: World, agent: number): boolean => (shieldsOf(world)?.points[agent] ?? 0) > 0;

/** Whether an enemy in view holds a shield toward this point. */
export function facesWithShield(world: World, { id, pos, seen }: Believed, from: Point): boolean {
  if (!seen || !shieldsOf(world)?.raised[kit.entityOf(world, id)]) return false;
  const [dx, dz] = headingTo(pos, from);
  return dx * seen.facing[0] + dz * seen.facing[1] > FACING;
}

function isInLine(from: Point, bearer: Believed, enemy: Believed): boolean {
  const [dx, dz] = headingTo(from, enemy.pos);
  const [x, z] = [bearer.pos[0] - from[0], bearer.pos[2] - from[2]];
  return bearer.distance <= enemy.distance && x * dx + z * dz > 0 && Math.abs(x * dz - z * dx) < COVERS;
}

/** The enemy in view and in range that is soonest put down. */
export function chooseMark(
  world: World,
  { self, enemies, teammates }: Outlook,
  params: Shooting,
): Believed | undefined {
  const inView = enemies.filter(({ visible }) => visible);
  if (inView.length === 0) return undefined;
  const bearers = inView.filter((enemy) => facesWithShield(world, enemy, self.pos));
  const shooters = [self, ...teammates];
  return cheapest(
    inView.filter(({ distance, pos }) => distance < self.range && kit.canShootAt(world, self.entity, pos)),
    (enemy) =>
      enemy.distance +
      params.perHealth * (enemy.seen?.health ?? 0) +
      (bearers.some((bearer) => isInLine(self.pos, bearer, enemy)) ? params.shielded : 0) -
      (enemy.seen?.role === 'sniper' ? params.sniper : 0) -
      params.focus * shooters.filter(({ target }) => target === enemy.id).length,
  );
}

/** It kneels wherever that leaves it the shot. */
export function fireAt(world: World, { self }: Outlook, mark: Believed): Decision {
  const chest = raised(mark.pos, (mark.seen?.crouched ? CROUCHED_EYE_HEIGHT : EYE_HEIGHT) - CHEST);
  const crouch = kit.isLineClear(world, raised(self.pos, CROUCHED_EYE_HEIGHT), chest);
  return { shoot: mark.id, fire: 'sustained', aimAt: mark.pos, crouch };
}

/** With no shot, it fires on whoever shows first, and fills its magazine if there seems to be time. */
export function standReady(outlook: Outlook, aimAt: Point | undefined): Decision {
  return { shoot: true, fire: 'sustained', aimAt, reload: outlook.is('lowMagazine') && !outlook.is('underFire') };
}

/** The enemy that matters most of those that it knows of: the nearest, with old news counted as further. */
export function mainThreat({ enemies }: Outlook): Believed | undefined {
  return cheapest(enemies, ({ distance, age }) => distance + 5 * age);
}
