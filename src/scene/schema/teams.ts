import * as z from 'zod/mini';
import { BRAINS, GOALS, type Tactic } from '../../core/definitions.ts';
import { LIMITS } from '../limits.ts';
import { about, defaulted, listOf, name, named, optional, point, type Schema, seconds, spot, whole } from './fields.ts';
import { kitFields, roleValues, traitFields } from './roles.ts';

const traits = z.optional(z.strictObject(traitFields));

const agentEntry = z.strictObject({
  role: name,
  id: optional(name, '`team.role.n` unless given. With a count, each gets `.n` added.'),
  at: optional(point, 'At its feet. Leave it out to use a spawn that the mesh marks.'),
  spawn: optional(name, "The mesh's spawn marker to start at: the one named as the team, unless given."),
  count: defaulted(whole(0, LIMITS.agents, 'agents'), 1, 'They spread around the point.'),
  facing: optional(spot, 'A direction, as [x, z].'),
  leader: defaulted(z.boolean(), false, 'The first agent leads unless another is marked.'),
  control: defaulted(z.enum(['ai', 'external']), 'ai', 'An external agent is moved by commands, and does not think.'),
  patrol: listOf(point, 1000, 'Points to walk, in a loop.'),
  traits,
  ...kitFields,
});
const agents = listOf(agentEntry, LIMITS.agents, 'Who takes part.');

const wave = z.strictObject({
  trigger: defaulted(z.enum(['alarm', 'start']), 'alarm', 'The wave is on its way from this moment.'),
  delay: defaulted(seconds(), 30, 'From the trigger to its arrival.'),
  agents,
});

const allowed = z.prefault(z.boolean(), true);
const tactics = { lure: allowed, breakContact: allowed, flank: allowed, pairSearch: allowed } satisfies Record<
  Tactic,
  Schema
>;

export const teamSchema = z.strictObject({
  goal: defaulted(z.enum(GOALS), 'eliminate', 'How it wins.'),
  brain: defaulted(z.enum(BRAINS), 'squad', '`flat` is the control for experiments.'),
  tactics: defaulted(z.strictObject(tactics), {}, 'Set one to false to turn it off.'),
  bags: optional(whole(1, 1000, 'bags'), 'Bags that a heist must get out: all of them unless given.'),
  keys: optional(z.boolean(), 'Opens locked doors without picking. True unless the goal is heist or escape.'),
  approaches: listOf(z.array(point).check(z.minLength(1)), 100, 'Ways in, as points to pass. The seed picks one.'),
  traits,
  roles: about('Values for a role, in this team only.', z.prefault(named(roleValues), {})),
  agents,
  waves: listOf(wave, 100, 'Reinforcements.'),
});

export type TeamFile = z.output<typeof teamSchema>;
export type AgentEntry = z.output<typeof agentEntry>;
