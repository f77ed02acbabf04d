import {
  announce,
  becomeWary,
  centimetresBetween,
  emitAdded,
  goalOfAgent,
  isAvailable,
  isViewClear,
  isWithin,
  readEye,
  Spot,
  seesPoint,
  suspect,
  Vec3,
  type World,
} from '../../api/engine.ts';

type Places = World['components']['onRoll']['place'];
type Sign = 'an open vault' | 'an open door' | 'a forced lock' | 'a missing colleague';

/** Metres above the floor at which a thing catches the eye. */
const HEIGHT = 1.2;
/** A way round walls is about this many times the straight line. */
const WINDING = 2;

const eye = new Vec3();
const point = new Spot();

/** A defender who as yet has no proof of intruders. */
export function isUnwitting(world: World, agent: number): boolean {
  return !world.components.senses.evidence[agent] && isAvailable(world, agent) && goalOfAgent(world, agent).keepsPosts;
}

/** What is at its elbow is noticed whichever way it faces. */
export function seesPlace(world: World, agent: number, places: Places, index: number, range: number): boolean {
  const { position } = world.components;
  if (!isWithin(position, agent, places, index, range)) return false;
  point.read(places, index).y += HEIGHT;
  if (!isWithin(position, agent, places, index, world.tuning.senses.elbow))
    return seesPoint(world, agent, point, range);
  return isViewClear(world, readEye(world, agent, eye), point);
}

export function report(world: World, agent: number, sign: Sign, words: string): void {
  announce(world, agent, words);
  if (world.listening) emitAdded(world, 'notice', { agent, sign });
}

/** Sends the agent to look, and gives it time to walk there. */
export function lookInto(world: World, agent: number, places: Places, index: number): void {
  const { senses, position, body } = world.components;
  point.read(places, index).settle(world, 2);
  senses.suspiciousUntil[agent] = 0;
  suspect(world, agent, point);
  const metres = centimetresBetween(position, agent, places, index) / 100;
  senses.suspiciousUntil[agent] += Math.ceil((WINDING * metres) / Math.max(0.01, body.walkStride[agent]));
}

/** With proof, someone runs for the alarm. */
export function takeAsProof(world: World, agent: number, sign: Sign, words: string): void {
  becomeWary(world, agent);
  report(world, agent, sign, words);
}
