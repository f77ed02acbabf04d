import { NOBODY } from '../components/codes.ts';
import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import { CROUCHED_EYE_HEIGHT, EYE_HEIGHT } from '../core/units.ts';
import { Vec3 } from '../core/vec3.ts';
import { isClear } from '../level/sight.ts';
import { CHEST_BELOW_EYE } from './ballistics.ts';
import { seesTarget } from './beliefs.ts';
import { findInLine } from './line-of-fire.ts';
import { findNear } from './neighbours.ts';
import { headingBetween, SAME_STOREY } from './places.ts';

/** Metres to the side and forward, nearest first. Each is tried to the left and to the right. */
// biome-ignore format: pairs
const STEPS = Float64Array.of(0.5, 0, 0.9, 0, 0.9, 0.8, 1.3, 0, 0.9, -0.8, 1.8, 0, 0.9, 1.8, 2.4, 0, 1.8, 1.8, 0.9, 3);

const here = new Spot();
const mark = new Spot();
const eye = new Vec3();
const heading = new Vec3();

/** A standing teammate within `tuning.fire.elbowRoom` of the point, or nobody. */
function findAtElbow(world: World, agent: number, point: Vec3): number {
  const { position, role, standing } = world.components;
  const room = world.tuning.fire.elbowRoom;
  const count = findNear(world, point, (room + 1) | 0);
  for (let i = 0; i < count; i++) {
    const other = world.grid.found[i];
    if (other === agent || role.team[other] !== role.team[agent] || !standing.has[other]) continue;
    const dx = position.x[other] - point.x;
    const dz = position.z[other] - point.z;
    if (dx * dx + dz * dz < room * room && Math.abs(position.y[other] - point.y) < SAME_STOREY) return other;
  }
  return NOBODY;
}

/** The nearest spot a step or two away with elbow room, a view of its target and no ally or neutral in the way. */
export function readClearShot(world: World, agent: number, out: Spot): boolean {
  const { position, beliefs, combat } = world.components;
  if (combat.target[agent] === NOBODY) return false;
  headingBetween(here.read(position, agent), mark.read(beliefs, combat.slot[agent]), heading);
  const kneels = seesTarget(world, agent) && world.components.body.crouched[combat.target[agent]] === 1;
  mark.y += kneels ? CROUCHED_EYE_HEIGHT : EYE_HEIGHT;
  for (let i = 0; i < 2 * STEPS.length; i += 2) {
    const step = (i >> 2) * 2;
    // Neighbours try opposite sides first.
    const aside = ((i >> 1) + agent) & 1 ? STEPS[step] : -STEPS[step];
    out.copy(here);
    out.x += heading.z * aside + heading.x * STEPS[step + 1];
    out.z += heading.z * STEPS[step + 1] - heading.x * aside;
    out.reachFrom(world, here);
    eye.copy(out).y += EYE_HEIGHT;
    if (findAtElbow(world, agent, out) !== NOBODY || !isClear(world.level, world.doorways.open, eye, mark)) continue;
    mark.y -= CHEST_BELOW_EYE;
    const masked = findInLine(world, agent, eye, mark) !== NOBODY;
    mark.y += CHEST_BELOW_EYE;
    if (!masked) return true;
  }
  return false;
}
