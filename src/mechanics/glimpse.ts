import type { World } from '../components/world.ts';
import type { Ahead } from './neighbours.ts';

/** What one look adds to an agent's awareness of someone, carried so that no number is boxed on the way. */
export class Glimpse {
  gain = 0;
}

/** The cosine of the angle beyond which someone is in the corner of the eye. */
const AHEAD = 0.75;

/** For someone in view. At the elbow the gain is 1, which is recognition. */
export function weighGlimpse(world: World, agent: number, other: number, out: Glimpse): Glimpse {
  const { position, body, senses } = world.components;
  const rules = world.tuning.senses;
  const dx = position.x[other] - position.x[agent];
  const dz = position.z[other] - position.z[agent];
  const distance = Math.sqrt(dx * dx + dz * dz);
  const nearness = 1 - distance / senses.range[agent];
  let gain =
    (senses.wary[agent] ? rules.gainWary : rules.gainAtEase) * (1 - body.stealth[other]) * senses.noticing[agent];
  gain *= rules.gainAtFullRange + (1 - rules.gainAtFullRange) * nearness * nearness;
  if (body.crouched[other]) gain *= rules.crouched;
  else if (body.stride[other] > body.walkStride[other] * 1.3) gain *= rules.running;
  if (dx * body.faceX[agent] + dz * body.faceZ[agent] < AHEAD * distance) gain *= rules.cornerOfTheEye;
  out.gain = distance < rules.elbow ? 1 : gain;
  return out;
}

/** Sets `out` to ground that holds everyone whom `keepThoseAhead` would keep, with a metre to spare. */
export function readAhead(world: World, agent: number, out: Ahead): Ahead {
  const { body, senses } = world.components;
  const leastCos = senses.wary[agent] ? senses.cosWary[agent] : senses.cosAtEase[agent];
  out.x = body.faceX[agent];
  out.z = body.faceZ[agent];
  out.behind = Math.max(world.tuning.senses.elbow, -leastCos * senses.range[agent]) + 1;
  return out;
}

/** Keeps, of the first `count` found, those within the agent's range and field of view, or at its elbow while it is wary. */
export function keepThoseAhead(world: World, agent: number, found: Int32Array, count: number): number {
  const { position, body, senses } = world.components;
  const { x, z } = position;
  const eyeX = x[agent];
  const eyeZ = z[agent];
  const faceX = body.faceX[agent];
  const faceZ = body.faceZ[agent];
  const range = senses.range[agent];
  const wary = senses.wary[agent];
  const leastCos = wary ? senses.cosWary[agent] : senses.cosAtEase[agent];
  const elbow = wary ? world.tuning.senses.elbow : 0;
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const other = found[i];
    const dx = x[other] - eyeX;
    const dz = z[other] - eyeZ;
    const distance = Math.sqrt(dx * dx + dz * dz);
    // Written either way and kept or not, since a branch here is a coin toss.
    found[kept] = other;
    kept += +(distance <= range) & (+(dx * faceX + dz * faceZ >= leastCos * distance) | +(distance < elbow));
  }
  return kept;
}
