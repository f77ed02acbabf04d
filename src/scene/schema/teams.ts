import * as z from 'zod/mini';
import { VITALS } from '../../core/commands.ts';
import { BUILT_IN_BRAINS } from '../../plugins/declare.ts';
import type { Declarations } from '../../plugins/vocabulary.ts';
import { LIMITS } from '../limits.ts';
import { about, defaulted, listOf, name, named, optional, point, seconds, spot, whole } from './fields.ts';
import { kitFieldsOf, roleValues, traitFields } from './roles.ts';
import { settingFields } from './settings.ts';

const traits = z.optional(z.strictObject(traitFields));

function agentSchema(declared: Declarations) {
  return z.strictObject({
    role: name,
    id: optional(name, '`team.role.n` unless given. With a count, each gets `.n` added.'),
    at: optional(point, 'At its feet. Leave it out to use a spawn that the mesh marks.'),
    spawn: optional(name, "The mesh's spawn marker to start at: the one named as the team, unless given."),
    count: defaulted(whole(0, LIMITS.agents, 'agents'), 1, 'They spread around the point.'),
    facing: optional(spot, 'A direction, as [x, z].'),
    leader: defaulted(z.boolean(), false, 'The first agent leads unless another is marked.'),
    control: defaulted(z.enum(['ai', 'external']), 'ai', 'An external agent is moved by commands, and does not think.'),
    vitals: defaulted(z.enum(VITALS), 'world', 'With `host`, a hit on it is an event, and changes nothing.'),
    patrol: listOf(point, 1000, 'Points to walk, in a loop.'),
    traits,
    ...kitFieldsOf(declared),
  });
}

export function teamSchema(declared: Declarations) {
  const agents = listOf(agentSchema(declared), LIMITS.agents, 'Who takes part.');
  const triggers = [...[...declared.triggers].flatMap(([key, { takes }]) => (takes ? [] : key)), 'start'];
  const wave = z.strictObject({
    trigger: defaulted(
      z.enum(triggers),
      triggers.includes('alarm') ? 'alarm' : 'start',
      'The wave is on its way from this moment.',
    ),
    delay: defaulted(seconds(), 30, 'From the trigger to its arrival.'),
    agents,
  });
  return z.strictObject({
    goal: optional(z.enum([...declared.goals.keys()]), 'How it wins: `eliminate`, or `none` for a neutral team.'),
    allies: listOf(name, LIMITS.teams, 'Teams that share its callouts and its wins. A relation holds both ways.'),
    neutral: defaulted(z.boolean(), false, 'It is neutral to every other team: nobody aims at it, nor it at anybody.'),
    neutralTo: listOf(name, LIMITS.teams, 'Teams that it is neutral to. The rest are hostile, unless allied.'),
    brain: defaulted(
      z.enum([...BUILT_IN_BRAINS, ...declared.brains.keys()]),
      'squad',
      '`flat` is the control for experiments.',
    ),
    tactics: defaulted(named(z.boolean()), {}, 'Set one to false to turn it off.'),
    ...(settingFields(declared.teamFields, true) as { bags: z.ZodMiniOptional<z.ZodMiniNumber<number>> }),
    keys: optional(z.boolean(), 'Opens locked doors without picking. True unless the goal is heist, escape or none.'),
    approaches: listOf(z.array(point).check(z.minLength(1)), 100, 'Ways in, as points to pass. The seed picks one.'),
    traits,
    roles: about('Values for a role, in this team only.', z.prefault(named(roleValues(declared)), {})),
    agents,
    waves: listOf(wave, 100, 'Reinforcements.'),
  });
}

export type TeamFile = z.output<ReturnType<typeof teamSchema>>;
export type AgentEntry = z.output<ReturnType<typeof agentSchema>>;
