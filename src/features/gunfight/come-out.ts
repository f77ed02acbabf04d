// Aim builds at a crawl and is lost at a walk. So an agent inches round a corner, and has its aim made when it shows.
import { EYE_HEIGHT, isClear, Spot, Vec3, type World } from '../../api/engine.ts';

/** Metres in a tick: just under what spoils an aim. */
const INCH = 0.028;
/** Metres by which a spot at an edge lies past it, at most. */
const AT_EDGE = 0.1;
/** Metres past the opening for which it keeps to a crawl, if it has seen nobody yet. */
const BEYOND = 0.15;

const here = new Spot();
const spot = new Spot();
const mark = new Spot();
const eye = new Vec3();

function hasLineAt(world: World, feet: Vec3): boolean {
  eye.copy(feet).y += EYE_HEIGHT;
  return isClear(world.level, world.doorways.open, eye, mark);
}

/** Notes how many metres short of its spot the agent will get a line on its foe, or -1 if it needs no new one. */
export function findOpening(world: World, agent: number): void {
  const { position, angle } = world.components;
  mark.read(angle.foe, agent).y = angle.foeEye[agent];
  angle.opensAt[agent] = -1;
  if (!angle.fires[agent] || hasLineAt(world, here.read(position, agent))) return;
  angle.opensAt[agent] = AT_EDGE;
  if (angle.atEdge[agent]) return;
  const dx = here.x - angle.spot.x[agent];
  const dz = here.z - angle.spot.z[agent];
  let open = 0;
  for (let half = 0.5; half > 0.05; half /= 2) {
    spot.read(angle.spot, agent);
    spot.x += dx * (open + half);
    spot.z += dz * (open + half);
    if (hasLineAt(world, spot)) open += half;
  }
  angle.opensAt[agent] = open * Math.sqrt(dx * dx + dz * dz);
}

/** Slows the agent for the last stretch before the opening, which is as long as its weapon takes to aim. */
export function inchOut(world: World, agent: number): void {
  const { position, angle, route, weapon, intent } = world.components;
  if (angle.opensAt[agent] < 0) return;
  const dx = position.x[agent] - angle.spot.x[agent];
  const dz = position.z[agent] - angle.spot.z[agent];
  const toOpening = Math.sqrt(dx * dx + dz * dz) - angle.opensAt[agent];
  const toCrawl = toOpening - (weapon.aimTime[agent] - 1) * INCH;
  const stride = Math.max(INCH, toCrawl) / world.tuning.movement.sideways;
  if (toOpening > -BEYOND) route.stride[agent] = Math.min(route.stride[agent], stride);
  if (toCrawl < AT_EDGE) intent.crouch[agent] = angle.kneels[agent];
}
