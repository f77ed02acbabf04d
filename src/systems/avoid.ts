import { Life, NOBODY, RouteState } from '../components/codes.ts';
import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import { AGENT_RADIUS } from '../core/units.ts';
import { findNear } from '../mechanics/neighbours.ts';
import { SAME_STOREY } from '../mechanics/places.ts';
import { areHostile } from '../mechanics/relations.ts';

const TOUCHING = 2 * AGENT_RADIUS;
/** Friends and neutrals give each other way from this far; enemies only when they touch. */
const GIVING_WAY = 1;
/** Metres in a tick that an overlap of one metre pushes, and the most that any crowd pushes. */
const STIFFNESS = 0.45;
const STRONGEST_PUSH = 0.15;
/** Someone on the move shoulders past someone who stands. */
const WALKER_YIELDS = 0.5;
/** With room around it, an agent looks for someone in its way once in this many ticks. */
const WALKER_GLANCES = 2;
const STANDER_GLANCES = 4;
const SWERVE = 0.7;
/** Held up for this many ticks, an agent stops giving way and squeezes through. */
const PATIENCE = 8;
const SQUEEZE_LASTS = 12;

const here = new Spot();

/** A drilled agent that has met the enemy, and has no work in hand, keeps its distance from its teammates. */
function isInFight(world: World, agent: number): boolean {
  const { tactical, role, senses, duty, intent } = world.components;
  if (!tactical.has[role.squad[agent]] || duty.patient[agent] !== NOBODY || intent.use[agent] !== NOBODY) return false;
  return world.run.tick[0] - senses.contactAt[agent] < world.ticks.memory.contact;
}

/** Walkers make room for each other, but squeeze past one who stands. Of two who stand, whoever is in cover stays. */
function givesRoom(world: World, agent: number, other: number): boolean {
  const { cover, route, duty } = world.components;
  const walks = route.state[agent] === RouteState.following;
  if (route.state[other] === RouteState.following) return walks;
  return !walks && cover.since[agent] === 0 && duty.patient[other] !== agent;
}

function avoidNeighbours(world: World, agent: number): void {
  const { position, body, health, route } = world.components;
  const { grid } = world;
  if (route.state[agent] === RouteState.following) {
    if (route.stalled[agent] >= PATIENCE) route.squeezesUntil[agent] = world.run.tick[0] + SQUEEZE_LASTS;
    if (world.run.tick[0] < route.squeezesUntil[agent]) return;
  }
  const count = findNear(world, here.read(position, agent), GIVING_WAY);
  body.crowded[agent] = 0;
  if (count < 2) return;
  const stepX = body.stepX[agent];
  const stepZ = body.stepZ[agent];
  const pace = Math.sqrt(stepX * stepX + stepZ * stepZ);
  const keepsClose = world.components.intent.keepsClose[agent] === 1;
  const room = !keepsClose && isInFight(world, agent) ? world.tuning.fire.elbowRoom : 0;
  let pushX = 0;
  let pushZ = 0;
  for (let i = 0; i < count; i++) {
    const other = grid.found[i];
    if (other === agent || health.life[other] !== Life.standing) continue;
    if (Math.abs(position.y[other] - here.y) > SAME_STOREY) continue;
    let dx = position.x[other] - here.x;
    let dz = position.z[other] - here.z;
    const distance = Math.sqrt(dx * dx + dz * dz);
    if (distance > TOUCHING && areHostile(world, agent, other)) continue;
    body.crowded[agent] = 1;
    if (distance < 1e-6) {
      // Two on one point part along a line that depends on the pair, in opposite directions.
      const slant = ((agent + other) % 7) / 3 - 1;
      dx = (agent < other ? 1 : -1) / Math.sqrt(1 + slant * slant);
      dz = dx * slant;
    } else {
      dx /= distance;
      dz /= distance;
    }
    if (distance < TOUCHING) {
      const yields = pace > 0 && route.state[other] !== RouteState.following ? WALKER_YIELDS : 1;
      pushX -= dx * (TOUCHING - distance) * STIFFNESS * yields;
      pushZ -= dz * (TOUCHING - distance) * STIFFNESS * yields;
    }
    if (distance < room && !areHostile(world, agent, other) && givesRoom(world, agent, other)) {
      pushX -= dx * (room - distance) * STIFFNESS;
      pushZ -= dz * (room - distance) * STIFFNESS;
    }
    const closing = stepX * dx + stepZ * dz;
    if (closing <= 0 || (keepsClose && distance > TOUCHING)) continue;
    const sameWay = body.stride[other] > 0.02 && body.faceX[other] * stepX + body.faceZ[other] * stepZ > 0.5 * pace;
    const nearness = Math.min(1, (GIVING_WAY - distance) / (GIVING_WAY - TOUCHING));
    if (sameWay) {
      // Those going the same way take turns: the one behind drops back, which forms a file at a door.
      const ahead = dx * body.faceX[other] + dz * body.faceZ[other] > 0;
      if (ahead) {
        pushX -= dx * closing * nearness * 0.5;
        pushZ -= dz * closing * nearness * 0.5;
      }
    } else {
      // It passes on the side that it is already on, and on the right when exactly head-on.
      const side = stepX * dz - stepZ * dx > -0.1 * pace ? 1 : -1;
      pushX += (dz * side * SWERVE - dx * 0.4) * closing * nearness;
      pushZ += (-dx * side * SWERVE - dz * 0.4) * closing * nearness;
    }
  }
  const push = Math.sqrt(pushX * pushX + pushZ * pushZ);
  const share = push > STRONGEST_PUSH ? STRONGEST_PUSH / push : 1;
  body.stepX[agent] += pushX * share;
  body.stepZ[agent] += pushZ * share;
}

/** Bends each step round other agents. It reads only where they stood, so their order gives no edge. */
export function avoid(world: World, agents: readonly number[]): void {
  const { body } = world.components;
  const now = world.run.tick[0];
  for (let i = 0; i < agents.length; i++) {
    const agent = agents[i];
    if (world.components.role.external[agent]) continue;
    const still = body.stepX[agent] === 0 && body.stepZ[agent] === 0;
    const pushed = body.crowded[agent] === 1 && (!still || body.stride[agent] > 0);
    if (pushed || now % (still ? STANDER_GLANCES : WALKER_GLANCES) === 0) avoidNeighbours(world, agent);
  }
}
