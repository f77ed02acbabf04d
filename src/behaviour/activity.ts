import { Life, NOBODY, Trigger } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import { ACTIVITIES, type Activity } from '../core/definitions.ts';
import { activityOf } from '../hfsm/index.ts';
import { useOf } from '../mechanics/sites.ts';

const code = (activity: Activity): number => ACTIVITIES.indexOf(activity);
const [IDLE, WALK, RUN, TURN, CROUCH, AIM, FIRE, RELOAD] = (
  ['idle', 'walk', 'run', 'turn', 'crouch', 'aim', 'fire', 'reload'] as const
).map(code);

/** Ticks for which a shot shows. */
const RECOIL = 3;

/** What the body is doing, most telling first. */
function idealActivity(world: World, agent: number): number {
  const { body, intent } = world.components;
  if (world.components.health.life[agent] !== Life.standing) return IDLE;
  if (intent.use[agent] !== NOBODY) return useOf(world, agent, intent.use[agent])?.activity ?? IDLE;
  if (world.components.ammo.reloadEndsAt[agent] !== 0) return RELOAD;
  if (world.run.tick[0] - world.components.weapon.firedAt[agent] <= RECOIL) return FIRE;
  if (intent.trigger[agent] !== Trigger.hold) return AIM;
  if (body.crouched[agent]) return CROUCH;
  if (body.stride[agent] > 0.02) return body.stride[agent] > body.walkStride[agent] * 1.3 ? RUN : WALK;
  return body.turning[agent] ? TURN : IDLE;
}

/** Worked out when it is read, since nothing in a run turns on it. One that was played shows over the rest. */
export function readActivity(world: World, agent: number): Activity {
  const life = world.components.health.life[agent];
  if (life === Life.knocked || life === Life.dead) return 'down';
  if (world.components.climbing.has[agent]) return ACTIVITIES[world.components.climbing.activity[agent]];
  return ACTIVITIES[activityOf(world.minds, agent) || idealActivity(world, agent)];
}
