import type { World } from '../components/world.ts';
import { Vec3 } from '../core/vec3.ts';
import { STRIKES } from '../mechanics/arms.ts';
import { findPaneBetween } from '../mechanics/glass.ts';
import { Blow, harm } from '../mechanics/harm.ts';
import { readEye } from '../mechanics/places.ts';
import { isWithinView } from '../mechanics/reach.ts';
import { areHostile } from '../mechanics/relations.ts';
import { emit, idOf } from '../mechanics/report.ts';
import { isStanding } from '../mechanics/squads.ts';

const blow = new Blow('blow');
const eye = new Vec3();
const head = new Vec3();

export function landBlow(world: World, agent: number): void {
  const { melee, position, senses } = world.components;
  const now = world.run.tick[0];
  const victim = melee.victim[agent];
  if (melee.landsAt[agent] !== now || !isStanding(world, victim) || !areHostile(world, agent, victim)) return;
  if (!isWithinView(world, position, agent, position, victim, world.tuning.melee.reach)) return;
  if (findPaneBetween(world, readEye(world, agent, eye), readEye(world, victim, head)) >= 0) return;
  const { name, stagger } = STRIKES[melee.move[agent]];
  blow.amount = world.tuning.melee[name];
  harm(world, victim, blow, agent);
  senses.grazedBy[victim] = agent;
  senses.reactsAt[victim] = Math.max(senses.reactsAt[victim], now + stagger);
  if (!world.listening) return;
  emit(world, {
    type: 'melee',
    agent: idOf(world, agent),
    target: idOf(world, victim),
    move: name,
    damage: blow.amount,
  });
}
