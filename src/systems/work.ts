import { Kind, Life, NOBODY } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import { setJob } from '../mechanics/claims.ts';
import { endOrder } from '../mechanics/orders.ts';
import { isInReach, isUsable } from '../mechanics/sites.ts';
import { raiseAlarm } from './alarm.ts';
import { openDoor } from './doors.ts';
import { treat } from './health.ts';
import { drill, openVault, takeBag } from './vaults.ts';

/** Work is dropped once its object is this many metres out of reach. */
const WALKED_OFF = 1.5;
const MAGAZINES_TAKEN = 3;

function takeAmmo({ ammo, ammoBox }: World, agent: number, box: number): void {
  const taken = Math.min(MAGAZINES_TAKEN, ammoBox.magazines[box]);
  ammoBox.magazines[box] -= taken;
  ammo.spare[agent] += taken * ammo.magazine[agent];
}

function finish(world: World, agent: number, entity: number): void {
  const kind = world.entity.kind[entity];
  if (kind === Kind.door) openDoor(world, world.entity.index[entity], agent);
  else if (kind === Kind.vault) openVault(world, agent, entity);
  else if (kind === Kind.bag) takeBag(world, agent, entity);
  else if (kind === Kind.alarmPanel) raiseAlarm(world, agent);
  else if (kind === Kind.ammoBox) takeAmmo(world, agent, entity);
  else treat(world, agent, entity);
  if (world.duty.job[agent] !== entity) return;
  setJob(world, agent, NOBODY);
  if (world.order.target[agent] === entity) endOrder(world, agent);
}

/** Advances whatever each agent is using. `work.done` becomes -1 when it is through. */
export function work(world: World): void {
  const { intent, health } = world;
  const { done, needed } = world.work;
  for (let agent = 1; agent <= world.lastAgent; agent++) {
    const entity = intent.use[agent];
    if (entity === NOBODY) continue;
    if (
      health.life[agent] !== Life.standing ||
      !isUsable(world, agent, entity) ||
      !isInReach(world, agent, entity, WALKED_OFF)
    ) {
      intent.use[agent] = NOBODY;
      continue;
    }
    if (world.entity.kind[entity] === Kind.vault) drill(world, agent, entity);
    if (++done[agent] < needed[agent]) continue;
    intent.use[agent] = NOBODY;
    done[agent] = -1;
    world.senses.stale[agent] = 1;
    finish(world, agent, entity);
  }
}
