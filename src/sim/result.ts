import { Life } from '../components/codes.ts';
import { HIGH_STATES } from '../core/definitions.ts';
import { InputError } from '../core/errors.ts';
import { TICKS_PER_SECOND } from '../core/units.ts';
import { VERSION } from '../core/version.ts';
import type { AgentResult, RunResult } from '../core/views.ts';
import { goalOfAgent, winnersOf } from '../mechanics/goals.ts';
import { agentsOf } from '../mechanics/lookup.ts';
import { pointOf } from '../mechanics/places.ts';
import { specOf } from '../mechanics/report.ts';
import { hashWorld } from './snapshot.ts';
import { isOver, step } from './step.ts';
import type { World } from './world.ts';

const rounded = (value: number): number => Math.round(value * 100) / 100;

function lastState(world: World, agent: number): string | null {
  const life = world.components.health.life[agent];
  if (life === Life.absent) return null;
  // One that fell in the last tick has not yet thought about it.
  if (life === Life.knocked || life === Life.dead) return life === Life.dead ? 'DEAD' : 'KNOCK';
  const state = HIGH_STATES[world.components.tally.highState[agent]];
  return state === 'KNOCK' ? 'ALERT' : state;
}

function resultOf(world: World, agent: number): AgentResult {
  const { id, team, role } = specOf(world, agent);
  const { tally } = world.components;
  const seconds: Record<string, number> = {};
  for (let state = 0; state < HIGH_STATES.length; state++) {
    seconds[HIGH_STATES[state]] = tally.ticksIn[agent * HIGH_STATES.length + state] / TICKS_PER_SECOND;
  }
  return {
    id,
    team,
    role,
    state: lastState(world, agent),
    maxHealth: rounded(world.components.health.max[agent]),
    shots: tally.shots[agent],
    hits: tally.hits[agent],
    damageDealt: rounded(tally.damageDealt[agent]),
    damageTaken: rounded(tally.damageTaken[agent]),
    bystanderDamage: rounded(tally.bystanderDamage[agent]),
    hitsTaken: tally.hitsTaken[agent],
    coverChanges: tally.coverChanges[agent],
    healed: rounded(tally.healed[agent]),
    revives: tally.revives[agent],
    escaped: world.components.health.life[agent] === Life.escaped,
    distance: rounded(tally.distance[agent]),
    fellAt: tally.fell[agent] ? pointOf(tally.fellAt, agent) : null,
    seconds,
  };
}

function countBystanders(world: World): Pick<RunResult, 'bystanders' | 'bystandersHurt' | 'bystandersDown'> {
  const { tally, role } = world.components;
  const hurt = agentsOf(world).filter((agent) => tally.hurtAsBystander[agent]);
  const unhurt = agentsOf(world).filter(
    (agent) => !tally.hurtAsBystander[agent] && role.wave[agent] < 0 && goalOfAgent(world, agent).bystands,
  );
  return {
    bystanders: hurt.length + unhurt.length,
    bystandersHurt: hurt.length,
    bystandersDown: hurt.filter((agent) => tally.fell[agent]).length,
  };
}

/** The figures of the run so far. */
export function readResult(world: World): RunResult {
  const { run, origin } = world;
  const winners = winnersOf(world);
  const result: RunResult = {
    version: VERSION,
    sceneHash: origin.hash,
    seed: world.seed,
    overrides: origin.overrides,
    winner: winners[0] ?? null,
    winners,
    reason: world.game.endings[run.ending[0]],
    ticks: run.tick[0],
    seconds: run.tick[0] / TICKS_PER_SECOND,
    agentTicks: run.agentTicks[0],
    hash: hashWorld(world),
    alarm: false,
    stuck: run.stuck[0],
    dithering: run.dithering[0],
    ...countBystanders(world),
    agents: agentsOf(world).map((agent) => resultOf(world, agent)),
  };
  for (const hook of world.game.hooks.result) hook(world, result);
  return result;
}

export function runToEnd(world: World): RunResult {
  while (!isOver(world)) {
    if (world.scene.endless)
      throw new InputError(`${world.scene.file} is endless, so it cannot be run to its end: set endless=false`);
    step(world);
  }
  return readResult(world);
}
