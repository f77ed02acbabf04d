import * as z from 'zod/mini';
import type { Plugin } from '../api/plugin.ts';
import { type Command, ORDERS, VITALS } from '../core/commands.ts';
import { InputError, unknownName } from '../core/errors.ts';
import { MAX_SEED } from '../core/random.ts';
import { isRecord } from '../core/records.ts';
import { RELATIONS } from '../core/relations.ts';
import { perPlugins } from '../plugins/per-plugins.ts';
import { declarationsOf } from '../plugins/read-extensions.ts';
import { LIMITS } from '../scene/index.ts';
import { settingFields } from '../scene/schema/settings.ts';
import { childOf, definitionOf, valueAt } from '../scene/schema/walk.ts';
import { describeMismatch, describeTuple, show } from '../scene/validate.ts';

type Input = Command & { tick?: number };

function createSchemas(plugins: readonly Plugin[]): Map<string, z.ZodMiniObject> {
  const within = (least: number, most: number): z.ZodMiniNumber => z.number().check(z.gte(least), z.lte(most));
  const metres = within(-LIMITS.coordinate, LIMITS.coordinate);
  const point = z.tuple([metres, metres, metres]);
  const heading = z.tuple([metres, metres]);
  const agent = z.string();
  const name = z.optional(z.string().check(z.minLength(1), z.maxLength(3 * LIMITS.nameLength)));
  const flag = z.optional(z.boolean());
  const control = z.enum(['ai', 'external']);
  const tick = z.optional(z.int().check(z.gte(0)));
  const facing = z.optional(heading);
  const schemas = [
    z.strictObject({
      type: z.literal('order'),
      tick,
      order: z.enum(ORDERS),
      team: name,
      agent: name,
      target: name,
      at: z.optional(point),
      stay: z.optional(z.boolean()),
    }),
    z.strictObject({
      type: z.literal('set'),
      tick,
      path: z.string(),
      value: z.union([z.number(), z.string(), z.boolean()]),
    }),
    z.strictObject({ type: z.literal('reseed'), tick, seed: z.int().check(z.gte(0), z.lte(MAX_SEED)) }),
    z.strictObject({ type: z.literal('control'), tick, agent, control }),
    z.strictObject({ type: z.literal('steer'), tick, agent, move: heading, facing, crouch: flag }),
    z.strictObject({ type: z.literal('use'), tick, agent }),
    z.strictObject({ type: z.literal('setPose'), tick, agent, pos: point, facing, crouch: flag }),
    z.strictObject({ type: z.literal('fire'), tick, agent, target: name, at: z.optional(point) }),
    z.strictObject({ type: z.literal('damage'), tick, agent, amount: within(0, 1e9), by: name }),
    z.strictObject({ type: z.literal('setHealth'), tick, agent, health: within(0, 1e9) }),
    z.strictObject({ type: z.literal('noise'), tick, at: point, radius: within(0, LIMITS.extent), agent: name }),
    z.strictObject({
      type: z.literal('spawn'),
      tick,
      team: z.string(),
      role: z.string(),
      at: point,
      id: name,
      control: z.optional(control),
      vitals: z.optional(z.enum(VITALS)),
    }),
    z.strictObject({ type: z.literal('remove'), tick, agent }),
    z.strictObject({ type: z.literal('setRelation'), tick, teams: z.array(z.string()), relation: z.enum(RELATIONS) }),
    ...[...declarationsOf(plugins).commands].map(([type, { fields = {} }]) =>
      z.strictObject({ type: z.literal(type), tick, ...settingFields(Object.entries(fields), true) }),
    ),
  ];
  return new Map(schemas.map((schema) => [schema.shape.type.def.values[0], schema]));
}

// Made on first use: most runs get no commands.
const schemasFor = perPlugins(createSchemas);

function describe(schema: z.ZodMiniObject, issues: z.core.$ZodIssue[], input: object): string {
  // A misspelt key also makes a required one go missing; the misspelling is the cause.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  if (issue.code === 'unrecognized_keys') return unknownName('key', issue.keys[0], Object.keys(schema.shape));
  const key = String(issue.path[0]);
  const value = valueAt(input, issue.path as string[]);
  const field = definitionOf(childOf(schema, key));
  if (field.type === 'tuple' && (issue.path.length === 1 || value === undefined) && valueAt(input, [key]) !== undefined)
    return `${key}: ${describeTuple(field.items.length, valueAt(input, [key]))}`;
  if (value === undefined) return `it needs "${key}".`;
  const place = issue.path.join('.');
  switch (issue.code) {
    case 'invalid_type':
      return `${place}: ${describeMismatch(issue.expected, value)}`;
    case 'invalid_value':
      return `${place}: expected one of ${issue.values.join(', ')}, not ${show(value)}.`;
    case 'too_small':
      return issue.origin === 'string' ? `${place} cannot be empty.` : `${place}: ${value} is under ${issue.minimum}.`;
    case 'too_big':
      return `${place}: ${show(value)} is over the limit of ${issue.maximum}${issue.origin === 'string' ? ' characters' : ''}.`;
    default:
      return `${place}: expected a number, text, true or false, not ${show(value)}.`;
  }
}

/** What a command lacks, of the fields that only some of its kind need. */
function lackOf(input: Input): string | null {
  if (input.type === 'fire') return input.target === undefined && !input.at ? '"target" or "at"' : null;
  if (input.type === 'setRelation') return input.teams.length === 2 ? null : 'two names in "teams"';
  if (input.type !== 'order') return null;
  if (input.agent === undefined && input.team === undefined) return '"agent" or "team"';
  if (input.order === 'goTo') return input.at ? null : '"at"';
  return (input.order === 'guard' || input.order === 'use') && input.target === undefined ? '"target"' : null;
}

/** A checked copy of a command, which may have come from a link or a trace. */
export function readCommand(input: unknown, plugins: readonly Plugin[] = []): Input {
  const schemas = schemasFor(plugins);
  if (!isRecord(input) || typeof input.type !== 'string')
    throw new InputError(`a command is an object whose "type" is one of ${[...schemas.keys()].join(', ')}.`);
  const schema = schemas.get(input.type);
  if (!schema) throw new InputError(unknownName('type of command', input.type, [...schemas.keys()]));
  const { data, error } = schema.safeParse(input);
  if (error) throw new InputError(`${input.type} command: ${describe(schema, error.issues, input)}`);
  const lack = lackOf(data as Input);
  if (lack) throw new InputError(`${input.type} command: it needs ${lack}.`);
  return data as Input;
}
