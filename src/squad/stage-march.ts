import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import { toTicks } from '../core/units.ts';
import type { Places } from '../ecs/component.ts';
import { isWithin } from '../mechanics/places.ts';
import { isWithinView } from '../mechanics/reach.ts';
import { findSafeWay } from '../mechanics/routes.ts';
import { isStanding, memberOf } from '../mechanics/squads.ts';

const NEARLY_THERE = 3;
/** A fight may have carried the squad off its way. */
const STALE_AFTER = toTicks(8);

const from = new Spot();
const to = new Spot();

export function isAnyoneNear(world: World, squad: number, places: Places, radius: number): boolean {
  for (let i = 0; i < world.components.squad.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (isStanding(world, member) && isWithinView(world, world.components.position, member, places, squad, radius))
      return true;
  }
  return false;
}

/** Members who each took the shortest way to a far objective would part company, so they go there in stages. */
export function stageMarch(world: World, squad: number): void {
  const { stage, stagedAt, objective, leader } = world.components.squad;
  const now = world.run.tick[0];
  if (now - stagedAt[squad] < STALE_AFTER && world.components.losses.latest[squad] < stagedAt[squad]) {
    if (isWithin(stage, squad, objective, squad, 0) || !isAnyoneNear(world, squad, stage, NEARLY_THERE)) return;
  }
  stagedAt[squad] = now;
  const way = findSafeWay(
    world,
    leader[squad],
    from.read(world.components.position, leader[squad]),
    to.read(objective, squad),
    null,
  );
  // Where the leader lags, the next stage must still lie past the last.
  let length = 0;
  for (let i = 0; way && i < way.count - 1; i++) {
    const dx = way.corners[i * 3] - from.x;
    const dz = way.corners[i * 3 + 2] - from.z;
    length += Math.sqrt(dx * dx + dz * dz);
    from.x += dx;
    from.y = way.corners[i * 3 + 1];
    from.z += dz;
    if (length < world.tuning.march.stage || !from.settle(world, 1)) continue;
    from.write(stage, squad);
    if (!isAnyoneNear(world, squad, stage, 2 * NEARLY_THERE)) return;
  }
  to.write(stage, squad);
}
