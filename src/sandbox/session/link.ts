import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import * as z from 'zod/mini';
import type { Overrides, TimedCommand } from '../../core/commands.ts';
import { InputError } from '../../core/errors.ts';
import { MAX_SEED } from '../../core/random.ts';
import { MAX_TICKS } from './simulation.ts';

/** Characters after the `#`. Chat and mail programs cut longer addresses. */
const MAX_LINK_LENGTH = 8000;
export const LINK_HASH_LENGTH = 8;

/** One moment of one run. It is data throughout: the scene and the commands are checked again where they are used. */
export interface Link {
  version?: string;
  /** The name of a shipped scene, or a packed one. */
  scene: string | object;
  /** The start of the scene's hash. */
  hash?: string;
  seed: number;
  overrides: Overrides;
  commands: readonly TimedCommand[];
  /** With none, the run plays from its start. */
  tick?: number;
  agent?: string;
  /** A question to fill in. It is checked like any other, when the user runs it. */
  find?: { where: string; by: string[] };
}

function pack(data: object): string {
  const base64 = btoa(strFromU8(deflateSync(strToU8(JSON.stringify(data)), { level: 9 }), true));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

function unpack(text: string): unknown {
  try {
    return JSON.parse(strFromU8(inflateSync(strToU8(atob(text.replaceAll('-', '+').replaceAll('_', '/')), true))));
  } catch {
    throw damaged('its data is cut short or altered');
  }
}

function damaged(what: string): InputError {
  return new InputError(`This link is damaged: ${what}. Ask for it again, or for a trace.`);
}

/** What follows the `#`, or null if that would be too long. */
export function writeLink({ version, scene, hash, seed, overrides, commands, tick, agent, find }: Link): string | null {
  const shipped = typeof scene === 'string';
  const plain = shipped && commands.length === 0 && Object.keys(overrides).length === 0;
  const data = plain ? undefined : pack({ scene: shipped ? undefined : scene, overrides, commands });
  // The hash has a fixed length and comes last, so that a link which loses its end is seen to be damaged.
  const fields = [
    ...Object.entries({ v: version, scene: shipped ? scene : undefined, seed, tick, agent, find: find?.where }),
    ...(find?.by ?? []).map((field) => ['by', field] as const),
    ...Object.entries({ data, hash }),
  ];
  const text = String(
    new URLSearchParams(fields.flatMap(([key, value]) => (value === undefined ? [] : [[key, `${value}`]]))),
  );
  return text.length > MAX_LINK_LENGTH ? null : text;
}

export function readLink(text: string): Link {
  if (text.length > MAX_LINK_LENGTH) throw damaged(`it is over the limit of ${MAX_LINK_LENGTH} characters`);
  const fields = new URLSearchParams(text);
  function whole(name: string, most: number): number | undefined {
    const value = fields.get(name);
    if (value === null) return undefined;
    if (!/^\d+$/.test(value) || Number(value) > most)
      throw damaged(`its ${name} is not a whole number from 0 to ${most}`);
    return Number(value);
  }

  const packed = fields.get('data');
  const { data, error } = z
    .object({
      scene: z.optional(z.looseObject({})),
      overrides: z.record(z.string(), z.union([z.number(), z.string(), z.boolean()])),
      commands: z.array(z.looseObject({ tick: z.int() })),
    })
    .safeParse(packed === null ? { overrides: {}, commands: [] } : unpack(packed));
  if (!data) throw damaged(`${error.issues[0].path.join('.') || 'its data'} is missing or of the wrong kind`);
  const scene = data.scene ?? fields.get('scene');
  if (scene === null) throw damaged('it names no scene');
  const [version, hash, agent, where] = ['v', 'hash', 'agent', 'find'].map((name) => fields.get(name) ?? undefined);
  // A link typed by hand has neither version nor hash.
  if (version !== undefined && hash?.length !== LINK_HASH_LENGTH) throw damaged('its end is missing');
  const seed = whole('seed', MAX_SEED) ?? 1;
  const commands = data.commands as unknown as TimedCommand[];
  const find = where === undefined ? undefined : { where, by: fields.getAll('by') };
  return {
    version,
    scene,
    hash,
    seed,
    overrides: data.overrides,
    commands,
    tick: whole('tick', MAX_TICKS),
    agent,
    find,
  };
}
