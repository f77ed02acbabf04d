import { despawn, entitiesWith, isUnobstructed, Spot, Vec3, type World } from '../../api/engine.ts';

const nearest = new Vec3();

export class Ball {
  readonly centre = new Spot();
  radius = Number.NaN;
}

const ball = new Ball();

/** Whether more of the line lies in the cloud than an eye sees through. Smoke does not pass walls. */
export function isCutBy(world: World, cloud: Ball, from: Vec3, to: Vec3): boolean {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const dz = to.z - from.z;
  const length = Math.sqrt(dx * dx + dy * dy + dz * dz);
  const x = cloud.centre.x - from.x;
  const y = cloud.centre.y - from.y;
  const z = cloud.centre.z - from.z;
  const along = (x * dx + y * dy + z * dz) / length;
  const half = Math.sqrt(cloud.radius * cloud.radius - (x * x + y * y + z * z - along * along));
  const enters = Math.max(0, along - half);
  const leaves = Math.min(length, along + half);
  if (!(leaves - enters > world.tuning.smoke.depth)) return false;
  const middle = (enters + leaves) / (2 * length);
  nearest.x = from.x + dx * middle;
  nearest.y = from.y + dy * middle;
  nearest.z = from.z + dz * middle;
  return isUnobstructed(world.level, world.doorways.open, cloud.centre, nearest);
}

export function isInSmoke(world: World, from: Vec3, to: Vec3): boolean {
  const { cloud, position } = world.components;
  const clouds = entitiesWith(cloud);
  for (let i = 0; i < clouds.length; i++) {
    ball.centre.read(position, clouds[i]);
    ball.radius = cloud.radius[clouds[i]];
    if (isCutBy(world, ball, from, to)) return true;
  }
  return false;
}

export function billow(world: World, entity: number): void {
  const { cloud } = world.components;
  const { spreads, lasts } = world.ticks.smoke;
  const age = world.run.tick[0] - cloud.since[entity];
  if (age >= lasts) despawn(world, entity);
  else cloud.radius[entity] = world.tuning.smoke.radius * Math.min(1, age / spreads, (lasts - age) / spreads);
}
