import { endScript } from '../behaviour/tasks/script.ts';
import { relax } from '../behaviour/tasks/task.ts';
import { Look, NO_PART, NOBODY } from '../components/codes.ts';
import { entitiesWith } from '../components/membership.ts';
import { Spot } from '../components/spot.ts';
import type { Command } from '../core/commands.ts';
import { InputError } from '../core/errors.ts';
import { haltMind } from '../hfsm/index.ts';
import { releaseClaims } from '../mechanics/claims.ts';
import { agentOf, agentsOf } from '../mechanics/lookup.ts';
import { fileAgents, isPresent } from '../mechanics/neighbours.ts';
import { makeNoiseAt, Sound } from '../mechanics/noise.ts';
import { endOrder, rejoinOrder } from '../mechanics/orders.ts';
import { centimetresBetween } from '../mechanics/places.ts';
import { isInReach, isUsable, startUsing } from '../mechanics/sites.ts';
import { isStanding } from '../mechanics/squads.ts';
import { stopSending } from '../systems/sent.ts';
import { fitBrain } from './enlist.ts';
import { type Plan, whyOut } from './plan.ts';
import type { World } from './world.ts';

// Each export checks the command of its name, changing nothing, and returns what carries it out.

type Of<Type extends Command['type']> = Extract<Command, { type: Type }>;

function externalOf(world: World, id: string): number {
  const agent = agentOf(world, id);
  if (!world.components.role.external[agent])
    throw new InputError(`${id} follows its own brain: give it "control": "external" first`);
  return agent;
}

export function control(world: World, input: Of<'control'>): Plan {
  const agent = agentOf(world, input.agent);
  const external = input.control === 'external' ? 1 : 0;
  return () => {
    if (world.components.role.external[agent] === external)
      return `${input.agent} is under ${input.control} control already`;
    haltMind(world.machines[agent], world.minds, world, agent);
    relax(world, agent);
    releaseClaims(world, agent);
    endScript(world, agent);
    stopSending(world, agent);
    endOrder(world, agent);
    world.components.part.code[agent] = NO_PART;
    world.components.intent.moveX[agent] =
      world.components.intent.moveZ[agent] =
      world.components.intent.shoot[agent] =
        0;
    world.components.role.external[agent] = external;
    world.components.senses.wary[agent] |= external;
    fitBrain(world, agent);
    if (isStanding(world, agent)) rejoinOrder(world, agent);
  };
}

export function steer(world: World, { agent: id, move: [x, z], facing, crouch }: Of<'steer'>): Plan {
  const agent = externalOf(world, id);
  return () => {
    if (!isStanding(world, agent)) return whyOut(world, agent);
    const { intent } = world.components;
    const length = Math.max(1, Math.sqrt(x * x + z * z));
    if (x !== 0 || z !== 0) stopSending(world, agent);
    intent.moveX[agent] = x / length;
    intent.moveZ[agent] = z / length;
    intent.crouch[agent] = crouch ? 1 : 0;
    intent.look[agent] = facing ? Look.heading : Look.ahead;
    if (facing) [intent.lookX[agent], intent.lookZ[agent]] = facing;
  };
}

export function use(world: World, input: Of<'use'>): Plan {
  const agent = externalOf(world, input.agent);
  return () => {
    if (!isStanding(world, agent)) return whyOut(world, agent);
    const { position } = world.components;
    if (world.components.climbing.has[agent]) return `${input.agent} is on a link`;
    const things = [...entitiesWith(world.components.thing), ...agentsOf(world)];
    const handy = things.filter((thing) => isUsable(world, agent, thing) && isInReach(world, agent, thing, 0.5));
    // Its own wounds come last.
    const cost = (thing: number): number =>
      thing === agent ? 1e6 : centimetresBetween(position, agent, position, thing);
    const [nearest] = handy.sort((a, b) => cost(a) - cost(b));
    if (nearest === undefined) return `${input.agent} has nothing to use within reach`;
    if (world.components.intent.use[agent] === nearest) return `${input.agent} is at work on it already`;
    startUsing(world, agent, nearest);
  };
}

function whyNoShot(world: World, agent: number): string | undefined {
  const { ammo, weapon, intent } = world.components;
  const { run } = world;
  const now = run.tick[0];
  if (world.components.stunned.has[agent]) return 'is stunned';
  if (world.components.climbing.has[agent]) return 'is on a link';
  if (intent.shoot[agent]) return 'has a shot to fire in this tick already';
  if (ammo.reloadEndsAt[agent] > now) return 'is reloading';
  if (ammo.loaded[agent] + ammo.spare[agent] === 0) return 'has no rounds left';
  const startsReload = ammo.loaded[agent] === 0 && ammo.reloadEndsAt[agent] === 0;
  if (!startsReload && now < weapon.readyAt[agent]) return 'cannot fire again so soon';
}

export function fire(world: World, { agent: id, target, at }: Of<'fire'>): Plan {
  const agent = externalOf(world, id);
  const victim = target === undefined ? NOBODY : agentOf(world, target);
  if (victim === agent) throw new InputError(`${id} cannot fire at itself`);
  return () => {
    if (!isStanding(world, agent)) return whyOut(world, agent);
    if (victim !== NOBODY && !isPresent(world, victim)) return whyOut(world, victim);
    const hindrance = whyNoShot(world, agent);
    if (hindrance) return `${id} ${hindrance}`;
    const { intent } = world.components;
    intent.shoot[agent] = 1;
    intent.aimAt[agent] = victim;
    if (at) [intent.aimX[agent], intent.aimY[agent], intent.aimZ[agent]] = at;
  };
}

export function noise(world: World, { at, radius, agent }: Of<'noise'>): Plan {
  const maker = agent === undefined ? NOBODY : agentOf(world, agent);
  return () => {
    const where = new Spot().load(at);
    where.settle(world, 3);
    // An earlier command may have moved someone.
    fileAgents(world);
    makeNoiseAt(world, where, Math.round(radius), Sound.ordinary, maker);
  };
}

export function reseed(world: World, { seed }: Of<'reseed'>): Plan {
  return () => {
    if (world.run.seed[0] >>> 0 === seed) return `the seed is ${seed} already`;
    world.run.seed[0] = seed;
  };
}
