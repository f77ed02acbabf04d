import * as z from 'zod/mini';
import { type Command, ORDERS } from '../core/commands.ts';
import { InputError } from '../core/errors.ts';
import { MAX_SEED } from '../core/random.ts';
import { LIMITS } from '../scene/index.ts';

function createSchema(): z.ZodMiniType<Command & { tick?: number }> {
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
  return z.discriminatedUnion('type', [
    z.strictObject({
      type: z.literal('order'),
      tick,
      order: z.enum(ORDERS),
      team: name,
      agent: name,
      target: name,
      at: z.optional(point),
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
    z.strictObject({ type: z.literal('noise'), tick, at: point, radius: within(0, LIMITS.extent), agent: name }),
    z.strictObject({ type: z.literal('setDoor'), tick, id: z.string(), open: flag, locked: flag }),
    z.strictObject({
      type: z.literal('spawn'),
      tick,
      team: z.string(),
      role: z.string(),
      at: point,
      id: name,
      control: z.optional(control),
    }),
    z.strictObject({ type: z.literal('remove'), tick, agent }),
  ]);
}

// Made on first use: most runs get no commands.
let schema: ReturnType<typeof createSchema> | undefined;

/** A checked copy of a command, which may have come from a link or a trace. */
export function readCommand(input: unknown): Command & { tick?: number } {
  schema ??= createSchema();
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new InputError(`command${path.map((key) => `.${String(key)}`).join('')}: ${message}`);
}
