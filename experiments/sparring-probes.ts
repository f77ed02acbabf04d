import { Life } from '../src/components/codes.ts';
import { TICK_SECONDS } from '../src/core/units.ts';
import { isOver, onEvent, step, type World } from '../src/sim/index.ts';
import { agentsWhere, outcome, type Sample } from './probes.ts';

/** What each role of a team does in a run, under keys such as `sniper.shots`. */
function byRole(world: World, team: string): Sample {
  const own = agentsWhere(world, (name) => name === team);
  const { health, tally, body, senses, beliefs } = world.components;
  const sample: Sample = {};
  const add = (agent: number, key: string, amount: number): void => {
    const name = `${world.roster[agent].role}.${key}`;
    sample[name] = (sample[name] ?? 0) + amount;
  };
  for (const agent of own)
    for (const key of ['farDamage', 'midDamage', 'stopped', 'metres', 'fighting', 'sighted']) add(agent, key, 0);
  const stop = onEvent(world, (event) => {
    if (event.type !== 'shot') return;
    const [shooter, struck] = [event.agent, event.struck].map((id) => world.agentsById.get(id as string) as number);
    const range = world.components.combat.distance[shooter];
    if (own.includes(shooter) && range > 10) add(shooter, range > 20 ? 'farDamage' : 'midDamage', event.damage);
    if (event.shielded && own.includes(struck)) add(struck, 'stopped', 1);
  });
  let sighted = false;
  while (!isOver(world)) {
    step(world);
    const first: number[] = sighted
      ? []
      : own.filter(
          (agent) => world.components.combat.target[agent] && beliefs.visible[world.components.combat.slot[agent]],
        );
    for (const agent of first) add(agent, 'sighted', 1 / first.length);
    sighted ||= first.length > 0;
    for (const agent of own) {
      const fights = world.run.tick[0] - senses.contactAt[agent] < world.ticks.memory.contact;
      if (!fights || health.life[agent] !== Life.standing) continue;
      add(agent, 'fighting', TICK_SECONDS);
      add(agent, 'metres', body.stride[agent]);
    }
  }
  stop();
  for (const agent of own) {
    add(agent, 'agents', 1);
    add(agent, 'falls', tally.fell[agent]);
    for (const key of ['shots', 'hitsTaken', 'healed'] as const) add(agent, key, tally[key][agent]);
  }
  return { ...outcome(world, team), ...sample };
}

export const SPARRING_PROBES = { byRole };
