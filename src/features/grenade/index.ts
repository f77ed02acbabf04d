import { agentOf, type Command, count, definePlugin, Spot, statOf, type World } from '../../api/engine.ts';
import { actions, conditions, schedules, states, tasks } from './behaviour.ts';
import { burnFuse, forgetThrows } from './burst.ts';
import { components, KINDS, Reason, STATS, tuning } from './declarations.ts';
import { noticeGrenade } from './dodge.ts';
import { weighGrenades } from './reasons.ts';
import { billow, isInSmoke } from './smoke.ts';
import { addGrenades, release, whyNoThrow, windUp } from './throwing.ts';

export * from './declarations.ts';

/** Grenades and clouds at once: this many, and one more for every few agents. */
const IN_THE_AIR = 12;
const AGENTS_FOR_ONE_MORE = 4;

/** As with `fire`, where it goes is the sender's business. */
function planThrow(
  world: World,
  { agent: id, kind, at }: Extract<Command, { type: 'throw' }>,
): () => string | undefined {
  const agent = agentOf(world, id);
  const code = KINDS.indexOf(kind);
  return () => {
    const hindrance = whyNoThrow(world, agent, code);
    if (hindrance)
      return hindrance === 'noGrenade'
        ? `${id} has no ${kind} grenade`
        : `${id} is down, stunned, on a link or in mid-throw`;
    const spot = new Spot().load(at);
    windUp(world, agent, code, Reason.told, spot, spot, true);
  };
}

export default definePlugin({
  name: 'grenade',
  components,
  tuning,
  stats: {
    frags: count(0, 'grenades', 0, 1000, 'Fragmentation grenades that it carries.'),
    flashes: count(0, 'grenades', 0, 1000, 'Flash grenades that it carries.'),
    smokes: count(0, 'grenades', 0, 1000, 'Smoke grenades that it carries.'),
  },
  spares: ({ agents, spawnCapacity }) => IN_THE_AIR + Math.floor((agents.length + spawnCapacity) / AGENTS_FOR_ONE_MORE),
  systems: {
    noticeGrenades: { phase: 'sense', query: ['grenade'], each: noticeGrenade },
    weighGrenades: { phase: 'order', query: ['grenades', 'standing'], each: weighGrenades },
    billowSmoke: { phase: 'strike', query: ['cloud'], each: billow },
    burnFuses: { phase: 'strike', query: ['grenade'], each: burnFuse },
    releaseGrenades: { phase: 'strike', query: ['windingUp'], each: release },
  },
  conditions,
  tasks,
  actions,
  schedules,
  states,
  events: {
    grenade: {
      about: 'A throw: its `kind`, why, and where it should burst.',
      text: '{agent} throws a {kind} grenade',
    },
    flash: {
      about: 'A flash has burst, and `stunned` these for so many seconds.',
      text: '{agent} stuns {whom} with a flash',
    },
    smoke: { about: 'A cloud of smoke has begun.', text: '{agent} lays smoke' },
  },
  commands: {
    throw: {
      about: 'Has an agent throw a grenade as near to a point as it can, whoever is there.',
      fields: {
        agent: { type: 'text', about: 'Who throws.' },
        kind: { type: 'text', choices: KINDS, about: 'The kind of grenade.' },
        at: { type: 'point', about: 'Where it should burst.' },
      },
      plan: planThrow,
    },
  },
  hooks: {
    // Those that it has thrown stay thrown when the parameter changes.
    equip(world, agent, before) {
      for (const [kind, stat] of STATS.entries())
        addGrenades(world, agent, kind, statOf(world, agent, stat) - ((before?.[stat] as number | undefined) ?? 0));
    },
    standDown: forgetThrows,
    veils: isInSmoke,
  },
});
