import { Life, NOBODY, Trigger } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import { ACTIVITIES, type Activity } from '../core/definitions.ts';
import { useOf } from '../mechanics/sites.ts';

const code = (activity: Activity): number => ACTIVITIES.indexOf(activity);
const [IDLE, WALK, RUN, TURN, CROUCH, AIM, FIRE, RELOAD, DOWN] = (
  ['idle', 'walk', 'run', 'turn', 'crouch', 'aim', 'fire', 'reload', 'down'] as const
).map(code);

/** Ticks for which a shot shows. */
const RECOIL = 3;

/** What the body is doing, most telling first. */
export function idealActivity(world: World, agent: number): number {
  const { body, intent } = world.components;
  if (world.components.health.life[agent] !== Life.standing) return DOWN;
  if (intent.use[agent] !== NOBODY) return useOf(world, agent, intent.use[agent])?.activity ?? IDLE;
  if (world.components.ammo.reloadEndsAt[agent] !== 0) return RELOAD;
  if (world.run.tick[0] - world.components.weapon.firedAt[agent] <= RECOIL) return FIRE;
  if (intent.trigger[agent] !== Trigger.hold) return AIM;
  if (body.crouched[agent]) return CROUCH;
  if (body.stride[agent] > 0.02) return body.stride[agent] > body.walkStride[agent] * 1.3 ? RUN : WALK;
  return body.turning[agent] ? TURN : IDLE;
}
